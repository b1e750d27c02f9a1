import { CharacterData, NpcData, SituationData } from "../data/actor/models.ts";
import { FactData, GearData, HarmData, SkillData } from "../data/item/models.ts";
import { itemsInOrder } from "../foundry/system.ts";
import type { Held, Holder } from "../rules/world.ts";

function heldAs({ id, name, system }: Item.Implementation): Held | undefined {
  if (!id) return undefined;
  if (system instanceof SkillData) return { id, name, type: "skill", rating: system.rating };
  if (system instanceof HarmData) return { id, name, type: "harm", level: system.level };
  if (system instanceof GearData)
    return { id, name, type: "gear", bonus: system.bonus, broken: system.broken };
  if (!(system instanceof FactData)) return undefined;
  const { weight, secret, lasting, learned } = system;
  return { id, name, type: "fact", weight, secret, lasting, learnedFrom: learned?.save ?? "" };
}

export const isInPlay = ({ system }: Actor.Implementation) =>
  system instanceof SituationData && system.inPlay;

export const gritOf = ({ system }: Actor.Implementation) =>
  system instanceof CharacterData ? system.grit : 0;

/** An actor as the rules see it, for one user. */
export function holderFor(actor: Actor.Implementation, user: User.Implementation): Holder | undefined {
  const { type, system } = actor;
  if (type !== "character" && type !== "npc" && type !== "situation") return undefined;
  const character = system instanceof CharacterData ? system : undefined;
  const latest = character?.history.at(-1);
  let items: Held[] | undefined;
  return {
    uuid: actor.uuid,
    name: actor.token?.name || actor.name,
    type,
    owned: actor.testUserPermission(user, "OWNER"),
    atHand: character ? actor.hasPlayerOwner : isInPlay(actor),
    grit: gritOf(actor),
    modifier: system instanceof NpcData ? system.modifier : 0,
    get items() {
      return (items ??= itemsInOrder(actor).flatMap((item) => heldAs(item) ?? []));
    },
    paidFor: (save) => character?.receipts[save] === true,
    justGainedFor: latest?.why === "gained" && latest.to === character?.grit ? latest.save : "",
  };
}

const characters = () => game.actors.filter((actor) => actor.type === "character");

/** The players' characters; before any is handed out, all characters. */
export function party(): Actor.Implementation[] {
  const all = characters();
  const played = all.filter((actor) => actor.hasPlayerOwner);
  return played.length ? played : all;
}

/** The characters that the user plays. For a GM, the party. */
export const ownCharacters = () => (game.user.isGM ? party() : characters().filter((actor) => actor.isOwner));

export const situationsInPlay = () => game.actors.filter(isInPlay);
