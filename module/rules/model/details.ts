// The details of a consequence: the fields that say something about it and change no sheet. A threat has the same ones.
// Cards, threats and commands all take their types and their checks from this file.
import { type Filled, line, name } from "../basics/shape.ts";

export const detailFields = {
  /** The GM's narration. */
  text: line,
  /** C6: the name of the Skill for a Resist, or "". */
  resistWith: name,
};

export type ConsequenceDetails = Filled<typeof detailFields>;

export const NO_DETAILS: ConsequenceDetails = { text: "", resistWith: "" };

const KEYS = Object.keys(detailFields) as (keyof ConsequenceDetails)[];

/** The details in `given`, without its other fields. A detail that it lacks is taken from `otherwise`. */
export const detailsOf = (given: Partial<ConsequenceDetails>, otherwise = NO_DETAILS) =>
  Object.fromEntries(KEYS.map((key) => [key, given[key] ?? otherwise[key]])) as ConsequenceDetails;
