import { SYSTEM } from "../foundry/system.ts";
import { derivedId } from "../rules/derived-id.ts";
import type { Refusal } from "../rules/refusal.ts";
import { isRecord } from "../rules/shape.ts";

/** The keeper's word on a command: done, or refused with nothing changed. */
export interface Answer {
  refusal: Pick<Refusal, "reason" | "details"> | null;
}

/** One sending of a command. */
export interface Sending {
  id: string;
  command: unknown;
  /** The keeper's tab, and the time on that tab's clock after which this sending is void: see clock.ts. */
  deadline?: { tab: string; time: number };
  /** The sender's command before this one, if it is still unanswered. This one must not overtake it. */
  after?: string;
  /** A command without which this one makes no sense. */
  needs?: string;
  /** It has gone unanswered for too long, so the keeper may be asleep. */
  overdue?: boolean;
}

export type Packet =
  | ({ kind: "command" } & Sending)
  | { kind: "begun"; id: string; to: string }
  | ({ kind: "answer"; id: string; to: string } & Answer)
  | { kind: "askClock"; id: string }
  | { kind: "clock"; id: string; time: number }
  | { kind: "ping"; id: string }
  | { kind: "pong"; id: string; busy: boolean };

/** The id that a command's writes carry. It includes the sender, since anyone could copy the id from a packet. */
export const commandIdOf = (id: string, sender: User.Implementation) => derivedId(sender.id ?? "", id);

const CHANNEL = `system.${SYSTEM}`;
const FROM_ANYONE: Packet["kind"][] = ["command", "askClock"];

const listeners = new Map<unknown, (packet: never, sender: User.Implementation) => unknown>();

/** Reaches every other tab, of any user. */
export function emit(packet: Packet): void {
  game.socket?.emit(CHANNEL, packet);
}

/** Foundry does not send a tab its own packets. */
export function emitHere(packet: Packet): void {
  listeners.get(packet.kind)?.(packet as never, game.user);
}

/** Sets the one listener for a kind of packet. The sender that it is given is the one that the server names. */
export function hear<K extends Packet["kind"]>(
  kind: K,
  listener: (packet: Packet & { kind: K }, sender: User.Implementation) => unknown,
): void {
  listeners.set(kind, listener);
  game.socket?.on(CHANNEL, (packet: unknown, senderId: string) => {
    if (!isRecord(packet) || packet.kind !== kind || typeof packet.id !== "string") return;
    const sender = game.users.get(senderId);
    // A GM's packet is taken as it is; a command's payload stays `unknown` until the keeper has read it.
    if (sender && (sender.isGM || FROM_ANYONE.includes(kind)))
      listener(packet as Packet & { kind: K }, sender);
  });
}
