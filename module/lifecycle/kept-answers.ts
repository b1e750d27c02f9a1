// X12: follows the answers that players keep on their Users, and tells its player and the GMs of one that the keeper has refused.
import { sendHeld } from "../commands/by-post.ts";
import { keptBy, writeKept } from "../commands/foundry-ports.ts";
import { thisTab } from "../commands/this-tab.ts";
import { deleting } from "../foundry/generation.ts";
import { explain, notify, reporting } from "../foundry/notices.ts";
import { SYSTEM } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { type KeptAnswer, readAnswer } from "../keeper/kept.ts";
import { unlessRefused } from "../rules/basics/refusal.ts";
import { actorsAwaited } from "../rules/model/cards.ts";
import { announce } from "../world/changes.ts";
import { commandTitle } from "../world/command-title.ts";
import { snapshotFor } from "../world/snapshot.ts";

const told = new Set<string>();

/** Tells this user of a refusal, once. Returns whether that is done now. */
function tellOf(kept: KeptAnswer, words: string): boolean {
  if (!kept.refusal || kept.isTold || told.has(kept.id)) return false;
  told.add(kept.id);
  const answer = unlessRefused(() => readAnswer(kept));
  const details = {
    name: game.users.get(kept.user)?.name ?? "",
    what: answer ? commandTitle(answer.final) : "",
    why: explain(kept.refusal),
  };
  const notice = [t(words, details), hasStandingDice(kept) && t("FG.Post.DiceStand")];
  notify("warning", notice.filter(Boolean).join(" "), { permanent: true });
  return true;
}

/** The dice of a refused answer stand for the next try, for as long as its card waits. */
function hasStandingDice(kept: KeptAnswer): boolean {
  const final = unlessRefused(() => readAnswer(kept).final);
  const card = final?.action === "sendDice" ? snapshotFor().card(final.card) : undefined;
  return card !== undefined && actorsAwaited(card).length > 0;
}

async function tellOfRefusals(): Promise<void> {
  for (const kept of keptBy(game.user).filter(({ refusal }) => refusal)) {
    const isNew = tellOf(kept, "FG.Post.Refused");
    if (!isNew && !kept.isTold) continue;
    if (!hasStandingDice(kept)) await writeKept(game.user.id, deleting([kept.id]));
    else if (isNew) await writeKept(game.user.id, { [kept.id]: { isTold: true } });
  }
}

export function followKeptAnswers(): void {
  Hooks.on("updateUser", (user, changed, _options, by) => {
    if (!foundry.utils.hasProperty(changed, `flags.${SYSTEM}.kept`)) return;
    if (user.isSelf) void reporting(tellOfRefusals);
    else if (game.user.isGM) for (const kept of keptBy(user)) tellOf(kept, "FG.Post.RefusedOf");
    // The keeper's own write changes nothing on screen: the answer has landed, or was already shown as refused.
    if (by !== user.id) return;
    announce({ all: true });
    // The answer may have crossed a GM's arrival.
    if (game.user.isGM && keptBy(user).length) void reporting(() => thisTab.takeOverIfNeeded());
  });
  Hooks.on("userConnected", sendHeld);
  void reporting(tellOfRefusals);
}
