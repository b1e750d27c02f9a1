import { iconPath } from "../foundry/system.ts";
import { listed, t } from "../foundry/words.ts";
import { objectionTo } from "../rules/decide.ts";
import { GM_SEAT } from "../rules/learning.ts";
import { ensure } from "../rules/refusal.ts";
import type { Card, World } from "../rules/world.ts";
import { cardTitle, statusOf } from "../table/titles.ts";

/** The characters whose move it is. */
function actorsAwaited(card: Card) {
  if (card.type === "save") return [card.state.thrower];
  if (card.type === "proposal") return [];
  if (card.state.status === "resisting") return [card.state.resist.thrower];
  return card.state.status === "open" ? card.state.parties.filter((party) => party.answer === "waiting") : [];
}

function namesAwaited(card: Card): string[] {
  if (card.type !== "proposal") return actorsAwaited(card).map((it) => it.name);
  const silent = card.state.voters.filter((voter) => voter.vote === "waiting");
  return silent.map((voter) => (voter.seat === GM_SEAT ? t("FG.TheGM") : voter.name));
}

/** What waits for an answer: all of it, or what waits for one character and their player. */
export function waitingList(world: World, actor?: string) {
  const isTheirs = (card: Card) =>
    card.type === "proposal"
      ? !world.sender.isGM && !objectionTo({ action: "vote", card: card.id, consents: true }, world)
      : actorsAwaited(card).some((it) => it.uuid === actor);
  return world
    .waiting()
    .filter((card) => world.sight(card.id) !== "hidden" && (!actor || isTheirs(card)))
    .map((card) => {
      const names = namesAwaited(card);
      const note = t("FG.Waiting.For", {
        status: statusOf(card),
        names: names.length ? listed(names) : t("FG.TheGM"),
      });
      return {
        id: card.id,
        img: iconPath(card.type),
        title: cardTitle(card),
        note: actor ? statusOf(card) : note,
      };
    });
}

/** Shows a card in a window of its own, however far the chat has scrolled. */
export async function popOut({ dataset }: HTMLElement): Promise<void> {
  const message = game.messages.get(dataset.card ?? "");
  ensure(message, "cardGone");
  const { ChatPopout } = foundry.applications.sidebar.apps;
  const open = Object.values(message.apps).find((app) => app instanceof ChatPopout);
  // The types make every option deeply optional, which a document is too deep for.
  await (open ?? new ChatPopout({ message } as object)).render({ force: true });
}
