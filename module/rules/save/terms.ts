import { LIMITS } from "../basics/limits.ts";
import { normalise } from "../basics/names.ts";
import { ensure } from "../basics/refusal.ts";
import {
  actorOf,
  isAmong,
  isSituationInPlay,
  isUnseen,
  type Named,
  nameForCard,
  ownActor,
  partyAmong,
  type PlainActor,
  skillNamed,
} from "../model/actors.ts";
import type { Bonus, Commands, Invoked, SaveDraft } from "../model/commands.ts";
import { type Invocable, isInvocable, isSecret } from "../model/items.ts";
import { type Entry, type OpenSave, revisionOf, type Skill, type Terms } from "../model/save.ts";
import { ensureGM, type Snapshot } from "../model/snapshot.ts";
import type { Stakes } from "../model/threat.ts";
import { isNear, isStandingThing, placesInUse } from "../stage/places.ts";
import { inPlaceOf, withClockFound } from "../stage/threats.ts";
import { inItsPlace, isDifficulty, lendersTo, modifierOf, readFrom } from "./entries.ts";

export function isThrower(terms: Terms, snapshot: Snapshot): boolean {
  return snapshot.sender.isGM || snapshot.actor(terms.thrower.uuid)?.owned === true;
}

/** T2: whether the sender plays the other side of this contest, and so may not change this side's Mod. */
const isRivalOf = (terms: Terms, snapshot: Snapshot) =>
  terms.rival !== null && snapshot.actor(terms.rival.uuid)?.owned === true && !isThrower(terms, snapshot);

const isAllyInPlay = ({ type, side, inPlay }: PlainActor) => type === "npc" && side === "ally" && inPlay;

/** Whether any thrower may invoke this actor's Facts: a played character who is there, or a situation or an ally in play. */
const isAtHand = (actor: PlainActor) =>
  actor.type === "character"
    ? actor.isPlayed && !actor.away
    : isSituationInPlay(actor) || isAllyInPlay(actor);

/** Whose Facts to offer for a Save: the thrower's, the foes', the situations' and the allies'. Other places come last (X6). */
export function actorsAtHand(terms: Terms, snapshot: Snapshot): PlainActor[] {
  const all = snapshot.actorsAtTable();
  const own = snapshot.sender.isGM ? [] : all.filter((it) => it.type === "character" && it.owned);
  const listed = [
    terms.thrower,
    ...terms.foes,
    ...(terms.rival ? [terms.rival] : []),
    ...placesInUse(snapshot),
    ...own,
    ...partyAmong(all),
    ...all.filter(isAllyInPlay),
    ...all.filter(isStandingThing),
  ].filter((it) => it === terms.thrower || !snapshot.actor(it.uuid)?.away);
  const actors = [...new Set(listed.map((it) => it.uuid))].flatMap((uuid) => snapshot.actor(uuid) ?? []);
  const isFar = (it: PlainActor) =>
    Number(!isAmong(terms.foes, it) && !isNear(it, [terms.thrower.uuid], snapshot));
  return actors.sort((a, b) => isFar(a) - isFar(b));
}

/** Anyone may invoke Items that they own. The thrower may also invoke public Items of allies, foes and situations. */
function mayInvoke(item: Invocable, actor: PlainActor, terms: Terms, snapshot: Snapshot): boolean {
  if (actor.owned) return true;
  if (actor.hidden || isSecret(item)) return false;
  return isThrower(terms, snapshot) && (isAtHand(actor) || isAmong(terms.foes, actor));
}

/** The Items of this actor that the sender may invoke on this Save. */
export const invocableOn = (actor: PlainActor, terms: Terms, snapshot: Snapshot) =>
  actor.items.filter(isInvocable).filter((item) => mayInvoke(item, actor, terms, snapshot));

/** S2: only a GM can flip or strike what a GM added. */
export const mayReplace = (entry: Entry, snapshot: Snapshot) =>
  snapshot.sender.isGM || !snapshot.isGM(entry.by);

/** S2: adds an entry to the Save, replacing any earlier entry with the same key. */
function withEntry<T extends Terms>(save: T, entry: Omit<Entry, "by" | "byName">, snapshot: Snapshot): T {
  ensure(!isRivalOf(save, snapshot), "otherSide");
  const added = { ...entry, by: snapshot.sender.id, byName: snapshot.sender.name };
  const known = save.entries.find((it) => it.key === entry.key);
  ensure(!known || mayReplace(known, snapshot), "fixedByGM");
  const entries = known ? save.entries.map((it) => (it === known ? added : it)) : [...save.entries, added];
  ensure(entries.length <= LIMITS.entries, "tooManyEntries", { limit: LIMITS.entries });
  return { ...save, entries, dropped: save.dropped.filter((it) => it.key !== entry.key) };
}

export function withFact<T extends Terms>(save: T, fact: Invoked, snapshot: Snapshot): T {
  const actor = actorOf(fact.actor, snapshot);
  const item = actor.items.find((it) => it.id === fact.item);
  ensure(item && isInvocable(item), "itemGone");
  ensure(mayInvoke(item, actor, save, snapshot), "notOwner", { name: actor.name });
  return withEntry(
    save,
    { ...readFrom(actor, item, fact.as), holder: nameForCard(actor), inPlay: isSituationInPlay(actor) },
    snapshot,
  );
}

/** S2: a number is identified by its label and by who adds it. Numbers with no label never replace each other. */
export function withBonus(save: OpenSave, { label = "", value }: Bonus, snapshot: Snapshot): OpenSave {
  const key = label
    ? `number|${snapshot.sender.id}|${normalise(label)}`
    : `number|${snapshot.commandId}|${save.entries.length}`;
  return withEntry(
    save,
    {
      key,
      source: "number",
      name: label,
      value,
      holder: null,
      item: "",
      hinders: false,
      inPlay: false,
      secret: false,
    },
    snapshot,
  );
}

/** S2: to lend a Fact is to share the risk, so a player may take their own character's off a friend's Save. */
export function withoutEntry(save: OpenSave, key: string, snapshot: Snapshot): OpenSave {
  const { sender, actor } = snapshot;
  const entry = save.entries.find((it) => it.key === key);
  ensure(entry, "entryGone");
  ensure(!isRivalOf(save, snapshot), "otherSide");
  ensure(sender.isGM || !isDifficulty(entry), "fixedByGM");
  const isLent = lendersTo({ ...save, entries: [entry] }, actor).some(({ uuid }) => actor(uuid)?.owned);
  ensure(sender.isGM || entry.by === sender.id || isLent, "notYourEntry", { name: entry.byName });
  const waived = isDifficulty(entry) ? [...save.waived, key] : save.waived;
  return { ...save, waived, entries: save.entries.filter((it) => it !== entry) };
}

function skillOf(actor: PlainActor, id: string): Skill | null {
  if (!id) return null;
  const skill = actor.items.find((it) => it.id === id);
  ensure(skill?.type === "skill", "skillGone", { name: actor.name });
  return { id, name: skill.name, starter: skill.starter, rating: skill.rating };
}

/** The GM may name a Skill that the thrower lacks, who then throws it at 0. */
export function skillCalled(name: string, actor: PlainActor): Pick<SaveDraft, "skill" | "untrained"> {
  const skill = skillNamed(actor, name);
  return skill || !name ? { skill: skill?.id } : { untrained: name };
}

/** X3: only a GM sets the stakes. Stakes with an empty name clear them. */
function staked(stakes: Stakes, thrower: Named, snapshot: Snapshot): Stakes | null {
  ensureGM(snapshot);
  return stakes.name
    ? withClockFound(inPlaceOf(thrower.uuid, stakes, snapshot), thrower.uuid, snapshot)
    : null;
}

export const mayFace = (
  thrower: { uuid: string; type: string } | undefined,
  foe: { uuid: string; type: string },
) =>
  foe.uuid !== thrower?.uuid && (foe.type === "npc" || (foe.type === "character" && thrower?.type === "npc"));

function foesAmong(uuids: readonly string[], thrower: Named, snapshot: Snapshot): Named[] {
  return [...new Set(uuids)]
    .flatMap((uuid) => snapshot.actor(uuid) ?? [])
    .filter((foe) => mayFace(snapshot.actor(thrower.uuid), foe))
    .map(nameForCard);
}

/** T2: unless someone says otherwise, facing a foe is against the GM. Facing an ally or a bystander is not. */
export function isOpposedByDefault(faced: readonly string[], snapshot: Snapshot): boolean {
  const actors = faced.flatMap((uuid) => snapshot.actor(uuid) ?? []);
  return snapshot.house.opposed || actors.some(({ type, side }) => type === "npc" && side === "foe");
}

const uuidsOf = (some: readonly Named[]) => some.map(({ uuid }) => uuid);

/** Sets the Save's foes, and drops the Facts of any foe who is no longer faced. */
function facing(save: OpenSave, uuids: readonly string[], snapshot: Snapshot): OpenSave {
  const foes = foesAmong(uuids, save.thrower, snapshot);
  const goes = ({ holder }: Entry) => holder && isAmong(save.foes, holder) && !isAmong(foes, holder);
  return {
    ...save,
    foes,
    opposed: save.opposedByHand ? save.opposed : isOpposedByDefault(uuidsOf(foes), snapshot),
    modifier: save.modifierFollows ? modifierOf(foes, snapshot.actor) : save.modifier,
    entries: save.entries.filter((it) => !goes(it)),
    dropped: [...save.dropped, ...save.entries.filter(goes)],
  };
}

export function adjusted(
  save: OpenSave,
  change: Omit<Commands["adjustSave"], "action" | "card">,
  snapshot: Snapshot,
) {
  ensure(isThrower(save, snapshot), "notOwner", { name: save.thrower.name });
  const touched: Terms["fixed"] = [];
  if (change.skill !== undefined) touched.push("skill");
  if (change.foes !== undefined) touched.push("foes");
  if (change.binary !== undefined) touched.push("binary");
  if (change.opposed !== undefined || change.modifier !== undefined) touched.push("opposition");
  ensure(!save.rival || touched.every((term) => term === "skill"), "notInContest");
  ensure(snapshot.sender.isGM || !touched.some((term) => save.fixed.includes(term)), "fixedByGM");
  const next = {
    ...save,
    skill:
      change.skill === undefined ? save.skill : skillOf(actorOf(save.thrower.uuid, snapshot), change.skill),
    attempt: change.attempt ?? save.attempt,
    stakes: change.stakes ? staked(change.stakes, save.thrower, snapshot) : save.stakes,
    binary: change.binary ?? save.binary,
    opposed: change.opposed ?? save.opposed,
    opposedByHand: save.opposedByHand || change.opposed !== undefined,
    modifier: change.modifier ?? save.modifier,
    modifierFollows: save.modifierFollows && change.modifier === undefined,
    fixed: snapshot.sender.isGM ? [...new Set([...save.fixed, ...touched])] : save.fixed,
  };
  return change.foes ? facing(next, change.foes, snapshot) : next;
}

/** Records a new revision by the sender, so that a roll can be refused if someone else changed the Save meanwhile. */
export function withNextRevision(save: OpenSave, { sender }: Snapshot): OpenSave {
  const others = save.edits.filter((edit) => edit.user !== sender.id);
  return { ...save, edits: [...others, { user: sender.id, revision: revisionOf(save) + 1 }] };
}

/** T2: a player can challenge another character who is there, and a GM can set anyone against anyone. */
function rivalFor(uuid: string, thrower: PlainActor, snapshot: Snapshot): Named {
  const rival = actorOf(uuid, snapshot);
  const isCharacter = rival.type === "character" && isAtHand(rival) && !rival.hidden;
  ensure(
    rival.uuid !== thrower.uuid && rival.type !== "situation" && (rival.owned || isCharacter),
    "notARival",
    { name: rival.name },
  );
  return nameForCard(rival);
}

/** `thrower` is given only for the other side of a contest, which its challenger opens without owning it. */
export function newOpenSave(
  draft: SaveDraft,
  snapshot: Snapshot,
  thrower = ownActor(draft.actor, snapshot),
): OpenSave {
  ensure(thrower.type !== "situation", "situationCannot", { name: thrower.name });
  const rival = draft.rival ? rivalFor(draft.rival, thrower, snapshot) : null;
  const foes = rival ? [] : foesAmong(draft.foes ?? [], thrower, snapshot);
  let save: OpenSave = {
    status: "open",
    thrower: nameForCard(thrower),
    attempt: draft.attempt ?? "",
    skill: draft.untrained
      ? { id: "", name: draft.untrained, starter: draft.untrained, rating: 0 }
      : skillOf(thrower, draft.skill ?? ""),
    ownModifier: thrower.type === "npc" ? thrower.modifier : null,
    entries: [],
    dropped: [],
    binary: draft.binary ?? draft.table?.binary ?? false,
    factsCount: draft.table?.factsCount ?? true,
    opposed: !rival && (draft.opposed ?? isOpposedByDefault(uuidsOf(foes), snapshot)),
    opposedByHand: draft.opposed !== undefined,
    modifier: draft.modifier ?? modifierOf(foes, snapshot.actor),
    modifierFollows: draft.modifier === undefined,
    foes,
    rival,
    place: "",
    waived: [],
    table: draft.table ? { name: draft.table.name, rows: draft.table.rows } : null,
    stakes: draft.stakes ? staked(draft.stakes, thrower, snapshot) : null,
    cap: snapshot.house.cap,
    fixed: [],
    group: "",
    mode: "public",
    edits: [],
  };
  for (const fact of draft.facts ?? []) save = withFact(save, fact, snapshot);
  for (const bonus of draft.bonuses ?? []) save = withBonus(save, bonus, snapshot);
  return inItsPlace(save, snapshot);
}

/** Whether a Save concerns nobody whom the players have seen. It is then private, however it was asked for. */
export const concernsOnlyUnseen = ({ thrower, foes, rival }: Terms) =>
  [thrower, ...foes, ...(rival ? [rival] : [])].every(isUnseen);
