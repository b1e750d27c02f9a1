// X3: threats and stakes, as they are offered and read.
import { threatTitle } from "../documents/titles.ts";
import { t } from "../foundry/words.ts";
import type { NewDeclaration } from "../rules/commands.ts";
import { derivedId } from "../rules/derived-id.ts";
import { type Aim } from "../rules/save/calls.ts";
import type { Save } from "../rules/save/state.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { declarationFrom, threatsAtHand } from "../rules/threats/declaring.ts";
import type { Stakes } from "../rules/threats/state.ts";
import { type Button, offer, SOME_CARD } from "./buttons.ts";

/** The copies of an npc all have the same threats. */
const onePerTitle = (threats: readonly Stakes[]) =>
  threats.filter((it) => it === threats.find((other) => threatTitle(other) === threatTitle(it)));

export const lacksClock = (threat: Stakes, { tick }: NewDeclaration) => threat.tick.clock !== "" && !tick;

/** The threat as it falls on these actors, after these Saves, which take it once. */
function threatButton(threat: Stakes, on: Aim, snapshot: Snapshot, isStakes: boolean): Button[] {
  const declaration = declarationFrom(threat, on.targets, snapshot);
  const blows = [{ ...declaration, card: SOME_CARD, offer: derivedId(threat.holder, threat.name) }];
  const title = isStakes
    ? t(on.targets.length > 1 ? "FG.Threat.DeclareForAll" : "FG.Threat.Declare", { title: threat.name })
    : threatTitle(threat);
  const label = lacksClock(threat, declaration) ? t("FG.Threat.NoClock", { title }) : title;
  const look = { does: "declareOffered", icon: "bolt", look: isStakes ? "primary" : undefined } as const;
  return offer(snapshot, { action: "declare", ...on, blows }, label, look);
}

export const stakesButton = ({ stakes }: Save, on: Aim, snapshot: Snapshot) =>
  stakes ? threatButton(stakes, on, snapshot, true) : [];

/** The threats of these opponents and of the scene. */
export function threatButtons(
  opponents: readonly string[],
  on: Aim,
  snapshot: Snapshot,
  staked?: Stakes | null,
) {
  return onePerTitle(threatsAtHand(opponents, snapshot))
    .filter((it) => it.name !== staked?.name)
    .flatMap((threat) => threatButton(threat, on, snapshot, false));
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

/** The stakes as this user may read them. */
export const stakesView = ({ stakes }: Save, { sender }: Snapshot) =>
  stakes &&
  (sender.isGM || !stakes.hidden) && { title: threatTitle(stakes), text: stakes.text, hidden: stakes.hidden };
