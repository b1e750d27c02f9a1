// What the tabs say to each other on the system's socket.
import { derivedId } from "../rules/basics/derived-id.ts";
import { LIMITS } from "../rules/basics/limits.ts";
import { Refusal } from "../rules/basics/refusal.ts";
import { isRecord } from "../rules/basics/shape.ts";
import type { Person } from "../rules/model/snapshot.ts";

/** The keeper's answer to a command: done, or refused with nothing changed. */
export interface Answer {
  refusal: Pick<Refusal, "reason" | "details"> | null;
}

/** A command on its way to the keeper. It is sent again, under the same id, until it is answered or expires. */
export interface Envelope {
  id: string;
  /** The command is untrusted until the keeper has validated it. */
  command: unknown;
  /** The server time after which the keeper will not begin the command. */
  expires: number;
  /** The id of the sender's previous command, if still unanswered. The keeper decides that one first. */
  after?: string;
  /** The id of a command that this one depends on. If that command is refused, this one is cancelled. */
  needs?: string;
}

export type Packet =
  | ({ kind: "command" } & Envelope)
  | ({ kind: "answer"; id: string; to: string } & Answer)
  /** A tab has become the keeper, so unanswered commands are worth sending again at once. */
  | { kind: "keeping"; id: string }
  | { kind: "ping"; id: string }
  | { kind: "pong"; id: string; busy: boolean };

/** How long a command lives after it is first sent, in milliseconds. */
export const LIFETIME = LIMITS.secondsToLapse * 1000;

/** A command that has had no answer for this long is overdue, and is sent again at this interval. */
export const OVERDUE_AFTER = 2500;

export const isOverdue = ({ expires }: Pick<Envelope, "expires">, now: number) =>
  now >= expires - LIFETIME + OVERDUE_AFTER;

/** The id that a command's writes carry. It includes the sender, since anyone could copy the id from a packet. */
export const commandIdOf = (id: string, sender: string) => derivedId(sender, id);

/** A player may only send commands. A GM's packet is trusted. */
export const isPacketAllowed = (packet: unknown, sender: Person): packet is Packet =>
  isRecord(packet) && typeof packet.id === "string" && (sender.isGM || packet.kind === "command");
