// C1: undoing leaves a character's Grit as it would be had the consequence never been declared. So it is worked out
// by playing their history since the last Long Rest again, without what has been taken back.

export const GRIT_REASONS = [
  "gained",
  "spent",
  "takenBack",
  "returned",
  "rest",
  "restUndone",
  "hand",
] as const;
export type GritReason = (typeof GRIT_REASONS)[number];

export interface GritLine {
  why: GritReason;
  /** What it was gained for or spent on. */
  what: string;
  /** The card of the Throw that it was gained for, or of the Resist that it was spent on. */
  save: string;
  by: number;
  to: number;
}

export type GritMove = Pick<GritLine, "why" | "what" | "save">;

interface Change {
  by: number;
  stands: boolean;
  line?: GritLine;
}

/** How many lines a sheet shows. */
export const RECENT_LINES = 30;

/** A rest that was taken back does not count. */
export const sinceLastRest = <Line extends { why: string }>(history: readonly Line[]) =>
  history.slice(
    history.findLastIndex(({ why }, index) => why === "rest" && history[index + 1]?.why !== "restUndone") + 1,
  );

/** The earlier change that a move takes back, or that it restores when a Throw earns its Grit a second time. */
function changeFlippedBy({ why, save }: GritMove, changes: readonly Change[]): Change | undefined {
  if (!save || (why !== "gained" && why !== "takenBack" && why !== "returned")) return undefined;
  return changes.findLast(
    ({ line, stands }) =>
      line?.why === (why === "returned" ? "spent" : "gained") &&
      stands === (why !== "gained") &&
      line.save === save,
  );
}

/** Grit that was set directly left no line, and counts as a change by hand. */
function changesIn(history: readonly GritLine[], grit: number): Change[] {
  const changes: Change[] = [];
  let before = 0;
  for (const line of sinceLastRest(history).filter(({ why }) => why !== "rest" && why !== "restUndone")) {
    changes.push({ by: line.to - line.by - before, stands: true });
    const flipped = changeFlippedBy(line, changes);
    if (flipped) flipped.stands = !flipped.stands;
    else changes.push({ by: line.by, stands: true, line });
    before = line.to;
  }
  return [...changes, { by: grit - before, stands: true }];
}

/** C4: the game has no debts. */
const totalOf = (changes: readonly Change[]) =>
  changes.reduce((grit, { by, stands }) => (stands ? Math.max(0, grit + by) : grit), 0);

/** By how much this move changes a character's Grit, or null if what it takes back is out of reach. */
export function worthOf(move: GritMove, { history, grit }: { history: readonly GritLine[]; grit: number }) {
  const changes = changesIn(history, grit);
  const flipped = changeFlippedBy(move, changes);
  if (!flipped) return move.why === "gained" ? 1 : null;
  const before = totalOf(changes);
  flipped.stands = !flipped.stands;
  return Math.max(totalOf(changes) - before, 0 - grit);
}
