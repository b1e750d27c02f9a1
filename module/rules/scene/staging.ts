// The GM's commands in the Table window. A new document takes its id from the command, so a resend is idempotent.
import { derivedId } from "../basics/derived-id.ts";
import { normalise, searchable, withName } from "../basics/names.ts";
import { ensure } from "../basics/refusal.ts";
import { whole } from "../basics/shape.ts";
import { actorOf, itemsOfType, nameForCard, type PlainActor } from "../model/actors.ts";
import { ensureClockSize } from "../model/clock.ts";
import type { Commands } from "../model/commands.ts";
import { namesake } from "../model/items.ts";
import { hiddenAsPrepared, hiddenInPlay } from "../model/prepared.ts";
import { actorUuid, baseOf, isTokenActor } from "../model/references.ts";
import { ensureGM, type Snapshot } from "../model/snapshot.ts";
import type { Step } from "../model/steps.ts";
import { placeIdOf } from "../stage/places.ts";
import { isOnShow } from "../stage/presence.ts";
import { leavingPlay } from "./copies.ts";
import { hiding } from "./showing.ts";
import { telling, tellingOfPlace, tidingOf } from "./telling.ts";

function forGM(uuid: string, snapshot: Snapshot): PlainActor {
  ensureGM(snapshot);
  return actorOf(uuid, snapshot);
}

function situationOrNpc(uuid: string, snapshot: Snapshot): PlainActor {
  const actor = forGM(uuid, snapshot);
  ensure(actor.type !== "character", "notForCharacters", { name: actor.name });
  return actor;
}

/** Hiding or showing an actor on stage is a part of play. Off stage it is a part of preparing. */
export function setHidden({ actor: uuid, hidden }: Commands["setHidden"], snapshot: Snapshot): Step[] {
  const actor = situationOrNpc(uuid, snapshot);
  const isOnStage = actor.inPlay || actor.map === "active";
  const comesOnShow = actor.inPlay && actor.hidden && !hidden;
  return [
    ...hiding(actor, isOnStage ? hiddenInPlay(actor.stage, hidden) : hiddenAsPrepared(hidden)),
    ...(comesOnShow ? tellingOfPlace(actor, snapshot) : []),
  ];
}

/** Brings an npc or a situation into play. A hidden actor stays hidden until `setHidden` shows it. */
export function bringIn({ actor: uuid, hidden, place }: Commands["bringIn"], snapshot: Snapshot): Step[] {
  const actor = situationOrNpc(uuid, snapshot);
  const fields = {
    inPlay: true,
    ...(place && actor.type === "npc" && { place: placeIdOf(place, snapshot) }),
  };
  // A token that has been in a place stores its own, and no longer takes its npc's.
  const tokens = fields.place
    ? snapshot.actorsOnMap().filter((it) => isTokenActor(it) && baseOf(it.uuid) === uuid)
    : [];
  const placing = tokens.map((it): Step => ({
    do: "setActor",
    actor: it.uuid,
    fields: { place: fields.place },
  }));
  const entering: Step[] = actor.inPlay ? [] : [{ do: "setActor", actor: uuid, fields }, ...placing];
  if (hidden) return [...hiding(actor, hiddenInPlay(actor.stage, true)), ...entering];
  return actor.inPlay || actor.hidden ? entering : [...entering, ...tellingOfPlace(actor, snapshot)];
}

export function setAside({ actor: uuid }: Commands["setAside"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const actor = snapshot.actor(uuid);
  return actor ? leavingPlay([actor], snapshot) : [];
}

/** The actor that a typed name means as a whole, if there is one. An npc or a situation comes before a character. */
export function actorCalled(name: string, snapshot: Snapshot): PlainActor | undefined {
  const actors = snapshot.allActors();
  const called = [normalise, searchable].flatMap((form) => {
    const wanted = form(name);
    return (["ownName", "name"] as const).flatMap((key) => actors.filter((it) => form(it[key]) === wanted));
  });
  return called.find(({ type }) => type !== "character") ?? called[0];
}

/** Creates a situation in play. If an npc or a situation already has this name, brings that actor in instead. */
export function startSituation(
  { name, hidden = false }: Commands["startSituation"],
  snapshot: Snapshot,
): Step[] {
  ensureGM(snapshot);
  ensure(name, "needsName");
  const known = actorCalled(name, snapshot);
  if (known) return bringIn({ action: "bringIn", actor: known.uuid, hidden }, snapshot);
  const source = { name, type: "situation", system: { inPlay: true, hidden } };
  const uuid = actorUuid(snapshot.commandId);
  const told = hidden ? [] : [telling("scene", tidingOf({ uuid, name }, { id: "", name }), snapshot)];
  return [{ do: "addActor", actor: uuid, source }, ...told];
}

/** If an npc has only one token, Items typed on the token are stored on the base actor, so that they outlast the token. */
export const writtenOn = (uuid: string, snapshot: Snapshot) =>
  snapshot.actor(baseOf(uuid))?.tokens.length === 1 ? baseOf(uuid) : uuid;

/** X4: Items typed in the Table window count as prepared, but for a passing Fact on someone whom the players can see. */
export function addToScene({ actor: given, items }: Commands["addToScene"], snapshot: Snapshot): Step[] {
  const actor = forGM(given, snapshot);
  const uuid = writtenOn(given, snapshot);
  return items.map(
    ({ name, secret = false, lasting = true, size, value = 0, pressure = false }, index): Step => {
      const id = index ? derivedId(snapshot.commandId, String(index)) : snapshot.commandId;
      ensure(name, "needsName");
      const type = size === undefined ? "fact" : "clock";
      ensure(!namesake(actor.items, { type, name }), "alreadyKnown", { name: actor.name, fact: name });
      if (size === undefined)
        return {
          do: "addItem",
          actor: uuid,
          item: {
            id,
            name,
            type: "fact",
            system: { secret, lasting, improvised: !lasting && isOnShow(actor) },
          },
        };
      ensureClockSize(size);
      const system = { secret, size, pressure, value: whole(0, size)(value, "value"), start: value };
      return { do: "addItem", actor: uuid, item: { id, name, type: "clock", system } };
    },
  );
}

export function keepThreat(
  { actor, threat: { name, ...system } }: Commands["keepThreat"],
  snapshot: Snapshot,
): Step[] {
  const holder = situationOrNpc(actor, snapshot);
  ensure(name, "needsName");
  const isKnown = withName(name, itemsOfType(holder, "threat"));
  ensure(!isKnown, "alreadyKnown", { name: holder.name, fact: name });
  return [{ do: "addItem", actor, item: { id: snapshot.commandId, name, type: "threat", system } }];
}

export function reveal({ secret: { actor, item: id } }: Commands["reveal"], snapshot: Snapshot): Step[] {
  const holder = forGM(actor, snapshot);
  const item = holder.items.find((it) => it.id === id);
  ensure(item && "secret" in item, "itemGone");
  if (!item.secret) return [];
  const told = isOnShow(holder) ? [telling("revealed", tidingOf(nameForCard(holder), item), snapshot)] : [];
  return [{ do: "setItem", actor, item: id, fields: { secret: false, revealed: true } }, ...told];
}
