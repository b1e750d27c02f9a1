import {
  actorOf,
  isAmong,
  isInvocable,
  named,
  ownActor,
  partyAmong,
  type Invocable,
  type PlainActor,
} from "../actors.ts";
import type { Bonus, Commands, Draft, Invoked } from "../commands.ts";
import { LIMITS } from "../limits.ts";
import { ensure } from "../refusal.ts";
import type { Snapshot } from "../snapshot.ts";
import { normalise } from "../text/names.ts";
import { revisionOf, type Entry, type OpenSave, type Skill, type Terms } from "./state.ts";

/** S2: a Fact is its holder plus its name. Harm is invoked as a Fact, so it shares their names. */
export function keyOf(actor: string, item: Invocable): string {
  return `${item.type === "gear" ? "gear" : "fact"}|${actor}|${normalise(item.name)}`;
}

export function valueOf(item: Invocable, as: Invoked["as"]): number {
  if (item.type === "gear") return item.broken ? 0 : item.bonus;
  const weight = item.type === "fact" ? item.weight : 1;
  return as === "bonus" ? weight : 0 - weight;
}

export function isThrower(terms: Terms, snapshot: Snapshot): boolean {
  return snapshot.sender.isGM || snapshot.actor(terms.thrower.uuid)?.owned === true;
}

/** Whether any thrower may call on this actor's Facts: a player's character, or a situation in play. */
const isAtHand = (actor: PlainActor) => (actor.type === "character" ? actor.hasPlayerOwner : actor.inPlay);

/** Whose Facts to offer for a Save: the thrower's, the foes', those of the situations in play, then the allies'. */
export function actorsAtHand(terms: Terms, snapshot: Snapshot): PlainActor[] {
  const all = snapshot.actors();
  const own = snapshot.sender.isGM ? [] : all.filter((it) => it.type === "character" && it.owned);
  const listed = [terms.thrower, ...terms.foes, ...all.filter((it) => it.inPlay), ...own, ...partyAmong(all)];
  return [...new Set(listed.map((it) => it.uuid))].flatMap((uuid) => snapshot.actor(uuid) ?? []);
}

/** Anyone may add what they own. The thrower may also call on what allies, foes and the situation have in the open. */
function mayInvoke(item: Invocable, actor: PlainActor, terms: Terms, snapshot: Snapshot): boolean {
  if (actor.owned) return true;
  if (item.type === "fact" && item.secret) return false;
  return isThrower(terms, snapshot) && (isAtHand(actor) || isAmong(terms.foes, actor));
}

/** The Items of this actor that the sender may invoke on this Save. */
export const invocableOn = (actor: PlainActor, terms: Terms, snapshot: Snapshot) =>
  actor.items.filter(isInvocable).filter((item) => mayInvoke(item, actor, terms, snapshot));

/** S2: when the same one is added again, the later entry replaces the earlier. */
function withEntry(save: OpenSave, entry: Omit<Entry, "by" | "byName">, { sender }: Snapshot): OpenSave {
  const added = { ...entry, by: sender.id, byName: sender.name };
  const known = save.entries.some((it) => it.key === entry.key);
  const entries = known
    ? save.entries.map((it) => (it.key === entry.key ? added : it))
    : [...save.entries, added];
  ensure(entries.length <= LIMITS.entries, "tooManyEntries", { limit: LIMITS.entries });
  return { ...save, entries };
}

export function withFact(save: OpenSave, fact: Invoked, snapshot: Snapshot): OpenSave {
  const actor = actorOf(fact.actor, snapshot);
  const item = actor.items.find((it) => it.id === fact.item);
  ensure(item && isInvocable(item), "itemGone");
  ensure(mayInvoke(item, actor, save, snapshot), "notOwner", { name: actor.name });
  const entry = {
    key: keyOf(actor.uuid, item),
    source: item.type,
    name: item.name,
    value: valueOf(item, fact.as),
    holder: named(actor),
    secret: item.type === "fact" && item.secret,
  };
  return withEntry(save, entry, snapshot);
}

/** S2: a number is its label plus who adds it; those without a label each count. */
export function withBonus(save: OpenSave, { label = "", value }: Bonus, snapshot: Snapshot): OpenSave {
  const key = label
    ? `number|${snapshot.sender.id}|${normalise(label)}`
    : `number|${snapshot.commandId}|${save.entries.length}`;
  return withEntry(
    save,
    { key, source: "number", name: label, value, holder: null, secret: false },
    snapshot,
  );
}

export function withoutEntry(save: OpenSave, key: string, { sender }: Snapshot): OpenSave {
  const entry = save.entries.find((it) => it.key === key);
  ensure(entry, "entryGone");
  ensure(sender.isGM || entry.by === sender.id, "notYourEntry", { name: entry.byName });
  return { ...save, entries: save.entries.filter((it) => it !== entry) };
}

function skillOf(actor: PlainActor, id: string): Skill | null {
  if (!id) return null;
  const skill = actor.items.find((it) => it.id === id);
  ensure(skill?.type === "skill", "skillGone", { name: actor.name });
  return { id, name: skill.name, rating: skill.rating };
}

export function adjusted(
  save: OpenSave,
  change: Omit<Commands["adjustSave"], "action" | "card">,
  snapshot: Snapshot,
) {
  ensure(isThrower(save, snapshot), "notOwner", { name: save.thrower.name });
  const touched: Terms["fixed"] = [];
  if (change.skill !== undefined) touched.push("skill");
  if (change.binary !== undefined) touched.push("binary");
  if (change.opposed !== undefined || change.modifier !== undefined) touched.push("opposition");
  ensure(snapshot.sender.isGM || !touched.some((term) => save.fixed.includes(term)), "fixedByGM");
  return {
    ...save,
    skill:
      change.skill === undefined ? save.skill : skillOf(actorOf(save.thrower.uuid, snapshot), change.skill),
    attempt: change.attempt ?? save.attempt,
    binary: change.binary ?? save.binary,
    opposed: change.opposed ?? save.opposed,
    modifier: change.modifier ?? save.modifier,
    fixed: snapshot.sender.isGM ? [...new Set([...save.fixed, ...touched])] : save.fixed,
  };
}

/** Counts a change by the sender, so that a roller can tell whether someone else changed the Save meanwhile. */
export function revised(save: OpenSave, { sender }: Snapshot): OpenSave {
  const others = save.edits.filter((edit) => edit.user !== sender.id);
  return { ...save, edits: [...others, { user: sender.id, revision: revisionOf(save) + 1 }] };
}

export function opened(draft: Draft, snapshot: Snapshot): OpenSave {
  const thrower = ownActor(draft.actor, snapshot);
  ensure(thrower.type !== "situation", "situationCannot", { name: thrower.name });
  const foes = [...new Set(draft.foes)]
    .flatMap((uuid) => snapshot.actor(uuid) ?? [])
    .filter((foe) => foe.type === "npc" && foe.uuid !== thrower.uuid);
  let save: OpenSave = {
    status: "open",
    thrower: named(thrower),
    attempt: draft.attempt ?? "",
    skill: draft.untrained
      ? { id: "", name: draft.untrained, rating: 0 }
      : skillOf(thrower, draft.skill ?? ""),
    entries: [],
    binary: draft.binary ?? draft.table?.binary ?? false,
    factsCount: draft.table?.factsCount ?? true,
    opposed: draft.opposed ?? snapshot.house.opposed,
    modifier: draft.modifier ?? (foes.length ? Math.max(...foes.map((foe) => foe.modifier)) : 0),
    foes: foes.map(named),
    table: draft.table ? { name: draft.table.name, rows: draft.table.rows } : null,
    cap: snapshot.house.cap,
    fixed: [],
    group: "",
    edits: [],
  };
  for (const fact of draft.facts ?? []) save = withFact(save, fact, snapshot);
  for (const bonus of draft.bonuses ?? []) save = withBonus(save, bonus, snapshot);
  return save;
}
