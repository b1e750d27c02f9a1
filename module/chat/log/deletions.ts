// Deleting a waiting consequence's card cancels it. Everyone who could see the card is told, since it will not land.
import { sightOf } from "../../documents/message.ts";
import { notify } from "../../foundry/notices.ts";
import { t } from "../../foundry/words.ts";
import { waits } from "../../rules/cards.ts";
import { trustedCard } from "../../world/cards.ts";
import { withKnownNames } from "../../world/faces.ts";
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
    const card = trustedCard(message);
    if (card?.type !== "consequence" || !waits(card) || sightOf(message, game.user) === "hidden") return;
    titles.push(cardTitle(withKnownNames(card)));
    tell();
  });
}
