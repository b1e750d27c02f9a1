import { SYSTEM } from "../foundry/system.ts";
import { derivedId } from "../rules/derived-id.ts";
import type { Refusal } from "../rules/refusal.ts";
import { isRecord } from "../rules/shape.ts";

/** The keeper's word on a command: done, or refused with nothing changed. */
export interface Answer {
  refusal: Pick<Refusal, "reason" | "details"> | null;
}

export type Packet =
  | { kind: "command"; id: string; command: unknown }
  | ({ kind: "answer"; id: string; to: string } & Answer)
  | { kind: "ping"; id: string }
  | { kind: "pong"; id: string; busy: boolean };

/** The id that a command's writes carry. It includes the sender, since anyone could copy the id from a packet. */
export const commandIdOf = (id: string, sender: User.Implementation) => derivedId(sender.id ?? "", id);

const CHANNEL = `system.${SYSTEM}`;

/** Reaches every other tab, of any user. */
export function emit(packet: Packet): void {
  game.socket?.emit(CHANNEL, packet);
}

/** The sender is the one that the server names. Only a command may come from a player. */
export function hear<K extends Packet["kind"]>(
  kind: K,
  listener: (packet: Packet & { kind: K }, sender: User.Implementation) => unknown,
): void {
  game.socket?.on(CHANNEL, (packet: unknown, senderId: string) => {
    if (!isRecord(packet) || packet.kind !== kind || typeof packet.id !== "string") return;
    const sender = game.users.get(senderId);
    // A GM's packet is taken as it is; a command's payload stays `unknown` until the keeper has read it.
    if (sender && (sender.isGM || kind === "command")) listener(packet as Packet & { kind: K }, sender);
  });
}
