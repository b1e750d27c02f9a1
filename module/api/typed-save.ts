import { situationsInPlay } from "../documents/actors.ts";
import { snapshotFor } from "../documents/snapshot.ts";
import { actorOf } from "../rules/actors.ts";
import type { Draft } from "../rules/commands.ts";
import { ensure } from "../rules/refusal.ts";
import { invocableOn, opened } from "../rules/save/terms.ts";
import type { TypedSave } from "../rules/text/chat-line.ts";
import { findByName, normalise } from "../rules/text/names.ts";
import { copyOfTable, targetedFoes } from "./actions.ts";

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

export const tableAt = async (uuid: string) => copyOfTable(await foundry.utils.fromUuid(uuid));

/** The effect table that `/save` names, if it names one. */
export async function tableIn({ command, subject }: TypedSave): Promise<Draft["table"]> {
  return command === "save" && subject ? tableAt(findByName(subject, effectTables()).uuid) : undefined;
}

/** The Facts that a line names. Of two with one name, the thrower's own comes first. */
export function factsIn(typed: Pick<TypedSave, "facts">, actor: string): NonNullable<Draft["facts"]> {
  const snapshot = snapshotFor();
  const foes = targetedFoes();
  const save = opened({ actor, foes }, snapshot);
  const offers = [actor, ...foes, ...situationsInPlay().map((it) => it.uuid)].flatMap((uuid) =>
    invocableOn(actorOf(uuid, snapshot), save, snapshot).map(({ id, name }) => ({
      name,
      actor: uuid,
      item: id,
    })),
  );
  return typed.facts.map(({ name, as }) => {
    const { actor: holder, item } = findByName(name, offers);
    return { actor: holder, item, as };
  });
}

export const skillsOf = (actor: string) =>
  actorOf(actor, snapshotFor()).items.filter((item) => item.type === "skill");

/** A called Save may name a Skill that one of its throwers lacks; they throw it at 0. */
export function calledSkill(name: string, actor: string): Pick<Draft, "skill" | "untrained"> {
  const skill = skillsOf(actor).find((it) => normalise(it.name) === normalise(name));
  return skill || !name ? { skill: skill?.id } : { untrained: name };
}

export async function draftFrom(typed: TypedSave, actor: string): Promise<Draft> {
  const { command, subject, bonuses, binary, opposed, attempt } = typed;
  const skills = skillsOf(actor);
  ensure(command === "save" || subject, "whichSkill", { candidates: skills.map((it) => it.name).join(", ") });
  return {
    ...{ actor, bonuses, binary, opposed, attempt, foes: targetedFoes() },
    skill: command === "throw" ? findByName(subject, skills).id : undefined,
    facts: factsIn(typed, actor),
    table: await tableIn(typed),
  };
}
