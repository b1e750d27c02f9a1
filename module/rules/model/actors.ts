// Actors as the rules see them: plain data, made from what is stored by plain-actor.ts.
import { withName } from "../basics/names.ts";
import { ensure } from "../basics/refusal.ts";
import type { GritLine } from "./grit-history.ts";
import type { ItemSource, PlainItem } from "./items.ts";

/** An actor as a card stores it. The name is a copy, so the card still reads right once the actor is deleted. */
export interface Named {
  uuid: string;
  /** The name that everyone may know, which is `UNSEEN` for a hidden actor. */
  name: string;
  /** The name of an actor who is `UNSEEN`, for the GM. */
  hiddenName?: string;
}

/** What a card stores in place of the name of a hidden actor. */
export const UNSEEN = "???";

/** The name and picture by which the players know an actor. `token` is the UUID of the token that gave them, or "". */
export interface Face {
  name: string;
  img: string;
  token: string;
}

/** The play state of an npc or a situation, which the GM controls from the Table window. */
export interface Stage {
  inPlay: boolean;
  /** The players do not know of this actor. While it has a token on the active map, that token's visibility decides. */
  hidden: boolean;
  /** X4: it was prepared as hidden, and play has shown it. */
  revealed: boolean;
  /** X4: it was prepared as shown, and play has hidden it. */
  concealed: boolean;
  /** X4: the prepared Items that play has removed, as JSON under their ids. An entry is null once its Item is back. */
  removed: Record<string, string | null>;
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
  /** When it last left play in the players' sight, in milliseconds since 1970, or 0 if it never has. */
  lastSeen: number;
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

/** X1: one of the several that an npc can be at once. Copies and unlinked tokens are stored differently, and read alike. */
export interface Figure {
  /** The UUID of the npc that this is a copy or a token of, or else the actor's own. */
  original: string;
  /** What tells it from those with the same face. An original is number 1. */
  number: number;
  /** The name, without the number, and the picture that the players know, or will see once it is shown. */
  face: Omit<Face, "token">;
}

/** An actor as one user, the command's sender, sees it. `name` is the name that this user may know. */
export interface PlainActor extends Figure, Pick<Stage, "inPlay" | "hidden"> {
  uuid: string;
  /** X6: the UUID of the situation that the actor has been put in, or null for everywhere. */
  place: string | null;
  name: string;
  /** The name and the picture on the sheet. */
  ownName: string;
  img: string;
  concept: string;
  /** The play state as it is stored. `hidden` and `face` on the actor itself also take its tokens into account. */
  stage: Stage;
  /** Which map its tokens are on. An actor with tokens on both is on the active one. */
  map: "active" | "other" | "none";
  /** Its tokens on the active map, or for a token's synthetic actor that token. The first one supplies `face`. */
  tokens: readonly { uuid: string; hidden: boolean }[];
  /** Its tokens on every map. */
  allTokens: PlainActor["tokens"];
  /** The highest number that the players have been shown with this face, counting those who have since gone. */
  lastNumber: number;
  /** The UUIDs of the synthetic actors of this actor's unlinked tokens, on every map. */
  tokenActors: readonly string[];
  /** For a token's synthetic actor: whether this Item comes unchanged from the base actor. */
  inherits(item: string): boolean;
  /** Other names that the sender may type: the name on the sheet and its former names. */
  aliases: readonly string[];
  type: "character" | "npc" | "situation";
  /** Whether the sender owns the actor. A GM owns every actor. */
  owned: boolean;
  /** Whether the sender may open its sheet, and whether they may read more there than its name and concept. */
  canOpen: boolean;
  canRead: boolean;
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
  /** X1: it is out through Harm that the sender may not know of, and which is therefore not among its `items`. */
  isOutBySecret: boolean;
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

/** An actor as Foundry stores it. */
export interface ActorSource extends Omit<ItemSource, "_id"> {
  prototypeToken?: { name?: string; texture?: object; actorLink?: boolean };
  items: ItemSource[];
}

/** Finds an actor by its UUID, unless it has been deleted. */
export type FindActor = (uuid: string) => PlainActor | undefined;

/** Everyone may read a card, so it names a hidden actor only for the GM. */
export const nameForCard = ({ uuid, name, hidden }: PlainActor): Named =>
  hidden ? { uuid, name: UNSEEN, hiddenName: name } : { uuid, name };

export const isUnseen = ({ name }: Named) => name === UNSEEN;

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
export const namesForCard = (uuids: readonly string[], from: { actor: FindActor }) =>
  [...new Set(uuids)].map((uuid) => nameForCard(actorOf(uuid, from)));

/** A situation holds only Facts, clocks, threats and threads. A standing one can also hold gear and take Harm (X7). */
export const canHold = (
  { type, standing }: Pick<PlainActor, "standing"> & { type: string },
  itemType: string,
) =>
  type !== "situation" ||
  ["fact", "clock", "threat", "thread", ...(standing ? ["gear", "harm"] : [])].includes(itemType);

export const itemsOfType = <T extends PlainItem["type"]>(
  actor: Pick<PlainActor, "items"> | undefined,
  type: T,
) => (actor?.items ?? []).filter((item): item is Extract<PlainItem, { type: T }> => item.type === type);

export const isSituationInPlay = ({ type, inPlay }: PlainActor) => type === "situation" && inPlay;

/** X1: an npc is out of the scene once it has one Harm at its `outAt` level or above. */
export const isOut = (actor: PlainActor) =>
  actor.type === "npc" &&
  (actor.isOutBySecret || itemsOfType(actor, "harm").some(({ level }) => level >= actor.outAt));

/** The characters that someone plays, or all characters if none has been given to a player yet. */
export function partyAmong<T extends { type: string; isPlayed: boolean }>(actors: readonly T[]): T[] {
  const characters = actors.filter((actor) => actor.type === "character");
  const played = characters.filter((actor) => actor.isPlayed);
  return played.length ? played : characters;
}

/** T1: finds a Skill by name. A starter Skill also matches its English name and its name in the user's language. */
export const skillNamed = (actor: PlainActor, name: string) => withName(name, itemsOfType(actor, "skill"));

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

export function ownCharacter(uuid: string, from: { actor: FindActor }): PlainActor {
  const actor = ownActor(uuid, from);
  ensure(actor.type === "character", "onlyCharacters", { name: actor.name });
  return actor;
}

export const isCopy = ({ stage }: PlainActor) => stage.copyOf !== "";
