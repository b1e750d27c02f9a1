export type Data = Record<string, unknown>;

export const hasAll = (data: Data, fields: readonly string[]) => fields.every((field) => field in data);

/**
 * Migrates stored data from one format to the next, in place. `source` is the data that holds `system`.
 *
 * Like any `migrateData`, a migration runs whenever a document is read, so it must be idempotent. It also runs on the
 * partial data of every update, which it must leave alone. So a missing field proves nothing: act only on a value that
 * today's format never has, or on data that `hasAll` the fields of the old format.
 *
 * A token's actor can have both an old field of its own and the new field from its base actor. Where both
 * are present, the old field must win.
 */
export interface Migration {
  Actor?(system: Data, type: string, source: Data): void;
  Item?(system: Data, type: string, source: Data): void;
  /** Also called for the cards in a pending plan, and for a Save that was rolled but not yet posted. */
  ChatMessage?(system: Data, type: string, source: Data): void;
  /** Migrates one `Step` of a pending plan. `plan` has all of that plan's steps. */
  step?(step: Data, plan: readonly Data[]): void;
}
