// Who sees a card, in the terms of Foundry's modes for a roll.

export const MODES = ["public", "gm", "blind", "self"] as const;
export type Mode = (typeof MODES)[number];

/** The GMs and the thrower always see an open Save. In the mode "blind", the thrower will not see its Result. */
export const OPEN_MODES = ["public", "gm", "blind"] as const satisfies Mode[];
export type OpenMode = (typeof OPEN_MODES)[number];

export interface Audience {
  mode: Mode;
  /** The id of the user who rolled the card's dice, if it has any. */
  roller?: string;
  /** The ids of the players who also see the card in the mode "gm". */
  players?: readonly string[];
}

/** An open Save cannot have the mode "self", so that becomes "blind" for a GM and "gm" for a player. */
export function openModeOf(mode: Mode, opener: { isGM: boolean }): OpenMode {
  if (mode !== "self") return mode;
  return opener.isGM ? "blind" : "gm";
}

/** The roller may make a Save more private than it was opened, but cannot hide it from a GM who fixed its terms. */
export function rollModeOf(save: { mode: OpenMode; fixed: readonly string[] }, chosen: Mode): Mode {
  if (save.mode === "blind" || chosen === "blind") return "blind";
  return save.mode === "gm" || (chosen === "self" && save.fixed.length) ? "gm" : chosen;
}
