// The chronicle's entries as one reader may know them: only what still stands, and with no secret that is not theirs.
import { isUnseen, type Named } from "../rules/model/actors.ts";
import { clockAt } from "../rules/model/clock.ts";
import type { Snapshot } from "../rules/model/snapshot.ts";
import {
  isKeptSecret,
  isUnknown,
  knowsSecretsOf,
  type Mention,
  type Viewer,
  withKnownNames,
} from "../rules/seen/viewer.ts";
import { type ChronicleEntry, type Ending, type Entries, isContradicted, type Telling } from "./entries.ts";

/** `isSecret` marks a sentence that this reader may read and the players as a whole may not. */
export type SeenTelling = Telling & { isSecret: boolean };

export interface SeenEntry extends Omit<ChronicleEntry, "tells" | "ends"> {
  tells: SeenTelling[];
  /** `secretPlaces` are the names of the hidden situations that ended, for a GM. */
  ends?: Ending & { secretPlaces: string[] };
}

export type SeenEntries = ReadonlyMap<string, SeenEntry | null>;

/** The Items that a sentence names and that are secrets. One that has been shown since it was written no longer is. */
function secretsIn({ items = [] }: Telling, snapshot: Snapshot): Mention[] {
  const isGone = ({ holder, id }: Mention) => !snapshot.actor(holder)?.items.some((it) => it.id === id);
  return items.filter((it) => isKeptSecret(it, snapshot) || (it.wasSecret === true && isGone(it)));
}

/** Harm is told by the name that it has now. */
function presentName({ says, what, items: [harm] = [] }: Telling, snapshot: Snapshot): string | undefined {
  if (says !== "harmed" || !harm) return what;
  const holder = snapshot.actor(harm.holder);
  const item = holder?.items.find(({ id }) => id === harm.id) ?? holder?.healed[harm.id];
  return item?.name ?? what;
}

function tellingAsSeen(telling: Telling, isPrivate: boolean, viewer: Viewer): SeenTelling | [] {
  const { snapshot } = viewer;
  const { who, against = [] } = telling;
  const secrets = secretsIn(telling, snapshot);
  const isUntold =
    (isPrivate && !snapshot.sender.isGM) ||
    who.some((it) => isUnknown(it, viewer)) ||
    secrets.some(({ holder }) => !knowsSecretsOf(holder, snapshot));
  if (isUntold || isContradicted(telling, snapshot.actor)) return [];
  const namesUnseen = [...who, ...against].some((it) => isUnseen(it) && !isUnknown(it, viewer));
  const isSecret = isPrivate || namesUnseen || secrets.length > 0;
  return withKnownNames({ ...telling, what: presentName(telling, snapshot), isSecret }, viewer);
}

/** What happened in a place that the players were never shown is for the GM alone. */
function endingAsSeen(ends: Ending, viewer: Viewer): SeenEntry["ends"] {
  const { snapshot } = viewer;
  const isSituation = ({ uuid }: Named) => uuid === ends.place || snapshot.actor(uuid)?.type === "situation";
  const hidden = snapshot.sender.isGM ? ends.cast.filter((it) => isUnseen(it) && isSituation(it)) : [];
  const wasUnseen = ends.place !== "" && !ends.situations.length;
  return {
    ...withKnownNames(ends, viewer),
    summary: wasUnseen && !snapshot.sender.isGM ? "" : ends.summary,
    secretPlaces: withKnownNames(hidden, viewer).map(({ name }) => name),
  };
}

/** A clock that an undone consequence filled is told of only if it is full all the same. */
function isBaseless(
  { cause = "", tells: [first] }: ChronicleEntry,
  entries: Entries,
  snapshot: Snapshot,
): boolean {
  const mention = first?.says === "filled" && entries.get(cause) === null ? first.items?.[0] : undefined;
  if (!mention) return false;
  const clock = clockAt({ actor: mention.holder, item: mention.id }, snapshot.actor);
  return !clock || clock.value < clock.size;
}

export function entriesSeenBy(entries: Entries, viewer: Viewer): SeenEntries {
  const { snapshot } = viewer;
  function asSeen(entry: ChronicleEntry): SeenEntry {
    const { ends, roll, isPrivate = false } = entry;
    const stands = ({ needs = [] }: Telling) => !needs.length || needs.some((id) => entries.get(id) !== null);
    const tells = isBaseless(entry, entries, snapshot) ? [] : entry.tells.filter(stands);
    return {
      ...entry,
      tells: tells.flatMap((it) => tellingAsSeen(it, isPrivate, viewer)),
      ends: ends && endingAsSeen(ends, viewer),
      roll: roll?.isPrivate && !snapshot.sender.isGM ? undefined : roll,
    };
  }
  return new Map([...entries].map(([id, entry]) => [id, entry && asSeen(entry)]));
}
