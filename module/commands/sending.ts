// How the interface and the API send commands. A function that posts cards resolves to their ids.
import { ensureWritable } from "../data/format.ts";
import { currentMode } from "../foundry/generation.ts";
import { newId } from "../foundry/system.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { consequenceOf } from "../rules/consequence/landing.ts";
import { withSomeSkill } from "../rules/consequence/resisting.ts";
import type { Mode } from "../rules/model/audience.ts";
import {
  type Command,
  type Commands,
  type NewDeclaration,
  readCommand,
  type SaveDraft,
} from "../rules/model/commands.ts";
import { targetedFoes } from "../world/foes.ts";
import { snapshotFor } from "../world/snapshot.ts";
import { allowedByHooks, withModuleBonuses } from "./pre-hooks.ts";
import { namingIfLapsed, thisTab } from "./this-tab.ts";

/** Resolves once the command has landed. Throws a Refusal if it was refused, and then nothing has changed. */
export async function send(sent: Command): Promise<void> {
  ensureWritable();
  const command = readCommand(sent);
  ensure(allowedByHooks(command), "cancelled");
  await thisTab.outbox.send(command).catch(namingIfLapsed(command));
}

export async function openSaves(
  drafts: readonly SaveDraft[],
  firstId = newId(),
  mode: Mode = currentMode(),
  contest?: boolean,
): Promise<string[]> {
  const saves = drafts.map((draft, index) => ({
    card: index ? newId() : firstId,
    draft: withModuleBonuses(draft),
  }));
  await send({ action: "openSave", saves, mode, contest });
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

export function claimResist(card: string, draft: SaveDraft, deliver = send): Promise<void> {
  const snapshot = snapshotFor();
  const skilled = withSomeSkill(draft, consequenceOf(card, snapshot), snapshot);
  return deliver({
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
