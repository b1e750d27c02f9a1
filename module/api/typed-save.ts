import { snapshotFor } from "../documents/snapshot.ts";
import { afterEdits } from "../foundry/connection.ts";
import { actorOf } from "../rules/actors.ts";
import type { Draft } from "../rules/commands.ts";
import { actorsAtHand, invocableOn, opened } from "../rules/save/terms.ts";
import type { TypedSave } from "../rules/text/chat-line.ts";
import { entriesIn, subjectIn } from "../rules/text/save-line.ts";
import { copyOfTable, targetedFoes } from "./actions.ts";
import { foeCalled } from "./foes.ts";
import { stakesIn } from "./threats.ts";

/** The effect tables that this user may see, in the world and then in compendia. */
export function effectTables(): { uuid: string; name: string }[] {
  const packs = game.packs.filter((pack) => pack.documentName === "Item" && pack.visible);
  const entries = [
    ...game.items.filter((item) => item.visible),
    ...packs.flatMap((pack) => pack.index.contents),
  ];
  return entries.flatMap((it) =>
    "type" in it && it.type === "save" && it.name ? { uuid: it.uuid, name: it.name } : [],
  );
}

export async function tableAt(uuid: string) {
  await afterEdits();
  return copyOfTable(await foundry.utils.fromUuid(uuid));
}

export const skillsOf = (actor: string) =>
  actorOf(actor, snapshotFor()).items.filter((item) => item.type === "skill");

/** The npcs that a line names, or else the targeted ones. A foe that is an npc's can be a character. */
export const foesIn = ({ foes }: Pick<TypedSave, "foes">, thrower = "") =>
  foes?.map((name) => foeCalled(name, thrower).uuid) ?? targetedFoes(thrower);

/** The Facts and numbers that a line names, for this thrower against these foes. */
export function entriesFor(typed: Pick<TypedSave, "facts" | "bonuses">, actor: string, foes: string[]) {
  const snapshot = snapshotFor();
  const save = opened({ actor, foes }, snapshot);
  const offers = actorsAtHand(save, snapshot).flatMap((holder) => {
    const ally = holder.type === "character" && holder.uuid !== actor ? holder.name : undefined;
    return invocableOn(holder, save, snapshot).map((item) => ({ actor: holder.uuid, item, ally }));
  });
  return entriesIn(typed, offers);
}

export async function draftFrom(line: TypedSave, actor: string): Promise<Draft> {
  const { typed, skill, table } = subjectIn(line, skillsOf(actor), effectTables());
  const { binary, opposed, attempt } = typed;
  const foes = foesIn(typed, actor);
  return {
    actor,
    binary,
    opposed,
    attempt,
    foes,
    skill: skill?.id,
    ...entriesFor(typed, actor, foes),
    table: table && (await tableAt(table.uuid)),
    stakes: stakesIn(typed, foes),
  };
}
