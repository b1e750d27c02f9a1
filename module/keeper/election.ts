// Leader election. The keeper is the tab whose id is in a flag on the leading GM's User. The leading GM is Foundry's
// active GM, unless their tab has stopped answering and another GM stands in for them.
import type { Peer, Ports } from "./ports.ts";

/** How long a ping waits for its answer. */
const PING_TIMEOUT = 1000;
/** How many pings a connected GM who has been the keeper may miss before being passed over. */
const PINGS = 10;
/** How many pings this user's other tab may miss if it was the keeper. Foundry does not say when a tab closes. */
const PINGS_OF_OWN_TAB = 4;
/** How long to wait for writes that may still be on their way to this tab, such as an old keeper's or a rival's. */
const SETTLING = 250;

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const awaitWritesInFlight = () => pause(SETTLING);

export class Election {
  readonly #ports: Ports;
  readonly #tab: string;
  readonly #pings = new Map<string, (from: string, busy: boolean) => void>();
  #running: Promise<void> | undefined;
  /** The election term. It rises whenever another tab may have become the keeper, which voids an earlier win. */
  #term = 0;
  #termWon: number | undefined;
  #ownOtherTabKeeps = false;

  constructor(ports: Ports) {
    this.#ports = ports;
    this.#tab = ports.newId();
  }

  #user(id: string | undefined): Peer | undefined {
    return this.#ports.transport.users().find((user) => user.id === id);
  }

  get #selfId(): string {
    return this.#ports.transport.userId();
  }

  /** Identifies the active GM and their keeper tab. A stand-in counts only while this value stays the same. */
  #activeTab(): string {
    const active = this.#user(this.#ports.transport.activeGM());
    return active ? `${active.id} ${active.keeper}` : "";
  }

  /** The GMs who stand in for the active GM, latest first. Each takeover's `count` is one higher than the last. */
  #standIns(): { id: string; count: number }[] {
    const activeTab = this.#activeTab();
    return this.#ports.transport
      .users()
      .flatMap(({ id, isGM, active, standIn }) =>
        isGM && active && standIn?.for === activeTab ? { id, count: standIn.count } : [],
      )
      .sort((a, b) => b.count - a.count || (a.id < b.id ? -1 : 1));
  }

  #leadingGM = () => this.#standIns()[0]?.id ?? this.#ports.transport.activeGM();

  #isEligible(): boolean {
    const { transport, store } = this.#ports;
    return this.#user(this.#selfId)?.isGM === true && transport.isInSync() && store.format() !== "newer";
  }

  /** Whether this tab's user is the leading GM, one of whose tabs should be the keeper. */
  mayKeep = () => this.#isEligible() && this.#leadingGM() === this.#selfId;

  /** Whether the leading GM's flag names this tab. A tab that has just written that is not the keeper yet. */
  #isNamed = () => this.mayKeep() && this.#user(this.#selfId)?.keeper === this.#tab;

  isKeeper = () => this.#termWon === this.#term && this.#isNamed();

  #otherGMs = () =>
    this.#ports.transport.users().filter(({ id, isGM, active }) => isGM && active && id !== this.#selfId);

  /** Pings the other GM tabs. A pong arrives after its tab's earlier writes, so an idle tab has none in flight. */
  async #isAnotherKeeping(): Promise<boolean> {
    const id = this.#ports.newId();
    const idle = new Set<string>();
    const answered = new Promise<string>((resolve) => {
      this.#pings.set(id, (from, busy) => {
        const isAnotherLeader = from !== this.#selfId && from === this.#leadingGM();
        if (busy || isAnotherLeader) resolve(from);
        else idle.add(from);
      });
    });
    let keeping: string | undefined;
    for (let sent = 1; sent <= PINGS && !keeping; sent += 1) {
      this.#ports.transport.emit({ kind: "ping", id });
      keeping = await Promise.race([answered, pause(PING_TIMEOUT).then(() => undefined)]);
      if (this.#ownOtherTabKeeps && sent < PINGS_OF_OWN_TAB) continue;
      if (this.#otherGMs().every((user) => idle.has(user.id) || !user.keeper)) break;
    }
    this.#pings.delete(id);
    this.#ownOtherTabKeeps = keeping === this.#selfId;
    return keeping !== undefined;
  }

  async #takeOver(): Promise<void> {
    const named = () => this.#user(this.#selfId)?.keeper;
    const [before, term] = [named(), this.#term];
    this.#termWon = undefined;
    const mayHaveRival = Boolean(before) || this.#otherGMs().length > 0;
    if (mayHaveRival && (await this.#isAnotherKeeping())) return;
    // Another tab may have taken over, or this one lost its right to, while the pings were out.
    if (!this.#isEligible() || named() !== before || this.#term !== term) return;
    const isActive = this.#ports.transport.activeGM() === this.#selfId;
    const standIn = {
      for: isActive ? `${this.#selfId} ${this.#tab}` : this.#activeTab(),
      count: (this.#standIns()[0]?.count ?? 0) + 1,
    };
    await this.#ports.store.writeElectionFlags({ keeper: this.#tab, ...(!this.mayKeep() && { standIn }) });
    await awaitWritesInFlight();
    this.#termWon = term;
  }

  /**
   * Runs for election, and wins if this tab is eligible and no other keeper answers. Resolves to whether this tab is
   * the keeper. With `asStandIn`, any GM's tab is eligible, not only the leading GM's.
   */
  async stand({ asStandIn = false } = {}): Promise<boolean> {
    const mayRun = asStandIn ? this.#isEligible() : this.mayKeep();
    if (mayRun && !this.isKeeper())
      this.#running ??= this.#takeOver().finally(() => (this.#running = undefined));
    await this.#running;
    return this.isKeeper();
  }

  onPing(id: string): void {
    const { transport, store } = this.#ports;
    if (this.#isEligible()) transport.emit({ kind: "pong", id, busy: this.#isNamed() || store.isWriting() });
  }

  onPong(id: string, from: string, busy: boolean): void {
    this.#pings.get(id)?.(from, busy);
  }

  /** Call this when a user has joined, left or changed, and when the connection has dropped. */
  onUsersChanged(): void {
    if (!this.mayKeep()) this.#term += 1;
  }
}
