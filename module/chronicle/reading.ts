// Arranges one reader's entries as scenes and lines.
import { isAmong } from "../rules/model/actors.ts";
import { baseOf } from "../rules/model/references.ts";
import type { ChronicleEntry } from "./entries.ts";
import type { SeenEntries, SeenEntry, SeenTelling } from "./seen.ts";

/** One event with all that followed from it. `id` is that of its first entry. */
export interface StoryLine {
  id: string;
  time: number;
  tells: SeenTelling[];
}

/** A line while its scene is being put together. */
type OpenLine = StoryLine & Pick<ChronicleEntry, "place" | "isRoutine">;

export interface StoryScene {
  /** The id of the entry that ended it, or "" for a scene that goes on. */
  id: string;
  /** When it ended, or Infinity. */
  time: number;
  ends?: SeenEntry["ends"];
  /** The scene is a rest itself, and not the play before it. */
  isRest: boolean;
  lines: StoryLine[];
}

/** At one time, a card comes first, then the clock that it filled, then a scene's end, and last what a rest healed. */
function rankOf({ ends, cause = "", tells: [first] }: SeenEntry, entries: SeenEntries): number {
  if (ends) return 2;
  if (entries.get(cause)?.ends) return 3;
  return first?.says === "filled" ? 1 : 0;
}

const inOrder = (entries: SeenEntries) =>
  [...entries]
    .flatMap(([id, entry]) => (entry ? { id, entry, rank: rankOf(entry, entries) } : []))
    .sort(
      (a, b) =>
        a.entry.time - b.entry.time ||
        a.rank - b.rank ||
        (a.entry.order ?? 0) - (b.entry.order ?? 0) ||
        (a.id < b.id ? -1 : 1),
    );

/** Each Harm that would put a foe out says so, in case the others are undone. `out` has those of whom that is told. */
function isFirstTold({ says, who }: SeenTelling, out: Set<string>): boolean {
  if (says !== "out") return true;
  const isNew = who.some(({ uuid }) => !out.has(uuid));
  for (const { uuid } of who) out.add(uuid);
  return isNew;
}

/** A line that a GM has reworded is kept even if this reader may know nothing of what it told. */
export function scenesIn(entries: SeenEntries, reworded: Record<string, unknown> = {}): StoryScene[] {
  const scenes: StoryScene[] = [];
  const rests = new Map<string, StoryScene>();
  const lineOf = new Map<string, OpenLine>();
  const contests = new Map<string, OpenLine>();
  const out = new Set<string>();
  let open: OpenLine[] = [];
  for (const { id, entry } of inOrder(entries)) {
    const { time, cause = "", place, ends, contest = "" } = entry;
    const firstSide = contests.get(contest);
    if (firstSide) {
      lineOf.set(id, firstSide);
      continue;
    }
    // A Save that says what was attempted is worth a line, whatever came of it.
    const isRoutine = entry.isRoutine && !entry.tells[0]?.what;
    const tells = entry.tells.filter((it) => isFirstTold(it, out));
    if (ends) out.clear();
    const [earlier, rest] = [lineOf.get(cause), rests.get(cause)];
    if (ends) {
      const isIts = ({ place: where, tells: [first] }: OpenLine) =>
        !ends.place ||
        (where ? where === ends.place : first?.who.some((it) => isAmong(ends.cast, it)) === true);
      scenes.push({ id, time, ends, isRest: false, lines: open.filter(isIts) });
      open = open.filter((it) => !isIts(it));
      if (!ends.isRest) continue;
      const lines = tells.map((it, index) => ({ id: `${id}${index}`, time, tells: [it] }));
      const own = { id, time, ends, isRest: true, lines };
      rests.set(id, own);
      scenes.push(own);
    } else if (earlier) {
      for (const other of entry.also ?? []) {
        const line = lineOf.get(other);
        if (line && line !== earlier && open.includes(line)) earlier.tells.unshift(...line.tells.splice(0));
      }
      earlier.tells.push(...tells);
      earlier.isRoutine &&= !tells.length;
      lineOf.set(id, earlier);
    } else {
      const line = { id, time, tells, place, isRoutine };
      lineOf.set(id, line);
      if (contest && tells.length) contests.set(contest, line);
      (rest?.lines ?? open).push(line);
    }
  }
  const isTold = ({ id, tells }: StoryLine) =>
    Boolean(reworded[id]) || (tells.length > 0 && !lineOf.get(id)?.isRoutine);
  return [...scenes, { id: "", time: Infinity, isRest: false, lines: open }].map((scene) => ({
    ...scene,
    lines: scene.lines.filter(isTold),
  }));
}

/** The UUIDs of all whom an entry names or has in its cast. A token's actor counts as its npc. */
export const actorsNamedIn = ({ tells, ends }: Pick<ChronicleEntry, "tells" | "ends">) =>
  [...tells.flatMap(({ who, against = [] }) => [...who, ...against]), ...(ends?.cast ?? [])].map(({ uuid }) =>
    baseOf(uuid),
  );
