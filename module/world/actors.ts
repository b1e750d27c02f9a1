import { CharacterData, NpcData, SituationData } from "../data/actor/models.ts";
import { ClockData, FactData, GearData, HarmData, SkillData, ThreatData } from "../data/item/models.ts";
import { aliasesOf, starterOf } from "../foundry/starter-skills.ts";
import { itemsInOrder } from "../foundry/system.ts";
import { partyAmong, SIDES, type PlainActor, type PlainItem } from "../rules/actors.ts";
import type { GritLine } from "../rules/grit-history.ts";
import { HARM_LEVELS } from "../rules/limits.ts";
import { appearanceOf, standingTokens } from "../rules/scene/faces.ts";
import { actorWithTokens, faceOf, stageOf } from "./faces.ts";
import { formerNamesOf } from "./former-names.ts";
import { isPlayed, plays } from "./players.ts";
import { lastTokenNumber, tokensOf } from "./tokens.ts";

function plainItem({ id, name, system }: Item.Implementation): PlainItem | undefined {
  if (!id) return undefined;
  if (system instanceof SkillData)
    return {
      id,
      name,
      type: "skill",
      rating: system.rating,
      aliases: aliasesOf(name, system.starter),
      starter: starterOf(name, system.starter),
    };
  if (system instanceof HarmData) {
    const { level, easedTo, cause, secret, revealed, claims } = system;
    return { id, name, type: "harm", level, easedTo, cause, secret, revealed, claims };
  }
  if (system instanceof GearData)
    return { id, name, type: "gear", bonus: system.bonus, broken: system.broken, claims: system.claims };
  if (system instanceof ThreatData) return { ...system.threat, id, type: "threat" };
  if (system instanceof ClockData) {
    const { value, start, size, secret, revealed, pressure, ticks } = system;
    return { id, name, type: "clock", value, start, size, secret, revealed, pressure, ticks };
  }
  if (!(system instanceof FactData)) return undefined;
  const { weight, secret, revealed, lasting, retired, learned, about, claims } = system;
  return {
    id,
    name,
    type: "fact",
    weight,
    secret,
    revealed,
    lasting,
    retired,
    about,
    learnedFrom: learned?.save ?? null,
    claims,
  };
}

export const isInPlay = (actor: Actor.Implementation) => stageOf(actor)?.inPlay === true;

export const isInScene = (actor: Actor.Implementation) => actor.type === "character" || isInPlay(actor);

export const isAway = ({ system }: Actor.Implementation) => system instanceof CharacterData && system.away;

export const gritOf = ({ system }: Actor.Implementation) =>
  system instanceof CharacterData ? system.grit : 0;

/** An unlinked token stores only the Items in which it differs from the actor that it is based on. */
function inherits({ token }: Actor.Implementation, item: string): boolean {
  const delta = token?._source.delta as { items?: { _id: string }[] } | null | undefined;
  return Boolean(token) && !delta?.items?.some(({ _id }) => _id === item);
}

/** An actor as the rules see it, for one user. */
export function plainActor(actor: Actor.Implementation, user: User.Implementation): PlainActor | undefined {
  const { type, system } = actor;
  if (type !== "character" && type !== "npc" && type !== "situation") return undefined;
  const character = system instanceof CharacterData ? system : undefined;
  const npc = system instanceof NpcData ? system : undefined;
  const situation = system instanceof SituationData ? system : undefined;
  const latest = character?.history.at(-1);
  const owned = actor.testUserPermission(user, "OWNER");
  let items: PlainItem[] | undefined;
  let face: ReturnType<typeof faceOf> | undefined;
  const seen = () => (face ??= faceOf(actor, user));
  const players = (test: (player: User.Implementation) => boolean) =>
    game.users.filter(test).map(({ id }) => id);
  const stage = stageOf(actor);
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
    get ownName() {
      return owned ? actor.name : seen().name;
    },
    get face() {
      return appearanceOf(actorWithTokens(actor)).face;
    },
    get tokens() {
      return standingTokens(actorWithTokens(actor));
    },
    get lastTokenNumber() {
      return lastTokenNumber(actor);
    },
    get tokenActors() {
      const unlinked = actor.token ? [] : tokensOf(actor).filter(({ actorLink }) => !actorLink);
      return unlinked.flatMap((token) => token.actor?.uuid ?? []);
    },
    inherits: (item) => inherits(actor, item),
    type,
    owned,
    get aliases() {
      return owned ? [actor.name, ...formerNamesOf(actor)] : [];
    },
    get isPlayed() {
      return isPlayed(actor);
    },
    get owners() {
      return players((it) => plays(it, actor));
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
    copyOf: stage?.copyOf ?? "",
    fingerprint: stage?.fingerprint ?? "",
    number: stage?.number ?? 0,
    lastNumber: stage?.lastNumber ?? 0,
    place: (character ?? npc)?.place ?? null,
    standing: situation?.standing ?? false,
    difficulty: situation?.difficulty ?? 0,
    side: SIDES.find((it) => it === npc?.side) ?? "foe",
    turns: character?.turns ?? [],
    get isDisguised() {
      return !seen().publicName.startsWith(actor.name);
    },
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

const characters = () => game.actors.filter(({ type }) => type === "character");

/** The party, including the characters who are away. */
export const wholeParty = () =>
  partyAmong(characters().map((actor) => ({ actor, type: actor.type, isPlayed: isPlayed(actor) }))).map(
    ({ actor }) => actor,
  );

/** The party, without the characters who are away (X5). */
export const party = () => wholeParty().filter((actor) => !isAway(actor));

/** X5: whether this user plays any character, and all of those are away. */
export function isUserAway(id: string): boolean {
  const user = game.users.get(id);
  const own = user ? characters().filter((actor) => plays(user, actor)) : [];
  return own.length > 0 && own.every(isAway);
}

/** The characters that the user plays. For a GM, the party. */
export const ownCharacters = () =>
  game.user.isGM ? party() : game.actors.filter((actor) => actor.type === "character" && actor.isOwner);
