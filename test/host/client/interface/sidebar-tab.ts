import type { Data } from "../../common/objects.ts";
import { ui } from "../core/globals.ts";
import { Panel } from "./panel.ts";

export abstract class AbstractSidebarTab extends Panel {
  static override DEFAULT_OPTIONS: Data = { classes: ["tab", "sidebar-tab"] };

  get active() {
    return ui.sidebar.tabGroups.primary === this.id;
  }

  activate() {
    ui.sidebar.changeTab(this.id, "primary");
  }
}
