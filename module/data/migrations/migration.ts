export type Data = Record<string, unknown>;

/**
 * Takes stored data from one format to the next, by changing it in place. `source` is the document's whole data.
 *
 * Like any `migrateData` it runs whenever a document is read, so it must leave data of the new format as it is.
 * Any field may be missing. A token's actor can have both an old field of its own and the new one of the actor
 * that it is based on, so where both are there the old one must win.
 */
export interface Migration {
  Actor?(system: Data, type: string, source: Data): void;
  Item?(system: Data, type: string, source: Data): void;
  /** Also given the cards in a pending plan, and a Save that was rolled and not yet posted. */
  ChatMessage?(system: Data, type: string, source: Data): void;
  /** One write of a pending plan, and all of that plan's writes: see `Step`. */
  step?(step: Data, plan: readonly Data[]): void;
}
