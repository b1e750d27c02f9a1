// What the shared screen shows: the Table with everyone's Facts unfolded, the latest Result, and what waits.
import type { SeenNow } from "../../commands/shown.ts";
import { signed, t } from "../../foundry/words.ts";
import { saveOn } from "../../rules/model/cards.ts";
import { modOf, readingOf } from "../../rules/model/save.ts";
import { spotlight } from "../../rules/scene/spotlight.ts";
import { isPlace, isStandingThing } from "../../rules/stage/places.ts";
import { cardsOfThisScene } from "../../rules/stage/presence.ts";
import { diceView, RESULT_ICONS } from "../../views/save.ts";
import type { Seen } from "../../world/seen.ts";
import { cardTitle, saveTitle } from "../../world/titles.ts";
import { rowOf } from "../table/rows.ts";
import { sectionsOf } from "../table/view.ts";

const MOST_WAITING = 3;

/** When this tab saw each card get its dice. A card's own time stamps also move when it is answered or corrected. */
const seenRolled = new Map<string, number>();

function rolledAt(card: string): number {
  const at = seenRolled.get(card) ?? game.messages.get(card)?._stats.modifiedTime ?? 0;
  seenRolled.set(card, at);
  return at;
}

/** Of a call's Saves, the latest is the one that was rolled last, wherever its card is in the log. */
function latestResult(seen: Seen) {
  const rolls = cardsOfThisScene(seen).flatMap((card) => {
    const save = saveOn(card);
    return save?.status === "rolled" ? { save, at: rolledAt(card.id) } : [];
  });
  const save = rolls.sort((a, b) => a.at - b.at).at(-1)?.save;
  if (!save) return undefined;
  const { result, outcome, total, opposition } = readingOf(save);
  return {
    result,
    label: t(`FG.Result.${result}`),
    icon: RESULT_ICONS[result],
    title: t("FG.Summary.Line", { who: save.thrower.name, what: saveTitle(save) }),
    attempt: save.attempt,
    dice: diceView(save.dice),
    mod: signed(modOf(save)),
    outcome: signed(outcome),
    comparison: save.against && t("FG.Save.Comparison", { total, opposition }),
  };
}

export function screenView(seen: SeenNow) {
  const all = seen.actorsAtTable();
  const situations = all.filter(isPlace);
  const characters = all.filter(({ type }) => type === "character");
  const viewing = {
    seen,
    save: null,
    places: situations.length > 1 ? situations : [],
    turns: spotlight(seen),
    writingOn: new Set<string>(),
    unfolded: Object.fromEntries(characters.map(({ uuid }) => [uuid, true])),
  };
  const { places, foes, party } = sectionsOf(situations, viewing);
  const rows = [
    ...places.flatMap((place) => [place.situation, ...place.foes, ...place.party]),
    ...foes,
    ...party,
    ...all.filter(isStandingThing).map((it) => rowOf(it, viewing)),
  ].map((row) => ({ ...row, chips: [...row.chips, ...(row.moreChips ?? [])] }));
  return {
    rows,
    latest: latestResult(seen),
    waiting: seen.waiting().slice(-MOST_WAITING).map(cardTitle),
  };
}
