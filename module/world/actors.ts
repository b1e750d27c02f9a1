import { CharacterData, stageOf } from "../data/actor/models.ts";
import { isReadOnly, storedFormat } from "../data/format.ts";
import { withFaceFromAnyMap } from "../data/migrations/format-3.ts";
import { iconPath, itemsInOrder } from "../foundry/system.ts";
import type { Face } from "../rules/model/actors.ts";
import type { PlainToken } from "../rules/stage/faces.ts";
import type { ActorRecord } from "../rules/stage/plain-actor.ts";
import { formerNamesOf } from "./former-names.ts";
import { plainItem } from "./items.ts";
import { isPlayed, plays } from "./players.ts";
import { plainToken, storedNumbers, tokensOf } from "./tokens.ts";

export const isInPlay = (actor: Actor.Implementation) => stageOf(actor)?.inPlay === true;

export const isCharacterOrInPlay = (actor: Actor.Implementation) =>
  actor.type === "character" || isInPlay(actor);

export const isAway = ({ system }: Actor.Implementation) => system instanceof CharacterData && system.away;

export const gritOf = ({ system }: Actor.Implementation) =>
  system instanceof CharacterData ? system.grit : 0;

/** An unlinked token stores only the Items in which it differs from the actor that it is based on. */
function inherits({ token }: Actor.Implementation, item: string): boolean {
  const delta = token?._source.delta as { items?: { _id: string }[] } | null | undefined;
  return Boolean(token) && !delta?.items?.some(({ _id }) => _id === item);
}

/** The face from the prototype token. With no picture of its own it uses the actor's, unless its name is a disguise. */
function prototypeFace({ name: own, img, type, prototypeToken }: Actor.Implementation): Face {
  const name = prototypeToken.name || own;
  const src = prototypeToken.texture.src ?? "";
  const hasPicture = src !== "" && src !== iconPath(type) && !src.includes("*");
  if (hasPicture) return { name, img: src, token: "" };
  return { name, img: name === own ? (img ?? "") : iconPath(type), token: "" };
}

function tokensFor(actor: Actor.Implementation): PlainToken[] {
  if (actor.token) return [plainToken(actor.token, actor)];
  const tokens = tokensOf(actor).map((token) => plainToken(token, actor));
  const storesNoFace = isReadOnly() && storedFormat() < 3 && isInPlay(actor);
  return storesNoFace ? withFaceFromAnyMap(tokens, prototypeFace(actor).name !== actor.name) : tokens;
}

const characters = () => game.actors.filter(({ type }) => type === "character");

/** Where no user plays any character, as round one laptop, all of them are the party, and the shared screen shows them. */
const isOfUnassignedParty = ({ type }: Actor.Implementation) =>
  type === "character" && !characters().some(isPlayed);

/** What is stored of an actor, for one user. Undefined for a type of actor that a module has added. */
export function recordOf(
  actor: Actor.Implementation,
  user: User.Implementation | null,
): ActorRecord | undefined {
  const { type, uuid, name } = actor;
  if (type !== "character" && type !== "npc" && type !== "situation") return undefined;
  const idsOf = (test: (player: User.Implementation) => boolean) =>
    game.users.filter(test).map(({ id }) => id);
  const has = (level: "OWNER" | "OBSERVER" | "LIMITED") =>
    user ? actor.testUserPermission(user, level) : level !== "OWNER" && isOfUnassignedParty(actor);
  const owned = has("OWNER");
  return {
    uuid,
    type,
    name,
    owned,
    img: actor.img ?? "",
    system: actor.system as ActorRecord["system"],
    canRead: owned || has("OBSERVER"),
    canOpen: owned || has("LIMITED"),
    items: () => itemsInOrder(actor).flatMap((item) => plainItem(item) ?? []),
    prototype: () => prototypeFace(actor),
    tokens: () => (actor.pack ? [] : tokensFor(actor)),
    numbersShown: () => (game.scenes.active ? storedNumbers(game.scenes.active) : []),
    formerNames: () => formerNamesOf(actor),
    owners: () => idsOf((it) => plays(it, actor)),
    assigned: () => idsOf((it) => it.character === actor),
    inherits: (item) => inherits(actor, item),
    source: () => actor.toObject(),
  };
}

/** X5: whether this user plays any character, and all of those are away. */
export function isUserAway(id: string): boolean {
  const user = game.users.get(id);
  const own = user ? characters().filter((actor) => plays(user, actor)) : [];
  return own.length > 0 && own.every(isAway);
}
