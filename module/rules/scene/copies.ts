// X1: a copy of an npc is made for one scene, and is deleted when it leaves play unless someone renamed or edited it.
import { actorOf, baseOf, isPassing, type ActorSource, type PlainActor } from "../actors.ts";
import type { Commands } from "../commands.ts";
import { derivedId } from "../derived-id.ts";
import { asNewActor } from "../prepared.ts";
import { ensure } from "../refusal.ts";
import { isRecord } from "../shape.ts";
import { ensureGM, type Snapshot } from "../snapshot.ts";
import type { Step } from "../steps.ts";
import { everyoneIn, placeIdOf } from "./places.ts";

const NO_LONGER_A_COPY = { copyOf: "", fingerprint: "" };

const withSortedKeys = (_key: string, value: unknown) =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** A hash of an actor's prepared data. Passing Facts are left out, since they end with the scene anyway. */
export function fingerprintOf(
  source: ActorSource,
  knownAs = source.prototypeToken?.name ?? source.name,
): string {
  const { name, img, system, items } = asNewActor(source, []);
  const held = items
    .filter((it) => !isPassing({ ...it.system, type: it.type }))
    .map((it) => JSON.stringify([it.name, it.img, it.system], withSortedKeys));
  return derivedId(
    JSON.stringify([name, knownAs, img, { ...system, hidden: false }], withSortedKeys),
    ...held.sort(),
  );
}

/** Whether the actor is an unedited copy, which is deleted when it leaves play. */
export function isDisposable(actor: PlainActor): boolean {
  if (!actor.copyOf) return false;
  return actor.fingerprint === fingerprintOf(actor.source(), actor.face.name);
}

/** The data of a new copy with this number. It keeps the original's disguise. */
export function copyNumbered(original: PlainActor, number: number): ActorSource {
  const { face, hidden } = original;
  const numbered = (name: string) => `${original.copyOf ? name.replace(/ \d+$/, "") : name} ${number}`;
  const source = asNewActor(original.source(), [original.uuid]);
  const token = source.prototypeToken ?? {};
  const texture = { ...token.texture, ...(face.token && { src: face.img }) };
  const prototypeToken = { ...token, name: numbered(face.name), texture, actorLink: true };
  const copy = { ...source, name: numbered(original.ownName), prototypeToken };
  const copyOf = original.copyOf || (original.uuid.split(".").at(-1) ?? "");
  const stage = {
    inPlay: true,
    hidden,
    place: original.place,
    copyOf,
    number,
    fingerprint: fingerprintOf(copy),
  };
  return { ...copy, system: { ...copy.system, ...stage } };
}

/** Adds numbered copies of an npc. An original in play counts as number 1. A copy of a hidden npc is hidden. */
export function bringCopy(
  { actor: uuid, hidden, count = 1, place }: Commands["bringCopy"],
  snapshot: Snapshot,
): Step[] {
  ensureGM(snapshot);
  const given = actorOf(baseOf(uuid), snapshot);
  ensure(given.type === "npc", "onlyNpcs", { name: given.name });
  const original = snapshot.actor(`Actor.${given.copyOf}`) ?? given;
  const numbers = snapshot
    .actorsInScene()
    .filter(({ copyOf }) => copyOf && [`Actor.${original.copyOf}`, original.uuid].includes(`Actor.${copyOf}`))
    .map(({ number }) => number);
  // A copy that was kept may still have a numbered name.
  const names = new Set(snapshot.allActors().map(({ ownName }) => ownName));
  const model = {
    ...original,
    place: place ? placeIdOf(place, snapshot) : actorOf(uuid, snapshot).place,
    hidden: hidden || original.hidden || actorOf(uuid, snapshot).hidden,
  };
  let number = Math.max(Number(original.inPlay), original.lastNumber, original.lastTokenNumber, ...numbers);
  return Array.from({ length: count }, (_, index) => {
    do number += 1;
    while (names.has(`${original.ownName} ${number}`));
    const id = index ? derivedId(snapshot.commandId, String(index)) : snapshot.commandId;
    return { do: "addActor", actor: `Actor.${id}`, source: copyNumbered(model, number) };
  });
}

export function keepCopy({ actor }: Commands["keepCopy"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  return actorOf(actor, snapshot).copyOf ? [{ do: "setActor", actor, fields: NO_LONGER_A_COPY }] : [];
}

/**
 * Takes these actors out of play, and deletes unedited copies unless they are `spared`. An original that stays in play
 * records its copies' highest number, so that no new copy reuses a name that is on a card.
 */
export function leavingPlay(
  actors: readonly PlainActor[],
  snapshot: Snapshot,
  spared: readonly PlainActor[] = [],
): Step[] {
  const leaving = actors.filter(({ inPlay, copyOf }) => inPlay || copyOf);
  const staying = [...new Set(leaving.map(({ copyOf }) => `Actor.${copyOf}`))]
    .flatMap((uuid) => snapshot.actor(uuid) ?? [])
    .filter(({ inPlay, uuid }) => inPlay && !leaving.some((it) => it.uuid === uuid));
  const fields = { inPlay: false, number: 0, lastNumber: 0, place: null, ...NO_LONGER_A_COPY };
  const isLeaving = (uuid: string) => leaving.some((it) => it.uuid === uuid);
  const isDeleted = (it: PlainActor) => isDisposable(it) && !spared.includes(it);
  // An npc that leaves takes its tokens out of their places, and a situation that leaves is nobody's place any more.
  const displaced = everyoneIn(snapshot).filter(
    ({ uuid, place }) =>
      place && !isLeaving(uuid) && (isLeaving(baseOf(uuid)) || isLeaving(`Actor.${place}`)),
  );
  return [
    ...displaced.map(({ uuid }): Step => ({ do: "setActor", actor: uuid, fields: { place: null } })),
    ...leaving.map((it): Step =>
      isDeleted(it) ? { do: "removeActor", actor: it.uuid } : { do: "setActor", actor: it.uuid, fields },
    ),
    ...staying.map(({ uuid, lastNumber }): Step => {
      const numbers = leaving.filter((it) => `Actor.${it.copyOf}` === uuid).map(({ number }) => number);
      return { do: "setActor", actor: uuid, fields: { lastNumber: Math.max(lastNumber, ...numbers) } };
    }),
  ];
}
