// T2: a contest is two Saves in one group. Each thrower's total is the other's opposition, so neither has a Result until
// both have rolled.
import { ensure } from "../basics/refusal.ts";
import { type Named, skillNamed } from "../model/actors.ts";
import type { Audience } from "../model/audience.ts";
import type { SaveCard } from "../model/cards.ts";
import type { Commands } from "../model/commands.ts";
import { RESULTS } from "../model/result.ts";
import {
  agreedMod,
  type Cast,
  type CastSave,
  modOf,
  readingOf,
  rolled,
  type RolledSave,
  type Save,
  type Terms,
} from "../model/save.ts";
import { cardOf, type Snapshot } from "../model/snapshot.ts";
import { type CardEvent, type CardStep, privateTo, type Step, update } from "../model/steps.ts";
import { isThrower } from "./terms.ts";

/** The other side of a contest, while it is still a part of it. */
export function rivalOf({ id, state }: SaveCard, snapshot: Snapshot): SaveCard | undefined {
  const others = state.rival ? snapshot.followers(state.group) : [];
  return others.filter((it) => it.type === "save").find((it) => it.id !== id && it.state.rival !== null);
}

const write = (id: string, state: Save, event: CardEvent): CardStep =>
  update({ id, type: "save", state }, event);

/** A Save's dice, read against another's total. */
function against(own: CastSave | RolledSave, other: CastSave | RolledSave): RolledSave {
  const read = own.status === "rolled" ? own : rolled(own, own);
  const modifier = modOf(other.status === "rolled" ? other : rolled(other, other));
  return { ...read, opposed: true, against: other.dice, modifier, modifierFollows: false };
}

/** Both throwers see a private contest. Of a blind one they see no Result. */
export function contestAudience(save: Terms, isRolled: boolean, snapshot: Snapshot): Audience {
  const throwers = save.rival ? [save.thrower, save.rival] : [save.thrower];
  return { ...privateTo(throwers, snapshot), mode: save.mode === "blind" && !isRolled ? "gm" : save.mode };
}

/** The step that gives held dice their Result. Their Rolls move to the message, where modules can show them. */
const showing = (
  id: string,
  { heldRolls: rolls }: CastSave,
  state: RolledSave,
  snapshot: Snapshot,
): CardStep => ({
  ...write(id, Object.assign({}, state, { heldRolls: [] }), "saveRolled"),
  audience: contestAudience(state, true, snapshot),
  rolls,
});

/** Holds the first thrower's dice, and reads both sides when the second has rolled. */
export function castInContest(
  card: SaveCard,
  { dice, added = 0, rolls = [], enteredBy = "" }: Cast,
  snapshot: Snapshot,
): Step[] {
  const own: CastSave = { ...card.state, status: "cast", dice, added, enteredBy, heldRolls: rolls };
  const rival = rivalOf(card, snapshot);
  if (rival?.state.status === "open") return [write(card.id, own, "saveChanged")];
  if (rival?.state.status !== "cast") return [alone(card.id, own, snapshot)];
  return [
    showing(rival.id, rival.state, against(rival.state, own), snapshot),
    showing(card.id, own, against(own, rival.state), snapshot),
  ];
}

/** With no rival left, a Save is an ordinary one against the fixed 7. */
function alone(id: string, save: Save, snapshot: Snapshot): CardStep {
  if (save.status === "cast") return showing(id, save, { ...rolled(save, save), rival: null }, snapshot);
  if (save.status !== "rolled") return write(id, { ...save, rival: null }, "saveChanged");
  const unopposed = { rival: null, opposed: false, against: null, modifier: 0, doubled: false };
  return write(id, { ...save, ...unopposed }, "saveCorrected");
}

/** What a ruling on one side, which has become `next`, does to the other side. */
export function effectOnRival(card: SaveCard, next: Save, snapshot: Snapshot): Step[] {
  const rival = rivalOf(card, snapshot);
  if (!rival || rival.state.status === "void" || rival.state.status === "settled") return [];
  if (rival.state.status !== "rolled" || next.status !== "rolled")
    return [alone(rival.id, rival.state, snapshot)];
  return [write(rival.id, against(rival.state, next), "saveCorrected")];
}

/** Reads held dice by themselves, once the rival cannot roll: they are away or deleted, or their card is gone. */
export function endContest({ card: id }: Commands["endContest"], snapshot: Snapshot): Step[] {
  const card = cardOf(id, snapshot);
  ensure(card.type === "save" && card.state.status === "cast", "saveClosed");
  ensure(isThrower(card.state, snapshot), "notOwner", { name: card.state.thrower.name });
  const rival = rivalOf(card, snapshot);
  const isOpen = rival?.state.status === "open";
  ensure(!isOpen || snapshot.actor(rival.state.thrower.uuid)?.away, "rivalToRoll", {
    name: card.state.rival?.name ?? "",
  });
  const voiding = isOpen ? [write(rival.id, { ...rival.state, status: "void" }, "saveVoided")] : [];
  return [...voiding, alone(id, card.state, snapshot)];
}

/** The thrower with the better Result, or else the higher total. Null for a tie, and undefined until both have rolled. */
export function aheadIn([first, second]: readonly SaveCard[]): Named | null | undefined {
  if (first?.state.status !== "rolled" || second?.state.status !== "rolled" || !first.state.rival)
    return undefined;
  const [a, b] = [readingOf(first.state), readingOf(second.state)];
  const lead = RESULTS.indexOf(b.result) - RESULTS.indexOf(a.result) || a.total - b.total;
  return lead ? (lead > 0 ? first : second).state.thrower : null;
}

/** The Mod that a Save's rival has so far. Before the contest is posted, that is their rating in the same Skill. */
export function rivalModOf(id: string, save: Save, snapshot: Snapshot): number | undefined {
  const rival = rivalOf({ id, type: "save", state: save }, snapshot);
  if (rival) return agreedMod(rival.state);
  const actor = save.rival ? snapshot.actor(save.rival.uuid) : undefined;
  return actor && (skillNamed(actor, save.skill?.name ?? "")?.rating ?? 0);
}
