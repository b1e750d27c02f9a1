// X9: the world's part in the prompts: its own threats, what modules add, and how far this GM has dealt.
import { hooks } from "../foundry/hooks.ts";
import { SYSTEM } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { unlessRefused } from "../rules/basics/refusal.ts";
import type { SaveCard } from "../rules/model/cards.ts";
import { type NewDeclaration, readDeclaration } from "../rules/model/commands.ts";
import type { Stakes } from "../rules/model/threat.ts";
import type { Deal } from "../rules/prompts/dealing.ts";
import { announce } from "./changes.ts";
import { stakesOf } from "./stakes.ts";

/** The rounds of only this many Saves are remembered. */
const REMEMBERED = 20;

function wordsOfPrompt(row: string, names: { name: string; what: string }) {
  return { text: t(`FG.Prompt.${row}`, names), leaves: t(`FG.Leaves.${row}`, names) };
}

/** Modules push declarations to `prompts`. One that cannot be read is left out, and named in the console. */
function addedByModules(saves: readonly SaveCard[]): NewDeclaration[] {
  const prompts: unknown[] = [];
  hooks.callAll("factsAndGrit.preparePrompts", {
    saves: saves.map(({ id }) => game.messages.get(id)),
    prompts,
  });
  return prompts.flatMap((prompt) => {
    const declaration = unlessRefused(() => readDeclaration(prompt));
    if (!declaration) console.warn(t("FG.Prompts.Unreadable"), prompt);
    return declaration ?? [];
  });
}

export const dealFor = (saves: readonly SaveCard[], prepared: readonly Stakes[]): Deal => ({
  words: wordsOfPrompt,
  threats: game.items.filter(({ type }) => type === "threat").map(stakesOf),
  added: addedByModules(saves),
  prepared,
  round: game.settings.get(SYSTEM, "dealt")[saves[0]?.id ?? ""] ?? 0,
});

/** Moves on to the next prompts for this Save, wherever they are shown in this browser. */
export async function dealOthers(card: string): Promise<void> {
  const { [card]: round = 0, ...earlier } = game.settings.get(SYSTEM, "dealt");
  const kept = Object.entries(earlier).slice(1 - REMEMBERED);
  await game.settings.set(SYSTEM, "dealt", { ...Object.fromEntries(kept), [card]: round + 1 });
  announce({ dealt: card });
}
