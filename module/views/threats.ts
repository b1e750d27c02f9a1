// X3: threats and stakes, as they are offered and read.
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

/** The copies of an npc all have the same threats. */
const onePerTitle = (threats: readonly Stakes[]) =>
  threats.filter((it) => it === threats.find((other) => threatTitle(other) === threatTitle(it)));

export const lacksClock = (threat: Stakes, { tick }: NewDeclaration) => threat.tick.clock !== "" && !tick;

/** The threat as it falls on these actors, after these Saves, which take it once. `asStakes` is its label if it was their stakes. */
function threatButton(threat: Stakes, on: Aim, snapshot: Snapshot, asStakes?: string): Button[] {
  const declaration = declarationFrom(threat, on.targets, snapshot);
  const blows = [{ ...declaration, card: SOME_CARD, offer: derivedId(threat.holder, threat.name) }];
  const title = asStakes ?? threatTitle(threat);
  const label = lacksClock(threat, declaration) ? t("FG.Threat.NoClock", { title }) : title;
  const look = { does: "declareOffered", icon: "bolt", look: asStakes ? "primary" : undefined } as const;
  return offer(snapshot, { action: "declare", ...on, blows }, label, look);
}

/** A button for each of the stakes that these failed Saves had, which falls on those who had them. */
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

/** The threats of these opponents and of the scene. */
export function threatButtons(
  opponents: readonly string[],
  on: Aim,
  snapshot: Snapshot,
  staked?: Stakes | null,
) {
  return onePerTitle(threatsAtHand(opponents, snapshot))
    .filter((it) => it.name !== staked?.name)
    .flatMap((threat) => threatButton(threat, on, snapshot));
}

/** What a GM can choose as a Save's stakes. Those that it has come first. */
export function stakesChoices(
  stakes: Stakes | null | undefined,
  foes: readonly string[],
  snapshot: Snapshot,
) {
  const threats = [...(stakes ? [stakes] : []), ...threatsAtHand(foes, snapshot)];
  return onePerTitle(threats).map((threat) => ({
    label: threatTitle(threat),
    threat,
    chosen: threat === stakes,
  }));
}

/** The stakes of these Saves, which have the same, with all of their cost that this user may know. */
export function stakesView(saves: readonly Save[], snapshot: Snapshot) {
  const stakes = saves[0]?.stakes;
  if (!stakes || (stakes.hidden && !snapshot.sender.isGM)) return null;
  const targets = saves.map(({ thrower }) => thrower.uuid);
  const edits = { ...declarationFrom(stakes, targets, snapshot), targets };
  const declaration = unlessRefused(() => withKnownNames(edited(blankDeclaration("minor"), edits, snapshot)));
  // Until the roll it is not known whether it will be severe, and so tick 2.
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
