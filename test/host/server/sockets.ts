import type { Server as HttpServer } from "node:http";
import { Server, type Socket } from "socket.io";
import { asData, asList } from "../common/objects.ts";
import type { Reply, Snapshot, Source, Write } from "../common/protocol.ts";
import { Queue } from "../common/queue.ts";
import { isLocal, type Site } from "./http.ts";
import type { Tap, Traffic } from "./wire.ts";
import { commit } from "./writes.ts";

const RECOVERY_MS = 120_000;

/** One page of one user. It outlives a dropped connection for as long as that can be recovered. */
interface Tab {
  id: string;
  userId: string;
  socket: Socket;
  /** Set once the page has the world, from when it must hear of each change. */
  joined: boolean;
  expiry?: NodeJS.Timeout;
  incoming: Queue;
  outgoing: Queue;
}

type Topic = Omit<Traffic, "user" | "tab">;
type Ack = (reply: Reply<unknown>) => void;

export class Sockets {
  #io: Server;
  #site: Site;
  #tap: Tap;
  #tabs = new Map<string, Tab>();
  #active = new Set<string>();
  #turns = new Queue();
  // Recovery starts from the last event that a client heard, so that event must be a recent one.
  #pulse = setInterval(() => this.#io.emit("pulse"), RECOVERY_MS / 4).unref();

  constructor(http: HttpServer, site: Site, tap: Tap) {
    this.#site = site;
    this.#tap = tap;
    this.#io = new Server(http, {
      path: `${site.prefix}/socket.io`,
      transports: ["websocket"],
      serveClient: false,
      maxHttpBufferSize: 1e8,
      connectionStateRecovery: { maxDisconnectionDuration: RECOVERY_MS },
      allowRequest: (request, answer) => answer(null, isLocal(request)),
    });
    this.#io.use((socket, next) =>
      next(
        site.store.get("users", socket.handshake.auth.userId)
          ? undefined
          : new Error("There is no such user."),
      ),
    );
    this.#io.on("connection", (socket) => this.#connect(socket));
  }

  disconnect(userName: string) {
    for (const tab of this.#tabs.values()) if (this.#user(tab).name === userName) tab.socket.conn.close();
  }

  /** Resolves when each write taken so far is stored. */
  settled() {
    return this.#turns.add(() => undefined);
  }

  async close() {
    clearInterval(this.#pulse);
    await this.#io.close();
    for (const tab of this.#tabs.values()) clearTimeout(tab.expiry);
    await this.settled();
  }

  #user(tab: Tab): Source {
    return this.#site.store.get("users", tab.userId) ?? { _id: tab.userId, name: "", role: 0 };
  }

  #traffic(tab: Tab, topic: Topic): Traffic {
    return { user: String(this.#user(tab).name), tab: tab.id, ...topic };
  }

  #connect(socket: Socket) {
    const tab: Tab = this.#tabs.get(socket.id) ?? {
      id: socket.id,
      userId: String(socket.handshake.auth.userId),
      socket,
      joined: false,
      incoming: new Queue(),
      outgoing: new Queue(),
    };
    tab.socket = socket;
    clearTimeout(tab.expiry);
    this.#tabs.set(tab.id, tab);
    socket.emit("pulse");
    socket.onAny((event: string, ...args: unknown[]) => {
      const ack = typeof args.at(-1) === "function" ? (args.pop() as Ack) : undefined;
      this.#receive(tab, String(event), args, ack);
    });
    socket.on("disconnect", () => {
      tab.expiry = setTimeout(() => this.#tabs.delete(tab.id), RECOVERY_MS).unref();
      this.#noteActivity(tab.userId);
    });
    this.#noteActivity(tab.userId);
  }

  #noteActivity(userId: string) {
    const active = [...this.#tabs.values()].some(
      (tab) => tab.userId === userId && tab.joined && tab.socket.connected,
    );
    if (active === this.#active.has(userId)) return;
    if (active) this.#active.add(userId);
    else this.#active.delete(userId);
    for (const tab of this.#tabs.values()) {
      if (!tab.joined || tab.userId === userId) continue;
      void tab.outgoing.add(() => this.#io.to(tab.id).emit("userActivity", userId, active));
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
    const written = await commit(store, system.manifest, this.#user(tab), writes);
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
      activeUsers: [...this.#active],
    };
  }

  #serve(tab: Tab, topic: Topic, ack: Ack | undefined, work: () => unknown) {
    const traffic = this.#traffic(tab, topic);
    const failure = { error: "The server failed to handle the request." };
    this.#tap.log.push(traffic);

    const answer = (reply: Reply<unknown>) => {
      if (!ack) return;
      void tab.outgoing.add(async () => {
        const verdict = await this.#tap.judge("reply", traffic);
        if (verdict === "disconnect") tab.socket.conn.close();
        else if (verdict !== "drop") ack(verdict === "fail" ? failure : reply);
      });
    };

    void tab.incoming.add(async () => {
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
    for (const tab of this.#tabs.values()) {
      if (!tab.joined || !hears(tab)) continue;
      void tab.outgoing.add(async () => {
        const verdict = await this.#tap.judge("deliver", this.#traffic(tab, topic));
        if (verdict === "drop" || verdict === "fail") return;
        if (verdict === "disconnect") tab.socket.conn.close();
        // Sent to the tab's room, an event is kept for a connection that is down, and replayed on recovery.
        this.#io.to(tab.id).emit(event, ...args);
      });
    }
  }
}
