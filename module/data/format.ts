// The format of a world's stored data. Old data is migrated as it is read; lifecycle/migration-runner.ts stores it so.
import { SYSTEM } from "../foundry/system.ts";
import { refuse } from "../rules/refusal.ts";
import { isRecord } from "../rules/shape.ts";
import { MIGRATIONS } from "./migration-steps.ts";
import type { Data } from "./migrations/migration.ts";

export const FORMAT = 1 + MIGRATIONS.length;

/** 0 until a GM has opened the world. */
export const storedFormat = () => game.settings.get(SYSTEM, "format");

/** A world that a later release has stored is left untouched. */
export const isNewerWorld = () => storedFormat() > FORMAT;

/** A change to a world that is not migrated yet would be stored beside the old fields, and lose to them. */
export const isReadOnly = () => storedFormat() !== FORMAT && storedFormat() !== 0;

export function ensureWritable(): void {
  if (isReadOnly()) refuse(isNewerWorld() ? "newerWorld" : "olderWorld");
}

/** Brings a document's source data to today's format, in place. An update has no `type`, and is left alone. */
export function migrate<Source extends object>(
  documentName: "Actor" | "Item" | "ChatMessage",
  source: Source,
): Source {
  const { type, system } = source as { type?: unknown; system?: unknown };
  if (typeof type === "string" && isRecord(system))
    for (const step of MIGRATIONS) step[documentName]?.(system, type, source as Data);
  return source;
}
