type Data = Record<string, unknown>;

/**
 * Takes stored data from one format to the next, by changing it in place.
 *
 * Like any `migrateData` it runs whenever a document is read, so it must leave data of the new format as it is.
 * Any field may be missing. A token's actor can have both an old field of its own and the new one of the actor
 * that it is based on, so where both are there the old one must win.
 */
export interface Migration {
  Actor?(system: Data, type: string): void;
  Item?(system: Data, type: string): void;
  /** Also given the cards in a pending plan, and a Save that was rolled and not yet posted. */
  ChatMessage?(system: Data, type: string): void;
  /** One write of a pending plan: see `Step`. */
  step?(step: Data): void;
}

/** The first takes format 1 to format 2, and so on. A new field with a default needs none. */
export const MIGRATIONS: readonly Migration[] = [
  {
    // Format 1 could change nothing in an Item but `broken`.
    step(step) {
      if (step.do === "setBroken") Object.assign(step, { do: "setItem", fields: { broken: step.broken } });
    },
  },
];
