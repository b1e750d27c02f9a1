// The one view of the game that code for a screen is given. All that its reader may not know has been taken out, so a
// view that forgets about secrets shows none.
import { memoised } from "../basics/memoised.ts";
import { itemsOfType, type Named, type PlainActor } from "../model/actors.ts";
import type { Card } from "../model/cards.ts";
import type { Thread } from "../model/items.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { wasMet } from "../stage/presence.ts";
import { actorAsSeen, isKnown, isRecognisable } from "./actors.ts";
import { cardAsSeen } from "./cards.ts";
import { type Viewer, withKnownNames } from "./viewer.ts";

declare const seen: unique symbol;

/** Only `seenBy` makes one. It is a Snapshot too, so that a button's command can be tried on the rules. */
export interface SeenGame extends Snapshot {
  readonly [seen]: true;
  /** A card that is not in the chat log, as this reader may know it. */
  asSeen<C extends Card>(card: C): C;
  /** What a rule has made from this view, with the hidden actors that it names as the reader knows them. */
  withKnownNames<T extends object>(data: T): T;
  /** The actor, unless the reader may not know that the one whom they see is this one. */
  recognised(uuid: string): PlainActor | undefined;
  /** The actor by its name, if the reader knows of it, even though it may have left play. */
  acquaintance(uuid: string): Named | undefined;
  /** X10: the open threads of this actor that the reader may know. */
  threadsOn(uuid: string): Thread[];
  /** S2: the name of the one whom a Fact that the reader can see is about, or "". */
  nameAbout(holder: string, fact: string): string;
}

function actorsSeenBy(viewer: Viewer) {
  const { snapshot } = viewer;
  if (snapshot.sender.isGM) return snapshot;
  const actor = memoised((uuid) => {
    const found = snapshot.actor(uuid);
    return found && isKnown(found) ? actorAsSeen(found, viewer) : undefined;
  });
  const known = (actors: readonly PlainActor[]) => actors.flatMap(({ uuid }) => actor(uuid) ?? []);
  return {
    actor,
    actorsAtTable: () => known(snapshot.actorsAtTable()).filter((it) => it.inPlay || it.type === "character"),
    actorsInPlay: () => known(snapshot.actorsInPlay()).filter(({ inPlay }) => inPlay),
    actorsOnMap: () => known(snapshot.actorsOnMap()).filter(({ map }) => map === "active"),
    allActors: () => known(snapshot.allActors()),
  };
}

export function seenBy(viewer: Viewer): SeenGame {
  const { snapshot, standIns } = viewer;
  const actors = actorsSeenBy(viewer);
  const asSeen = <C extends Card>(card: C) => cardAsSeen(card, viewer, actors.actor);
  const card = memoised((id) => {
    const found = snapshot.sight(id) === "hidden" ? undefined : snapshot.card(id);
    return found && asSeen(found);
  });
  const cards = (all: readonly Card[]) => all.flatMap(({ id }) => card(id) ?? []);

  function recognised(uuid: string): PlainActor | undefined {
    const found = snapshot.actor(uuid);
    return found && (found.owned || isRecognisable(found)) ? actors.actor(uuid) : undefined;
  }

  function acquaintance(uuid: string): Named | undefined {
    const found = snapshot.actor(uuid);
    const name = actors.actor(uuid)?.ownName ?? (found && wasMet(found) ? found.name : undefined);
    return name === undefined ? undefined : { uuid, name };
  }

  function threadsOn(uuid: string): Thread[] {
    const found = snapshot.actor(uuid);
    const holder = found && !found.owned && wasMet(found) ? found : actors.actor(uuid);
    return itemsOfType(holder, "thread").filter(
      ({ settled, secret }) => !settled && (holder?.owned || !secret),
    );
  }

  function nameAbout(holder: string, id: string): string {
    const about = itemsOfType(actors.actor(holder), "fact").find((it) => it.id === id)?.about ?? null;
    return about === null ? "" : (snapshot.actor(about)?.ownName ?? standIns.someone);
  }

  const view: Omit<SeenGame, typeof seen> = {
    ...snapshot,
    ...actors,
    card,
    followers: (id) => cards(snapshot.followers(id)),
    waiting: () => cards(snapshot.waiting()),
    forGMToAnswer: (latest) => cards(snapshot.forGMToAnswer(latest)),
    latest: (count) => cards(snapshot.latest(count)),
    wasSecret: () => false,
    asSeen,
    withKnownNames: (data) => withKnownNames(data, viewer),
    recognised,
    acquaintance,
    threadsOn,
    nameAbout,
  };
  return view as SeenGame;
}
