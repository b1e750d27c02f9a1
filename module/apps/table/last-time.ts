import { BREAK, lastTimeFor } from "../../chronicle/evenings.ts";
import { scenesIn } from "../../chronicle/reading.ts";
import { SYSTEM } from "../../foundry/system.ts";
import { dateOf } from "../../foundry/words.ts";
import { AS_HTML, sceneKey, scenesAsRead, type Writing } from "../../world/chronicle-text.ts";
import {
  type AddedLine,
  chronicle,
  contentOf,
  entriesInLog,
  mayRead,
  readablePages,
} from "../../world/chronicle.ts";
import type { Seen } from "../../world/seen.ts";
import { stillOpen } from "./still-open.ts";

/** When this user's browser last left the world before this evening, or 0. */
let lastHere = 0;

/** After a break, the Table opens with its recap unfolded. */
let hadBreak = false;

export const hasHadBreak = () => hadBreak;

/** Call this in the `ready` hook. A client setting stores when each user last left each world. */
export function noteArrival(): void {
  const key = `${game.world.id}|${game.user.id}`;
  const times = () => game.settings.get(SYSTEM, "lastHere");
  const left = times()[key] ?? 0;
  const isNewEvening = Date.now() - left > BREAK;
  // A reload is not an absence, so the time before this evening is kept beside the latest.
  lastHere = isNewEvening ? left : (times()[`${key}|before`] ?? left);
  hadBreak = isNewEvening && chronicle() !== null;
  addEventListener(
    "pagehide",
    () =>
      void game.settings.set(SYSTEM, "lastHere", {
        ...times(),
        [key]: Date.now(),
        [`${key}|before`]: lastHere,
      }),
  );
}

/** The scenes of the evenings that this reader is to be told of. An evening may have ended in mid-scene, so the log counts too. */
function recounted(seen: Seen) {
  const pages = readablePages();
  const inLog = entriesInLog();
  function* latestFirst() {
    yield inLog;
    for (const page of pages.toReversed()) yield contentOf(page).entries;
  }
  const { from = Infinity, to = 0 } =
    lastTimeFor(latestFirst(), { ...seen.sender, lastHere }, Date.now()) ?? {};
  const shown = pages.slice(
    Math.max(
      0,
      pages.findLastIndex(({ after }) => after < from),
    ),
  );
  const entries = [...shown.flatMap((page) => [...contentOf(page).entries]), ...inLog].filter(
    ([, it]) => !it || it.time >= from,
  );
  const writing: Writing = {
    reworded: Object.assign({}, ...shown.map((it) => it.reworded)),
    added: Object.assign({}, ...shown.map((it) => it.added)),
  };
  const all = scenesIn(seen.entries(new Map(entries)), writing.reworded);
  // A scene that ended tonight is told as far as it had got.
  const scenes = all
    .map((it) => ({ ...it, lines: it.lines.filter(({ time }) => time <= to) }))
    .filter((it) => it.time <= to || it.lines.length);
  const isShown = (line: AddedLine | null) =>
    line &&
    (scenes.some((it) => it.id && sceneKey(it) === line.scene) ||
      (line.scene === "scene" && line.time >= from));
  writing.added = Object.fromEntries(Object.entries(writing.added).filter(([, line]) => isShown(line)));
  return {
    scenes: scenesAsRead(scenes, writing, AS_HTML, seen),
    cast: scenes.flatMap(({ ends }) => ends?.cast ?? []),
    dates: [...new Set([from, to].filter(Number.isFinite).map(dateOf))].join(" – "),
  };
}

/** The recap on the Table, with the clocks and cards that are still open. */
export function lastTime(seen: Seen, isUnfolded = false) {
  const journal = chronicle();
  if (!journal || !mayRead(journal)) return undefined;
  if (!isUnfolded) return { scenes: [] };
  const { scenes, dates, cast } = recounted(seen);
  return { scenes, dates: scenes.length > 0 && dates, stillOpen: stillOpen(cast, seen) };
}
