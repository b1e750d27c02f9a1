// X3: template data for threats and stakes.
import { t } from "../foundry/words.ts";
import { derivedId } from "../rules/basics/derived-id.ts";
import { withName } from "../rules/basics/names.ts";
import { unlessRefused } from "../rules/basics/refusal.ts";
import { blankDeclaration, edited } from "../rules/consequence/declaration.ts";
import { type AimedThreat, stakesByName, threatsByName } from "../rules/consequence/threats-met.ts";
import { declarationFrom } from "../rules/consequence/threats.ts";
import type { SaveCard } from "../rules/model/cards.ts";
import type { NewDeclaration } from "../rules/model/commands.ts";
import type { Save } from "../rules/model/save.ts";
import type { Stakes } from "../rules/model/threat.ts";
import { type Aim, aimAtThrowers, hasFailed } from "../rules/save/calls.ts";
import { whereMade } from "../rules/stage/places.ts";
import { threatsAtHand } from "../rules/stage/threats.ts";
import type { Seen } from "../world/seen.ts";
import { namesOf, threatTitle } from "../world/titles.ts";
import { type Button, offer, SOME_CARD } from "./buttons.ts";
import { costLines } from "./costs.ts";

/** Removes duplicates, since the copies of an npc all have the same threats. */
const onePerTitle = (threats: readonly Stakes[]) =>
  threats.filter((it) => it === threats.find((other) => threatTitle(other) === threatTitle(it)));

export const lacksClock = (threat: Stakes, { tick }: NewDeclaration) => threat.tick.clock !== "" && !tick;

/** A threat with whom it is to fall on, and the Saves that it follows from. */
type Aimed = { threat: Stakes } & Aim;

const aimed = ({ threat, saves }: AimedThreat): Aimed => ({ threat, ...aimAtThrowers(saves) });

/** One button that declares these threats of one name, each on its own targets and once for its Saves. */
function threatButton(all: readonly Aimed[], title: string, seen: Seen, look?: "primary"): Button[] {
  const blows = all.map(({ threat, targets, causes }, index) => ({
    ...declarationFrom(threat, targets, seen),
    card: derivedId(SOME_CARD, String(index)),
    offer: derivedId(threat.holder, threat.name),
    targets,
    causes,
  }));
  const isClockMissing = all.some(({ threat }, index) => blows[index] && lacksClock(threat, blows[index]));
  const label = isClockMissing ? t("FG.Threat.NoClock", { title }) : title;
  const on = { targets: all.flatMap((it) => it.targets), causes: all.flatMap((it) => it.causes) };
  return offer(seen, { action: "declare", ...on, blows }, label, {
    does: "declareOffered",
    icon: "bolt",
    look,
  });
}

/** The throwers whom these threats would fall on, or "" if that is all who failed. */
function namesUnlessAll(namesakes: readonly AimedThreat[], failed: readonly SaveCard[]): string {
  const saves = namesakes.flatMap((it) => it.saves);
  return saves.length < failed.length ? namesOf(saves.map(({ state }) => state.thrower)) : "";
}

/** A button for each distinct stakes among these failed Saves. It declares them on the throwers who had them. */
export const stakesButtons = (failed: readonly SaveCard[], seen: Seen) =>
  stakesByName(failed).flatMap((namesakes) => {
    const names = namesUnlessAll(namesakes, failed);
    const forAll = failed.length > 1 ? "FG.Threat.DeclareForAll" : "FG.Threat.Declare";
    const label = t(names ? "FG.Threat.DeclareFor" : forAll, {
      title: namesakes[0]?.threat.name ?? "",
      names,
    });
    return threatButton(namesakes.map(aimed), label, seen, "primary");
  });

const buttonsOn = (threats: readonly Stakes[], on: Aim, seen: Seen) =>
  onePerTitle(threats).flatMap((threat) => threatButton([{ threat, ...on }], threatTitle(threat), seen));

/** X6: buttons for the threats of the other places, except those that have the name of one that is offered already. */
function elsewhere(offered: readonly Stakes[], on: Aim, seen: Seen): Button[] {
  const isOffered = (threat: Stakes) => withName(threat.name, offered);
  return buttonsOn(
    threatsAtHand([], [], seen).filter((it) => !isOffered(it)),
    on,
    seen,
  );
}

/** X6: a button for each threat that these throwers meet, but for their stakes. Each falls only on those who meet it. */
export function threatsAfterFailures(failed: readonly SaveCard[], seen: Seen) {
  const stakes = failed.flatMap(({ state }) => (hasFailed(state) && state.stakes) || []);
  const met = threatsByName(failed, seen);
  const offers = met.flatMap((namesakes) => {
    const threat = namesakes[0]?.threat;
    if (!threat || stakes.some(({ name }) => name === threat.name)) return [];
    const names = namesUnlessAll(namesakes, failed);
    const title = threatTitle(threat);
    return threatButton(
      namesakes.map(aimed),
      names ? t("FG.Summary.Card", { title, status: names }) : title,
      seen,
    );
  });
  const offered = [...stakes, ...met.flat().map(({ threat }) => threat)];
  return {
    offers,
    prepared: onePerTitle(offered),
    elsewhere: elsewhere(offered, aimAtThrowers(failed), seen),
  };
}

/** A button for each threat of these opponents, and of the place where the Save was made. */
export function threatsAfter(save: Save, opponents: readonly string[], on: Aim, seen: Seen) {
  const near = threatsAtHand(opponents, [whereMade(save, seen)], seen);
  return { offers: buttonsOn(near, on, seen), elsewhere: elsewhere(near, on, seen) };
}

/** The threats that a GM can choose as a Save's stakes. The current stakes come first. */
export function stakesChoices(
  stakes: Stakes | null | undefined,
  foes: readonly string[],
  throwers: readonly string[],
  seen: Seen,
) {
  const threats = [...(stakes ? [stakes] : []), ...threatsAtHand(foes, throwers, seen)];
  return onePerTitle(threats).map((threat) => ({
    label: threatTitle(threat),
    threat,
    chosen: threat === stakes,
  }));
}

/** The stakes that these Saves share, with their cost. */
export function stakesView(saves: readonly Save[], seen: Seen) {
  const stakes = saves[0]?.stakes;
  if (!stakes) return null;
  const targets = saves.map(({ thrower }) => thrower.uuid);
  const edits = { ...declarationFrom(stakes, targets, seen), targets };
  const declaration = unlessRefused(() =>
    seen.withKnownNames(edited(blankDeclaration("minor"), edits, seen)),
  );
  // X2: a minor consequence ticks 1 and a severe one 2, and the severity is not known until the roll.
  const isOpen = declaration?.tick && !edits.severity && !edits.tick?.by;
  const tick = isOpen && declaration.tick;
  return {
    title: threatTitle(stakes),
    hidden: stakes.hidden,
    severe: edits.severity === "severe",
    text: stakes.text,
    costs: [
      ...(declaration ? costLines(isOpen ? { ...declaration, tick: null } : declaration) : []),
      ...(tick ? [t("FG.Threat.TicksByResult", { name: tick.name })] : []),
    ].join(" "),
  };
}
