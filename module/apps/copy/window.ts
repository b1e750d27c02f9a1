import { afterEdits } from "../../foundry/connection.ts";
import { notify } from "../../foundry/notices.ts";
import { templatePath } from "../../foundry/system.ts";
import { t } from "../../foundry/words.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { actorOf } from "../../rules/model/actors.ts";
import { guarded } from "../../ui/controls.ts";
import { LiveWindow } from "../../ui/window.ts";
import { type Exportable, notesFor } from "../../world/notes/exporting.ts";
import { seenAsStored } from "../../world/seen.ts";

/** Copy as text: shows a document as notes, for the clipboard or a file. */
export class CopyWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-copy-window"],
    window: { title: "FG.Copy.Title", icon: "fa-solid fa-file-lines", resizable: true },
    position: { width: 560, height: 560 },
    actions: { copy: guarded(this.#onCopy), save: guarded(this.#onSave) },
  };

  static override PARTS = { body: { template: templatePath("apps/copy") } };

  static async show(document: Exportable | null | undefined): Promise<CopyWindow> {
    ensure(document, "nothingToCopy");
    await afterEdits();
    const name =
      document instanceof Actor ? actorOf(document.uuid, seenAsStored(document)).ownName : document.name;
    return new CopyWindow(name, await notesFor([document])).open();
  }

  private constructor(
    readonly name: string,
    readonly text: string,
  ) {
    super();
  }

  protected override purpose = () => this.text;

  protected override follows = () => false;

  protected context = () => ({ text: this.text });

  static async #onCopy(this: CopyWindow): Promise<void> {
    await game.clipboard.copyPlainText(this.text);
    notify("info", t("FG.Copy.Done"));
  }

  static #onSave(this: CopyWindow): void {
    foundry.utils.saveDataToFile(this.text, "text/markdown", `${this.name}.md`);
  }
}
