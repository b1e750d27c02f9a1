// A server and its browser tabs, in memory and on fake timers. Each tab runs the real keeper/ on its own copy of the world.
import { vi } from "vitest";
import { answersIn } from "../../module/keeper/kept.ts";
import { LIFETIME } from "../../module/keeper/packets.ts";
import { Tab } from "../../module/keeper/tab.ts";
import { ensure, Refusal } from "../../module/rules/basics/refusal.ts";
import { readCommand } from "../../module/rules/model/commands.ts";
import { scene } from "../rules/table.js";

const LATENCY = 20;

export const pass = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds);

/** Lets time pass until the promise has settled, and gives its value. */
export async function outcomeOf(promise) {
  let isSettled = false;
  void promise.finally(() => (isSettled = true));
  for (let waited = 0; !isSettled; waited += 100) {
    if (waited > 3 * LIFETIME) throw new Error("It was never settled.");
    await pass(100);
  }
  return promise;
}

/** One direction of a connection. It keeps its order, also while it is held up. */
class Wire {
  #arrived = [];
  #isHeld = false;

  send(delivery) {
    setTimeout(() => {
      this.#arrived.push(delivery);
      this.#deliver();
    }, LATENCY);
  }

  /** Each delivery is a task of its own, as on a socket. */
  #deliver() {
    if (this.#isHeld || !this.#arrived.length) return;
    this.#arrived.shift()();
    setTimeout(() => this.#deliver());
  }

  /** Holds everything up, until the function that it returns is called. */
  hold() {
    this.#isHeld = true;
    return () => {
      this.#isHeld = false;
      this.#deliver();
    };
  }
}

/** A change is a user's connection or flags, one kept answer, the plans, or some operations on documents. */
function applyTo(table, { user, fields, kept, plans, operations = [] }) {
  if (kept) {
    const flag = (table.users.find(({ id }) => id === kept.user).kept ??= {});
    if (kept.fields) flag[kept.id] = { ...flag[kept.id], ...structuredClone(kept.fields) };
    else delete flag[kept.id];
  }
  if (user)
    Object.assign(
      table.users.find(({ name }) => name === user),
      fields,
    );
  if (plans) table.plans = structuredClone(plans);
  for (const operation of operations) table.apply(operation);
}

/** What a test compares: all that is stored, but for the plans. */
export const stateOf = ({ actors, cards, whispers }) =>
  structuredClone({
    actors: Object.fromEntries(
      [...actors.values()].map(({ name, grit, history, rests, turns, place, standing, items, source }) => [
        name,
        {
          grit,
          history,
          rests,
          turns,
          place,
          standing,
          items: Object.fromEntries(items.map((it) => [it.id, it])),
          ...source.system,
        },
      ]),
    ),
    cards: Object.fromEntries(
      [...cards].map(([id, { state }]) => [id, { ...state, whisper: whispers.get(id) }]),
    ),
  });

class Client {
  up = new Wire();
  down = new Wire();
  isOpen = true;
  /** The commands that this tab was told of as done after they had lapsed. */
  doneLate = [];
  #writing = 0;

  constructor(net, name, { mayStorePlans = true } = {}) {
    const table = net.copy();
    const { id } = table.users.find((it) => it.name === name);
    Object.assign(this, { net, name, table, id });
    const users = () => table.users.map((it) => ({ ...it, active: it.connected }));
    this.tab = new Tab({
      now: () => Date.now() - net.launchedAt,
      newId: () => net.newId(),
      transport: {
        userId: () => id,
        users,
        activeGM: () => users().find(({ isGM, active }) => isGM && active)?.id,
        isInSync: () => this.isOpen,
        emit: (packet) => this.emit(packet),
      },
      store: {
        ...table.store,
        format: () => "current",
        stepsOf: ({ steps }) => steps,
        ensureMayStorePlans: () => ensure(mayStorePlans, "cannotKeep"),
        hasBatches: () => net.generation === 14,
        write: async (all, how) => {
          const requests =
            how === "batch" && net.generation === 14 && all.length ? [all] : all.map((it) => [it]);
          await Promise.all(requests.map((operations) => this.#request({ operations })));
        },
        writePlans: async (plans) => void (mayStorePlans && (await this.#request({ plans }))),
        writeElectionFlags: (fields) => this.#request({ user: name, fields }),
        keptAnswers: () => table.users.flatMap((it) => answersIn(it.kept, it.id)),
        settleKept: ({ user, id: key }, { refusal }) =>
          this.#request({ kept: { user, id: key, fields: refusal && { refusal } } }),
        isWriting: () => this.#writing > 0,
      },
    });
    this.tab.outbox.onDoneLate = (command) => this.doneLate.push(command);
  }

  #toServer(request) {
    if (this.isOpen) this.up.send(() => this.isOpen && request());
  }

  #request(change) {
    this.#writing += 1;
    const answered = new Promise((resolve) => this.#toServer(() => this.net.write(change, this, resolve)));
    return answered.finally(() => (this.#writing -= 1));
  }

  emit(packet) {
    const sent = JSON.parse(JSON.stringify(packet));
    this.#toServer(() => this.net.relay(sent, this));
  }

  receive(delivery) {
    this.down.send(() => this.isOpen && delivery());
  }

  /** Calls the tab as commands/this-tab.ts does from Foundry's hooks. */
  take(change) {
    const { tab, table } = this;
    applyTo(table, change);
    const user = table.users.find(({ name }) => name === change.user);
    if (user && "connected" in change.fields)
      tab.onUserConnected({ isGM: user.isGM, active: user.connected });
    else if (user) tab.election.onUsersChanged();
    if (change.plans) tab.onPlanChanged();
    tab.outbox.onDocumentsChanged();
  }

  /** Resolves to "done", or to the reason of the refusal. With an `id`, the same command can be sent twice. */
  async send(sent, id, timeLeft = LIFETIME) {
    const command = readCommand(sent);
    try {
      await (id ? this.tab.outbox.resend({ id, command, timeLeft }) : this.tab.outbox.send(command));
      return "done";
    } catch (error) {
      if (error instanceof Refusal) return error.reason;
      throw error;
    }
  }

  /** What it had sent and the server has not yet taken is lost. */
  close() {
    this.isOpen = false;
    this.tab.election.onUsersChanged();
    this.net.leave(this);
  }
}

export class Network {
  launchedAt = Date.now();
  clients = new Set();
  /** The game's writes that have reached the server, without the election's. Each has its `from`. */
  writes = [];
  /** The packets that have reached the server. Each has its `from`. */
  packets = [];
  /** A test replaces these. A write can be told to "fail", and a packet to "drop". */
  onWrite = () => undefined;
  onPacket = () => undefined;
  /** Called when a write has been stored, before anyone has heard of it. */
  onStored = () => undefined;
  #log = [];
  #ids = 0;

  /** `setUp` is given the game of table.js before anyone joins. What it returns is kept as `prepared`. */
  constructor(generation, setUp = () => undefined) {
    Object.assign(this, { generation, setUp });
    this.table = this.copy();
  }

  newId = () => String((this.#ids += 1)).padStart(16, "n");

  copy() {
    const game = scene();
    game.table.seat("Assistant", { isGM: true });
    this.prepared = this.setUp(game);
    for (const user of game.table.users) user.connected = false;
    for (const change of this.#log) applyTo(game.table, change);
    return game.table;
  }

  #store(change) {
    applyTo(this.table, change);
    this.#log.push(change);
    for (const client of this.clients) client.receive(() => client.take(change));
  }

  /** Stores an answer on a user, as that user's tab does with no GM there. */
  keep(name, commands, at = Date.now()) {
    const sent = commands.map((command) => ({ id: this.newId(), command }));
    const user = this.table.users.find((it) => it.name === name).id;
    this.#store({ kept: { user, id: sent.at(-1).id, fields: { at, sent } } });
  }

  /** For each answer that is still stored, the reason why it was refused, or "waiting". */
  kept = () =>
    this.table.users
      .flatMap((it) => answersIn(it.kept, it.id))
      .map(({ refusal }) => refusal?.reason ?? "waiting");

  #setConnected(user, connected) {
    if (![...this.clients].some(({ name }) => name === user)) this.#store({ user, fields: { connected } });
  }

  /** Opens a tab, and does not wait for any election. */
  open(name, options) {
    this.#setConnected(name, true);
    const client = new Client(this, name, options);
    this.clients.add(client);
    void client.tab.takeOverIfNeeded();
    return client;
  }

  async join(name, options) {
    const client = this.open(name, options);
    await pass(1500);
    return client;
  }

  leave(client) {
    this.clients.delete(client);
    this.#setConnected(client.name, false);
  }

  write(change, from, reply) {
    const nth = change.user ? 0 : this.writes.push({ ...change, from: from.name });
    if (!nth || this.onWrite(change, nth) !== "fail") this.#store(change);
    from.receive(reply);
    if (nth) this.onStored(change, nth);
  }

  relay(packet, from) {
    this.packets.push({ ...packet, from: from.name });
    if (this.onPacket(packet, from) === "drop") return;
    for (const client of this.clients)
      if (client !== from) client.receive(() => client.tab.onPacket(packet, from.id));
  }

  /** Lets all that is under way finish, and gives what the server and every open tab then hold. */
  async states() {
    await pass(5000);
    return [this.table, ...[...this.clients].map(({ table }) => table)].map(stateOf);
  }
}
