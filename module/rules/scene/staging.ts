// What the GM does on the Table. A new document gets the command's id, by which a command sent again is known.
import { actorOf, itemsOfType, namesake, type PlainActor } from "../actors.ts";
import { ensureClockSize } from "../clocks/state.ts";
import type { Commands } from "../commands.ts";
import { derivedId } from "../derived-id.ts";
import { ensure } from "../refusal.ts";
import { whole } from "../shape.ts";
import { ensureGM, type Snapshot } from "../snapshot.ts";
import type { Step } from "../steps.ts";
import { normalise } from "../text/names.ts";
import { leavingPlay } from "./ending.ts";
import { marksOfPlay, preparedSource } from "./prepared.ts";

function forGM(uuid: string, snapshot: Snapshot): PlainActor {
  ensureGM(snapshot);
  return actorOf(uuid, snapshot);
}

function situationOrNpc(uuid: string, snapshot: Snapshot): PlainActor {
  const actor = forGM(uuid, snapshot);
  ensure(actor.type !== "character", "notForCharacters", { name: actor.name });
  return actor;
}

export function bringIn({ actor }: Commands["bringIn"], snapshot: Snapshot): Step[] {
  return situationOrNpc(actor, snapshot).inPlay ? [] : [{ do: "setActor", actor, fields: { inPlay: true } }];
}

export function setAside({ actor }: Commands["setAside"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  return leavingPlay(snapshot.actor(actor));
}

/** One that already has this name is brought into play instead. */
export function startSituation({ name }: Commands["startSituation"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  ensure(name, "needsName");
  const called = snapshot
    .actors()
    .filter((it) => [it.name, ...it.aliases].some((own) => normalise(own) === normalise(name)));
  const known = called.find(({ type }) => type !== "character") ?? called[0];
  if (known) return bringIn({ action: "bringIn", actor: known.uuid }, snapshot);
  return [
    {
      do: "addActor",
      actor: `Actor.${snapshot.commandId}`,
      source: { name, type: "situation", system: { inPlay: true } },
    },
  ];
}

/** X1: a fresh, numbered copy of an npc. An original that is in play counts as the first. */
export function bringCopy({ actor: uuid, tokens = 0 }: Commands["bringCopy"], snapshot: Snapshot): Step[] {
  const given = forGM(uuid, snapshot);
  ensure(given.type === "npc", "onlyNpcs", { name: given.name });
  const original = snapshot.actor(`Actor.${given.copyOf}`) ?? given;
  const copyOf = original.copyOf || (original.uuid.split(".").at(-1) ?? "");
  const numbers = snapshot
    .actors()
    .filter((it) => it.copyOf === copyOf)
    .map((it) => Number(/\d*$/.exec(it.name)));
  const source = preparedSource(original);
  const stem = original.hidden ? original.name : original.publicName;
  const name = `${original.copyOf ? stem.replace(/ \d+$/, "") : stem} ${Math.max(Number(original.inPlay), tokens, ...numbers) + 1}`;
  const system = { ...source.system, inPlay: true, copyOf };
  const prototypeToken = { ...source.prototypeToken, name, actorLink: true };
  return [
    {
      do: "addActor",
      actor: `Actor.${snapshot.commandId}`,
      source: { ...source, name, system, prototypeToken },
    },
  ];
}

/** A Fact that is typed in play is for this scene only. */
export function addToScene({ actor: uuid, items }: Commands["addToScene"], snapshot: Snapshot): Step[] {
  const actor = forGM(uuid, snapshot);
  return items.map(({ name, secret = false, size, value = 0, pressure = false }, index): Step => {
    const id = index ? derivedId(snapshot.commandId, String(index)) : snapshot.commandId;
    ensure(name, "needsName");
    const type = size === undefined ? "fact" : "clock";
    ensure(!namesake(actor.items, { type, name }), "alreadyKnown", { name: actor.name, fact: name });
    if (size !== undefined) {
      ensureClockSize(size);
      const system = { secret, size, pressure, value: whole(0, size)(value, "value") };
      return { do: "addItem", actor: uuid, item: { id, name, type: "clock", system } };
    }

    const system = { secret, lasting: false, claims: [{ card: snapshot.commandId, lasting: false }] };
    return { do: "addItem", actor: uuid, item: { id, name, type: "fact", system } };
  });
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
  return item.secret
    ? [
        {
          do: "setItem",
          actor,
          item: id,
          fields: { secret: false, ...("revealed" in item && { revealed: true }) },
        },
      ]
    : [];
}

/** X4. */
export function reset({ actor }: Commands["reset"], snapshot: Snapshot): Step[] {
  const { removed, changed } = marksOfPlay(situationOrNpc(actor, snapshot));
  const changes = changed.map(({ item, fields }): Step => ({ do: "setItem", actor, item: item.id, fields }));
  return removed.length
    ? [...changes, { do: "removeItems", actor, items: removed.map(({ id }) => id) }]
    : changes;
}
