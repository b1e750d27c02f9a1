// X1: a copy of an npc is made for one scene, and is deleted when it leaves play unless someone renamed or edited it.
import { derivedId } from "../basics/derived-id.ts";
import { ensure } from "../basics/refusal.ts";
import { isRecord } from "../basics/shape.ts";
import { actorOf, type ActorSource, isAmong, isCopy, type PlainActor } from "../model/actors.ts";
import type { Commands } from "../model/commands.ts";
import { isPassing } from "../model/items.ts";
import { asNewActor, BEFORE_PLAY, hiddenInPlay, playFieldsOf } from "../model/prepared.ts";
import { actorUuid, baseOf, idIn, isTokenActor } from "../model/references.ts";
import { ensureGM, type Snapshot } from "../model/snapshot.ts";
import type { Step } from "../model/steps.ts";
import { withoutNumber } from "../stage/faces.ts";
import { everyoneIn, placeIdOf } from "../stage/places.ts";
import { actorsOnStage, isOnShow } from "../stage/presence.ts";

const NO_LONGER_A_COPY = { copyOf: "", fingerprint: "" };

const withSortedKeys = (_key: string, value: unknown) =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** The fields of a `system` that a person writes. */
const withoutPlay = (system: object, playFields: object = {}) =>
  Object.fromEntries(Object.entries(system).filter(([key]) => !(key in playFields)));

/** A hash of an actor's prepared data. Passing Facts are left out, since they end with the scene anyway. */
export function fingerprintOf(
  source: ActorSource,
  knownAs = source.prototypeToken?.name ?? source.name,
  fieldsOf = withoutPlay,
): string {
  const { name, img, system, items } = asNewActor(source, []);
  const asText = (...parts: unknown[]) => JSON.stringify(parts, withSortedKeys);
  const held = items
    .filter((it) => !isPassing({ ...it.system, type: it.type }))
    .map((it) => asText(it.name, it.img, fieldsOf(it.system, playFieldsOf(it.type))));
  return derivedId(asText(name, knownAs, img, fieldsOf(system, BEFORE_PLAY.actor)), ...held.sort());
}

/** Whether the actor is an unedited copy, which is deleted when it leaves play. */
export const isDisposable = (actor: PlainActor) =>
  isCopy(actor) && actor.stage.fingerprint === fingerprintOf(actor.source(), actor.name);

/** How a new copy is to look, and where it is to be. */
type Model = Pick<PlainActor, "face" | "hidden" | "place">;

/** The data of a new copy with this number. It has what was prepared on the original, and the model's face. */
export function copyNumbered(
  original: PlainActor,
  { face, hidden, place }: Model,
  number: number,
): ActorSource {
  const source = asNewActor(original.source(), [original.uuid]);
  const token = source.prototypeToken ?? {};
  const texture = { ...token.texture, ...(face.img !== original.img && { src: face.img }) };
  const prototypeToken = { ...token, name: `${face.name} ${number}`, texture, actorLink: true };
  const copy = {
    ...source,
    name: `${withoutNumber(original.ownName, original.stage.number)} ${number}`,
    prototypeToken,
  };
  const copyOf = idIn(original.original);
  const stage = {
    ...hiddenInPlay(original.stage, hidden),
    inPlay: true,
    place: place && idIn(place),
    copyOf,
    number,
    fingerprint: fingerprintOf(copy),
  };
  return { ...copy, system: { ...copy.system, ...stage } };
}

/** The highest number that anyone with this figure's face has, or has had in this scene. */
function highestNumber(figure: PlainActor, original: PlainActor, snapshot: Snapshot): number {
  // A hidden token has no number of its own until it is shown.
  const lookalikes = actorsOnStage(snapshot).filter(
    (it) =>
      it.original === figure.original &&
      it.face.name === figure.face.name &&
      !(it.hidden && isTokenActor(it)),
  );
  const inPlay = Number(original.inPlay);
  return Math.max(
    inPlay,
    original.stage.lastNumber,
    figure.lastNumber,
    ...lookalikes.map(({ number }) => number),
  );
}

/** Adds numbered copies of an npc, which look like the one that was named. A copy of a hidden one is hidden. */
export function bringCopy(
  { actor: uuid, hidden = false, count = 1, place }: Commands["bringCopy"],
  snapshot: Snapshot,
): Step[] {
  ensureGM(snapshot);
  const figure = actorOf(uuid, snapshot);
  ensure(figure.type === "npc", "onlyNpcs", { name: figure.name });
  const original = snapshot.actor(figure.original) ?? figure;
  const model = {
    face: figure.face,
    hidden: hidden || figure.hidden,
    place: place ? actorUuid(placeIdOf(place, snapshot)) : figure.place,
  };
  // A copy that was kept may still have a numbered name.
  const names = new Set(snapshot.allActors().map(({ ownName }) => ownName));
  let number = highestNumber(figure, original, snapshot);
  return Array.from({ length: count }, (_, index) => {
    do number += 1;
    while (names.has(`${original.ownName} ${number}`));
    const id = index ? derivedId(snapshot.commandId, String(index)) : snapshot.commandId;
    return { do: "addActor", actor: actorUuid(id), source: copyNumbered(original, model, number) };
  });
}

export function keepCopy({ actor }: Commands["keepCopy"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  return isCopy(actorOf(actor, snapshot)) ? [{ do: "setActor", actor, fields: NO_LONGER_A_COPY }] : [];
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
  const leaving = actors.filter((it) => it.inPlay || isCopy(it));
  const staying = [...new Set(leaving.map(({ original }) => original))]
    .flatMap((uuid) => snapshot.actor(uuid) ?? [])
    .filter((it) => it.inPlay && !isAmong(leaving, it));
  const fields = { inPlay: false, number: 0, lastNumber: 0, place: null, ...NO_LONGER_A_COPY };
  const isLeaving = (uuid: string) => leaving.some((it) => it.uuid === uuid);
  const isDeleted = (it: PlainActor) => isDisposable(it) && !spared.includes(it);
  // An npc that leaves takes its tokens out of their places, and a situation that leaves is nobody's place any more.
  const displaced = everyoneIn(snapshot).filter(
    ({ uuid, place }) => place && !isLeaving(uuid) && (isLeaving(baseOf(uuid)) || isLeaving(place)),
  );
  return [
    ...displaced.map(({ uuid }): Step => ({ do: "setActor", actor: uuid, fields: { place: null } })),
    ...leaving.map((it): Step =>
      isDeleted(it)
        ? { do: "removeActor", actor: it.uuid }
        : {
            do: "setActor",
            actor: it.uuid,
            fields: { ...fields, ...(isOnShow(it) && { lastSeen: snapshot.now }) },
          },
    ),
    ...staying.map(({ uuid, stage }): Step => {
      const numbers = leaving.filter(({ original }) => original === uuid).map(({ number }) => number);
      return { do: "setActor", actor: uuid, fields: { lastNumber: Math.max(stage.lastNumber, ...numbers) } };
    }),
  ];
}
