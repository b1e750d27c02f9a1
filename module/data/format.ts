// The format of a world's stored data. Old data is migrated on every read, and lifecycle/migration-runner.ts saves it.
import { SYSTEM } from "../foundry/system.ts";
import { refuse } from "../rules/basics/refusal.ts";
import { isRecord } from "../rules/basics/shape.ts";
import { MIGRATIONS } from "./migration-steps.ts";
import type { Data } from "./migrations/migration.ts";

export const FORMAT = 1 + MIGRATIONS.length;

/** The world's format, which is 0 until a GM has first opened the world. */
export const storedFormat = () => game.settings.get(SYSTEM, "format");

/** A world that a later release has stored is left untouched. */
export const isNewerWorld = () => storedFormat() > FORMAT;

/** Any other format is read-only. In an older world, migration would overwrite an edit with the old fields' values. */
export const isReadOnly = () => storedFormat() !== FORMAT && storedFormat() !== 0;

export function ensureWritable(): void {
  if (isReadOnly()) refuse(isNewerWorld() ? "newerWorld" : "olderWorld");
}

/** Migrates a document's source data to the current format, in place. It may be the partial data of an update. */
export function migrate<Source extends object>(
  documentName: "Actor" | "Item" | "ChatMessage",
  source: Source,
): Source {
  const { type, system } = source as { type?: unknown; system?: unknown };
  if (typeof type === "string" && isRecord(system))
    for (const step of MIGRATIONS) step[documentName]?.(system, type, source as Data);
  return source;
}

/** Whether an update hook's options are those of a write by lifecycle/migration-runner.ts. */
export const isMigrationWrite = (options: object) => "migration" in options;
