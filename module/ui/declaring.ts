// Declares and proposes from the interface, which asks first if that would make a private Save public.
import { declare, propose } from "../commands/sending.ts";
import { seenNow } from "../commands/shown.ts";
import { currentMode } from "../foundry/generation.ts";
import { t } from "../foundry/words.ts";
import { severityOfHarm } from "../rules/consequence/declaration.ts";
import { causesFor } from "../rules/consequence/following.ts";
import type { NewDeclaration } from "../rules/model/commands.ts";
import type { Severity } from "../rules/model/consequence.ts";
import { privateAmong } from "../rules/model/steps.ts";
import { ensureNoSecret } from "../text/marks.ts";
import { seenAsStored } from "../world/seen.ts";
import { cardTitle } from "../world/titles.ts";
import { ask } from "./dialogs.ts";

/** Asks the question if any of these cards is private. Resolves to the chosen action, or undefined if none is. */
async function warnOfRevealing(cards: readonly string[], question: string, answers: Record<string, string>) {
  const seen = seenNow();
  const lines = privateAmong(cards, seen)
    .flatMap((id) => seen.card(id) ?? [])
    .map(cardTitle);
  return lines.length
    ? (await ask("FG.Private.Title", { question: t(question), lines }, answers)).action
    : undefined;
}

type On = Parameters<typeof declare>[1];

/**
 * Declares consequences. By default they follow from the targets' waiting failed Throws, and are private if the GM's
 * roll mode is.
 */
export async function declareOnScreen(
  declarations: readonly NewDeclaration[],
  given: Omit<On, "causes"> & Partial<On>,
  firstId?: string,
) {
  const on = { ...given, causes: given.causes ?? causesFor(given.targets, seenAsStored()) };
  const causes = declarations.flatMap((it) => it.causes ?? on.causes);
  const answers = { inPrivate: "FG.Private.Declare", inPublic: "FG.Private.Reveal" };
  const inPrivate =
    (on.inPrivate ?? currentMode() !== "public") ||
    (await warnOfRevealing(causes, "FG.Private.Declaring", answers)) === "inPrivate";
  return declare(declarations, { ...on, inPrivate }, firstId);
}

export async function proposeOnScreen(save: string, name: string, replaces?: string): Promise<string> {
  ensureNoSecret(name);
  await warnOfRevealing([save], "FG.Private.Proposing", { inPublic: "FG.Private.Reveal" });
  return propose({ save, name, replaces, inPrivate: false });
}

export function harmOnScreen(harm: { level: number; name: string }, severity?: Severity): NewDeclaration {
  return {
    kind: "harm",
    harm,
    severity: severity ?? severityOfHarm(harm.level),
  };
}
