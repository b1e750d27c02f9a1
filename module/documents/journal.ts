import { t } from "../foundry/words.ts";

export const CHRONICLE_ID = "fgChronicle00000";

/** The chronicle's name is stored in English, and each user reads it in their language until a GM renames it. */
export const CHRONICLE_NAME = "Chronicle";

export class FactsAndGritJournal extends JournalEntry {
  override prepareDerivedData(): void {
    super.prepareDerivedData();
    if (this.id === CHRONICLE_ID && this.name === CHRONICLE_NAME) this.name = t("FG.Chronicle.Title");
  }
}
