import type { Server as HttpServer } from "node:http";
import { Server, type Socket } from "socket.io";
import { asData, asList } from "../common/objects.ts";
import type { Greeting, Reply, Snapshot, Source, TextRequest, Write } from "../common/protocol.ts";
import { Queue } from "../common/queue.ts";
import type { Unknowns } from "../common/unknowns.ts";
import { isLocal, type Site } from "./http.ts";
import { Texts } from "./texts.ts";
import type { Tap, Traffic } from "./wire.ts";
import { commit } from "./writes.ts";

/** One connection of one page. Nothing is kept for a page whose connection is down. */
interface Tab {
  /** The page's own id, which is the same on each of its connections. */
  id: string;
  userId: string;
  socket: Socket;
  /** Set once the page has the world, from when it must hear of each change. */
  joined: boolean;
  incoming: Queue;
  outgoing: Queue;
}

type Topic = Omit<Traffic, "user" | "tab">;
type Ack = (reply: Reply<unknown>) => void;

export class Sockets {
  #io: Server;
  #site: Site;
  #tap: Tap;
  #unknowns: Unknowns;
  #tabs = new Set<Tab>();
  readonly #launchedAt = Date.now();
  #active = new Set<string>();
  #texts = new Texts<Tab>();
  #turns = new Queue();

  constructor(http: HttpServer, site: Site, tap: Tap, unknowns: Unknowns) {
    this.#unknowns = unknowns;
    this.#site = site;
    this.#tap = tap;
    this.#io = new Server(http, {
      path: `${site.prefix}/socket.io`,
      transports: ["websocket"],
      serveClient: false,
      maxHttpBufferSize: 1e8,
      allowRequest: (request, answer) => answer(null, isLocal(request)),
    });
    this.#io.use((socket, next) => {
      const user = site.store.get("users", socket.handshake.auth.userId);
      if (user) void tap.online(String(user.name)).then(() => next());
      else next(new Error("There is no such user."));
    });
    this.#io.on("connection", (socket) => this.#connect(socket));
  }

  disconnect(userName: string) {
    for (const tab of this.#tabs) if (this.#user(tab).name === userName) tab.socket.conn.close();
  }

  /** Resolves when each write taken so far is stored. */
  settled() {
    return this.#turns.add(() => undefined);
  }

  async close() {
    await this.#io.close();
    await this.settled();
  }

  #user(tab: Tab): Source {
    return this.#site.store.get("users", tab.userId) ?? { _id: tab.userId, name: "", role: 0 };
  }

  #traffic(tab: Tab, topic: Topic): Traffic {
    return { user: String(this.#user(tab).name), tab: tab.id, ...topic };
  }

  #connect(socket: Socket) {
    const { userId, page, joined } = socket.handshake.auth as Greeting;
    const tab: Tab = { id: page, userId, socket, joined, incoming: new Queue(), outgoing: new Queue() };
    this.#tabs.add(tab);
    socket.onAny((event: string, ...args: unknown[]) => {
      const ack = typeof args.at(-1) === "function" ? (args.pop() as Ack) : undefined;
      this.#receive(tab, String(event), args, ack);
    });
    socket.on("disconnect", () => {
      // Word of it takes as long as a packet, but does not wait behind one that a test holds up.
      this.#tap.carry(new Queue(), () => {
        this.#tabs.delete(tab);
        this.#texts.forget(tab);
        this.#noteActivity(tab.userId);
      });
    });
    this.#noteActivity(tab.userId);
  }

  #noteActivity(userId: string) {
    const active = [...this.#tabs].some((tab) => tab.userId === userId && tab.joined);
    if (active === this.#active.has(userId)) return;
    if (active) this.#active.add(userId);
    else this.#active.delete(userId);
    for (const tab of this.#tabs) {
      if (!tab.joined || tab.userId === userId) continue;
      this.#tap.carry(tab.outgoing, () => tab.socket.emit("userActivity", userId, active));
    }
  }

  #receive(tab: Tab, event: string, args: unknown[], ack: Ack | undefined) {
    const { system, modules } = this.#site;
    const [first] = args;
    const read = { kind: "read", action: event, documentName: undefined, payload: first } as const;

    if (event === "world") return this.#serve(tab, read, ack, () => this.#snapshot(tab));
    if (event === "pack") {
      const pack = [system, ...modules].flatMap(({ packs }) => packs).find(({ info }) => info.id === first);
      return this.#serve(tab, { ...read, documentName: pack?.info.type }, ack, () => pack?.documents ?? []);
    }
    if (event === "modifyDocument") {
      const write = asData(first) as unknown as Write;
      const { action, documentName, ...payload } = write;
      const topic = { kind: "write", action, documentName, payload } as const;
      return this.#serve(tab, topic, ack, () => this.#write(tab, topic, [write]));
    }
    if (event === "modifyBatch" && this.#site.generation === 14) {
      const operations = asList<Write>(first);
      const topic = {
        kind: "write",
        action: "batch",
        documentName: undefined,
        payload: { operations },
      } as const;
      return this.#serve(tab, topic, ack, () => this.#write(tab, topic, operations));
    }

    const topic = { kind: "socket", action: event, documentName: undefined, payload: first } as const;
    if (event === "editText") {
      return this.#serve(tab, topic, ack, () => {
        const [state, tabs] = (this.#tabs.has(tab) && this.#texts.take(tab, first as TextRequest)) || [];
        if (tabs) this.#deliver((other) => tabs.includes(other), topic, "editedText", state);
      });
    }
    const open = [system, ...modules].some(
      ({ type, manifest }) => manifest.socket && event === `${type}.${manifest.id}`,
    );
    const { recipients } = asData(args[1]);
    const hears = (other: Tab) =>
      other !== tab && (!recipients || asList<string>(recipients).includes(other.userId));
    this.#serve(tab, topic, ack, () => {
      if (open) this.#deliver(hears, topic, event, first, tab.userId);
      else if (event === "userQuery" || event === "userAnswer")
        this.#deliver(hears, topic, event, first, tab.userId);
    });
  }

  async #write(tab: Tab, topic: Topic, writes: Write[]) {
    const { store, system } = this.#site;
    const terms = { system: system.manifest, user: this.#user(tab), unknowns: this.#unknowns };
    const written = await commit(store, terms, writes);
    this.#deliver((other) => other !== tab, topic, "written", written);
    return written;
  }

  #snapshot(tab: Tab): Snapshot {
    const { store, system, modules } = this.#site;
    tab.joined = true;
    this.#noteActivity(tab.userId);
    return {
      world: store.world(),
      system: system.manifest,
      modules: modules.map(({ manifest }) => manifest),
      packs: [system, ...modules].flatMap(({ packs }) => packs.map(({ info }) => info)),
      serverTime: Date.now() - this.#launchedAt,
      activeUsers: [...this.#active],
      unknowns: this.#unknowns,
    };
  }

  #serve(tab: Tab, topic: Topic, ack: Ack | undefined, work: () => unknown) {
    const traffic = this.#traffic(tab, topic);
    const failure = { error: "The server failed to handle the request." };
    this.#tap.log.push(traffic);

    const answer = (reply: Reply<unknown>) => {
      if (!ack) return;
      this.#tap.carry(tab.outgoing, async () => {
        const verdict = await this.#tap.judge("reply", traffic);
        if (verdict === "disconnect") tab.socket.conn.close();
        else if (verdict !== "drop") ack(verdict === "fail" ? failure : reply);
      });
    };

    this.#tap.carry(tab.incoming, async () => {
      const verdict = await this.#tap.judge("request", traffic);
      if (verdict === "disconnect") tab.socket.conn.close();
      if (verdict === "fail") answer(failure);
      if (verdict) return;
      await this.#turns.add(async () => {
        try {
          answer({ result: await work() });
        } catch (error) {
          answer({ error: error instanceof Error ? error.message : String(error) });
        }
      });
    });
  }

  #deliver(hears: (tab: Tab) => boolean, topic: Topic, event: string, ...args: unknown[]) {
    for (const tab of this.#tabs) {
      if (!tab.joined || !hears(tab)) continue;
      this.#tap.carry(tab.outgoing, async () => {
        const verdict = await this.#tap.judge("deliver", this.#traffic(tab, topic));
        if (verdict === "disconnect") tab.socket.conn.close();
        if (!verdict) tab.socket.emit(event, ...args);
      });
    }
  }
}
