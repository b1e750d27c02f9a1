// Which cards wait and which belong together, so that nothing has to search the whole chat log.
import { isPending } from "../rules/consequence/state.ts";
import type { Card } from "../rules/world.ts";
import { writtenOn } from "./cards.ts";

const linked = new Map<string, Set<string>>();
const waiting = new Set<string>();
let built = false;

/** The ids that a card hangs on: its causes, or the call that it was part of. */
export function linksOf(card: Card): string[] {
  if (card.type === "proposal") return [card.state.save];
  if (card.type === "save") return card.state.group ? [card.state.group] : [];
  return [...card.state.causes.map((cause) => cause.save), card.state.escalates].filter(Boolean);
}

function waits(card: Card): boolean {
  if (card.type === "consequence") return isPending(card.state);
  return card.state.status === "open" || card.state.status === "locked";
}

export function indexCard(message: ChatMessage.Implementation): void {
  const card = writtenOn(message);
  if (!card) return;
  for (const link of linksOf(card)) linked.set(link, (linked.get(link) ?? new Set<string>()).add(card.id));
  if (waits(card)) waiting.add(card.id);
  else waiting.delete(card.id);
}

export function unindexCard(message: ChatMessage.Implementation): void {
  const card = writtenOn(message);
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
