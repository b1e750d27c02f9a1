import { actorAt } from "../foundry/system.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { actorOf } from "../rules/model/actors.ts";
import type { SaveDraft } from "../rules/model/commands.ts";
import { actorsAtHand, invocableOn, newOpenSave } from "../rules/save/terms.ts";
import type { TypedSave } from "../text/chat-line.ts";
import { entriesIn, subjectIn } from "../text/save-line.ts";
import { effectTables, tableAt } from "../world/effect-tables.ts";
import { foeCalled, targetedFoes } from "../world/foes.ts";
import { seenAsStored } from "../world/seen.ts";
import { stakesIn } from "../world/stakes.ts";

export const skillsOf = (actor: string) =>
  actorOf(actor, seenAsStored()).items.filter((item) => item.type === "skill");

/** The foes that a typed line names, or else the targeted ones. An npc's foe can be a character. */
export const foesIn = ({ foes }: Pick<TypedSave, "foes">, thrower = "") =>
  foes?.map((name) => foeCalled(name, thrower).uuid) ?? targetedFoes(thrower);

/** The Facts and numbers that a line names, for this thrower against these foes. */
export function entriesFor(typed: Pick<TypedSave, "facts" | "bonuses">, actor: string, foes: string[]) {
  const seen = seenAsStored();
  const save = newOpenSave({ actor, foes }, seen);
  const offers = actorsAtHand(save, seen).flatMap((holder) => {
    const ally = holder.type === "character" && holder.uuid !== actor ? holder.name : undefined;
    return invocableOn(holder, save, seen).map((item) => ({ actor: holder.uuid, item, ally }));
  });
  return entriesIn(typed, offers);
}

export async function draftFrom(line: TypedSave, actor: string): Promise<SaveDraft> {
  const { typed, skill, table } = subjectIn(line, skillsOf(actor), effectTables());
  const { binary, opposed, attempt } = typed;
  const named = foesIn(typed, actor);
  const rival = named.find((uuid) => [uuid, actor].every((it) => actorAt(it)?.type === "character"));
  ensure(!rival || named.length === 1, "contestOfTwo");
  const foes = rival ? [] : named;
  return {
    actor,
    rival,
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
