import { stageOf } from "../data/actor/models.ts";
import type { Seen } from "./seen.ts";

/** S2: those whom this user knows of, and so can write a Fact about. A copy lasts only for its scene. */
export const acquaintancesOf = (seen: Seen) =>
  game.actors.filter((it) => !stageOf(it)?.copyOf).flatMap(({ uuid }) => seen.acquaintance(uuid) ?? []);
