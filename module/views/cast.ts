// The actors that a GM's form offers. Those in the scene come first, and the rest of the world is found by typing.
import { selectedActors, targetedActors } from "../foundry/tokens.ts";
import { t } from "../foundry/words.ts";
import { matchingWords } from "../rules/basics/names.ts";
import { isAmong, type Named, type PlainActor } from "../rules/model/actors.ts";
import { baseOf } from "../rules/model/references.ts";
import { actorsOnStage, partyPresent } from "../rules/stage/presence.ts";
import { type Seen, seenAsStored } from "../world/seen.ts";
import { namesOf } from "../world/titles.ts";

/** The most actors that a search shows. */
const MOST_FOUND = 12;

export const byName = (a: { name: string }, b: { name: string }) =>
  a.name.localeCompare(b.name, game.i18n.lang, { numeric: true });

/** The actors that pass the test and whose names have the typed words, for the partial `fg-picker`. The lowest `rank` comes first. */
export function findActors(
  typed: string,
  test: (actor: PlainActor) => boolean,
  seen: Seen,
  rank: (actor: PlainActor) => number = () => 0,
) {
  const matches = matchingWords(typed);
  const all = seen.allActors().filter((it) => test(it) && (!typed || matches(it.ownName)));
  const found = all
    .sort((a, b) => rank(a) - rank(b) || byName({ name: a.ownName }, { name: b.ownName }))
    .slice(0, MOST_FOUND);
  return { found, hasMore: all.length > MOST_FOUND };
}

export const searchHint = (typed: string, rows: readonly { isFound: boolean }[], hasMore: boolean) =>
  hasMore
    ? t("FG.Picker.More")
    : typed.trim() !== "" && !rows.some(({ isFound }) => isFound) && t("FG.Picker.None");

/** The actors that the GM is pointing at: the targeted tokens, or else the selected ones. */
function pointedAt(): string[] {
  const targeted = targetedActors();
  return (targeted.length ? targeted : selectedActors()).map((actor) => actor.uuid);
}

/** The actors that a GM's form starts with: the targeted or selected ones, or else the party's only character. */
export function likelyActors(): string[] {
  const pointed = pointedAt();
  const party = partyPresent(seenAsStored());
  return pointed.length || party.length !== 1 ? pointed : party.map(({ uuid }) => uuid);
}

/** A checkbox row for each actor. Actors with the same name are numbered. */
export function castRows(actors: Iterable<PlainActor>, chosen: readonly string[], typed = "") {
  const counts = new Map<string, number>();
  const matches = matchingWords(typed);
  const distinct = new Map([...actors].map((it) => [it.uuid, it]));
  return [...distinct.values()].map(({ uuid, type, img, name, hidden }) => {
    const number = (counts.get(name) ?? 0) + 1;
    counts.set(name, number);
    return {
      uuid,
      type,
      img,
      hidden,
      label: number > 1 ? t("FG.Numbered", { name, number }) : name,
      checked: chosen.includes(uuid),
      isFound: typed.trim() !== "" && matches(name),
    };
  });
}

/** The state of an actor picker: the ticked UUIDs and the search text. */
export interface Picking {
  chosen: string[];
  typed: string;
}

export const actorsAt = (uuids: readonly string[], seen: Seen) =>
  uuids.flatMap((uuid) => seen.actor(uuid) ?? []);

/**
 * The data for the partial `fg-cast`. The party and the `first` actors are always shown. The others are in a
 * collapsible section, which holds only the ticked ones while it is closed.
 */
export function castList(
  first: readonly string[],
  { chosen, typed }: Picking,
  isUnfolded: boolean,
  seen: Seen,
) {
  const party = partyPresent(seen);
  const near = [...party, ...actorsAt([...new Set(first)], seen).filter((it) => !isAmong(party, it))];
  const present = isUnfolded ? actorsOnStage(seen).filter(({ away }) => !away) : [];
  const isListed = (actor: PlainActor) =>
    [...near, ...present].some(({ uuid }) => baseOf(uuid) === actor.uuid);
  const isOther = (it: PlainActor) => it.type !== "situation" && !it.away && !isListed(it);
  const { found = [], hasMore = false } = isUnfolded ? findActors(typed, isOther, seen) : {};
  const rows = castRows([...near, ...present, ...found, ...actorsAt(chosen, seen)], chosen, typed);
  return {
    near: rows.slice(0, near.length),
    others: rows.slice(near.length),
    hint: searchHint(typed, rows, hasMore),
  };
}

/** The options for the select that says whom a thrower faces. Several foes faced together are one option. */
export function foeChoices(faced: readonly Named[], offered: readonly Named[]) {
  const valueOf = (foes: readonly Named[]) => foes.map(({ uuid }) => uuid).join(" ");
  const choices = new Map(
    [...offered.map((foe) => [foe]), faced].map((foes) => [valueOf(foes), namesOf(foes)]),
  );
  const options = [...choices].filter(([value]) => value).map(([value, label]) => ({ value, label }));
  return options.length > 0 && { options, chosen: valueOf(faced) };
}
