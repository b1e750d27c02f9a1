import { kindIds } from "../data/kinds.ts";
import { sightOf } from "../documents/message.ts";
import { houseRules } from "../foundry/settings.ts";
import { actorAt } from "../foundry/system.ts";
import { memoised } from "../rules/basics/memoised.ts";
import { upToDate } from "../rules/up-to-date.ts";
import type { PlainActor } from "../rules/model/actors.ts";
import { waits } from "../rules/model/cards.ts";
import type { Person, Snapshot } from "../rules/model/snapshot.ts";
import { plainActor } from "../rules/stage/plain-actor.ts";
import { isCharacterOrInPlay, isInPlay, isUserAway, recordOf } from "./actors.ts";
import { claimedIds, idsForGMToAnswer, linkedTo, waitingIds } from "./card-index.ts";
import { trustedCard } from "./cards.ts";
import { madeSecret, secretKey } from "./secrets.ts";

const personOf = ({ id, name, isGM }: User.Implementation): Person => ({ id: id ?? "", name, isGM });

/** An actor as the rules see it, for one user. Use this only for one that a snapshot cannot find. */
export function plainActorOf(
  actor: Actor.Implementation,
  user: User.Implementation | null = game.user,
): PlainActor | undefined {
  const record = recordOf(actor, user);
  return record && plainActor(record);
}

const actorsOnActiveMap = () => [
  ...new Set(game.scenes.active?.tokens.contents.flatMap(({ actor }) => actor ?? [])),
];

/**
 * The game as the rules see it, for one user at one moment. Make a new one after anything is written. `guest` is an
 * actor from a compendium that it is to find as well. A `user` of null is a reader who owns nothing.
 */
export function snapshotFor(
  user: User.Implementation | null = game.user,
  commandId = "",
  guest?: Actor.Implementation,
): Snapshot {
  const actor = memoised((uuid) => {
    const found = guest?.pack && uuid === guest.uuid ? guest : actorAt(uuid);
    // A linked token's actor can be reached by two UUIDs. Only its own counts, or it could be a target twice.
    return found?.uuid === uuid ? plainActorOf(found, user) : undefined;
  });
  const plain = (actors: Actor.Implementation[]) => actors.flatMap(({ uuid }) => actor(uuid) ?? []);
  let [inScene, inPlay]: (PlainActor[] | undefined)[] = [];
  const actorsAtTable = () => (inScene ??= plain(game.actors.filter(isCharacterOrInPlay)));
  const actorsInPlay = () => (inPlay ??= plain(game.actors.filter(isInPlay)));
  const isAway = memoised(isUserAway);
  const card = memoised((id) => {
    const stored = trustedCard(game.messages.get(id));
    return stored && upToDate(stored, { actor, isAway, actorsAtTable, actorsInPlay });
  });
  const cards = (ids: string[]) => ids.flatMap((id) => card(id) ?? []);
  return {
    sender: user ? personOf(user) : { id: "", name: "", isGM: false },
    commandId,
    now: Date.now(),
    house: houseRules(),
    kinds: kindIds(),
    connected: () => game.users.filter((it) => it.active).map(personOf),
    isGM: (id) => game.users.get(id)?.isGM ?? false,
    isAway,
    wasSecret: (holder, item) => secretKey(holder, item) in madeSecret(),
    actor,
    actorsAtTable,
    actorsInPlay,
    actorsOnMap: () => plain(actorsOnActiveMap()),
    allActors: () => plain(game.actors.contents),
    card,
    sight(id) {
      const message = game.messages.get(id);
      return message ? sightOf(message, user) : "hidden";
    },
    followers: (id) => cards(linkedTo(id)),
    waiting: () =>
      cards(waitingIds()).filter(
        (it) => waits(it) && !(it.type === "save" && actor(it.state.thrower.uuid)?.away),
      ),
    forGMToAnswer: (latest = Infinity) => cards(idsForGMToAnswer().slice(-latest)),
    resistsClaimedBy: (uuid) => cards(claimedIds(uuid)).length,
    timeOf: (id) => game.messages.get(id)?._stats.createdTime ?? 0,
    latest: (count) => cards(game.messages.contents.slice(-count).map(({ id }) => id)),
  };
}
