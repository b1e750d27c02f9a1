// The actors that a GM's form offers. Those in the scene come first, and the rest of the world is found by typing.
import { actorAt } from "../foundry/system.ts";
import { actorsOnScene, selectedActors, targetedActors } from "../foundry/tokens.ts";
import { t } from "../foundry/words.ts";
import type { Named } from "../rules/actors.ts";
import { searchable } from "../rules/text/names.ts";
import { isAway, isInPlay, party } from "../world/actors.ts";
import { faceOf } from "../world/faces.ts";
import { namesOf } from "../world/titles.ts";

/** How many a search shows. */
const MOST_FOUND = 12;

export const byName = (a: { name: string }, b: { name: string }) =>
  a.name.localeCompare(b.name, game.i18n.lang, { numeric: true });

const hasTyped = (name: string, typed: string) =>
  searchable(typed)
    .split(" ")
    .every((word) => searchable(name).includes(word));

/** The actors in the directory that pass the test and whose names have the typed words, for the partial `fg-picker`. */
export function findActors(typed: string, test: (actor: Actor.Implementation) => boolean) {
  const all = game.actors.filter((it) => test(it) && (!typed || hasTyped(it.name, typed)));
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

/** Whom a GM's form starts with: those pointed at, or the only character there is. */
export function likelyActors(): string[] {
  const pointed = pointedAt();
  return pointed.length || party().length !== 1 ? pointed : party().map((actor) => actor.uuid);
}

/** Whoever is in play or on the viewed map. An npc's unlinked tokens there stand in for it. */
export function actorsOnStage(): Actor.Implementation[] {
  const onMap = actorsOnScene();
  return [...onMap, ...game.actors.filter((it) => isInPlay(it) && !onMap.some(({ id }) => id === it.id))];
}

/** A box to tick for each actor. Namesakes are numbered. */
export function castRows(actors: Iterable<Actor.Implementation>, chosen: readonly string[], typed = "") {
  const counts = new Map<string, number>();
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
      checked: chosen.includes(actor.uuid),
      isFound: typed.trim() !== "" && hasTyped(name, typed),
    };
  });
}

/** What a form keeps of one of its pickers. */
export interface Picking {
  chosen: string[];
  typed: string;
}

export const actorsAt = (uuids: readonly string[]) => uuids.flatMap((uuid) => actorAt(uuid) ?? []);

/**
 * For the partial `fg-cast`. The party, and those with whom the form was opened, are always shown. The others are in
 * a fold, which holds only the ticked ones while it is closed.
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

/** The choices of whom a thrower faces. Several who are faced together are one choice. */
export function foeChoices(faced: readonly Named[], offered: readonly Named[]) {
  const valueOf = (foes: readonly Named[]) => foes.map(({ uuid }) => uuid).join(" ");
  const choices = new Map(
    [...offered.map((foe) => [foe]), faced].map((foes) => [valueOf(foes), namesOf(foes)]),
  );
  const options = [...choices].filter(([value]) => value).map(([value, label]) => ({ value, label }));
  return options.length > 0 && { options, chosen: valueOf(faced) };
}
