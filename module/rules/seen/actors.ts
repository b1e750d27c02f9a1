// X1, S2: actors and their Items, as a player may know them.
import { derivedId } from "../basics/derived-id.ts";
import { normalise } from "../basics/names.ts";
import { type ActorSource, isOut, type PlainActor } from "../model/actors.ts";
import { type Fact, isSecret, type PlainItem } from "../model/items.ts";
import { BEFORE_PLAY, isPreparedHidden } from "../model/prepared.ts";
import { isPlace } from "../stage/places.ts";
import { isOnShow } from "../stage/presence.ts";
import type { Viewer } from "./viewer.ts";

/** Whether a reader who does not own the actor may know that it is who its sheet says. */
export const isRecognisable = (actor: PlainActor) =>
  !actor.isDisguised && !(actor.hidden && isPreparedHidden(actor.stage));

/** Whether a player knows of the actor at all: it is on show, or they may open its sheet. */
export const isKnown = (actor: PlainActor) => actor.canOpen || isOnShow(actor);

/** A Fact does not say whom it is about if that would give them away, nor which secrets hindered when it was learned. */
function factAsSeen(fact: Fact, holder: PlainActor, { snapshot }: Viewer): Fact {
  const other = snapshot.actor(fact.about ?? "");
  const about = other && !other.owned && !isRecognisable(other) ? "" : fact.about;
  const secrets =
    holder.owned || !fact.learned ? [] : holder.items.filter(isSecret).map(({ name }) => normalise(name));
  const hindered = fact.learned?.hindered.filter((name) => !secrets.includes(normalise(name))) ?? [];
  return { ...fact, about, learned: fact.learned && { ...fact.learned, hindered } };
}

function itemsAsSeen(actor: PlainActor, viewer: Viewer): PlainItem[] {
  if (!actor.canRead && !isOnShow(actor)) return [];
  const known = actor.items.filter((item) => actor.owned || !isSecret(item));
  return known.map((item) => (item.type === "fact" ? factAsSeen(item, actor, viewer) : item));
}

/** The stored data of what the reader may read on the actor's sheet, for an export. */
function sourceAsSeen(actor: PlainActor, seen: PlainActor, { withoutSecretBlocks }: Viewer): ActorSource {
  const { type, name, face } = seen;
  if (!actor.canRead) return { type, name, img: face.img, system: {}, items: [] };
  const stored = actor.source();
  const items = stored.items.flatMap((item) => {
    const isLeftOut =
      actor.items.some(({ id }) => id === item._id) && !seen.items.some(({ id }) => id === item._id);
    const { description = "", about = null } = {
      ...item.system,
      ...seen.items.find(({ id }) => id === item._id),
    } as {
      description?: string;
      about?: string | null;
    };
    const system = { ...item.system, description: withoutSecretBlocks(description), about: about || null };
    return isLeftOut ? [] : { ...item, system };
  });
  const { notes = "" } = stored.system as { notes?: string };
  const fields = { ...seen.stage, history: [], healed: seen.healed, notes: withoutSecretBlocks(notes) };
  return { type, name, img: face.img, system: { ...stored.system, ...fields }, items };
}

/** What is left out for every player, owners too: whatever is on another map, or in a place that they do not know of. */
function withoutBackstage(actor: PlainActor, viewer: Viewer): PlainActor {
  const { snapshot } = viewer;
  const isInSight = (uuid: string) => {
    const other = snapshot.actor(uuid);
    return other !== undefined && (isOnShow(other) || (other.owned && other.map !== "other"));
  };
  return {
    ...actor,
    items: itemsAsSeen(actor, viewer),
    map: actor.map === "active" ? "active" : "none",
    allTokens: [],
    tokenActors: actor.tokenActors.filter(isInSight),
    place: isInSight(actor.place ?? "") ? actor.place : null,
  };
}

/** A known actor, as a player may know it. One who is hidden is known only by its sheet, and seems to be off stage. */
export function actorAsSeen(actor: PlainActor, viewer: Viewer): PlainActor {
  const inSight = withoutBackstage(actor, viewer);
  if (actor.owned) return inSight;
  const inPlay = actor.inPlay && !actor.hidden;
  const seen: PlainActor = {
    ...inSight,
    inPlay,
    hidden: false,
    map: actor.hidden ? "none" : inSight.map,
    stage: { ...BEFORE_PLAY.actor, inPlay, copyOf: actor.isDisguised ? "" : actor.stage.copyOf },
    tokens: actor.tokens.filter(({ hidden }) => !hidden),
    ownName: actor.name,
    img: actor.face.img,
    concept: actor.canOpen || isPlace(actor) ? actor.concept : "",
    aliases: [],
    isDisguised: false,
    // Those who share a disguise still share a row.
    original: actor.isDisguised ? derivedId(actor.original, actor.face.name) : actor.original,
    lastNumber: 0,
    isOutBySecret: isOut(actor),
    // The history of Grit names consequences that may have been private.
    history: [],
    healed: Object.fromEntries(Object.entries(actor.healed).filter(([, harm]) => !harm?.secret)),
    source: () => sourceAsSeen(actor, seen, viewer),
  };
  return seen;
}
