import { kindIds } from "../data/kinds.ts";
import { sightOf } from "../documents/message.ts";
import { houseRules } from "../foundry/settings.ts";
import { actorAt } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import type { PlainActor } from "../rules/actors.ts";
import { waits, type Card } from "../rules/cards.ts";
import { current } from "../rules/current.ts";
import { withSecretsKept } from "../rules/secrecy.ts";
import type { Person, Snapshot } from "../rules/snapshot.ts";
import { isInPlay, isInScene, isUserAway, plainActor } from "./actors.ts";
import { claimedIds, failedIds, linkedTo, waitingIds } from "./card-index.ts";
import { trustedCard } from "./cards.ts";
import { withKnownNames } from "./faces.ts";
import { isSecretItem } from "./secrets.ts";

const personOf = ({ id, name, isGM }: User.Implementation): Person => ({ id: id ?? "", name, isGM });

function memoised<T>(find: (key: string) => T): (key: string) => T {
  const found = new Map<string, T>();
  return (key) => (found.has(key) ? found : found.set(key, find(key))).get(key) as T;
}

/** The game as the rules see it, for one user at one moment. Make a new one after anything is written. */
export function snapshotFor(user: User.Implementation = game.user, commandId = ""): Snapshot {
  const actor = memoised((uuid) => {
    const found = actorAt(uuid);
    // A linked token's actor can be reached by two UUIDs. Only its own counts, or it could be a target twice.
    return found?.uuid === uuid ? plainActor(found, user) : undefined;
  });
  const plain = (actors: Actor.Implementation[]) => actors.flatMap(({ uuid }) => actor(uuid) ?? []);
  let [inScene, inPlay]: (PlainActor[] | undefined)[] = [];
  const actorsInScene = () => (inScene ??= plain(game.actors.filter(isInScene)));
  const actorsInPlay = () => (inPlay ??= plain(game.actors.filter(isInPlay)));
  const isAway = memoised(isUserAway);
  const card = memoised((id) => {
    const stored = trustedCard(game.messages.get(id));
    return stored && current(stored, { actor, isAway, actorsInScene, actorsInPlay });
  });
  const cards = (ids: string[]) => ids.flatMap((id) => card(id) ?? []);
  return {
    sender: personOf(user),
    commandId,
    now: Date.now(),
    house: houseRules(),
    kinds: kindIds(),
    connected: () => game.users.filter((it) => it.active).map(personOf),
    isGM: (id) => game.users.get(id)?.isGM ?? false,
    isAway,
    isSecret: isSecretItem,
    actor,
    actorsInScene,
    actorsInPlay,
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
    failures: () => cards(failedIds()),
    resistsClaimedBy: (uuid) => cards(claimedIds(uuid)).length,
    timeOf: (id) => game.messages.get(id)?._stats.createdTime ?? 0,
    latest: (count) => cards(game.messages.contents.slice(-count).map(({ id }) => id)),
  };
}

/** A card with only the names that the snapshot's user may know now. */
export const cardAsSeen = (card: Card, snapshot: Snapshot) =>
  withSecretsKept(withKnownNames(card), snapshot, {
    fact: t("FG.Save.HiddenFact"),
    other: t("FG.SomethingSecret"),
  });

/** The snapshot for rendering: cards have only names that this user may know, and lists omit cards hidden from them. */
export function asSeen(snapshot: Snapshot): Snapshot {
  const seen = (cards: readonly Card[]) =>
    cards.filter(({ id }) => snapshot.sight(id) !== "hidden").map((card) => cardAsSeen(card, snapshot));
  return {
    ...snapshot,
    card: memoised((id) => {
      const card = snapshot.card(id);
      return card && cardAsSeen(card, snapshot);
    }),
    followers: (id) => seen(snapshot.followers(id)),
    waiting: () => seen(snapshot.waiting()),
  };
}
