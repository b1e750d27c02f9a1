import { beforeEach, vi } from "vitest";
import { declared } from "./cases.js";
import { Network } from "./network.js";

export const ELSIE = "Actor.Elsie";

export const grit = (by, actor = ELSIE) => ({ action: "changeGrit", actor, by });

export const isWriteOf = (documentName) => (change) =>
  change.operations?.some((it) => it.documentName === documentName);

export const ACCEPTED = { grit: 2, harm: ["Level 2 Harm: Ribs"] };
export const UNTOUCHED = { grit: 1, harm: [] };

/** Gives each test a table at which a consequence waits for Elsie. Her player Ann is there, and the GMs that are named. */
export function seatEach(generation, gms = ["GM"]) {
  const table = {};
  beforeEach(async () => {
    vi.useFakeTimers();
    vi.clearAllTimers();
    const net = new Network(generation, declared);
    for (const name of [...gms, "Ann"]) table[name.toLowerCase()] = await net.join(name);
    const accept = { action: "accept", card: net.prepared, actor: ELSIE, grit: true };
    Object.assign(table, { net, accept, elsie: net.table.actors.get(ELSIE) });
  });
  return table;
}
