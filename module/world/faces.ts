// The name and the picture by which a user may know an actor. rules/scene/faces.ts decides them.
import { NpcData, SituationData } from "../data/actor/models.ts";
import { actorAt, iconPath } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import type { Face } from "../rules/actors.ts";
import { type Appearance, appearanceOf, type PlainToken, type Staged } from "../rules/scene/faces.ts";
import { isRecord } from "../rules/shape.ts";
import { isPlayed } from "./players.ts";
import { numberedName, tokensOf } from "./tokens.ts";

type Token = TokenDocument.Implementation;

/** What a card stores in place of the name of a hidden actor. */
export const UNSEEN = "???";

/** The `system` of an npc or a situation, which says if it is in play or hidden. Undefined for a character. */
export const stageOf = ({ system }: Actor.Implementation) =>
  system instanceof NpcData || system instanceof SituationData ? system : undefined;

/** An unlinked token's number belongs to the token, so it is left off when naming the base actor. */
const plainToken = (token: Token, actor: Actor.Implementation): PlainToken => ({
  uuid: token.uuid,
  name: !token.name ? actor.name : token.actorLink || actor.token ? numberedName(token) : token.name,
  img: token.texture.src ?? "",
  hidden: token.hidden,
  onActiveScene: token.parent?.active === true,
});

/** The face from the prototype token. With no picture of its own it uses the actor's, unless its name is a disguise. */
function preparedFace({ name: own, img, type, prototypeToken }: Actor.Implementation): Face {
  const name = prototypeToken.name || own;
  const { src } = prototypeToken.texture;
  const standIn = name === own ? img : iconPath(type);
  return { name, img: (src !== iconPath(type) && !src?.includes("*") && src) || standIn || "", token: "" };
}

/** The data that decides an actor's face. A token's actor uses only that token, and a character only linked tokens. */
export function actorWithTokens(actor: Actor.Implementation): Staged {
  const { name, token } = actor;
  const stage = token ? undefined : stageOf(actor);
  const own = token ? [token] : tokensOf(actor).filter((it) => stage || it.actorLink);
  return {
    name,
    inPlay: stage?.inPlay ?? false,
    hidden: stage?.hidden ?? false,
    face: stage?.face ?? null,
    prepared: stage ? preparedFace(actor) : { name, img: actor.img ?? "", token: "" },
    tokens: own.map((it) => ({ ...plainToken(it, actor), ...(token && { onActiveScene: true }) })),
  };
}

/** For an actor that is not in play and not on the active scene, the viewed scene counts as active. */
function appearanceHere(actor: Actor.Implementation): Appearance {
  const staged = actorWithTokens(actor);
  const viewed = `${game.scenes.viewed?.uuid}.`;
  if (staged.inPlay || staged.tokens.some(({ onActiveScene }) => onActiveScene)) return appearanceOf(staged);
  const tokens = staged.tokens.map((it) => ({ ...it, onActiveScene: it.uuid.startsWith(viewed) }));
  return appearanceOf({ ...staged, tokens });
}

/** The name and picture that this user may see. A player's character is never hidden, even if its token is. */
export function faceOf(actor: Actor.Implementation, user: User.Implementation = game.user) {
  const { face, hidden: isHidden } = appearanceHere(actor);
  const hidden = isHidden && !(actor.type === "character" && isPlayed(actor));
  const isOwn = actor.testUserPermission(user, "OWNER");
  return {
    hidden,
    publicName: hidden ? UNSEEN : face.name,
    name: hidden && !isOwn ? t("FG.Unseen") : face.name,
    img: isOwn ? actor.img : hidden ? null : face.img,
  };
}

/** The name to show for an actor that was hidden when a card was written. It may have been revealed since. */
function nameNow(uuid: string): string {
  const actor = actorAt(uuid);
  if (!actor) return t("FG.Unseen");
  const { inPlay, face } = actorWithTokens(actor);
  const wasShown = inPlay || face || appearanceHere(actor).face.token;
  return actor.isOwner || wasShown ? faceOf(actor).name : t("FG.Unseen");
}

/** A card, or a part of one, with each hidden actor named as this user may know it now. */
export function withKnownNames<T extends object>(stored: T): T {
  const json = JSON.stringify(stored);
  if (!json.includes(UNSEEN)) return stored;
  return JSON.parse(json, (_key, it: unknown) =>
    isRecord(it) && it.name === UNSEEN && typeof it.uuid === "string"
      ? { ...it, name: nameNow(it.uuid) }
      : it,
  ) as T;
}
