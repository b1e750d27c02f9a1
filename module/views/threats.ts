// X3: template data for threats and stakes.
import { t } from "../foundry/words.ts";
import type { SaveCard } from "../rules/cards.ts";
import type { NewDeclaration } from "../rules/commands.ts";
import { blankDeclaration, edited } from "../rules/consequence/declaration.ts";
import { onThrowers } from "../rules/consequence/following.ts";
import { derivedId } from "../rules/derived-id.ts";
import { unlessRefused } from "../rules/refusal.ts";
import { type Aim, byStakes } from "../rules/save/calls.ts";
import type { Save } from "../rules/save/state.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { declarationFrom, threatsAtHand } from "../rules/threats/declaring.ts";
import type { Stakes } from "../rules/threats/state.ts";
import { withKnownNames } from "../world/faces.ts";
import { namesOf, threatTitle } from "../world/titles.ts";
import { type Button, offer, SOME_CARD } from "./buttons.ts";
import { costLines, knownTick } from "./costs.ts";

/** Removes duplicates, since the copies of an npc all have the same threats. */
const onePerTitle = (threats: readonly Stakes[]) =>
  threats.filter((it) => it === threats.find((other) => threatTitle(other) === threatTitle(it)));

export const lacksClock = (threat: Stakes, { tick }: NewDeclaration) => threat.tick.clock !== "" && !tick;

/**
 * A button that declares the threat on these targets, once for these Saves. `asStakes` is the label to use if the
 * threat was their stakes.
 */
function threatButton(threat: Stakes, on: Aim, snapshot: Snapshot, asStakes?: string): Button[] {
  const declaration = declarationFrom(threat, on.targets, snapshot);
  const blows = [{ ...declaration, card: SOME_CARD, offer: derivedId(threat.holder, threat.name) }];
  const title = asStakes ?? threatTitle(threat);
  const label = lacksClock(threat, declaration) ? t("FG.Threat.NoClock", { title }) : title;
  const look = { does: "declareOffered", icon: "bolt", look: asStakes ? "primary" : undefined } as const;
  return offer(snapshot, { action: "declare", ...on, blows }, label, look);
}

/** A button for each distinct stakes among these failed Saves. It declares them on the throwers who had them. */
export const stakesButtons = (failed: readonly SaveCard[], snapshot: Snapshot) =>
  byStakes(failed).flatMap((group) => {
    const { stakes } = group[0].state;
    const others = failed.filter((it) => !group.includes(it));
    const names = others.length ? namesOf(group.map(({ state }) => state.thrower)) : "";
    const key = names
      ? "FG.Threat.DeclareFor"
      : group.length > 1
        ? "FG.Threat.DeclareForAll"
        : "FG.Threat.Declare";
    return stakes
      ? threatButton(stakes, onThrowers(group), snapshot, t(key, { title: stakes.name, names }))
      : [];
  });

/**
 * A button for each threat of these opponents and of the scene, except the one that was staked. The threats of
 * other places than the throwers' are `elsewhere` (X6).
 */
export function threatButtons(
  opponents: readonly string[],
  throwers: readonly string[],
  on: Aim,
  snapshot: Snapshot,
  staked?: Stakes | null,
) {
  const near = threatsAtHand(opponents, throwers, snapshot);
  const all = onePerTitle([...near, ...threatsAtHand([], [], snapshot)]).filter(
    (it) => it.name !== staked?.name,
  );
  const buttons = (areNear: boolean) =>
    all
      .filter((it) => near.some((each) => each === it) === areNear)
      .flatMap((threat) => threatButton(threat, on, snapshot));
  return { offers: buttons(true), elsewhere: buttons(false) };
}

/** The threats that a GM can choose as a Save's stakes. The current stakes come first. */
export function stakesChoices(
  stakes: Stakes | null | undefined,
  foes: readonly string[],
  throwers: readonly string[],
  snapshot: Snapshot,
) {
  const threats = [...(stakes ? [stakes] : []), ...threatsAtHand(foes, throwers, snapshot)];
  return onePerTitle(threats).map((threat) => ({
    label: threatTitle(threat),
    threat,
    chosen: threat === stakes,
  }));
}

/** The stakes that these Saves share, with as much of their cost as this user may know. */
export function stakesView(saves: readonly Save[], snapshot: Snapshot) {
  const stakes = saves[0]?.stakes;
  if (!stakes || (stakes.hidden && !snapshot.sender.isGM)) return null;
  const targets = saves.map(({ thrower }) => thrower.uuid);
  const edits = { ...declarationFrom(stakes, targets, snapshot), targets };
  const declaration = unlessRefused(() => withKnownNames(edited(blankDeclaration("minor"), edits, snapshot)));
  // X2: a minor consequence ticks 1 and a severe one 2, and the severity is not known until the roll.
  const isOpen = declaration?.tick && !edits.severity && !edits.tick?.by;
  const tick = isOpen && knownTick(declaration, snapshot);
  return {
    title: threatTitle(stakes),
    hidden: stakes.hidden,
    severe: edits.severity === "severe",
    text: stakes.text,
    costs: [
      ...(declaration ? costLines(isOpen ? { ...declaration, tick: null } : declaration, snapshot) : []),
      ...(tick ? [t("FG.Threat.TicksByResult", { name: tick.name })] : []),
    ].join(" "),
  };
}
