// X1: the name and picture (the face) by which the players know an npc or a situation, and whether it is hidden. A
// token decides both while it exists. The actor stores them too, so that deleting the token reveals nothing.
import type { Face, Stage } from "../actors.ts";

export interface PlainToken extends Omit<Face, "token"> {
  uuid: string;
  hidden: boolean;
  onActiveScene: boolean;
}

/** An actor with all its tokens, on every scene. `prepared` is its prototype token's face. */
export interface Staged extends Pick<Stage, "inPlay" | "hidden" | "face"> {
  name: string;
  prepared: Face;
  tokens: readonly PlainToken[];
}

export type Appearance = Pick<Stage, "hidden"> & { face: Face };

/** The tokens that currently represent the actor, preferring those on the active scene. The first supplies the face. */
export function standingTokens({ tokens, face, hidden, inPlay, prepared, name }: Staged): PlainToken[] {
  const rank = (token: PlainToken) => 2 * Number(token.hidden) + Number(token.uuid !== face?.token);
  const ranked = tokens.toSorted((a, b) => rank(a) - rank(b));
  const active = ranked.filter(({ onActiveScene }) => onActiveScene);
  if (active.length) return active;
  if (face || hidden) return ranked.filter(({ uuid }) => uuid === face?.token);
  // A token on an inactive scene can hide or disguise the actor, but must not remove a prepared disguise.
  return inPlay && (prepared.name === name || ranked[0]?.hidden) ? ranked.slice(0, 1) : [];
}

export function appearanceOf(actor: Staged): Appearance {
  const [token] = standingTokens(actor);
  if (!token) return { hidden: actor.hidden, face: actor.face ?? actor.prepared };
  return { hidden: token.hidden, face: { name: token.name, img: token.img, token: token.uuid } };
}

/** What the actor must store to look the same once its tokens are deleted, or null if nothing needs storing. */
export function toRemember(actor: Staged): Appearance | null {
  const now = appearanceOf(actor);
  const { name, img, token } = actor.face ?? { ...actor.prepared, token: now.face.token };
  const isSame = now.hidden === actor.hidden && now.face.name === name && now.face.img === img;
  const hasRivals = !actor.face && actor.inPlay && actor.tokens.some(({ onActiveScene }) => !onActiveScene);
  return now.face.token && (!isSame || now.face.token !== token || hasRivals) ? now : null;
}

/** A token's number among those on its scene that share its name. The linked tokens of one actor share a `key`. */
export interface Numbered {
  key: string;
  name: string;
  number: number;
}

/**
 * Numbers the tokens of one scene. Tokens in `given` keep their numbers, and a deleted token's number is not reused.
 * Hidden tokens are numbered last, so that no gap gives them away. `copies` has the numbers already taken by copies of
 * the token's npc.
 */
export function numbering(
  tokens: readonly { key: string; name: string; hidden: boolean; copies: readonly number[] }[],
  given: readonly Numbered[],
): Numbered[] {
  const all = given.filter(({ name }) => tokens.some((it) => it.name === name));
  for (const { key, name, copies } of tokens.toSorted((a, b) => Number(a.hidden) - Number(b.hidden))) {
    const namesakes = all.filter((it) => it.name === name);
    if (namesakes.some((it) => it.key === key)) continue;
    const taken = [...namesakes.map(({ number }) => number), ...copies];
    all.push({ key, name, number: taken.includes(1) ? Math.max(...taken) + 1 : 1 });
  }
  return all;
}

/**
 * The numbers that a scene must store: those that the players have been shown. On a scene that is not active, a token
 * that is hidden or deleted gives its number up.
 */
export function numbersToKeep(
  tokens: Parameters<typeof numbering>[0],
  given: readonly Numbered[],
  isActive: boolean,
): Numbered[] {
  const isShown = ({ key, name }: Numbered) =>
    tokens.some((it) => it.key === key && it.name === name && !it.hidden);
  const all = numbering(tokens, isActive ? given : given.filter(isShown));
  return all.filter((it) => isShown(it) || given.includes(it));
}
