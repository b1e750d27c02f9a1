import { type ActorStep, gritAfter, removingInPlay } from "./actor-steps.ts";
import { actorOf, canHold, type Harm, ownActor, type PlainActor, storyOfHealing } from "./actors.ts";
import type { Commands } from "./commands.ts";
import { derivedId } from "./derived-id.ts";
import { normalise } from "./names.ts";
import { ensure } from "./refusal.ts";
import type { Snapshot } from "./snapshot.ts";
import type { Step } from "./steps.ts";

/** C3: a Harm's level after it heals by one level, or null if that heals it entirely. */
export function healed(level: number): number | null {
  return level > 1 ? level - 1 : null;
}

/** C3: heals Harm by a level, or entirely. Harm that is gone joins a character's story, or is kept for a reset (X4). */
export function healing(holder: PlainActor, harm: Harm, whole: boolean, when: number): ActorStep[] {
  const actor = holder.uuid;
  const left = whole ? null : healed(harm.level);
  if (left) {
    const easedFrom = holder.type === "character" ? 0 : harm.easedFrom || harm.level;
    return [{ do: "setItem", actor, item: harm.id, fields: { level: left, easedTo: left, easedFrom } }];
  }
  if (holder.type !== "character") return removingInPlay(holder, [harm.id]);
  return [
    { do: "setActor", actor, fields: { healed: storyOfHealing([harm], when) } },
    { do: "removeItems", actor, items: [harm.id] },
  ];
}

export function ownCharacter(uuid: string, snapshot: Snapshot): PlainActor {
  const actor = ownActor(uuid, snapshot);
  ensure(actor.type === "character", "onlyCharacters", { name: actor.name });
  return actor;
}

export function changeGrit({ actor, by = 0, to }: Commands["changeGrit"], snapshot: Snapshot): Step[] {
  const { grit, name } = ownCharacter(actor, snapshot);
  const change = to === undefined ? { by: Math.max(by, -grit) } : { to };
  ensure(by >= 0 || grit > 0, "noGrit", { name });
  return gritAfter(grit, change) === grit
    ? []
    : [{ do: "grit", actor, change, why: "hand", what: snapshot.sender.name }];
}

/** Moves gear, with its whole quantity, to another sheet. The new Item has the command's id, so a resend is safe. */
export function handOver({ gear, to }: Commands["handOver"], snapshot: Snapshot): Step[] {
  const [giver, taker] = [ownActor(gear.actor, snapshot), actorOf(to, snapshot)];
  const item = giver.items.find(({ id }) => id === gear.item);
  ensure(item?.type === "gear", "itemGone");
  ensure(canHold(taker, item.type), "situationCannot", { name: taker.name });
  ensure(taker.owned || taker.isPlayed, "notOwner", { name: taker.name });
  const source = giver.source().items.find(({ _id }) => _id === item.id);
  const unsorted = Object.fromEntries(Object.entries(source ?? {}).filter(([key]) => key !== "sort"));
  const copy = { system: {}, ...unsorted, id: snapshot.commandId, type: item.type, name: item.name };
  return [{ do: "addItem", actor: to, item: copy }, ...removingInPlay(giver, [item.id])];
}

/** C3: the id of the Fact that a healed Harm is kept as. */
export const scarId = (harm: string) => derivedId(harm, "scar");

/** Foundry's level of ownership for an owner. */
const OWNER = 3;

/** A player makes a character of their own, unless they have one. They need no right to create Actors. */
export function makeCharacter({ name }: Commands["makeCharacter"], snapshot: Snapshot): Step[] {
  const characters = snapshot.actorsInScene().filter(({ type }) => type === "character");
  const own = characters.find(({ owners }) => owners.includes(snapshot.sender.id));
  ensure(!own, "hasCharacter", { name: own?.name ?? "" });
  ensure(name, "needsName");
  ensure(!characters.some((it) => it.isPlayed && normalise(it.name) === normalise(name)), "nameTaken", {
    name,
  });
  const source = { name, type: "character", ownership: { [snapshot.sender.id]: OWNER } };
  return [{ do: "addActor", actor: `Actor.${snapshot.commandId}`, source }];
}
