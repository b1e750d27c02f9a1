// The commands that make a card, or that modules have a say in. Each resolves to the ids of its new cards.
import { EffectTableData } from "../data/item/models.ts";
import { newId } from "../foundry/system.ts";
import { targetedActors } from "../foundry/tokens.ts";
import type { Commands, DeclaredBlow, Draft } from "../rules/commands.ts";
import { bestSkill } from "../rules/consequence/resisting.ts";
import { LIMITS } from "../rules/limits.ts";
import { ensure } from "../rules/refusal.ts";
import { holderOf } from "../rules/world.ts";
import { withModuleBonuses } from "./events.ts";
import { send } from "./relay.ts";
import { worldFor } from "./world.ts";

export type NewBlow = Omit<DeclaredBlow, "card">;

export function targetedFoes(): string[] {
  const npcs = targetedActors().filter((actor) => actor.type === "npc");
  return npcs.slice(0, LIMITS.targets).map((actor) => actor.uuid);
}

/** S4: a Save carries its own copy of the table. */
export function copyOfTable(item: unknown): NonNullable<Draft["table"]> {
  const system: unknown = item instanceof Item && item.system;
  ensure(item instanceof Item && system instanceof EffectTableData, "notATable");
  const { binary, factsCount, rows } = system.toObject();
  return { name: item.name, binary, factsCount, rows };
}

export async function openSaves(drafts: readonly Draft[]): Promise<string[]> {
  const saves = drafts.map((draft) => ({ card: newId(), draft: withModuleBonuses(draft) }));
  await send({ action: "openSave", saves });
  return saves.map((save) => save.card);
}

export async function declare(blows: readonly NewBlow[], on: Omit<Commands["declare"], "action" | "blows">) {
  const carded = blows.map((blow) => ({ ...blow, card: newId() }));
  await send({ action: "declare", ...on, blows: carded });
  return carded.map((blow) => blow.card);
}

export function claimResist(card: string, draft: Draft): Promise<void> {
  const skill = draft.skill ?? bestSkill(holderOf(draft.actor, worldFor()));
  return send({
    action: "resist",
    card,
    draft: withModuleBonuses({ foes: targetedFoes(), ...draft, skill }, true),
  });
}

export async function propose(save: string, name: string): Promise<string> {
  const card = newId();
  await send({ action: "propose", card, save, name });
  return card;
}
