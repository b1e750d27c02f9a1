import { houseRules } from "../foundry/settings.ts";
import { actorAt } from "../foundry/system.ts";
import type { Person, World } from "../rules/world.ts";
import { linkedTo, waitingIds } from "./card-index.ts";
import { sightOf, trustedCard } from "./cards.ts";
import { holderFor } from "./holders.ts";
import { kindIds } from "./kinds.ts";

const personOf = ({ id, name, isGM }: User.Implementation): Person => ({ id: id ?? "", name, isGM });

function remembering<T>(find: (key: string) => T): (key: string) => T {
  const found = new Map<string, T>();
  return (key) => (found.has(key) ? found : found.set(key, find(key))).get(key) as T;
}

/** The game as the rules see it, for one user at one moment. Make a new one after anything is written. */
export function worldFor(user: User.Implementation = game.user, cause = ""): World {
  const card = remembering((id) => trustedCard(game.messages.get(id)));
  const cards = (ids: string[]) => ids.flatMap((id) => card(id) ?? []);
  return {
    sender: personOf(user),
    cause,
    house: houseRules(),
    kinds: kindIds(),
    connected: () => game.users.filter((it) => it.active).map(personOf),
    holder: remembering((uuid) => {
      const actor = actorAt(uuid);
      // One actor has one name here, or it could be a target twice.
      return actor?.uuid === uuid ? holderFor(actor, user) : undefined;
    }),
    card,
    sight(id) {
      const message = game.messages.get(id);
      return message ? sightOf(message, user) : "hidden";
    },
    followers: (id) => cards(linkedTo(id)),
    waiting: () => cards(waitingIds()),
  };
}
