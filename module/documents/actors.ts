import { CharacterData, NpcData, SituationData } from "../data/actor/models.ts";
import { ClockData, FactData, GearData, HarmData, SkillData, ThreatData } from "../data/item/models.ts";
import { aliasesOf } from "../foundry/starter-skills.ts";
import { itemsInOrder } from "../foundry/system.ts";
import { partyAmong, type PlainActor, type PlainItem } from "../rules/actors.ts";
import type { GritLine } from "../rules/grit-history.ts";
import { HARM_LEVELS } from "../rules/limits.ts";
import { faceOf } from "./faces.ts";

function plainItem({ id, name, system }: Item.Implementation): PlainItem | undefined {
  if (!id) return undefined;
  if (system instanceof SkillData)
    return { id, name, type: "skill", rating: system.rating, aliases: aliasesOf(name, system.starter) };
  if (system instanceof HarmData)
    return { id, name, type: "harm", level: system.level, cause: system.cause, secret: system.secret };
  if (system instanceof GearData)
    return { id, name, type: "gear", bonus: system.bonus, broken: system.broken, claims: system.claims };
  if (system instanceof ThreatData) return { ...system.threat, id, type: "threat" };
  if (system instanceof ClockData) {
    const { value, size, secret, revealed, pressure, ticks } = system;
    return { id, name, type: "clock", value, size, secret, revealed, pressure, ticks };
  }
  if (!(system instanceof FactData)) return undefined;
  const { weight, secret, revealed, lasting, retired, learned, claims } = system;
  return {
    id,
    name,
    type: "fact",
    weight,
    secret,
    revealed,
    lasting,
    retired,
    learnedFrom: learned?.save ?? "",
    claims,
  };
}

export const isInPlay = ({ system }: Actor.Implementation) =>
  (system instanceof SituationData || system instanceof NpcData) && system.inPlay;

export const isAway = ({ system }: Actor.Implementation) => system instanceof CharacterData && system.away;

export const gritOf = ({ system }: Actor.Implementation) =>
  system instanceof CharacterData ? system.grit : 0;

/** An actor as the rules see it, for one user. */
export function plainActor(actor: Actor.Implementation, user: User.Implementation): PlainActor | undefined {
  const { type, system } = actor;
  if (type !== "character" && type !== "npc" && type !== "situation") return undefined;
  const character = system instanceof CharacterData ? system : undefined;
  const npc = system instanceof NpcData ? system : undefined;
  const latest = character?.history.at(-1);
  const owned = actor.testUserPermission(user, "OWNER");
  let items: PlainItem[] | undefined;
  let face: ReturnType<typeof faceOf> | undefined;
  const seen = () => (face ??= faceOf(actor, user));
  const players = (test: (player: User.Implementation) => boolean) =>
    game.users.filter((it) => !it.isGM && test(it)).map(({ id }) => id);
  return {
    uuid: actor.uuid,
    get name() {
      return seen().name;
    },
    get publicName() {
      return seen().publicName;
    },
    get hidden() {
      return seen().hidden;
    },
    type,
    owned,
    aliases: owned ? [actor.name] : [],
    get hasPlayerOwner() {
      return actor.hasPlayerOwner;
    },
    get owners() {
      return players((it) => actor.testUserPermission(it, "OWNER"));
    },
    get assigned() {
      return players((it) => it.character === actor);
    },
    inPlay: isInPlay(actor),
    away: isAway(actor),
    healed: (character?.healed ?? {}) as PlainActor["healed"],
    grit: gritOf(actor),
    modifier: npc?.modifier ?? 0,
    outAt: npc?.outAt ?? HARM_LEVELS.length,
    copyOf: npc?.copyOf ?? "",
    get items() {
      return (items ??= itemsInOrder(actor).flatMap((item) => plainItem(item) ?? []));
    },
    source: () => actor.toObject(),
    history: (character?.history ?? []) as GritLine[],
    rests: character?.rests ?? 0,
    paidFor: (save) => character?.receipts[save] === true,
    justGainedFor:
      latest?.why === "gained" && latest.by > 0 && latest.to === character?.grit ? latest.save : "",
  };
}

/** Without those who are away. */
export const party = () => partyAmong(game.actors.contents).filter((actor) => !isAway(actor));

/** The characters that the user plays. For a GM, the party. */
export const ownCharacters = () =>
  game.user.isGM ? party() : game.actors.filter((actor) => actor.type === "character" && actor.isOwner);
