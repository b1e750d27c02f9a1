// Each actor's tokens on all scenes, and the numbers of tokens that share a name.
import { NpcData } from "../data/actor/models.ts";
import { SYSTEM } from "../foundry/system.ts";
import { baseOf } from "../rules/model/references.ts";
import type { PlainToken } from "../rules/stage/faces.ts";
import { type Numbered, numbering } from "../rules/stage/numbers.ts";

type Token = TokenDocument.Implementation;
type Scene = Scene.Implementation;

let byActor: Map<string | null, Token[]> | undefined;
const numbers = new Map<Scene, Numbered[]>();

/** Call this in the `init` hook, so that the caches are cleared before any other listener reads them. */
export function watchTokens(): void {
  const forget = () => {
    byActor = undefined;
    numbers.clear();
  };
  for (const action of ["create", "update", "delete"] as const)
    for (const documentName of ["Token", "Scene"] as const) Hooks.on(`${action}${documentName}`, forget);
  for (const action of ["create", "update", "delete"] as const)
    Hooks.on(`${action}Actor`, ({ type }: Actor.Implementation) => type === "npc" && numbers.clear());
}

/** The tokens that are based on this actor, linked or not. */
export function tokensOf({ id }: Actor.Implementation): readonly Token[] {
  if (!byActor) {
    byActor = new Map();
    for (const token of game.scenes.contents.flatMap(({ tokens }) => tokens.contents))
      byActor.set(token.actorId, [...(byActor.get(token.actorId) ?? []), token]);
  }
  return byActor.get(id) ?? [];
}

const keyOf = ({ actorLink, actorId, id }: Token) => (actorLink ? actorId : id) ?? "";

export const storedNumbers = (scene: Scene): Numbered[] => scene.getFlag(SYSTEM, "numbers") ?? [];

/** A scene's tokens, in the form that `numbering` takes. */
export function tokensToNumber(scene: Scene) {
  const copies = new Map<string | null, number[]>();
  const take = (id: string | null, number: number) =>
    number && copies.set(id, [...(copies.get(id) ?? []), number]);
  for (const { id, system } of game.actors) {
    if (!(system instanceof NpcData)) continue;
    take(system.copyOf, system.number);
    take(id, system.lastNumber);
  }
  return scene.tokens.map((token) => ({
    key: keyOf(token),
    name: token.name,
    hidden: token.hidden,
    copies: copies.get(token.actorId) ?? [],
  }));
}

function numberOf(token: Token): number {
  const scene = token.parent;
  if (!scene) return 1;
  if (!numbers.has(scene)) numbers.set(scene, numbering(tokensToNumber(scene), storedNumbers(scene)));
  return (
    numbers.get(scene)?.find(({ key, name }) => key === keyOf(token) && name === token.name)?.number ?? 1
  );
}

export function plainToken(token: Token, actor: Actor.Implementation): PlainToken {
  return {
    uuid: token.uuid,
    actor: token.actorLink ? baseOf(actor.uuid) : `${token.uuid}.Actor.${token.actorId}`,
    name: token.name || actor.name,
    img: token.texture.src ?? "",
    number: numberOf(token),
    hidden: token.hidden,
    onActiveMap: token.parent?.active === true,
  };
}
