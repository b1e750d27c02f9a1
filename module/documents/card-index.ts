// Which cards wait and which belong together, so that nothing has to search the whole chat log.
import { linksOf } from "../rules/cards.ts";
import { waits } from "../rules/waiting.ts";
import { claimedCard } from "./cards.ts";

const linked = new Map<string, Set<string>>();
const waiting = new Set<string>();
let built = false;

export function indexCard(message: ChatMessage.Implementation): void {
  const card = claimedCard(message);
  if (!card) return;
  for (const link of linksOf(card)) linked.set(link, (linked.get(link) ?? new Set<string>()).add(card.id));
  if (waits(card)) waiting.add(card.id);
  else waiting.delete(card.id);
}

export function unindexCard(message: ChatMessage.Implementation): void {
  const card = claimedCard(message);
  if (!card) return;
  for (const link of linksOf(card)) linked.get(link)?.delete(card.id);
  waiting.delete(card.id);
}

/** The chat log is drawn before the game is ready, so the index is built when it is first asked. */
function build(): void {
  if (built) return;
  built = true;
  for (const message of game.messages.contents.sort((a, b) => a.timestamp - b.timestamp)) indexCard(message);
}

export function linkedTo(id: string): string[] {
  build();
  return [...(linked.get(id) ?? [])];
}

export function waitingIds(): string[] {
  build();
  return [...waiting];
}
