import { seenNow } from "../../commands/shown.ts";
import { isNewerWorld } from "../../data/format.ts";
import { newElement } from "../../foundry/dom.ts";
import { SYSTEM } from "../../foundry/system.ts";
import { render } from "../../foundry/templates.ts";
import { t } from "../../foundry/words.ts";
import { type Card, waits } from "../../rules/model/cards.ts";
import { callOf } from "../../rules/save/calls.ts";
import { cardAt } from "../../ui/controls.ts";
import { madeFocusable } from "../../ui/focus.ts";
import { isRolling } from "../../world/rolling.ts";
import { cardOnMessage, type Seen } from "../../world/seen.ts";
import { cardTitle, statusOf } from "../../world/titles.ts";
import { callCard } from "./call.ts";
import { saveView } from "./save.ts";
import { rendererOf } from "./types.ts";
import { welcomeCard } from "./welcome.ts";

type Message = ChatMessage.Implementation;

/** The markup for an untrusted card. A roll stays readable after its author loses the character, but has no effect. */
async function untrustedMarkup(message: Message, seen: Seen): Promise<string | undefined> {
  const card = cardOnMessage(message, seen);
  if (card?.type !== "save" || card.state.status !== "rolled") return card && render("cards/untrusted", {});
  const disowned = t("FG.Notice.Disowned", {
    user: message.author?.name ?? "",
    name: card.state.thrower.name,
  });
  return render("cards/save", {
    save: await saveView(card.id, card.state, seen),
    disowned,
  });
}

async function markupFor(message: Message): Promise<string | undefined> {
  if (message.type === "welcome") return render("cards/welcome", welcomeCard());
  const seen = seenNow();
  const card = seen.card(message.id ?? "");
  if (!card) return untrustedMarkup(message, seen);
  const call = callOf(card.id, seen);
  const isLead = call[0]?.id === card.id;
  const body = isLead
    ? render("cards/call", await callCard(call, seen))
    : render(`cards/${card.type}`, await rendererOf(card).view(card, seen));
  return (await body) + (await gistFor(isLead ? call : [card], seen));
}

/** Renders a message's card as this user may see it, if there is one. The element has no listeners yet. */
export async function cardElement(message: Message): Promise<HTMLElement | undefined> {
  // Foundry renders a private or blind roll for everyone, and leaves the hiding to the card.
  const innerHTML = message.isContentVisible && !isNewerWorld() ? await markupFor(message) : undefined;
  if (!innerHTML) return undefined;
  const element = madeFocusable(newElement("div", { className: `${SYSTEM} fg-card`, innerHTML }));
  element.dataset.card = message.id ?? "";
  // A card is shown as unrolled while its 3D dice roll, and its buttons would make the roll look stuck.
  for (const buttons of element.querySelectorAll(".fg-buttons"))
    if (isRolling(cardAt(buttons))) buttons.remove();
  return element;
}

/** Whether this user has nothing left to do on the card. */
const isOver = (card: Card, seen: Seen) => !waits(card) && !rendererOf(card).staysOpen?.(card, seen);

/** The markup for these cards when they are folded, or "" if they should not fold. */
async function gistFor(cards: readonly Card[], seen: Seen): Promise<string> {
  if (!game.settings.get(SYSTEM, "foldCards") || !cards.every((card) => isOver(card, seen))) return "";
  const lines = cards.map((card) => ({
    title: cardTitle(card),
    label: statusOf(card),
    tone: card.state.status,
    ...rendererOf(card).gist?.(card, seen, cards),
  }));
  return render("cards/gist", { lines });
}
