import { isNewerWorld } from "../data/format.ts";
import { claimedCard } from "../documents/cards.ts";
import { snapshotFor } from "../documents/snapshot.ts";
import { newElement } from "../foundry/dom.ts";
import { iconPath, SYSTEM } from "../foundry/system.ts";
import { render } from "../foundry/templates.ts";
import { consequenceCard } from "./consequence-card.ts";
import { proposalCard } from "./proposal-card.ts";
import { saveCard } from "./save-card.ts";

type Message = ChatMessage.Implementation;

async function markupFor(message: Message): Promise<string | undefined> {
  if (message.type === "welcome")
    return render("cards/welcome", { isGM: game.user.isGM, img: iconPath("journal") });
  const snapshot = snapshotFor();
  const card = snapshot.card(message.id ?? "");
  if (!card) return claimedCard(message) && render("cards/untrusted", {});
  if (card.type === "save") return render("cards/save", await saveCard(card.id, card.state, snapshot));
  if (card.type === "proposal") return render("cards/proposal", proposalCard(card.id, card.state, snapshot));
  return render("cards/consequence", await consequenceCard(card.id, card.state, snapshot));
}

/** The card of a message as this user may see it now, if it has one. It has no listeners yet. */
export async function cardElement(message: Message): Promise<HTMLElement | undefined> {
  // Foundry draws a private or blind roll for everyone, and leaves the hiding to the card.
  const innerHTML = message.isContentVisible && !isNewerWorld() ? await markupFor(message) : undefined;
  if (!innerHTML) return undefined;
  const element = newElement("div", { className: `${SYSTEM} fg-card`, innerHTML, tabIndex: -1 });
  element.dataset.card = message.id ?? "";
  return element;
}
