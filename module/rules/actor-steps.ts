// The writes that a rule can ask for on an actor.

export const GRIT_REASONS = ["gained", "spent", "takenBack", "returned", "rest", "hand"] as const;
export type GritReason = (typeof GRIT_REASONS)[number];

export type NewItem = { id: string; name: string } & (
  | { type: "harm"; system: { level: number; cause: string } }
  | { type: "fact"; system: { lasting: boolean; learned?: { save: string; from: string } } }
);

export interface GritStep {
  do: "grit";
  actor: string;
  change: { by: number } | { to: number };
  why: GritReason;
  /** What it was gained for or spent on. */
  what: string;
  /** C4: the Throw whose Grit this gives or takes back. */
  save?: string;
}

export type ActorStep =
  | GritStep
  | { do: "addItem"; actor: string; item: NewItem }
  | { do: "removeItems"; actor: string; items: string[] }
  | { do: "setBroken"; actor: string; item: string; broken: boolean };
