import { CharacterData, NpcData, SituationData } from "../data/actor/models.ts";
import { FactData, GearData, HarmData, SkillData } from "../data/item/models.ts";
import { itemsInOrder } from "../foundry/system.ts";
import { partyAmong, type PlainActor, type PlainItem } from "../rules/actors.ts";

function plainItem({ id, name, system }: Item.Implementation): PlainItem | undefined {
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
export function plainActor(actor: Actor.Implementation, user: User.Implementation): PlainActor | undefined {
  const { type, system } = actor;
  if (type !== "character" && type !== "npc" && type !== "situation") return undefined;
  const character = system instanceof CharacterData ? system : undefined;
  const latest = character?.history.at(-1);
  let items: PlainItem[] | undefined;
  return {
    uuid: actor.uuid,
    name: actor.token?.name || actor.name,
    type,
    owned: actor.testUserPermission(user, "OWNER"),
    get hasPlayerOwner() {
      return actor.hasPlayerOwner;
    },
    inPlay: isInPlay(actor),
    grit: gritOf(actor),
    modifier: system instanceof NpcData ? system.modifier : 0,
    get items() {
      return (items ??= itemsInOrder(actor).flatMap((item) => plainItem(item) ?? []));
    },
    paidFor: (save) => character?.receipts[save] === true,
    justGainedFor: latest?.why === "gained" && latest.to === character?.grit ? latest.save : "",
  };
}

export const party = () => partyAmong(game.actors.contents);

/** The characters that the user plays. For a GM, the party. */
export const ownCharacters = () =>
  game.user.isGM ? party() : game.actors.filter((actor) => actor.type === "character" && actor.isOwner);

export const situationsInPlay = () => game.actors.filter(isInPlay);
