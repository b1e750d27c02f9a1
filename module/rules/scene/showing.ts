// X1: hiding and showing an actor, and what that does to the cards that were written while it was hidden.
import { isAmong, nameForCard, type PlainActor } from "../model/actors.ts";
import type { Card } from "../model/cards.ts";
import { isInForce } from "../model/consequence.ts";
import type { Hiding } from "../model/prepared.ts";
import { isTokenActor } from "../model/references.ts";
import { ensureGM, type Snapshot } from "../model/snapshot.ts";
import { type Step, update } from "../model/steps.ts";
import { withEachUnseen } from "../model/unseen.ts";
import { cardsOfThisScene, isOnShow } from "../stage/presence.ts";

/**
 * Hides an actor and its tokens, or shows it and its first token. For a token's actor, only that token changes. One
 * who is prepared as hidden is hidden on every map, so that activating one gives nothing away.
 */
export function hiding(actor: PlainActor, fields: Hiding): Step[] {
  const { hidden, concealed } = fields;
  const toHide = concealed ? actor.tokens : actor.allTokens;
  const tokens = hidden ? toHide : actor.tokens.slice(0, 1);
  const changed = tokens.filter((token) => token.hidden !== hidden);
  const steps = changed.map((token): Step => ({ do: "setToken", token: token.uuid, hidden }));
  return isTokenActor(actor) ? steps : [...steps, { do: "setActor", actor: actor.uuid, fields }];
}

/** Finds an actor who is on show, unless it has left with a place that ended after this card was written. */
type FindShown = (uuid: string) => PlainActor | undefined;

function shownSince(card: Card, scene: readonly Card[], snapshot: Snapshot): FindShown {
  const later = scene.slice(scene.findIndex(({ id }) => id === card.id) + 1);
  const left = later.flatMap(({ type, state }) => (type === "scene" ? state.cast : []));
  return (uuid) => {
    const actor = snapshot.actor(uuid);
    return actor && isOnShow(actor) && !isAmong(left, actor) ? actor : undefined;
  };
}

/** A consequence that was private only because it fell on the hidden becomes public when they are all on show. */
function isDueToBeShown({ type, state }: Card, shown: FindShown): boolean {
  if (type !== "consequence" || !state.untilShown || !isInForce(state)) return false;
  return state.declared.targets.every(({ uuid }) => shown(uuid));
}

function withShownNamed(card: Card, shown: FindShown): Step | [] {
  const renamed = withEachUnseen(card, (unseen) => {
    const actor = shown(unseen.uuid);
    return actor ? nameForCard(actor) : unseen;
  });
  if (renamed.type === "consequence" && isDueToBeShown(renamed, shown)) {
    const state = { ...renamed.state, inPrivate: false, untilShown: false };
    return { ...update({ ...renamed, state }), audience: { mode: "public" } };
  }
  return JSON.stringify(renamed) === JSON.stringify(card) ? [] : update(renamed);
}

/**
 * Writes the names of those who have been shown onto this scene's cards, so that no tidying can take them back. An
 * earlier scene's cards are left alone: that someone is shown now does not tell who was unseen then.
 */
export function nameShown(_command: unknown, snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const scene = cardsOfThisScene(snapshot);
  const cards = new Map([...scene, ...snapshot.waiting()].map((card) => [card.id, card]));
  return [...cards.values()]
    .filter(({ type }) => type !== "scene")
    .flatMap((card) => withShownNamed(card, shownSince(card, scene, snapshot)));
}
