// Finds the evenings that Last time recounts. An evening is play with no long break in it.
import type { ChronicleEntry, Entries } from "./entries.ts";

/** A pause longer than this lies between two evenings. */
export const BREAK = 3 * 60 * 60 * 1000;

type Span = { from: number; to: number };
type Dated = [id: string, entry: ChronicleEntry];

/** `pages` are the entries of each page, latest page first. Evenings come latest first, and only as many pages are read as they need. */
function* eveningsIn(pages: Iterable<Entries>): Generator<Dated[]> {
  const evening: Dated[] = [];
  for (const page of pages) {
    const dated = [...page]
      .filter((it): it is Dated => it[1] !== null)
      .sort(([, a], [, b]) => b.time - a.time);
    for (const each of dated) {
      if ((evening.at(-1)?.[1].time ?? 0) - each[1].time > BREAK) yield evening.splice(0);
      evening.push(each);
    }
  }
  if (evening.length) yield evening;
}

/**
 * The time from which to recount, and up to which: the last evening, and each earlier one that this reader missed.
 * `lastHere` is when their browser last left the world, or 0 if it does not know.
 */
export function lastTimeFor(
  pages: Iterable<Entries>,
  reader: { id: string; isGM: boolean; lastHere: number },
  now: number,
): Span | undefined {
  let [span, missed]: (Span | undefined)[] = [];
  let tonight: Span | undefined;
  for (const evening of eveningsIn(pages)) {
    const [to, from] = [evening[0]?.[1].time ?? 0, evening.at(-1)?.[1].time ?? 0];
    if (now - to <= BREAK) {
      tonight = { from, to };
      continue;
    }
    const endings = evening.flatMap(([, { ends }]) => (ends?.present.length ? [ends.present] : []));
    const wasThere =
      endings.length && !reader.isGM
        ? endings.some((it) => it.includes(reader.id))
        : !reader.lastHere || reader.lastHere >= from;
    if (wasThere) return missed ?? { from, to };
    span ??= { from, to };
    missed = { from, to: span.to };
  }
  // Someone who has never played is told only of the last evening.
  return (reader.lastHere ? missed : span) ?? tonight;
}
