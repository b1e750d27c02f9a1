export type Data = Record<string, unknown>;

/**
 * Migrates stored data from one format to the next, in place. `source` is the document's whole data.
 *
 * Like any `migrateData`, a migration runs whenever a document is read, so it must be idempotent. Any field may be
 * missing. A token's actor can have both an old field of its own and the new field from its base actor. Where both are
 * present, the old field must win.
 */
export interface Migration {
  Actor?(system: Data, type: string, source: Data): void;
  Item?(system: Data, type: string, source: Data): void;
  /** Also called for the cards in a pending plan, and for a Save that was rolled but not yet posted. */
  ChatMessage?(system: Data, type: string, source: Data): void;
  /** Migrates one `Step` of a pending plan. `plan` has all of that plan's steps. */
  step?(step: Data, plan: readonly Data[]): void;
}
