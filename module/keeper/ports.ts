// The interfaces through which keeper/ reaches the outside. commands/foundry-ports.ts implements them with Foundry, and
// test/keeper implements them in memory.
import type { Mode } from "../rules/model/audience.ts";
import type { Card } from "../rules/model/cards.ts";
import type { Person, Snapshot } from "../rules/model/snapshot.ts";
import type { CardStep, Plan, Plans, Step } from "../rules/model/steps.ts";
import type { KeptAnswer } from "./kept.ts";
import type { Answer, Packet } from "./packets.ts";

/** Milliseconds on the server's clock, which is the same in every tab. */
export type ServerClock = () => number;

/** The flags on a GM's User by which the keeper is elected. */
export interface ElectionFlags {
  /** The id of this user's tab that last became the keeper. */
  keeper?: string;
  /** Set when this user took over from an active GM who did not answer. */
  standIn?: { for: string; count: number };
}

export interface Peer extends Person, ElectionFlags {
  active: boolean;
}

export interface Transport {
  /** The id of this tab's user. */
  userId(): string;
  users(): Peer[];
  /** The id of the connected GM whom Foundry ranks first. */
  activeGM(): string | undefined;
  /** False from a dropped connection until the page has been reloaded. */
  isInSync(): boolean;
  /** Sends a packet to every other tab, of any user. */
  emit(packet: Packet): void;
}

/** One of Foundry's writes, in the form that 14's `modifyBatch` takes. `parent` is a UUID. */
export type Operation = {
  documentName: "Actor" | "Item" | "ChatMessage" | "Token";
  parent?: string;
} & (
  | { action: "create"; data: object[]; mode?: Mode }
  | { action: "update"; updates: object[] }
  | { action: "delete"; ids: string[] }
);

export interface StoredActor {
  type: string;
  system: object;
  items: { _id: string; sort: number; system: object }[];
}

/** This tab's copy of the world. Documents are given as their source data. */
export interface Store {
  actor(uuid: string): StoredActor | undefined;
  /** `seen` has the ids of the latest commands that changed the message's card. */
  message(id: string): { whisper: readonly string[]; seen: readonly string[] } | undefined;
  token(uuid: string): { hidden: boolean } | undefined;
  /** Whether any card in the log follows from this one. */
  hasFollowers(card: string): boolean;
  gmIds(): string[];
  snapshot(user: string, commandId: string): Snapshot;
  /** How the world's stored format compares with this release's. Only a current world can be played. */
  format(): "current" | "older" | "newer";

  plans(): Plans;
  /** A plan's steps, migrated to the current format, since an earlier release may have stored the plan. */
  stepsOf(plan: Plan): Step[];
  /** Throws a Refusal if this user lacks permission to change world settings, as an Assistant GM may. */
  ensureMayStorePlans(): void;

  /** X12: every user's kept answers. */
  keptAnswers(): KeptAnswer[];

  /** The `system`, `content` and `rolls` of the message for a card. */
  messageData(step: CardWrite, seen: readonly string[]): object;
  speakerOf(card: Card): object;
  /** Milliseconds since 1970, on this computer. */
  wallClock(): number;
  /** The part of an update that deletes these keys from an object. */
  deleting(keys: readonly string[]): object;

  /** Whether several operations can be written atomically. */
  hasBatches(): boolean;
  /** The write methods resolve once the server has answered, even with an error. Callers read the result back. */
  write(operations: Operation[], how: "batch" | "separately"): Promise<void>;
  writePlans(plans: Plans): Promise<void>;
  writeElectionFlags(flags: ElectionFlags): Promise<void>;
  /** Deletes a kept answer that has landed, or stores why it was refused. */
  settleKept(kept: KeptAnswer, answer: Answer): Promise<void>;
  /** Whether any of this tab's keeper writes still awaits the server's answer. */
  isWriting(): boolean;
}

export type CardWrite = Pick<CardStep, "card" | "events" | "rolls" | "audience">;

export interface Ports {
  now: ServerClock;
  transport: Transport;
  store: Store;
  newId(): string;
}
