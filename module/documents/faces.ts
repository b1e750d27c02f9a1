// The name and the picture by which a user may know an actor. Players know it by its token, where it has one.
import { NpcData } from "../data/actor/models.ts";
import { actorAt } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { isRecord } from "../rules/shape.ts";

type Token = TokenDocument.Implementation;

/** What a card stores in place of the name of a hidden token. */
export const UNSEEN = "???";

export const linkedTokens = (actor: Actor.Implementation, scene: Scene.Implementation | null | undefined) =>
  scene?.tokens.filter((token) => token.actorLink && token.actorId === actor.id) ?? [];

const visibleFirst = (tokens: Token[]) => tokens.toSorted((a, b) => Number(a.hidden) - Number(b.hidden));

function tokenOf(actor: Actor.Implementation): Token | undefined {
  const scenes = [game.scenes.viewed, game.scenes.active];
  const near = actor.token ?? scenes.flatMap((scene) => visibleFirst(linkedTokens(actor, scene)))[0];
  if (near || !(actor.system instanceof NpcData && actor.system.inPlay)) return near;
  // An npc in play is on everyone's Table, and stays hidden or disguised there when its scene is left.
  return visibleFirst(
    game.scenes.contents.flatMap(({ tokens }) => tokens.filter(({ actorId }) => actorId === actor.id)),
  )[0];
}

/** Tokens that share a name are numbered. The hidden ones come last, so that no number gives them away. */
function numbered(token: Token): string {
  const keyOf = ({ actorLink, actorId, id }: Token) => (actorLink ? actorId : id);
  const namesakes = visibleFirst(token.parent?.tokens.filter(({ name }) => name === token.name) ?? []);
  const number = [...new Set(namesakes.map(keyOf))].indexOf(keyOf(token)) + 1;
  return number > 1 ? t("FG.Numbered", { name: token.name, number }) : token.name;
}

/** A player's character is known to the table wherever its token is. */
export function faceOf(actor: Actor.Implementation, user: User.Implementation = game.user) {
  const token = tokenOf(actor);
  const name = token?.name ? numbered(token) : actor.name;
  const hidden = token?.hidden === true && !actor.hasPlayerOwner;
  const isOwn = actor.testUserPermission(user, "OWNER");
  return {
    hidden,
    publicName: hidden ? UNSEEN : name,
    name: hidden && !isOwn ? t("FG.Unseen") : name,
    img: isOwn || !token ? actor.img : hidden ? null : token.texture.src,
  };
}

/** The name of an actor that was hidden when a card was written. With its token gone it has never been shown. */
function nameNow(uuid: string): string {
  const actor = actorAt(uuid);
  return actor && (actor.isOwner || tokenOf(actor)) ? faceOf(actor).name : t("FG.Unseen");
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
