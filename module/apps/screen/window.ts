import { seenByOnlooker } from "../../commands/shown.ts";
import { logging } from "../../foundry/notices.ts";
import { templatePath } from "../../foundry/system.ts";
import { guarded } from "../../ui/controls.ts";
import { LiveWindow } from "../../ui/window.ts";
import { screenView } from "./view.ts";

const SCALES = [1.35, 1.2, 1.1, 1, 0.9, 0.8, 0.7, 0.6, 0.5];

/** The shared screen: the Table of a reader who owns nothing, in type that can be read across a room. */
export class ScreenWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "facts-and-grit-screen",
    classes: ["fg-screen-window"],
    window: { title: "FG.Screen.Title", icon: "fa-solid fa-tv", resizable: true },
    position: { width: 960, height: 580 },
    actions: { fill: guarded(this.#onFill) },
  };

  static override PARTS = { body: { template: templatePath("apps/screen") } };

  static async show(): Promise<void> {
    await (await new ScreenWindow().open()).#fillDisplay();
  }

  override memento = () => null;

  protected override follows = () => true;

  protected context(): object {
    return screenView(seenByOnlooker());
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    const content = this.element.querySelector(".window-content");
    if (content) new ResizeObserver(() => this.#fit()).observe(content);
  }

  protected override async _onRender(context: object, options: object): Promise<void> {
    await super._onRender(context, options);
    this.#fit();
  }

  /** Takes the largest type at which the whole scene is on the screen. */
  #fit(): void {
    const stage = this.element?.querySelector<HTMLElement>(".fg-screen-stage");
    if (!stage) return;
    for (const scale of SCALES) {
      stage.style.setProperty("--scale", String(scale));
      if (stage.scrollHeight <= stage.clientHeight) return;
    }
  }

  /** Only this window's content is shown then, so no other window and no notice can give a secret away. */
  async #fillDisplay(): Promise<void> {
    const content = this.element.querySelector(".window-content");
    if (content?.ownerDocument.fullscreenEnabled)
      await content.requestFullscreen().catch(logging("The browser would not fill the display."));
  }

  static #onFill(this: ScreenWindow): Promise<void> {
    return this.#fillDisplay();
  }
}
