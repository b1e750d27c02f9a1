// All that the code in this folder needs from outside. commands/foundry-ports.ts makes these from Foundry, and
// test/keeper makes them in memory.
import type { Mode } from "../rules/audience.ts";
import type { Card } from "../rules/cards.ts";
import type { Person, Snapshot } from "../rules/snapshot.ts";
import type { CardStep, Plan, Plans, Step } from "../rules/steps.ts";
import type { Packet } from "./packets.ts";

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
  isInTouch(): boolean;
  /** Reaches every other tab, of any user. */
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

/** The world as this tab has it. Documents are given as their source data. */
export interface Store {
  actor(uuid: string): StoredActor | undefined;
  /** `seen` has the ids of the latest commands that changed the message's card. */
  message(id: string): { whisper: readonly string[]; seen: readonly string[] } | undefined;
  token(uuid: string): { hidden: boolean } | undefined;
  /** Whether any card in the log follows from this one. */
  hasFollowers(card: string): boolean;
  gmIds(): string[];
  snapshot(user: string, commandId: string): Snapshot;
  /** How the world's stored format compares with this release's. Only a current world is played. */
  format(): "current" | "older" | "newer";

  plans(): Plans;
  /** A plan's steps in today's format. An earlier release may have left it. */
  stepsOf(plan: Plan): Step[];
  /** Throws a Refusal if this user may not change settings, as an Assistant may not. */
  ensureMayStorePlans(): void;

  /** The `system`, `content` and `rolls` of the message for a card. */
  messageData(step: CardWrite, seen: readonly string[]): object;
  speakerOf(card: Card): object;
  /** The part of an update that deletes these keys from an object. */
  deleting(keys: readonly string[]): object;

  /** Whether several operations can be written as one, all or none. */
  hasBatches(): boolean;
  /** These three resolve once the server has answered, even with an error. The caller reads back what it wrote. */
  write(operations: Operation[], how: "batch" | "separately"): Promise<void>;
  writePlans(plans: Plans): Promise<void>;
  writeElectionFlags(flags: ElectionFlags): Promise<void>;
  /** Whether a write of the keeper's has not been answered yet. */
  isWriting(): boolean;
}

export type CardWrite = Pick<CardStep, "card" | "events" | "rolls" | "audience">;

export interface Ports {
  now: ServerClock;
  transport: Transport;
  store: Store;
  newId(): string;
}
