import { isSameName } from "../basics/names.ts";
import { ensure } from "../basics/refusal.ts";
import { gritAfter, removingInPlay } from "../model/actor-steps.ts";
import { actorOf, canHold, ownActor, ownCharacter } from "../model/actors.ts";
import type { Commands } from "../model/commands.ts";
import { actorUuid } from "../model/references.ts";
import type { Snapshot } from "../model/snapshot.ts";
import type { Step } from "../model/steps.ts";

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

/** Foundry's level of ownership for an owner. */
const OWNER = 3;

/** A player makes a character of their own, unless they have one. They need no right to create Actors. */
export function makeCharacter({ name }: Commands["makeCharacter"], snapshot: Snapshot): Step[] {
  const characters = snapshot.actorsAtTable().filter(({ type }) => type === "character");
  const own = characters.find(({ owners }) => owners.includes(snapshot.sender.id));
  ensure(!own, "hasCharacter", { name: own?.name ?? "" });
  ensure(name, "needsName");
  ensure(!characters.some((it) => it.isPlayed && isSameName(it.name, name)), "nameTaken", {
    name,
  });
  const { id } = snapshot.sender;
  // Its player's own tab assigns it on seeing this flag, even if that is only after a reload.
  const flags = { "facts-and-grit": { madeBy: id } };
  const source = { name, type: "character", ownership: { [id]: OWNER }, flags };
  return [{ do: "addActor", actor: actorUuid(snapshot.commandId), source }];
}
