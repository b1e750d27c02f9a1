// Nothing on screen makes a private Save public without asking first.
import { declare, propose, shownSnapshot } from "../api/actions.ts";
import { cardTitle } from "../documents/titles.ts";
import { t } from "../foundry/words.ts";
import type { NewDeclaration } from "../rules/commands.ts";
import { privateAmong } from "../rules/steps.ts";
import { ensureNoSecret } from "../rules/text/items.ts";
import { ask } from "./dialogs.ts";

/** Resolves to the action of the answer, or to nothing when none of these cards is private. */
async function warnOfRevealing(cards: readonly string[], question: string, answers: Record<string, string>) {
  const snapshot = shownSnapshot();
  const lines = privateAmong(cards, snapshot)
    .flatMap((id) => snapshot.card(id) ?? [])
    .map(cardTitle);
  return lines.length
    ? (await ask("FG.Private.Title", { question: t(question), lines }, answers)).action
    : undefined;
}

export async function declareOnScreen(
  declarations: readonly NewDeclaration[],
  on: Parameters<typeof declare>[1],
  firstId?: string,
) {
  const causes = declarations.flatMap((it) => it.causes ?? on.causes);
  const answers = { inPrivate: "FG.Private.Declare", inPublic: "FG.Private.Reveal" };
  const inPrivate =
    on.inPrivate || (await warnOfRevealing(causes, "FG.Private.Declaring", answers)) === "inPrivate";
  return declare(declarations, { ...on, inPrivate }, firstId);
}

export async function proposeOnScreen(save: string, name: string, replaces?: string): Promise<string> {
  ensureNoSecret(name);
  await warnOfRevealing([save], "FG.Private.Proposing", { inPublic: "FG.Private.Reveal" });
  return propose(save, name, replaces);
}
