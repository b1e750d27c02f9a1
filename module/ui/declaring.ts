// Nothing on screen makes a private Save public without asking first.
import { declare, propose } from "../commands/sending.ts";
import { shownSnapshot } from "../commands/shown.ts";
import { currentMode } from "../foundry/generation.ts";
import { t } from "../foundry/words.ts";
import type { NewDeclaration } from "../rules/commands.ts";
import { severityOfHarm } from "../rules/consequence/declaration.ts";
import { causesFor } from "../rules/consequence/following.ts";
import type { Severity } from "../rules/consequence/state.ts";
import { privateAmong } from "../rules/steps.ts";
import { ensureNoSecret } from "../rules/text/items.ts";
import { snapshotFor } from "../world/snapshot.ts";
import { cardTitle } from "../world/titles.ts";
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

type On = Parameters<typeof declare>[1];

/** Unless told otherwise, it follows from the targets' failed Throws that still wait, and is as private as the GM's rolls. */
export async function declareOnScreen(
  declarations: readonly NewDeclaration[],
  given: Omit<On, "causes"> & Partial<On>,
  firstId?: string,
) {
  const on = { ...given, causes: given.causes ?? causesFor(given.targets, snapshotFor()) };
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
