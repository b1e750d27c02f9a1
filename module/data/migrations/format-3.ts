// Format 3 separates prepared data from what play wrote. This file has the changes that need only one document's data,
// and lifecycle/migrate-to-3.ts has those that need the whole world.
import { derivedId } from "../../rules/basics/derived-id.ts";
import { LIMITS } from "../../rules/basics/limits.ts";
import { isRecord } from "../../rules/basics/shape.ts";
import { subjectOfDeclaration } from "../../rules/consequence/declaration.ts";
import type { PlainActor } from "../../rules/model/actors.ts";
import type { Card } from "../../rules/model/cards.ts";
import { claimsToStore } from "../../rules/model/effects/claims.ts";
import type { GritLine } from "../../rules/model/grit-history.ts";
import type { Claim, Tick } from "../../rules/model/items.ts";
import type { PlainToken } from "../../rules/stage/faces.ts";
import { type Data, hasAll, type Migration } from "./migration.ts";

const listIn = <T>(value: unknown) => (Array.isArray(value) ? (value as T[]) : []);

/**
 * Makes a Fact typed in the Table window lasting. Format 2 stored it as passing, claimed by the command that added it.
 * Such a Fact is recognised by its id, which derives from that command's.
 */
function keepTypedFact(system: Data, id: unknown): void {
  const [first, ...others] = listIn<Claim>(system.claims);
  if (!first?.card || "reveals" in first) return;
  const ids = Array.from({ length: LIMITS.entries }, (_, index) =>
    index ? derivedId(first.card, String(index)) : first.card,
  );
  if (!ids.some((it) => it === id)) return;
  Object.assign(system, { lasting: true, claims: claimsToStore([{ card: "", lasting: true }, ...others]) });
}

const CLOCK_FIELDS_OF_2 = ["description", "value", "size", "secret", "revealed", "pressure", "ticks"];

/** A clock's value before its first tick. If the list starts with a tick that has no id, that tick holds the value. */
function startOf({ value = 0, ticks: stored }: Data): unknown {
  const ticks = listIn<Tick>(stored);
  const [first] = ticks;
  if (!first) return value;
  return first.id || ticks.length > LIMITS.clockChanges ? 0 : first.by;
}

/** Makes a situation's prepared Facts lasting. Format 2 stored them as passing, though they outlasted the scene. */
function keepSituationsFacts({ items }: Data): void {
  for (const { type, system } of listIn<Data>(items)) {
    if (type !== "fact" || !isRecord(system)) continue;
    const claims = listIn<Claim>(system.claims);
    const before = claims.find(({ card }) => !card);
    if (before) before.lasting = true;
    if (before || !claims.length) system.lasting = true;
  }
}

const cardsIn = (plan: readonly Data[]) =>
  plan.flatMap(({ card }) => (isRecord(card) ? (card as { id?: string; state?: Data }) : []));

/** The id of the consequence in this plan that lands with a trace of this Item. */
function cardThatLeaves(id: unknown, plan: readonly Data[]): string | undefined {
  return cardsIn(plan).find(
    (card) => card.state?.status === "landed" && listIn<Data>(card.state.traces).some((it) => it.id === id),
  )?.id;
}

/**
 * Format 1 did not record which Resist a character's Grit was spent on. This matches those history lines to their cards
 * by the consequence's subject, and returns undefined if no line changes.
 */
export function withResistsNoted(
  { uuid, history }: PlainActor,
  cards: readonly Card[],
): GritLine[] | undefined {
  const lines = history.map((line) => ({ ...line }));
  for (const { id, type, state } of cards.toReversed()) {
    const paid =
      type === "consequence" && state.grit.some((it) => it.note === "spent" && it.holder.uuid === uuid);
    if (!paid || lines.some(({ why, save }) => why === "spent" && save === id)) continue;
    const subject = subjectOfDeclaration(state.declared);
    const line = lines.findLast(({ why, what, save }) => why === "spent" && !save && what === subject);
    if (line) line.save = id;
  }
  return lines.some(({ save }, index) => save !== history[index]?.save) ? lines : undefined;
}

/**
 * Before format 3 an npc in play stored no face, and a token on any map gave it one. That token still counts as on
 * the active map until the migration has stored its face. It can hide or disguise the npc, and never removes a disguise.
 */
export function withFaceFromAnyMap(tokens: PlainToken[], isPreparedInDisguise: boolean): PlainToken[] {
  const [first] = tokens.toSorted((a, b) => Number(a.hidden) - Number(b.hidden));
  if (!first || tokens.some(({ onActiveMap }) => onActiveMap) || (isPreparedInDisguise && !first.hidden))
    return tokens;
  return tokens.map((it) => (it === first ? { ...it, onActiveMap: true } : it));
}

export const FORMAT_3: Migration = {
  Actor(system, type, source) {
    const isWhole = hasAll(source, ["name", "items"]) && hasAll(system, ["inPlay", "concept", "notes"]);
    if (!isWhole || "hidden" in system) return;
    if (type === "situation") keepSituationsFacts(source);
    if (system.copyOf) system.number = Number(/\d*$/.exec(String(source.name)));
  },

  Item(system, type, source) {
    if (type === "fact") keepTypedFact(system, source._id ?? source.id);
    if (type === "clock" && hasAll(system, CLOCK_FIELDS_OF_2)) system.start ??= startOf(system);
  },

  // Format 1 locked a Save while its dice were being sent. Reopening is safe: the roller's browser keeps the dice.
  ChatMessage(system, type) {
    const save = type === "consequence" ? system.resist : system;
    if (isRecord(save) && save.status === "locked") save.status = "open";
  },

  step(step, plan) {
    // Format 1 did not record which Resist a character's Grit was spent on.
    if (step.why === "spent" || step.why === "returned") step.save ||= cardsIn(plan).at(-1)?.id;
    const item: Data = isRecord(step.item) ? step.item : { id: step.item, system: step.fields };
    if (item.type === "clock" && isRecord(item.system)) item.system.start ??= startOf(item.system);
    const card = cardThatLeaves(item.id, plan);
    if (!card || !isRecord(item.system) || (step.do !== "addItem" && item.system.broken !== true)) return;
    item.system.claims ??= [{ card, lasting: item.system.lasting ?? true }];
  },
};
