// S4: the effect tables that a Save can be rolled on.
import { EffectTableData } from "../data/item/models.ts";
import { afterEdits } from "../foundry/connection.ts";
import { ensure } from "../rules/basics/refusal.ts";
import type { SaveDraft } from "../rules/model/commands.ts";
import { formerNamesOf } from "./former-names.ts";

/** S4: a Save carries its own copy of the table. */
export function copyOfTable(item: unknown): NonNullable<SaveDraft["table"]> {
  const system: unknown = item instanceof Item && item.system;
  ensure(item instanceof Item && system instanceof EffectTableData, "notATable");
  const { binary, factsCount, rows } = system.toObject();
  return { name: item.name, binary, factsCount, rows };
}

/** The effect tables that this user may see, in the world and then in compendia. */
export function effectTables(): { uuid: string; name: string; aliases: string[] }[] {
  const packs = game.packs.filter((pack) => pack.documentName === "Item" && pack.visible);
  const entries = [
    ...game.items.filter((item) => item.visible),
    ...packs.flatMap((pack) => pack.index.contents),
  ];
  return entries.flatMap((it) =>
    "type" in it && it.type === "save" && it.name
      ? { uuid: it.uuid, name: it.name, aliases: it instanceof Item ? formerNamesOf(it) : [] }
      : [],
  );
}

export async function tableAt(uuid: string) {
  await afterEdits();
  return copyOfTable(await foundry.utils.fromUuid(uuid));
}
