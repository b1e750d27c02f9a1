// S2: the choices of difficulty that a call and a situation offer.
import { signed } from "../foundry/words.ts";

const DIFFICULTIES = [1, 0, -1, -2, -3];

/** A difficulty that was typed on a sheet is offered beside the usual ones. */
export const difficultyChoices = (chosen: number) =>
  [...new Set([...DIFFICULTIES, chosen])]
    .sort((a, b) => b - a)
    .map((value) => ({ value, label: signed(value), chosen: value === chosen }));
