// Who sees a card, in the terms of Foundry's modes for a roll.

export const MODES = ["public", "gm", "blind", "self"] as const;
export type Mode = (typeof MODES)[number];

/** An open Save is seen by the GMs and its thrower at least. If it is blind, the thrower will not see the Result. */
export const OPEN_MODES = ["public", "gm", "blind"] as const satisfies Mode[];
export type OpenMode = (typeof OPEN_MODES)[number];

export interface Audience {
  mode: Mode;
  /** The user who rolled its dice, if it has any. */
  roller?: string;
  /** Who else sees it in the mode "gm". */
  players?: readonly string[];
}

/** The nearest that an open Save comes to its opener's mode. */
export const openModeOf = (mode: Mode, opener: { isGM: boolean }): OpenMode =>
  mode !== "self" ? mode : opener.isGM ? "blind" : "gm";

/** A roller may hide more than the open Save did, but not from a GM who has had a hand in it. */
export function rollModeOf(save: { mode: OpenMode; fixed: readonly string[] }, chosen: Mode): Mode {
  if (save.mode === "blind" || chosen === "blind") return "blind";
  return save.mode === "gm" || (chosen === "self" && save.fixed.length) ? "gm" : chosen;
}
