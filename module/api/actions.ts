// How the interface and the API send commands. Those that make cards resolve to the new cards' ids.
import { ensureWritable } from "../data/format.ts";
import { EffectTableData } from "../data/item/models.ts";
import { withRollingDice } from "../documents/rolling.ts";
import { asSeen, snapshotFor } from "../documents/snapshot.ts";
import { currentMode } from "../foundry/generation.ts";
import { actorAt, newId } from "../foundry/system.ts";
import { targetedActors } from "../foundry/tokens.ts";
import { dispatch, unlanded } from "../keeper/outbox.ts";
import type { Mode } from "../rules/audience.ts";
import {
  type Command,
  type Commands,
  type Draft,
  type NewDeclaration,
  readCommand,
} from "../rules/commands.ts";
import { consequenceOf } from "../rules/consequence/landing.ts";
import { withSomeSkill } from "../rules/consequence/resisting.ts";
import { foresee, type Foreseen } from "../rules/foresight.ts";
import { LIMITS } from "../rules/limits.ts";
import { ensure } from "../rules/refusal.ts";
import { mayFace } from "../rules/save/terms.ts";
import { allowedByHooks, withModuleBonuses } from "./hooks.ts";

/** Resolves once the command has landed. Throws a Refusal if it was refused, and then nothing has changed. */
export async function send(sent: Command): Promise<void> {
  ensureWritable();
  const command = readCommand(sent);
  ensure(allowedByHooks(command), "cancelled");
  await dispatch(command);
}

/** The game as this user's screen shows it: with their own commands already made, and no dice that still roll. */
export const shownSnapshot = (): Foreseen => foresee(withRollingDice(asSeen(snapshotFor())), unlanded());

/** The targeted actors that this thrower can face. With none given, those that a character can. */
export function targetedFoes(thrower = ""): string[] {
  const foes = targetedActors().filter((actor) => mayFace(actorAt(thrower), actor));
  return foes.slice(0, LIMITS.targets).map((actor) => actor.uuid);
}

/** S4: a Save carries its own copy of the table. */
export function copyOfTable(item: unknown): NonNullable<Draft["table"]> {
  const system: unknown = item instanceof Item && item.system;
  ensure(item instanceof Item && system instanceof EffectTableData, "notATable");
  const { binary, factsCount, rows } = system.toObject();
  return { name: item.name, binary, factsCount, rows };
}

export async function openSaves(
  drafts: readonly Draft[],
  firstId = newId(),
  mode: Mode = currentMode(),
): Promise<string[]> {
  const saves = drafts.map((draft, index) => ({
    card: index ? newId() : firstId,
    draft: withModuleBonuses(draft),
  }));
  await send({ action: "openSave", saves, mode });
  return saves.map((save) => save.card);
}

export async function declare(
  declarations: readonly NewDeclaration[],
  on: Omit<Commands["declare"], "action" | "blows">,
  firstId = newId(),
) {
  const carded = declarations.map((declaration, index) => ({
    ...declaration,
    card: index ? newId() : firstId,
  }));
  await send({ action: "declare", ...on, blows: carded });
  return carded.map((declaration) => declaration.card);
}

export function claimResist(card: string, draft: Draft): Promise<void> {
  const snapshot = snapshotFor();
  const skilled = withSomeSkill(draft, consequenceOf(card, snapshot), snapshot);
  return send({
    action: "resist",
    card,
    draft: withModuleBonuses({ foes: targetedFoes(), ...skilled }, true),
  });
}

export async function propose(proposal: Omit<Commands["propose"], "action" | "card">): Promise<string> {
  const card = newId();
  await send({ action: "propose", card, ...proposal });
  return card;
}
