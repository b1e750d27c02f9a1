import { shownSnapshot } from "../api/actions.ts";
import { isNewerWorld } from "../data/format.ts";
import { claimedCard } from "../documents/cards.ts";
import { withKnownNames } from "../documents/faces.ts";
import { isRolling } from "../documents/rolling.ts";
import { newElement } from "../foundry/dom.ts";
import { iconPath, SYSTEM } from "../foundry/system.ts";
import { render } from "../foundry/templates.ts";
import { t } from "../foundry/words.ts";
import { unlanded } from "../keeper/outbox.ts";
import { cardsNamedBy, type Command } from "../rules/commands.ts";
import { isForeseen } from "../rules/foresight.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { consequenceCard } from "./consequence-card.ts";
import { proposalCard } from "./proposal-card.ts";
import { saveCard, saveView } from "./save-card.ts";

type Message = ChatMessage.Implementation;

/** A roll stays readable after its author has lost the character, though nothing can follow from it. */
async function untrustedMarkup(message: Message, snapshot: Snapshot): Promise<string | undefined> {
  const card = claimedCard(message);
  if (card?.type !== "save" || card.state.status !== "rolled") return card && render("cards/untrusted", {});
  const disowned = t("FG.Notice.Disowned", {
    user: message.author?.name ?? "",
    name: card.state.thrower.name,
  });
  return render("cards/save", {
    save: await saveView(card.id, withKnownNames(card.state), snapshot),
    disowned,
  });
}

async function markupFor(message: Message): Promise<string | undefined> {
  if (message.type === "welcome")
    return render("cards/welcome", { isGM: game.user.isGM, img: iconPath("journal") });
  const snapshot = shownSnapshot();
  const card = snapshot.card(message.id ?? "");
  if (!card) return untrustedMarkup(message, snapshot);
  if (card.type === "save") return render("cards/save", await saveCard(card.id, card.state, snapshot));
  if (card.type === "proposal") return render("cards/proposal", proposalCard(card.id, card.state, snapshot));
  return render("cards/consequence", await consequenceCard(card.id, card.state, snapshot));
}

/** A button whose command is on its way, and is not foreseen, looks pressed however often the card is drawn meanwhile. */
function markPending(element: HTMLElement, card: string): void {
  const sent = unlanded().flatMap(({ command }) =>
    cardsNamedBy(command).includes(card) && !isForeseen(command) ? essenceOf(command) : [],
  );
  if (!sent.length) return;
  for (const button of element.querySelectorAll<HTMLButtonElement>("button[data-command]")) {
    if (!sent.includes(essenceOf(JSON.parse(button.dataset.command ?? "{}") as Command))) continue;
    button.classList.add("fg-pending");
  }
}

/** What tells a card's buttons apart, without the dice or the words that a click adds to the command. */
const essenceOf = (command: Command) =>
  JSON.stringify(command, ["action", "actor", "grit", "consents", "targets"]);

/** The card of a message as this user may see it now, if it has one. It has no listeners yet. */
export async function cardElement(message: Message): Promise<HTMLElement | undefined> {
  // Foundry draws a private or blind roll for everyone, and leaves the hiding to the card.
  const innerHTML = message.isContentVisible && !isNewerWorld() ? await markupFor(message) : undefined;
  if (!innerHTML) return undefined;
  const element = newElement("div", { className: `${SYSTEM} fg-card`, innerHTML, tabIndex: -1 });
  // Its buttons would be those of a roll that is stuck.
  if (isRolling(message.id ?? ""))
    for (const buttons of element.querySelectorAll(".fg-buttons")) buttons.remove();
  markPending(element, message.id ?? "");
  element.dataset.card = message.id ?? "";
  return element;
}
