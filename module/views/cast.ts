// The actors that a GM's form offers. Those in the scene come first, and the rest of the world is found by typing.
import { actorAt } from "../foundry/system.ts";
import { selectedActors, targetedActors, withActorsOnScene } from "../foundry/tokens.ts";
import { t } from "../foundry/words.ts";
import type { Named } from "../rules/actors.ts";
import { searchable } from "../rules/names.ts";
import { isAway, isInPlay, party } from "../world/actors.ts";
import { faceOf } from "../world/faces.ts";
import { snapshotFor } from "../world/snapshot.ts";
import { namesOf } from "../world/titles.ts";

/** The most actors that a search shows. */
const MOST_FOUND = 12;

export const byName = (a: { name: string }, b: { name: string }) =>
  a.name.localeCompare(b.name, game.i18n.lang, { numeric: true });

/** A test of whether a name has all of the typed words. */
function matching(typed: string): (name: string) => boolean {
  const words = searchable(typed).split(" ");
  return (name) => {
    const searched = searchable(name);
    return words.every((word) => searched.includes(word));
  };
}

/** The actors in the directory that pass the test and whose names have the typed words, for the partial `fg-picker`. */
export function findActors(typed: string, test: (actor: Actor.Implementation) => boolean) {
  const matches = matching(typed);
  const all = game.actors.filter((it) => test(it) && (!typed || matches(it.name)));
  return { found: all.sort(byName).slice(0, MOST_FOUND), hasMore: all.length > MOST_FOUND };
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
  return pointed.length || party().length !== 1 ? pointed : party().map((actor) => actor.uuid);
}

/** The actors in play or on the viewed scene. An npc with unlinked tokens there is replaced by their actors. */
export const actorsOnStage = () => withActorsOnScene(game.actors.filter(isInPlay));

/** A checkbox row for each actor. Actors with the same name are numbered. */
export function castRows(actors: Iterable<Actor.Implementation>, chosen: readonly string[], typed = "") {
  const counts = new Map<string, number>();
  const snapshot = snapshotFor();
  const matches = matching(typed);
  return [...new Set(actors)].map((actor) => {
    const { name } = faceOf(actor);
    const number = (counts.get(name) ?? 0) + 1;
    counts.set(name, number);
    const label = number > 1 ? t("FG.Numbered", { name, number }) : name;
    return {
      uuid: actor.uuid,
      type: actor.type,
      img: actor.img,
      label,
      hidden: snapshot.actor(actor.uuid)?.hidden,
      checked: chosen.includes(actor.uuid),
      isFound: typed.trim() !== "" && matches(name),
    };
  });
}

/** The state of an actor picker: the ticked UUIDs and the search text. */
export interface Picking {
  chosen: string[];
  typed: string;
}

export const actorsAt = (uuids: readonly string[]) => uuids.flatMap((uuid) => actorAt(uuid) ?? []);

/**
 * The data for the partial `fg-cast`. The party and the `first` actors are always shown. The others are in a
 * collapsible section, which holds only the ticked ones while it is closed.
 */
export function castList(first: readonly string[], { chosen, typed }: Picking, isUnfolded = false) {
  const near = [...new Set([...party(), ...actorsAt(first)])];
  const present = isUnfolded ? actorsOnStage().filter((it) => !isAway(it)) : [];
  const isListed = (actor: Actor.Implementation) => [...near, ...present].some(({ id }) => id === actor.id);
  const { found = [], hasMore = false } = isUnfolded
    ? findActors(typed, (it) => it.type !== "situation" && !isAway(it) && !isListed(it))
    : {};
  const earlier = actorsAt(chosen).filter((it) => !found.some(({ uuid }) => uuid === it.uuid));
  const rows = castRows([...near, ...present, ...found, ...earlier], chosen, typed);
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
