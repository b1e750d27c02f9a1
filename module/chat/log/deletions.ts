// Deleting a waiting consequence's card cancels it. Everyone who could see the card is told, since it will not land.
import { notify } from "../../foundry/notices.ts";
import { t } from "../../foundry/words.ts";
import { waits } from "../../rules/model/cards.ts";
import { isByGM } from "../../world/authors.ts";
import { cardOnMessage, seenAsStored } from "../../world/seen.ts";
import { cardTitle } from "../../world/titles.ts";

/** The most consequences that one notice names. */
const MOST_NAMED = 5;

export function tellOfDeletedConsequences(): void {
  const titles: string[] = [];
  // Clearing the log deletes its messages one after another.
  const tell = foundry.utils.debounce(() => {
    const all = titles.splice(0);
    const what = all.slice(0, MOST_NAMED).join("; ") + (all.length > MOST_NAMED ? "; …" : "");
    notify("info", t("FG.Notice.DeletedWaiting", { what }));
  }, 100);
  Hooks.on("deleteChatMessage", (message) => {
    const card = message.type === "consequence" && isByGM(message) && cardOnMessage(message, seenAsStored());
    if (!card || !waits(card)) return;
    titles.push(cardTitle(card));
    tell();
  });
}
