// Arranges entries as scenes and lines for one reader, who is told only what they may know and what still stands.
import { baseOf, isAmong } from "../actors.ts";
import { clockAt } from "../clocks/state.ts";
import type { Snapshot } from "../snapshot.ts";
import { isContradicted, type ChronicleEntry, type Ending, type Telling } from "./entries.ts";

export type Entries = ReadonlyMap<string, ChronicleEntry | null>;

/** One event with all that followed from it. `id` is that of its first entry. */
export interface StoryLine {
  id: string;
  time: number;
  tells: (Telling & { isSecret: boolean })[];
}

/** A line while its scene is being put together. */
type OpenLine = StoryLine & Pick<ChronicleEntry, "place" | "isRoutine">;

export interface StoryScene {
  /** The id of the entry that ended it, or "" for a scene that goes on. */
  id: string;
  /** When it ended, or Infinity. */
  time: number;
  ends?: Ending;
  /** The scene is a rest itself, and not the play before it. */
  isRest: boolean;
  lines: StoryLine[];
}

/** A sentence as this reader may have it, with its Item's present name, or nothing. */
function seen(telling: Telling, snapshot: Snapshot): StoryLine["tells"] {
  const { says, items = [] } = telling;
  const secrets = items.filter(({ holder, id, wasSecret }) => {
    const actor = snapshot.actor(holder);
    return snapshot.isSecret(holder, id) || (wasSecret === true && !actor?.items.some((it) => it.id === id));
  });
  const isWithheld = !snapshot.sender.isGM && secrets.some(({ holder }) => !snapshot.actor(holder)?.owned);
  if (isWithheld || isContradicted(telling, snapshot.actor)) return [];
  const [first] = says === "harmed" ? items : [];
  const holder = first && snapshot.actor(first.holder);
  const renamed = first && (holder?.items.find(({ id }) => id === first.id) ?? holder?.healed[first.id]);
  return [{ ...telling, what: renamed?.name ?? telling.what, isSecret: secrets.length > 0 }];
}

/** What happened in a place that the players have not been shown is for the GM alone. */
function endingAsSeen(ends: Ending, snapshot: Snapshot): Ending {
  const isUnseen =
    ends.place !== "" && !ends.situations.length && snapshot.actor(ends.place)?.hidden !== false;
  return isUnseen && !snapshot.sender.isGM ? { ...ends, summary: "" } : ends;
}

/** A clock that an undone consequence filled is told of only if it is full all the same. */
function isBaseless(
  { cause = "", tells: [first] }: ChronicleEntry,
  entries: Entries,
  snapshot: Snapshot,
): boolean {
  const [mention] = (first?.says === "filled" && entries.get(cause) === null && first.items) || [];
  const clock = mention && clockAt({ actor: mention.holder, item: mention.id }, snapshot.actor);
  return mention !== undefined && (!clock || clock.value < clock.size);
}

/** At one time, a card comes before the story lines that are entered with it, and a scene's end comes last. */
const inOrder = (entries: Entries) =>
  [...entries]
    .flatMap(([id, entry]) =>
      entry
        ? {
            id,
            entry,
            rank: entry.ends
              ? 2
              : entries.get(entry.cause ?? "")?.ends
                ? 3
                : Number(entry.tells[0]?.says === "filled"),
          }
        : [],
    )
    .sort((a, b) => a.entry.time - b.entry.time || a.rank - b.rank || (a.id < b.id ? -1 : 1));

/** A line that a GM has reworded is kept even if this reader may know nothing of what it told. */
export function scenesIn(
  entries: Entries,
  snapshot: Snapshot,
  reworded: Record<string, unknown> = {},
): StoryScene[] {
  const scenes: StoryScene[] = [];
  const rests = new Map<string, StoryScene>();
  const lineOf = new Map<string, OpenLine>();
  let open: OpenLine[] = [];
  for (const { id, entry } of inOrder(entries)) {
    const { time, cause = "", place, isRoutine } = entry;
    const ends = entry.ends && endingAsSeen(entry.ends, snapshot);
    const tells = isBaseless(entry, entries, snapshot) ? [] : entry.tells.flatMap((it) => seen(it, snapshot));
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
