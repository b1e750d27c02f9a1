// Actors and their Items as the rules see them: plain data, read from the documents by world/actors.ts.
import type { GritLine } from "./grit-history.ts";
import { ensure } from "./refusal.ts";
import { normalise } from "./names.ts";
import type { Threat } from "./threats/state.ts";

/** An actor as a card stores it. The name is a copy, so the card still reads right once the actor is deleted. */
export interface Named {
  uuid: string;
  name: string;
}

/** C1: records that a landed consequence put this Fact or Harm on a sheet, or broke this gear. */
export interface Claim {
  /** The id of the consequence's card, or "" if the Fact or breakage was there before any consequence. */
  card: string;
  lasting: boolean;
  /** The consequence revealed a secret Fact, so undoing it makes the Fact secret again. */
  reveals?: boolean;
}

/** X2: one change of a clock. `id` names the consequence or command that made it, and is "" for a direct edit. */
export interface Tick {
  id: string;
  by: number;
  /** The clock's size at the time. */
  size: number;
}

/** `revealed` means that the Item was secret until it was shown in play, so a reset hides it again (X4). */
interface Secrecy {
  secret: boolean;
  revealed: boolean;
}

export type PlainItem = { id: string; name: string } & (
  | { type: "skill"; rating: number; aliases: string[]; starter: string }
  | ({
      type: "fact";
      weight: number;
      lasting: boolean;
      /** S6: the card of the Save that taught it, "" if that is not known, or null if it was not learned. */
      learnedFrom: string | null;
      retired: boolean;
      /** S2: the UUID of the actor that this Fact is about, or null. */
      about: string | null;
      claims: Claim[];
    } & Secrecy)
  | ({
      type: "harm";
      level: number; /** The level that it was last eased to on its sheet, or 0. */
      easedTo: number;
      cause: string;
      claims: Claim[];
    } & Secrecy)
  | { type: "gear"; bonus: number; broken: boolean; claims: Claim[] }
  | ({
      type: "clock";
      value: number;
      start: number;
      size: number;
      pressure: boolean;
      ticks: Tick[];
    } & Secrecy)
  | ({ type: "threat" } & Threat)
);

export type Clock = Extract<PlainItem, { type: "clock" }>;

/** The name and picture by which the players know an actor. `token` is the UUID of the token that gave them, or "". */
export interface Face {
  name: string;
  img: string;
  token: string;
}

/** The play state of an npc or a situation, which the GM controls from the Table window. */
export interface Stage {
  inPlay: boolean;
  /** The players do not know of this actor. While the actor has a token, the token's visibility decides. */
  hidden: boolean;
  /** The name and picture that the players last saw, or null if those are the prototype token's. */
  face: Face | null;
  /** X1: the id of the npc that this one is a copy of, made for one scene; else "". */
  copyOf: string;
  /** For a copy: a hash of its data when it was made, used to detect later edits. */
  fingerprint: string;
  /** For a copy: the number in its name, such as 2 in "Guard 2". */
  number: number;
  /** For an original: the highest number among the copies that left play while the original stayed. */
  lastNumber: number;
  /** X6: the id of the situation that the actor is in, or null for everywhere. A character has this field too. */
  place: string | null;
}

/** X1: how an npc stands towards the party. */
export const SIDES = ["foe", "ally", "bystander"] as const;

/** X8: a turn that the GM marked. `id` is the command's, and `time` sorts it among the chat messages. */
export interface Turn {
  id: string;
  time: number;
}

/** An actor as one user, the command's sender, sees it. `name` is the name that this user may know. */
export interface PlainActor extends Named, Stage {
  /** The name on the sheet if the sender owns the actor, and otherwise the same as `name`. */
  ownName: string;
  /** The name and picture that the players know, or will see once the actor is shown. */
  face: Face;
  /** The tokens that currently represent the actor. The first one supplies `face`. */
  tokens: readonly { uuid: string; hidden: boolean }[];
  /** The highest number that any of the actor's tokens has been shown with, or 0. */
  lastTokenNumber: number;
  /** The UUIDs of the synthetic actors of this actor's unlinked tokens, on every scene. */
  tokenActors: readonly string[];
  /** For a token's synthetic actor: whether this Item comes unchanged from the base actor. */
  inherits(item: string): boolean;
  /** The name that every user may know. */
  publicName: string;
  /** Other names that the sender may type: for an owner, the name on the sheet and its former names. */
  aliases: readonly string[];
  type: "character" | "npc" | "situation";
  /** Whether the sender owns the actor. A GM owns every actor. */
  owned: boolean;
  /** Whether a player plays the actor, or a GM has it as their own character. */
  isPlayed: boolean;
  /** The ids of the users who play the actor. */
  owners: readonly string[];
  /** The ids of the players whose assigned character it is. */
  assigned: readonly string[];
  /** X5: a character whose player is absent. */
  away: boolean;
  /** Healed Harm, keyed by the id that its Item had. An entry is null once its consequence or its rest is undone. */
  healed: Readonly<Record<string, Healed | null>>;
  /** X1: the level of Harm that puts an npc out of the scene. */
  outAt: number;
  /** X7: a situation that outlasts scenes, such as a ship or a faction. */
  standing: boolean;
  /** S2: what a situation adds to the Mod of every Save that is made there. */
  difficulty: number;
  side: (typeof SIDES)[number];
  turns: readonly Turn[];
  /** Whether the players know the actor by another name than its own. */
  isDisguised: boolean;
  grit: number;
  modifier: number;
  items: readonly PlainItem[];
  /** The actor's full source data, as Foundry stores it. */
  source(): ActorSource;
  history: readonly GritLine[];
  /** How many Long Rests the character has had. */
  rests: number;
  /** C4: whether this Throw's Grit has been gained. */
  paidFor(save: string): boolean;
  /** If the latest change of Grit was a gain, the card id of the Throw that earned it. Otherwise "". */
  justGainedFor: string;
}

/** C3: a line of a character's story. `when` is in milliseconds since 1970. */
export interface Healed {
  name: string;
  level: number;
  cause: string;
  secret: boolean;
  when: number;
}

/** An Item as Foundry stores it. */
export interface ItemSource {
  _id: string | null;
  name: string;
  type: string;
  img?: string | null;
  system: object;
}

/** An actor as Foundry stores it. */
export interface ActorSource extends Omit<ItemSource, "_id"> {
  prototypeToken?: { name?: string; texture?: object; actorLink?: boolean };
  items: ItemSource[];
}

/** The UUID of the world actor: the base actor's for a token's synthetic actor, and otherwise the same UUID. */
export const baseOf = (uuid: string) => `Actor.${uuid.split(".").at(-1)}`;

/** Finds an actor by its UUID, unless it has been deleted. */
export type FindActor = (uuid: string) => PlainActor | undefined;

/** Everyone may read a card, so it stores the public name. */
export const named = ({ uuid, publicName }: PlainActor): Named => ({ uuid, name: publicName });

export const isAmong = (some: readonly Named[], { uuid }: Named) => some.some((it) => it.uuid === uuid);

export function actorOf(uuid: string, from: { actor: FindActor }): PlainActor {
  const actor = from.actor(uuid);
  ensure(actor, "actorGone");
  return actor;
}

export function ownActor(uuid: string, from: { actor: FindActor }): PlainActor {
  const actor = actorOf(uuid, from);
  ensure(actor.owned, "notOwner", { name: actor.name });
  return actor;
}

/** The actors with these UUIDs, each once. Refuses if one is gone. */
export const namedAll = (uuids: readonly string[], from: { actor: FindActor }) =>
  [...new Set(uuids)].map((uuid) => named(actorOf(uuid, from)));

/** S2, C3: the Items that a Save can invoke, in the order in which they are offered. */
export const INVOCABLE = ["fact", "harm", "gear"] as const;
export type Invocable = Extract<PlainItem, { type: (typeof INVOCABLE)[number] }>;

/** S6: whether a Fact is retired. Accepts either a `PlainItem` or a Foundry Item. */
export const isRetired = (item: object) =>
  Reflect.get("system" in item ? Object(item.system) : item, "retired") === true;

export const isInvocable = (item: PlainItem): item is Invocable =>
  INVOCABLE.some((type) => type === item.type) && !isRetired(item);

/** A situation holds only Facts, clocks and threats. A standing one can also hold gear and take Harm (X7). */
export const canHold = (
  { type, standing }: Pick<PlainActor, "standing"> & { type: string },
  itemType: string,
) =>
  type !== "situation" ||
  ["fact", "clock", "threat", ...(standing ? ["gear", "harm"] : [])].includes(itemType);

export const itemsOfType = <T extends PlainItem["type"]>(
  actor: Pick<PlainActor, "items"> | undefined,
  type: T,
) => (actor?.items ?? []).filter((item): item is Extract<PlainItem, { type: T }> => item.type === type);

/** S2, X2, X3: whether only the GMs and the holder's owners may know of this Item. Threats are always secret. */
export const isSecret = (item: PlainItem) => item.type === "threat" || ("secret" in item && item.secret);

export const isSituationInPlay = ({ type, inPlay }: PlainActor) => type === "situation" && inPlay;

/** X1: an npc is out of the scene once it has one Harm at its `outAt` level or above. */
export const isOut = (actor: PlainActor) =>
  actor.type === "npc" && itemsOfType(actor, "harm").some(({ level }) => level >= actor.outAt);

/** S2, T1: the Fact, Skill or clock in `items` that has this name. Harm, gear and retired Facts may share names. */
export function namesake<T extends { type: string; name: string }>(
  items: readonly T[],
  { type, name }: { type: string; name: string },
): T | undefined {
  if (!["fact", "skill", "clock"].includes(type)) return undefined;
  return items.find(
    (item) => item.type === type && !isRetired(item) && normalise(item.name) === normalise(name),
  );
}

/** X4: a Fact that is only for this scene. */
export const isPassing = (item: { type: string; lasting?: boolean; retired?: boolean }) =>
  item.type === "fact" && !item.lasting && !item.retired;

/** The characters that someone plays, or all characters if none has been given to a player yet. */
export function partyAmong<T extends { type: string; isPlayed: boolean }>(actors: readonly T[]): T[] {
  const characters = actors.filter((actor) => actor.type === "character");
  const played = characters.filter((actor) => actor.isPlayed);
  return played.length ? played : characters;
}

/** T1: finds a Skill by name. A starter Skill also matches its English name and its name in the user's language. */
export const skillNamed = (actor: PlainActor, name: string) =>
  namesake(itemsOfType(actor, "skill"), { type: "skill", name }) ??
  itemsOfType(actor, "skill").find(({ aliases }) =>
    aliases.some((alias) => normalise(alias) === normalise(name)),
  );

/** C3: the lines that this Harm adds to a character's story when it heals. */
export const storyOfHealing = (harm: readonly (Omit<Healed, "when"> & { id: string })[], when: number) =>
  Object.fromEntries(
    harm.map(({ id, name, level, cause, secret }) => [id, { name, level, cause, secret, when }]),
  );

/** The actor's healed Harm, without any that is back on the sheet because its rest was undone. */
export const healedHarm = ({ healed, items }: PlainActor) =>
  Object.entries(healed).flatMap(([id, harm]) =>
    !harm || items.some((it) => it.id === id) ? [] : { ...harm, id },
  );
