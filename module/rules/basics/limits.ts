/** Bounds well above real play. docs/running.md lists them. */
export const LIMITS = {
  name: 200,
  text: 1000,
  entries: 50,
  targets: 50,
  consequences: 20,
  number: 99,
  listed: 1000,
  roll: 20_000,
  gritChanges: 200,
  clockChanges: 50,
  notes: 1_000_000,
  actorsInNotes: 1000,
  commandsAtOnce: 100,
  secondsToLapse: 30,
} as const;

/** C3: Harm has four levels. */
export const HARM_LEVELS = [1, 2, 3, 4] as const;

export const isHarmLevel = (value: number | undefined) => HARM_LEVELS.some((level) => level === value);

/** X2: how many segments a clock has. */
export const CLOCK_SIZES = { min: 2, max: 12, usual: 4 } as const;

/** X2: a clock's value stays between empty and full. */
export const clamped = (value: number, size: number) => Math.max(0, Math.min(size, value));
