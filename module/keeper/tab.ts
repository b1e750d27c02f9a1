// One browser tab's part in the game. Every tab sends commands, and one GM's tab is elected to carry them out.
import { Election } from "./election.ts";
import { Keeper } from "./keeper.ts";
import { Outbox } from "./outbox.ts";
import { isPacketAllowed } from "./packets.ts";
import type { Peer, Ports } from "./ports.ts";

/** How long a plan may stay unfinished before a waiting tab asks whether its keeper is still there. */
const PLAN_OVERDUE = 3000;

export class Tab {
  readonly election: Election;
  readonly keeper: Keeper;
  readonly outbox: Outbox;
  /** Called once this tab is confirmed as the keeper and has tried to finish any stored plan. */
  onKeeping: () => void = () => undefined;

  readonly #ports: Ports;
  #planTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(ports: Ports) {
    this.#ports = ports;
    this.election = new Election(ports);
    this.keeper = new Keeper(ports, this.election);
    this.outbox = new Outbox(ports, this.election, this.keeper);
  }

  /** Becomes the keeper if none answers. With `skipping`, a stuck plan is finished without the writes that fail. */
  async takeOverIfNeeded({ skipping = false } = {}): Promise<void> {
    const isKeeper = await this.keeper.resume({ skipping }).finally(() => this.onPlanChanged());
    if (!isKeeper) return;
    this.#ports.transport.emit({ kind: "keeping", id: "" });
    this.outbox.onNewKeeper();
    this.onKeeping();
  }

  /** Takes over a plan that stays unfinished. Its sender may have left too, so no resend can be relied on. */
  onPlanChanged(): void {
    clearTimeout(this.#planTimer);
    if (this.#ports.store.plans().plan && this.election.mayKeep() && !this.keeper.isStuck())
      this.#planTimer = setTimeout(() => void this.takeOverIfNeeded(), PLAN_OVERDUE);
  }

  onUserConnected({ isGM, active }: Pick<Peer, "isGM" | "active">): void {
    this.election.onUsersChanged();
    if (isGM && !active) this.outbox.onGMLeft();
    if (isGM) void this.takeOverIfNeeded();
  }

  /** `from` is the user whom the server names as the packet's sender. */
  async onPacket(packet: unknown, from: string): Promise<void> {
    const { transport } = this.#ports;
    const sender = transport.users().find(({ id }) => id === from);
    if (!sender || !isPacketAllowed(packet, sender)) return;
    const { id } = packet;
    switch (packet.kind) {
      case "ping":
        return this.election.onPing(id);
      case "pong":
        return this.election.onPong(id, from, packet.busy);
      case "keeping":
        return this.outbox.onNewKeeper();
      case "answer":
        return packet.to === transport.userId() ? this.outbox.onAnswer(id, packet) : undefined;
      case "command": {
        const answer = await this.keeper.receive(packet, from);
        if (answer) transport.emit({ kind: "answer", id, to: from, ...answer });
      }
    }
  }
}
