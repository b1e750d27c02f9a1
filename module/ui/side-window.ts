import { LiveWindow } from "./window.ts";

const WIDTH = 280;
const MARGIN = 12;

/** A small window that opens by itself, beside the sidebar, and takes no focus from what the user is doing. */
export abstract class SideWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = { classes: ["fg-side-window"], position: { width: WIDTH } };

  #shown: readonly string[] = [];
  /** What the window listed when it was last closed. */
  #told: readonly string[] = [];

  /**
   * Shows the window while `matters`, the keys of what it lists, is not empty. Once the user has closed the window,
   * only a new key opens it again.
   */
  protected async show(matters: readonly string[], top: number): Promise<void> {
    const wasShown = this.#shown.length > 0;
    if (!wasShown && matters.every((matter) => this.#told.includes(matter))) return;
    this.#shown = matters;
    if (!matters.length) await this.close({ animate: false });
    else if (wasShown) this.refresh();
    else {
      const edge = ui.sidebar?.element.getBoundingClientRect().left ?? innerWidth;
      await this.render({ force: true, position: { top, left: Math.max(0, edge - WIDTH - MARGIN) } });
    }
  }

  protected override follows = () => false;

  protected override _onClose(options: object): void {
    super._onClose(options);
    [this.#told, this.#shown] = [this.#shown, []];
  }
}
