/** A line of typed text and its possible readings. Each reading lists the things that it would create. */
export interface Line<T> {
  text: string;
  /** The likeliest first. */
  readings: T[][];
  /** The line is ambiguous, so its writer must see the first reading before it takes effect. */
  inDoubt: boolean;
}

export const distinct = <T>(readings: readonly T[]): T[] => [
  ...new Map(readings.map((it) => [JSON.stringify(it), it])).values(),
];
