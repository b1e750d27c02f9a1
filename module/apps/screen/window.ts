import { seenByOnlooker } from "../../commands/shown.ts";
import { logging } from "../../foundry/notices.ts";
import { templatePath } from "../../foundry/system.ts";
import { guarded } from "../../ui/controls.ts";
import { LiveWindow } from "../../ui/window.ts";
import { screenView } from "./view.ts";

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
