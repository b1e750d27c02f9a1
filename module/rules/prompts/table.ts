// X9: everything that can be offered as a prompt. The words of a row are FG.Prompt.ID in lang/, and the name of the
// Harm or the Fact that it leaves is FG.Leaves.ID. The build reads this file too, so it imports nothing.

/** What a Save can have touched. rules/prompts/touched.ts finds them. */
export type Source =
  | "clock"
  | "secretClock"
  | "flaw"
  | "hazard"
  | "harm"
  | "gear"
  | "foe"
  | "person"
  | "lender"
  | "bond"
  | "thread";

export interface Row {
  id: string;
  kind: string;
  /** It leaves Harm, or a Fact that is passing or lasting. */
  leaves?: "harm" | "passing" | "lasting";
  /** It would take a Seven's success away, or is too much for anything but a Fumble. */
  only?: "failed" | "fumble";
}

/** The prompts that grow from what a Save touched. */
export const GROWN: readonly (Row & { from: Source })[] = [
  { id: "clock", from: "clock", kind: "escalation" },
  { id: "secretClock", from: "secretClock", kind: "escalation" },
  { id: "flawShows", from: "flaw", kind: "exposure" },
  { id: "flawTakesOver", from: "flaw", kind: "complication" },
  { id: "hazardGrows", from: "hazard", kind: "escalation" },
  { id: "hazardCosts", from: "hazard", kind: "opportunity" },
  { id: "harmWorsens", from: "harm", kind: "harm" },
  { id: "gearBreaks", from: "gear", kind: "equipment" },
  { id: "foeGains", from: "foe", kind: "advantage", leaves: "passing" },
  { id: "foeLearns", from: "foe", kind: "exposure", leaves: "passing" },
  { id: "personCools", from: "person", kind: "opportunity", leaves: "lasting", only: "failed" },
  { id: "personAsks", from: "person", kind: "complication" },
  { id: "personTalks", from: "person", kind: "exposure" },
  { id: "lenderCaught", from: "lender", kind: "complication" },
  { id: "bondCaught", from: "bond", kind: "complication" },
  { id: "threadReturns", from: "thread", kind: "complication" },
];

/** The Ready Threats, each with the starter Skills that it suits. One with none suits any. Their compendium is made from this. */
export const READY: readonly (Row & { skills: readonly string[] })[] = [
  { id: "bruised", kind: "harm", leaves: "harm", skills: ["Exert", "Roam", "Aim"] },
  { id: "battered", kind: "harm", leaves: "harm", skills: ["Fight"] },
  { id: "strained", kind: "harm", leaves: "harm", skills: ["Exert", "Endure"] },
  { id: "exhausted", kind: "harm", leaves: "harm", skills: ["Endure", "Roam", "Channel"] },
  { id: "shaken", kind: "harm", leaves: "harm", skills: ["Notice", "Recall", "Channel"] },
  {
    id: "badlyHurt",
    kind: "harm",
    leaves: "harm",
    only: "fumble",
    skills: ["Exert", "Fight", "Craft", "Aim", "Roam"],
  },
  { id: "beaten", kind: "advantage", only: "failed", skills: ["Notice", "Roam", "Recall", "Sneak"] },
  { id: "expected", kind: "advantage", leaves: "passing", skills: ["Fight", "Aim"] },
  { id: "cornered", kind: "advantage", leaves: "passing", skills: ["Sneak", "Roam", "Fight", "Exert"] },
  { id: "seized", kind: "advantage", only: "fumble", skills: [] },
  { id: "shut", kind: "opportunity", only: "failed", skills: ["Craft", "Exert", "Sneak", "Roam"] },
  { id: "half", kind: "opportunity", skills: ["Notice", "Recall"] },
  { id: "unheard", kind: "opportunity", only: "failed", skills: ["Sway"] },
  { id: "late", kind: "opportunity", only: "fumble", skills: [] },
  { id: "heard", kind: "exposure", skills: ["Sneak", "Exert", "Aim", "Craft"] },
  { id: "trace", kind: "exposure", skills: ["Sneak", "Notice", "Roam"] },
  { id: "slip", kind: "exposure", leaves: "passing", skills: ["Sway"] },
  { id: "word", kind: "exposure", skills: [] },
  { id: "slow", kind: "complication", skills: ["Craft", "Recall", "Notice", "Tend", "Roam", "Endure"] },
  { id: "apart", kind: "complication", leaves: "passing", skills: ["Roam", "Sneak"] },
  { id: "favour", kind: "complication", leaves: "lasting", skills: [] },
  { id: "bystander", kind: "complication", skills: ["Aim", "Fight", "Channel", "Sway"] },
  { id: "unstoppable", kind: "backlash", skills: ["Channel", "Craft"] },
  { id: "watched", kind: "backlash", leaves: "passing", skills: ["Channel"] },
  { id: "toll", kind: "backlash", skills: ["Channel", "Endure", "Tend"] },
  { id: "breaks", kind: "equipment", skills: ["Craft", "Exert", "Aim"] },
  { id: "dark", kind: "equipment", leaves: "passing", skills: ["Sneak", "Craft"] },
  { id: "runningLow", kind: "equipment", leaves: "passing", skills: ["Aim", "Tend", "Endure", "Craft"] },
  { id: "outnumbered", kind: "escalation", leaves: "passing", skills: ["Fight"] },
  { id: "spreads", kind: "escalation", only: "fumble", skills: [] },
  { id: "tempers", kind: "escalation", skills: ["Sway", "Fight"] },
  { id: "authority", kind: "escalation", skills: [] },
];
