// X1: the name and picture (the face) by which the players know an npc or a situation, and whether it is hidden. A
// token on the active map decides both. The actor stores them too, so that deleting the token reveals nothing.
import type { Face, Figure, Stage } from "../model/actors.ts";
import { hiddenInPlay, type Hiding } from "../model/prepared.ts";
import { isTokenActor } from "../model/references.ts";

export interface PlainToken extends Omit<Face, "token"> {
  uuid: string;
  /** The UUID of the token's actor, which is a synthetic one unless the token is linked. */
  actor: string;
  /** Its number among the tokens on its map that share its name. */
  number: number;
  hidden: boolean;
  onActiveMap: boolean;
}

/** An actor with its tokens on every map. `prepared` is its prototype token's face. */
export interface Staged extends Pick<Stage, "hidden" | "face"> {
  uuid: string;
  prepared: Face;
  tokens: readonly PlainToken[];
}

export type Appearance = Pick<Stage, "hidden"> & { face: Face };

/** The tokens that decide how the actor looks. The first supplies the face, so those that are shown come first. */
export function tokensInUse(actor: Staged): PlainToken[] {
  if (isTokenActor(actor)) return [...actor.tokens];
  const rank = (token: PlainToken) => 2 * Number(token.hidden) + Number(token.uuid !== actor.face?.token);
  return actor.tokens.filter(({ onActiveMap }) => onActiveMap).sort((a, b) => rank(a) - rank(b));
}

/** An unlinked token's number belongs to that token's own actor, and not to the npc that it is based on. */
const numberOn = (token: PlainToken, { uuid }: Staged) => (token.actor === uuid ? token.number : 1);

/** A token on a map that is not active is backstage, so its own actor counts as hidden. */
export function appearanceOf(actor: Staged): Appearance {
  const [token] = tokensInUse(actor);
  if (!token) return { hidden: actor.hidden, face: actor.face ?? actor.prepared };
  const number = numberOn(token, actor);
  const name = number > 1 ? `${token.name} (${number})` : token.name;
  return { hidden: token.hidden || !token.onActiveMap, face: { name, img: token.img, token: token.uuid } };
}

/** A copy's name without the number that it was given. One that has been renamed is left as it is. */
export function withoutNumber(name: string, number: number): string {
  const ending = ` ${number}`;
  return number > 0 && name.endsWith(ending) ? name.slice(0, -ending.length) : name;
}

/** A copy stores its number, and has it in its name too. A token's number is stored on its map. */
export function figureOf(actor: Staged, stored: Pick<Stage, "number">): Omit<Figure, "original"> {
  const [token] = tokensInUse(actor);
  const { name, img } = token ?? actor.face ?? actor.prepared;
  return {
    number: stored.number || (token ? numberOn(token, actor) : 1),
    face: { name: withoutNumber(name, stored.number), img },
  };
}

/** What the actor must store to look the same once its tokens are gone, or null if nothing needs storing. */
export function toRemember(actor: Staged, stage: Hiding): Partial<Stage> | null {
  const { hidden, face } = appearanceOf(actor);
  const stored = actor.face ?? { ...actor.prepared, token: face.token };
  const isSameFace = face.name === stored.name && face.img === stored.img && face.token === stored.token;
  if (isSameFace && hidden === actor.hidden) return null;
  return { face, ...hiddenInPlay(stage, hidden) };
}
