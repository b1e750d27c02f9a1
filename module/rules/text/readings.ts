/** A line of typed text, and the ways to take it. Each reading is the things that it would make. */
export interface Line<T> {
  text: string;
  /** The likeliest first. */
  readings: T[][];
  /** Its writer may well have meant another than the first, and must see that before it takes effect. */
  inDoubt: boolean;
}

export const distinct = <T>(readings: readonly T[]): T[] => [
  ...new Map(readings.map((it) => [JSON.stringify(it), it])).values(),
];
