// C1: undoing leaves a character's Grit as if the consequence had never been declared. The amount is found by replaying
// their history since the last Long Rest without the changes that were undone.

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
  /** What the Grit was gained for or spent on. */
  what: string;
  /** The card of the Throw that earned the Grit, or of the consequence whose Resist it was spent on. */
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

/** The lines after the last Long Rest, ignoring any rest that was undone. */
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

/** The changes since the last rest. A direct edit of Grit leaves no line, so it is inferred from gaps in the totals. */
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

/** C4: Grit never falls below 0, so the total is clamped after each change. */
const totalOf = (changes: readonly Change[]) =>
  changes.reduce((grit, { by, stands }) => (stands ? Math.max(0, grit + by) : grit), 0);

/** How much this move changes a character's Grit, or null if the change that it undoes predates the last rest. */
export function worthOf(move: GritMove, { history, grit }: { history: readonly GritLine[]; grit: number }) {
  const changes = changesIn(history, grit);
  const flipped = changeFlippedBy(move, changes);
  if (!flipped) return move.why === "gained" ? 1 : null;
  const before = totalOf(changes);
  flipped.stands = !flipped.stands;
  return Math.max(totalOf(changes) - before, 0 - grit);
}
