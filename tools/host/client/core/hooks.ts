import type { Data } from "../../common/objects.ts";
import { ui } from "./globals.ts";

type Listener = (...args: never[]) => unknown;
interface Hooked {
  hook: string;
  id: number;
  fn: Listener;
  once: boolean;
}

const events: Record<string, Hooked[] | undefined> = {};
let lastId = 0;

/** A listener that throws is reported, and the others still run. Nothing is awaited. */
function run({ hook, id, fn, once }: Hooked, args: unknown[]): unknown {
  if (once) Hooks.off(hook, id);
  try {
    return fn(...(args as never[]));
  } catch (error) {
    if (hook === "error") console.error(error);
    else
      Hooks.onError("Hooks.call", error, {
        msg: `Error thrown in a listener of the hook "${hook}"`,
        log: "error",
      });
    return undefined;
  }
}

export const Hooks = {
  events,

  on(hook: string, fn: Listener, { once = false } = {}): number {
    (events[hook] ??= []).push({ hook, id: ++lastId, fn, once });
    return lastId;
  },

  once(hook: string, fn: Listener): number {
    return Hooks.on(hook, fn, { once: true });
  },

  off(hook: string, which: number | Listener) {
    const index = events[hook]?.findIndex(({ id, fn }) => id === which || fn === which) ?? -1;
    if (index >= 0) events[hook]?.splice(index, 1);
  },

  call(hook: string, ...args: unknown[]): boolean {
    return [...(events[hook] ?? [])].every((hooked) => run(hooked, args) !== false);
  },

  callAll(hook: string, ...args: unknown[]): true {
    for (const hooked of [...(events[hook] ?? [])]) run(hooked, args);
    return true;
  },

  onError(
    location: string,
    cause: unknown,
    options: { msg?: string; notify?: "error" | "warn" | "info"; log?: "error" | "warn" } & Data = {},
  ) {
    if (!(cause instanceof Error)) return;
    const { msg, notify, log, ...data } = options;
    const error = msg ? new Error(`${msg}. ${cause.message}`, { cause }) : cause;
    if (log) console[log](error);
    if (notify) ui.notifications[notify](msg ?? cause.message, { console: false });
    Hooks.callAll("error", location, error, data);
  },
};
