// Actors and their Items as the rules see them: plain data, read from the documents by world/actors.ts.
import type { GritLine } from "./grit-history.ts";
import { ensure } from "./refusal.ts";
import { normalise } from "./text/names.ts";
import type { Threat } from "./threats/state.ts";

/** An actor as a card stores it. The name is a copy, so the card still reads right once the actor is deleted. */
export interface Named {
  uuid: string;
  name: string;
}

/** C1: a landed consequence that holds a Fact or Harm on a sheet, or keeps gear broken. */
export interface Claim {
  /** The consequence's card, or "" for whatever had made it so before. */
  card: string;
  lasting: boolean;
  /** It named a secret Fact in public, which is a secret again if it is undone. */
  reveals?: boolean;
}

/** X2: one change of a clock. `id` is its consequence's or its command's, or "" for a value that was set directly. */
export interface Tick {
  id: string;
  by: number;
  /** The clock's size at the time. */
  size: number;
}

/** `revealed`: it was secret until someone showed it, and a reset hides it again. */
interface Secrecy {
  secret: boolean;
  revealed: boolean;
}

export type PlainItem = { id: string; name: string } & (
  | { type: "skill"; rating: number; aliases: string[] }
  | ({
      type: "fact";
      weight: number;
      lasting: boolean;
      /** S6: the card of the Save that taught it, "" if that is not known, or null if it was not learned. */
      learnedFrom: string | null;
      retired: boolean;
      claims: Claim[];
    } & Secrecy)
  | ({ type: "harm"; level: number; cause: string; claims: Claim[] } & Secrecy)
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

/** What being on the Table has done to an npc or a situation. */
export interface Stage {
  inPlay: boolean;
  /** The players do not know of it. While it has a token, this follows the token. */
  hidden: boolean;
  /** The face that it was last shown with, if that is not simply its prototype token's. */
  face: Face | null;
  /** X1: the id of the npc that this one is a copy of, made for one scene; else "". */
  copyOf: string;
  /** Of a copy: a hash of how it was made, by which any writing on it is noticed. */
  fingerprint: string;
  /** Of a copy: its number. */
  number: number;
  /** The highest number among its copies that have left while it stayed in play. */
  lastNumber: number;
}

/** `name` is what the sender may know it by. */
export interface PlainActor extends Named, Stage {
  /** For an owner, the name on its sheet. For anyone else, `name`. */
  ownName: string;
  /** As the players know it, or will when it is shown. */
  face: Face;
  /** The tokens that stand for it now. The first gives it its face. */
  tokens: readonly { uuid: string; hidden: boolean }[];
  /** The highest number that one of its tokens has been shown with, or 0. */
  lastTokenNumber: number;
  /** The actors of its unlinked tokens, on every scene. */
  tokenActors: readonly string[];
  /** For a token's actor: whether this Item is simply that of the actor which it is based on. */
  inherits(item: string): boolean;
  /** What everyone may know it by. */
  publicName: string;
  /** For an owner, the name on its sheet, which its token may disguise. */
  aliases: readonly string[];
  type: "character" | "npc" | "situation";
  /** Whether the sender of the command owns it. A GM owns all. */
  owned: boolean;
  /** Whether someone plays it: a player, or a GM whose own character it is. */
  isPlayed: boolean;
  /** The ids of those who play it. */
  owners: readonly string[];
  /** The ids of the players whose assigned character it is. */
  assigned: readonly string[];
  /** X5: a character whose player is absent. */
  away: boolean;
  /** Harm that has healed, by the id that it had. Null once its consequence was undone. */
  healed: Readonly<Record<string, Healed | null>>;
  /** X1: the level of Harm that puts an npc out of the scene. */
  outAt: number;
  grit: number;
  modifier: number;
  items: readonly PlainItem[];
  /** All that is stored of it. */
  source(): ActorSource;
  history: readonly GritLine[];
  /** How many Long Rests it has had. */
  rests: number;
  /** C4: whether this Throw's Grit has been gained. */
  paidFor(save: string): boolean;
  /** The Throw that the latest change of Grit was gained for, or "". */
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

/** The UUID of the actor in the directory: its own, or for a token's actor that of the one which it is based on. */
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

/** S6. It takes an Item as the rules see it, or as Foundry holds it. */
export const isRetired = (item: object) =>
  Reflect.get("system" in item ? Object(item.system) : item, "retired") === true;

export const isInvocable = (item: PlainItem): item is Invocable =>
  INVOCABLE.some((type) => type === item.type) && !isRetired(item);

/** A situation holds only Facts, clocks and threats. */
export const canHold = (actor: { type: string }, itemType: string) =>
  actor.type !== "situation" || ["fact", "clock", "threat"].includes(itemType);

export const itemsOfType = <T extends PlainItem["type"]>(
  actor: Pick<PlainActor, "items"> | undefined,
  type: T,
) => (actor?.items ?? []).filter((item): item is Extract<PlainItem, { type: T }> => item.type === type);

/** S2, X2, X3: what only the GMs and its holder's owners may know. */
export const isSecret = (item: PlainItem) => item.type === "threat" || ("secret" in item && item.secret);

export const isSituationInPlay = ({ type, inPlay }: PlainActor) => type === "situation" && inPlay;

/** X1. */
export const isOut = (actor: PlainActor) =>
  actor.type === "npc" && itemsOfType(actor, "harm").some(({ level }) => level >= actor.outAt);

/** S2, T1: the Fact, Skill or clock among `items` that this one would duplicate. Harm and gear may repeat, and so may what is retired. */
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

/** The characters that someone plays; before any is handed out, all characters. */
export function partyAmong<T extends { type: string; isPlayed: boolean }>(actors: readonly T[]): T[] {
  const characters = actors.filter((actor) => actor.type === "character");
  const played = characters.filter((actor) => actor.isPlayed);
  return played.length ? played : characters;
}

/** T1: a Skill is also known by the names that a starter Skill has in English and in this user's language. */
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

/** Harm that was brought back, with a rest that was taken back, has not healed. */
export const healedHarm = ({ healed, items }: PlainActor) =>
  Object.entries(healed).flatMap(([id, harm]) =>
    !harm || items.some((it) => it.id === id) ? [] : { ...harm, id },
  );
