import { kindIds } from "../data/kinds.ts";
import { houseRules } from "../foundry/settings.ts";
import { actorAt } from "../foundry/system.ts";
import type { Person, Snapshot } from "../rules/snapshot.ts";
import { plainActor } from "./actors.ts";
import { claimedIds, linkedTo, waitingIds } from "./card-index.ts";
import { sightOf, trustedCard } from "./cards.ts";

const personOf = ({ id, name, isGM }: User.Implementation): Person => ({ id: id ?? "", name, isGM });

function remembering<T>(find: (key: string) => T): (key: string) => T {
  const found = new Map<string, T>();
  return (key) => (found.has(key) ? found : found.set(key, find(key))).get(key) as T;
}

/** The game as the rules see it, for one user at one moment. Make a new one after anything is written. */
export function snapshotFor(user: User.Implementation = game.user, commandId = ""): Snapshot {
  const card = remembering((id) => trustedCard(game.messages.get(id)));
  const actor = remembering((uuid) => {
    const found = actorAt(uuid);
    // A linked token's actor can be reached by two UUIDs. Only its own counts, or it could be a target twice.
    return found?.uuid === uuid ? plainActor(found, user) : undefined;
  });
  const cards = (ids: string[]) => ids.flatMap((id) => card(id) ?? []);
  return {
    sender: personOf(user),
    commandId,
    house: houseRules(),
    kinds: kindIds(),
    connected: () => game.users.filter((it) => it.active).map(personOf),
    actor,
    actors: () => game.actors.contents.flatMap(({ uuid }) => actor(uuid) ?? []),
    card,
    sight(id) {
      const message = game.messages.get(id);
      return message ? sightOf(message, user) : "hidden";
    },
    followers: (id) => cards(linkedTo(id)),
    waiting: () => cards(waitingIds()),
    resistsClaimedBy: (uuid) => cards(claimedIds(uuid)).length,
    latest: (count) => cards(game.messages.contents.slice(-count).map(({ id }) => id)),
  };
}
