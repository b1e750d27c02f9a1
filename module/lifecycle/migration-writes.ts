import { ensure } from "../rules/basics/refusal.ts";

export type MigrationWrite = () => Promise<unknown>;

/** A migration's writes come in stages, because each stage reads the world as the previous stage left it. */
export type Stages = (() => MigrationWrite[])[];

export function migrating(
  document: { update(data: never): Promise<unknown> } | undefined,
  data: object,
): MigrationWrite[] {
  return document ? [async () => ensure(await document.update(data as never), "writeFailed")] : [];
}
