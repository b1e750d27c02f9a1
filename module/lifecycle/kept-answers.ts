// X12: follows the answers that players keep on their Users, and tells a player of one that the keeper has refused.
import { castOf, sendHeld } from "../commands/by-post.ts";
import { keptBy, writeKept } from "../commands/foundry-ports.ts";
import { thisTab } from "../commands/this-tab.ts";
import { keepUnsent, unsentKey } from "../dice/unsent.ts";
import { deleting } from "../foundry/generation.ts";
import { explain, notify, reporting } from "../foundry/notices.ts";
import { SYSTEM } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { type KeptAnswer, readAnswer } from "../keeper/kept.ts";
import { unlessRefused } from "../rules/basics/refusal.ts";
import { saveOn } from "../rules/model/cards.ts";
import { announce } from "../world/changes.ts";
import { commandTitle } from "../world/command-title.ts";
import { snapshotFor } from "../world/snapshot.ts";

const told = new Set<string>();

/** The dice of a refused answer stand for the next try. */
async function keepDiceOf({ parts, final }: ReturnType<typeof readAnswer>): Promise<void> {
  const card = snapshotFor().card(final.card);
  const claims = parts.flatMap(({ command }) => (command.action === "resist" ? command.draft.actor : []));
  const thrower = claims.at(-1) ?? (card && saveOn(card)?.thrower.uuid);
  if (final.action === "sendDice" && thrower) await keepUnsent(unsentKey(final.card, thrower), castOf(final));
}

async function tellOf(kept: KeptAnswer): Promise<void> {
  if (!kept.refusal || told.has(kept.id)) return;
  told.add(kept.id);
  const answer = unlessRefused(() => readAnswer(kept));
  const what = answer ? commandTitle(answer.final) : "";
  notify("warning", t("FG.Post.Refused", { what, why: explain(kept.refusal) }), { permanent: true });
  if (answer) await keepDiceOf(answer);
  await writeKept(game.user.id, deleting([kept.id]));
}

async function tellOfRefusals(): Promise<void> {
  for (const kept of keptBy(game.user)) await tellOf(kept);
}

export function followKeptAnswers(): void {
  Hooks.on("updateUser", (user, changed, _options, by) => {
    if (!foundry.utils.hasProperty(changed, `flags.${SYSTEM}.kept`)) return;
    if (user.isSelf) void reporting(tellOfRefusals);
    // The keeper's own write changes nothing on screen: the answer has landed, or was already shown as refused.
    if (by !== user.id) return;
    announce({ all: true });
    // The answer may have crossed a GM's arrival.
    if (game.user.isGM && keptBy(user).length) void reporting(() => thisTab.takeOverIfNeeded());
  });
  Hooks.on("userConnected", sendHeld);
  void reporting(tellOfRefusals);
}
