import { LiveWindow } from "./window.ts";

const WIDTH = 280;
const MARGIN = 12;

/** A small window that opens by itself, beside the sidebar, and takes no focus from what the user is doing. */
export abstract class SideWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = { classes: ["fg-side-window"], position: { width: WIDTH } };

  /** Opens it, draws it again or closes it. A window that is open stays where the user has put it. */
  protected async show(wanted: boolean, top: number): Promise<void> {
    if (!wanted) await this.close({ animate: false });
    else if (this.rendered) this.refresh();
    else {
      const edge = ui.sidebar?.element.getBoundingClientRect().left ?? innerWidth;
      await this.render({ force: true, position: { top, left: Math.max(0, edge - WIDTH - MARGIN) } });
    }
  }

  protected override follows = () => false;
}
