import type { Data } from "../../common/objects.ts";
import { ui } from "../core/globals.ts";
import { notImplemented } from "../core/strict.ts";
import { Panel } from "./panel.ts";

export abstract class AbstractSidebarTab extends Panel {
  static override DEFAULT_OPTIONS: Data = { classes: ["tab", "sidebar-tab"] };

  get active() {
    return ui.sidebar.tabGroups.primary === this.id;
  }

  async renderPopout(): Promise<AbstractSidebarTab> {
    return notImplemented(`popping out the ${this.id} tab`);
  }

  activate() {
    ui.sidebar.changeTab(this.id, "primary");
  }
}
