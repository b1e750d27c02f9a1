// What the GM does on the Table. A new document gets the command's id, by which a command sent again is known.
import { actorOf, baseOf, itemsOfType, namesake, type PlainActor } from "../actors.ts";
import { ensureClockSize } from "../clocks/state.ts";
import type { Commands } from "../commands.ts";
import { derivedId } from "../derived-id.ts";
import { ensure } from "../refusal.ts";
import { whole } from "../shape.ts";
import { ensureGM, type Snapshot } from "../snapshot.ts";
import type { Step } from "../steps.ts";
import { normalise } from "../text/names.ts";
import { leavingPlay } from "./copies.ts";

function forGM(uuid: string, snapshot: Snapshot): PlainActor {
  ensureGM(snapshot);
  return actorOf(uuid, snapshot);
}

function situationOrNpc(uuid: string, snapshot: Snapshot): PlainActor {
  const actor = forGM(uuid, snapshot);
  ensure(actor.type !== "character", "notForCharacters", { name: actor.name });
  return actor;
}

/** Hides an actor with all its tokens, or shows it with the first. A token's actor has only its own token. */
function hiding({ uuid, face, tokens }: PlainActor, hidden: boolean): Step[] {
  const changed = (hidden ? tokens : tokens.slice(0, 1)).filter((token) => token.hidden !== hidden);
  const own: Step[] =
    baseOf(uuid) === uuid ? [{ do: "setActor", actor: uuid, fields: { hidden, face } }] : [];
  return [...changed.map((token): Step => ({ do: "setToken", token: token.uuid, hidden })), ...own];
}

export const setHidden = ({ actor, hidden }: Commands["setHidden"], snapshot: Snapshot) =>
  hiding(situationOrNpc(actor, snapshot), hidden);

/** One that is hidden stays so: only `setHidden` shows it. */
export function bringIn({ actor: uuid, hidden }: Commands["bringIn"], snapshot: Snapshot): Step[] {
  const actor = situationOrNpc(uuid, snapshot);
  const entering: Step[] = actor.inPlay ? [] : [{ do: "setActor", actor: uuid, fields: { inPlay: true } }];
  return [...(hidden ? hiding(actor, true) : []), ...entering];
}

export function setAside({ actor: uuid }: Commands["setAside"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const actor = snapshot.actor(uuid);
  return actor ? leavingPlay([actor], snapshot) : [];
}

/** One that already has this name is brought into play instead. */
export function startSituation(
  { name, hidden = false }: Commands["startSituation"],
  snapshot: Snapshot,
): Step[] {
  ensureGM(snapshot);
  ensure(name, "needsName");
  const called = (["ownName", "name"] as const).flatMap((key) =>
    snapshot.allActors().filter((it) => normalise(it[key]) === normalise(name)),
  );
  const known = called.find(({ type }) => type !== "character") ?? called[0];
  if (known) return bringIn({ action: "bringIn", actor: known.uuid, hidden }, snapshot);
  const source = { name, type: "situation", system: { inPlay: true, hidden } };
  return [{ do: "addActor", actor: `Actor.${snapshot.commandId}`, source }];
}

/**
 * X4: what is typed on the Table is prepared, just as if it had been typed on a sheet. An npc's only token stands for
 * the npc, so what is typed on it is stored on the npc, and outlasts the token.
 */
export function addToScene({ actor: given, items }: Commands["addToScene"], snapshot: Snapshot): Step[] {
  const actor = forGM(given, snapshot);
  const uuid = snapshot.actor(baseOf(given))?.tokens.length === 1 ? baseOf(given) : given;
  return items.map(
    ({ name, secret = false, lasting = true, size, value = 0, pressure = false }, index): Step => {
      const id = index ? derivedId(snapshot.commandId, String(index)) : snapshot.commandId;
      ensure(name, "needsName");
      const type = size === undefined ? "fact" : "clock";
      ensure(!namesake(actor.items, { type, name }), "alreadyKnown", { name: actor.name, fact: name });
      if (size === undefined)
        return { do: "addItem", actor: uuid, item: { id, name, type: "fact", system: { secret, lasting } } };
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
  const isKnown = itemsOfType(holder, "threat").some((it) => normalise(it.name) === normalise(name));
  ensure(!isKnown, "alreadyKnown", { name: holder.name, fact: name });
  return [{ do: "addItem", actor, item: { id: snapshot.commandId, name, type: "threat", system } }];
}

export function reveal({ secret: { actor, item: id } }: Commands["reveal"], snapshot: Snapshot): Step[] {
  const item = forGM(actor, snapshot).items.find((it) => it.id === id);
  ensure(item && "secret" in item, "itemGone");
  return item.secret ? [{ do: "setItem", actor, item: id, fields: { secret: false, revealed: true } }] : [];
}
