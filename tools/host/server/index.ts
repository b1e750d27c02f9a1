import { existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join, resolve } from "node:path";
import type { Generation, WorldData } from "../common/protocol.ts";
import { withDefaults, type Unknowns } from "../common/unknowns.ts";
import { respond, type Site } from "./http.ts";
import { loadPackage } from "./packages.ts";
import { Sockets } from "./sockets.ts";
import { Store } from "./store.ts";
import { Tap, type Wire } from "./wire.ts";

export type { Generation, WorldData } from "../common/protocol.ts";
export { UNKNOWNS, type Unknowns } from "../common/unknowns.ts";
export type { Interceptor, Traffic, Verdict, Wire } from "./wire.ts";

export interface HostOptions {
  /** The folder of a built system, with its system.json. */
  system: string;
  /** The folder of the host's built browser client. */
  client: string;
  /** Where the world is kept. */
  data: string;
  /** 0, the default, takes any free port. */
  port?: number;
  generation?: Generation;
  /** Folders of modules, each with its module.json. All are active. */
  modules?: string[];
  /** A route prefix, such as "vtt". */
  prefix?: string;
  /** For how many seconds a browser may keep the files of the system and the client. 0 is the default. */
  maxAge?: number;
  /** The world to start from, if `data` holds none. */
  seed?: WorldData;
  /** Which way to go where nobody knows what Foundry does. */
  unknowns?: Partial<Unknowns>;
}

export interface Host {
  /** With the route prefix, and without a trailing slash. */
  url: string;
  wire: Wire;
  close(): Promise<void>;
  /** Stops, and starts again on the same port from what is on disk. Open pages reconnect. */
  restart(): Promise<void>;
  dump(): Promise<Required<WorldData>>;
}

function listen(http: Server, port: number): Promise<void> {
  return new Promise((done, fail) => {
    http.once("error", (cause: NodeJS.ErrnoException) =>
      fail(cause.code === "EADDRINUSE" ? new Error(`Port ${port} is already in use.`, { cause }) : cause),
    );
    http.listen(port, "127.0.0.1", done);
  });
}

async function run(options: HostOptions, port: number, tap: Tap) {
  const { generation = 13, maxAge = 0 } = options;
  if (generation !== 13 && generation !== 14) throw new Error("The generation must be 13 or 14.");
  const unknowns = withDefaults(options.unknowns);
  const system = await loadPackage("system", options.system, generation);
  const modules = await Promise.all(
    (options.modules ?? []).map((path) => loadPackage("module", path, generation)),
  );
  const client = resolve(options.client);
  if (!existsSync(join(client, "host.js")))
    throw new Error(`The host's client is not built: ${client} has no host.js.`);
  const prefix = (options.prefix ?? "")
    .split("/")
    .filter(Boolean)
    .map((part) => `/${encodeURIComponent(part)}`)
    .join("");

  const store = await Store.open(options.data, options.seed ?? {});
  const site: Site = { store, system, modules, client, generation, prefix, maxAge };
  const http = createServer((request, response) => void respond(site, request, response));
  try {
    await listen(http, port);
  } catch (error) {
    await store.close();
    throw error;
  }
  const sockets = new Sockets(http, site, tap, unknowns);

  let stopped: Promise<void> | undefined;
  const stop = async () => {
    // A browser holds connections open, and may open more while the sockets close.
    const sweep = setInterval(() => http.closeAllConnections(), 20);
    await sockets.close();
    clearInterval(sweep);
    await store.close();
  };
  return { site, sockets, port: (http.address() as AddressInfo).port, stop: () => (stopped ??= stop()) };
}

export async function startHost(options: HostOptions): Promise<Host> {
  const tap: Tap = new Tap((userName) => running.sockets.disconnect(userName));
  let running = await run(options, options.port ?? 0, tap);
  return {
    url: `http://127.0.0.1:${running.port}${running.site.prefix}`,
    wire: tap,
    close: () => running.stop(),
    async restart() {
      await running.stop();
      running = await run(options, running.port, tap);
    },
    async dump() {
      await running.sockets.settled();
      return structuredClone(running.site.store.world());
    },
  };
}
