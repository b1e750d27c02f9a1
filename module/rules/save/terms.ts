import type { Bonus, Commands, Draft, Invoked } from "../commands.ts";
import { LIMITS } from "../limits.ts";
import { normalise } from "../names.ts";
import { ensure } from "../refusal.ts";
import { holderOf, named, ownHolder, type Held, type Holder, type World } from "../world.ts";
import { revisionOf, type Entry, type OpenSave, type Skill, type Terms } from "./state.ts";

type Invocable = Exclude<Held, { type: "skill" }>;

/** S2: a Fact is its holder plus its name. Harm is invoked as a Fact, so it shares their names. */
export function keyOf(holder: string, item: Invocable): string {
  return `${item.type === "gear" ? "gear" : "fact"}|${holder}|${normalise(item.name)}`;
}

export function valueOf(item: Invocable, as: Invoked["as"]): number {
  if (item.type === "gear") return item.broken ? 0 : item.bonus;
  const weight = item.type === "fact" ? item.weight : 1;
  return as === "bonus" ? weight : 0 - weight;
}

export function isThrower(terms: Terms, world: World): boolean {
  return world.sender.isGM || world.holder(terms.thrower.uuid)?.owned === true;
}

/** Anyone may add what they hold. The thrower may also call on what allies, foes and the situation show. */
export function mayInvoke(item: Invocable, holder: Holder, terms: Terms, world: World): boolean {
  if (holder.owned) return true;
  if (item.type === "fact" && item.secret) return false;
  return isThrower(terms, world) && (holder.atHand || terms.foes.some((foe) => foe.uuid === holder.uuid));
}

/** S2: when the same one is added again, the later entry replaces the earlier. */
function withEntry(save: OpenSave, entry: Omit<Entry, "by" | "byName">, { sender }: World): OpenSave {
  const added = { ...entry, by: sender.id, byName: sender.name };
  const known = save.entries.some((it) => it.key === entry.key);
  const entries = known
    ? save.entries.map((it) => (it.key === entry.key ? added : it))
    : [...save.entries, added];
  ensure(entries.length <= LIMITS.entries, "tooManyEntries", { limit: LIMITS.entries });
  return { ...save, entries };
}

export function withFact(save: OpenSave, fact: Invoked, world: World): OpenSave {
  const holder = holderOf(fact.actor, world);
  const item = holder.items.find((it) => it.id === fact.item);
  ensure(item && item.type !== "skill", "itemGone");
  ensure(mayInvoke(item, holder, save, world), "notOwner", { name: holder.name });
  const entry = {
    key: keyOf(holder.uuid, item),
    source: item.type,
    name: item.name,
    value: valueOf(item, fact.as),
    holder: named(holder),
    secret: item.type === "fact" && item.secret,
  };
  return withEntry(save, entry, world);
}

/** S2: a number is its label plus who adds it; those without a label each count. */
export function withBonus(save: OpenSave, { label = "", value }: Bonus, world: World): OpenSave {
  const key = label
    ? `number|${world.sender.id}|${normalise(label)}`
    : `number|${world.cause}|${save.entries.length}`;
  return withEntry(save, { key, source: "number", name: label, value, holder: null, secret: false }, world);
}

export function withoutEntry(save: OpenSave, key: string, { sender }: World): OpenSave {
  const entry = save.entries.find((it) => it.key === key);
  ensure(entry, "entryGone");
  ensure(sender.isGM || entry.by === sender.id, "notYourEntry", { name: entry.byName });
  return { ...save, entries: save.entries.filter((it) => it !== entry) };
}

function skillOf(holder: Holder, id: string): Skill | null {
  if (!id) return null;
  const skill = holder.items.find((it) => it.id === id);
  ensure(skill?.type === "skill", "skillGone", { name: holder.name });
  return { id, name: skill.name, rating: skill.rating };
}

export function adjusted(
  save: OpenSave,
  change: Omit<Commands["adjustSave"], "action" | "card">,
  world: World,
) {
  ensure(isThrower(save, world), "notOwner", { name: save.thrower.name });
  const touched: Terms["fixed"] = [];
  if (change.skill !== undefined) touched.push("skill");
  if (change.binary !== undefined) touched.push("binary");
  if (change.opposed !== undefined || change.modifier !== undefined) touched.push("opposition");
  ensure(world.sender.isGM || !touched.some((term) => save.fixed.includes(term)), "fixedByGM");
  return {
    ...save,
    skill:
      change.skill === undefined ? save.skill : skillOf(holderOf(save.thrower.uuid, world), change.skill),
    attempt: change.attempt ?? save.attempt,
    binary: change.binary ?? save.binary,
    opposed: change.opposed ?? save.opposed,
    modifier: change.modifier ?? save.modifier,
    fixed: world.sender.isGM ? [...new Set([...save.fixed, ...touched])] : save.fixed,
  };
}

/** Marks the sender as the last to have changed the Save. */
export function revised(save: OpenSave, { sender }: World): OpenSave {
  const others = save.edits.filter((edit) => edit.user !== sender.id);
  return { ...save, edits: [...others, { user: sender.id, revision: revisionOf(save) + 1 }] };
}

export function opened(draft: Draft, world: World): OpenSave {
  const thrower = ownHolder(draft.actor, world);
  ensure(thrower.type !== "situation", "situationCannot", { name: thrower.name });
  const foes = [...new Set(draft.foes)]
    .flatMap((uuid) => world.holder(uuid) ?? [])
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
    opposed: draft.opposed ?? world.house.opposed,
    modifier: draft.modifier ?? (foes.length ? Math.max(...foes.map((foe) => foe.modifier)) : 0),
    foes: foes.map(named),
    table: draft.table ? { name: draft.table.name, rows: draft.table.rows } : null,
    cap: world.house.cap,
    fixed: [],
    group: "",
    edits: [],
  };
  for (const fact of draft.facts ?? []) save = withFact(save, fact, world);
  for (const bonus of draft.bonuses ?? []) save = withBonus(save, bonus, world);
  return save;
}
