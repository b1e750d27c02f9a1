import { afterEdits } from "../../foundry/connection.ts";
import { notify } from "../../foundry/notices.ts";
import { templatePath } from "../../foundry/system.ts";
import { t } from "../../foundry/words.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { actorOf } from "../../rules/model/actors.ts";
import { guarded, repeatable } from "../../ui/controls.ts";
import { LiveWindow } from "../../ui/window.ts";
import { chronicle } from "../../world/chronicle.ts";
import { type Exportable, notesFor } from "../../world/notes/exporting.ts";
import { EVERY_PLAYER } from "../../world/notes/readers.ts";
import { seenAsStored } from "../../world/seen.ts";

/** Copy as text: shows a document as notes, for the clipboard or a file. */
export class CopyWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-copy-window"],
    window: { title: "FG.Copy.Title", icon: "fa-solid fa-file-lines", resizable: true },
    position: { width: 560, height: 560 },
    actions: {
      copy: guarded(this.#onCopy),
      save: guarded(this.#onSave),
      secrets: repeatable(this.#onSecrets),
    },
  };

  static override PARTS = { body: { template: templatePath("apps/copy") } };

  static async show(document: Exportable | null | undefined): Promise<CopyWindow> {
    ensure(document, "nothingToCopy");
    await afterEdits();
    const name =
      document instanceof Actor ? actorOf(document.uuid, seenAsStored(document)).ownName : document.name;
    const own = await notesFor([document]);
    const journal = document instanceof JournalEntryPage ? document.parent : document;
    if (journal !== chronicle() || !EVERY_PLAYER.mayRead(document as JournalEntry.Implementation))
      return new CopyWindow(name, own).open();
    // The chronicle is copied to be posted, so it starts without any secret.
    const forAll = await notesFor([document], EVERY_PLAYER);
    const withSecrets = own === forAll ? undefined : `> ${t("FG.Copy.HoldsSecrets")}\n\n${own}`;
    return new CopyWindow(name, forAll, withSecrets).open();
  }

  #hasSecrets = false;

  private constructor(
    readonly name: string,
    readonly usual: string,
    readonly withSecrets?: string,
  ) {
    super();
  }

  get text(): string {
    return (this.#hasSecrets && this.withSecrets) || this.usual;
  }

  protected override purpose = () => [this.usual, this.withSecrets];

  protected override follows = () => false;

  protected context = () => ({
    text: this.text,
    offersSecrets: Boolean(this.withSecrets),
    hasSecrets: this.#hasSecrets,
  });

  static #onSecrets(this: CopyWindow): void {
    this.#hasSecrets = !this.#hasSecrets;
    this.refresh();
  }

  static async #onCopy(this: CopyWindow): Promise<void> {
    await game.clipboard.copyPlainText(this.text);
    notify("info", t("FG.Copy.Done"));
  }

  static #onSave(this: CopyWindow): void {
    foundry.utils.saveDataToFile(this.text, "text/markdown", `${this.name}.md`);
  }
}
