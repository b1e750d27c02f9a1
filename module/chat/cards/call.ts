// A call for several characters is one message for each. The first renders them all as rows, and the rest are hidden.
import { keptOn } from "../../commands/forecast.ts";
import { seenNow } from "../../commands/shown.ts";
import { throwShared } from "../../commands/throwing.ts";
import { closestTo } from "../../foundry/dom.ts";
import { reporting } from "../../foundry/notices.ts";
import { signed, t } from "../../foundry/words.ts";
import { isUnanswered } from "../../rules/consequence/following.ts";
import type { SaveCard } from "../../rules/model/cards.ts";
import type { Result } from "../../rules/model/result.ts";
import { agreedMod, isLetGo, readingOf, revisionOf } from "../../rules/model/save.ts";
import { byStakes, callOf, failedInCall, hasFailed, unrolledAmong } from "../../rules/save/calls.ts";
import { aheadIn } from "../../rules/save/contests.ts";
import { isThrower } from "../../rules/save/terms.ts";
import { RESULT_ICONS } from "../../views/save.ts";
import { stakesView } from "../../views/threats.ts";
import { isRolling } from "../../world/rolling.ts";
import type { Seen } from "../../world/seen.ts";
import { namesOf, statusOf } from "../../world/titles.ts";
import { onCard } from "./handlers.ts";
import { afterFailures } from "./next-steps.ts";
import { saveCard } from "./save.ts";

/** The id of the message that shows this card: the first of its call, or else its own. */
export const leadOf = (id: string, seen: Seen) => callOf(id, seen)[0]?.id ?? id;

const UNROLLED_ICONS = { open: "hourglass-half", cast: "dice", void: "gavel" };

/** A Save's Result or status, as a short label with a tone and an icon. */
export function verdictOf(card: SaveCard): { label: string; icon: string; tone?: Result } {
  const save = card.state;
  if (save.status === "rolled") {
    const { result } = readingOf(save);
    return { label: t(`FG.Result.${result}`), icon: RESULT_ICONS[result], tone: result };
  }
  if (save.status === "settled") return { label: t(`FG.Save.Settled.${save.settled}`), icon: "gavel" };
  return {
    label: isRolling(card.id) ? t("FG.Save.Rolling") : statusOf(card),
    icon: UNROLLED_ICONS[save.status],
  };
}

/** The terms of a Save that a call shows once, at its head, when all its rows have the same. */
const TERMS = ["title", "attempt", "foes", "tags"] as const;

async function rowOf(card: SaveCard, seen: Seen) {
  const { id, state: save } = card;
  const view = await saveCard(id, save, seen);
  const gains = view.declaring && "gains" in view.declaring ? view.declaring.gains : undefined;
  const mine = isThrower(save, seen) && !seen.sender.isGM;
  const { title, attempt, foes, tags } = view.save;
  const kept = keptOn(id, seen);
  // With no player connected, the GM rolls for those who sit round the table.
  const rollsForAll =
    seen.sender.isGM && save.status === "open" && seen.connected().every(({ isGM }) => isGM);
  const isOnShow = mine || rollsForAll || save.status === "cast";
  const quiet = "quiet" in view.save ? view.save.quiet : [];
  const own = rollsForAll ? view.save.buttons.map((it) => ({ ...it, look: "quiet" })) : view.save.buttons;
  const yielding = mine && save.rival ? quiet : [];
  return {
    id,
    name: save.thrower.name,
    ...verdictOf({ ...card, state: kept?.save ?? save }),
    ...(kept && !kept.save && { label: t("FG.Post.Answered"), icon: "envelope" }),
    isKept: kept?.isRolled,
    ...(save.status === "open" &&
      seen.actor(save.thrower.uuid)?.away && { label: t("FG.Away.Tag"), icon: "user-clock" }),
    ...(save.status === "void" && save.rival && { label: t("FG.Contest.Out") }),
    mod: save.status === "open" && !kept && signed(agreedMod(save)),
    // T2: the two totals of a contest are what is compared, so they are shown without unfolding.
    sum: save.rival && view.save.roll,
    // The first tag only says "Save" or "Throw", and the roll mode's tag is shown separately, so both are left out.
    terms: {
      title,
      attempt,
      foes,
      tags: tags
        .slice(1)
        .filter((it) => it !== view.save.modeTag)
        .join(" · "),
    },
    // A thrower's own buttons and a GM's gain buttons are always visible. The rest is in the row's collapsed part.
    view: {
      ...view,
      save: {
        ...view.save,
        stakes: null,
        buttons: isOnShow ? [] : view.save.buttons,
        quiet: yielding.length ? [] : quiet,
      },
      declaring: view.declaring && { ...view.declaring, gains: gains && { ...gains, buttons: [] } },
    },
    stakes: view.save.stakes,
    buttons: isOnShow ? [...own, ...yielding] : gains?.buttons,
    // The foot of a call answers its failures, so a Seven's catch is offered in its row.
    open: seen.sender.isGM
      ? isUnanswered(card, seen) && !hasFailed(save)
      : mine && view.save.lesson !== false,
    followed: view.followed,
    isLetGo: hasFailed(save) && isLetGo(save) && !view.followed.length && seen.sender.isGM,
  };
}

export async function callCard(saves: readonly SaveCard[], seen: Seen) {
  const rows = await Promise.all(saves.map((card) => rowOf(card, seen)));
  const open = unrolledAmong(saves, seen);
  const { isGM } = seen.sender;
  const failed = failedInCall(saves, seen);
  const first = rows.find(({ id }) => id === open[0]?.id) ?? rows[0];
  const shared = TERMS.filter((term) => rows.every(({ terms }) => terms[term] === first?.terms[term]));
  const ahead = aheadIn(saves);
  const hasSameStakes = byStakes(open)[0]?.length === open.length;
  return {
    rows: rows.map((row) => ({
      ...row,
      own: TERMS.flatMap((term) => (!shared.includes(term) && row.terms[term]) || []).join(" · "),
      stakes: !hasSameStakes && row.stakes,
    })),
    head: {
      ...Object.fromEntries(shared.map((term) => [term, first?.terms[term]])),
      mode: first?.view.save.modeTag,
      kicker: t(saves.some(({ state }) => state.rival) ? "FG.Contest.Label" : "FG.Call.Kicker"),
    },
    stakes:
      hasSameStakes &&
      stakesView(
        open.map(({ state }) => state),
        seen,
      ),
    ahead: ahead !== undefined && (ahead ? t("FG.Contest.Ahead", { name: ahead.name }) : t("FG.Contest.Tie")),
    canRoll: isGM && open.some(({ id }) => !isRolling(id)),
    failed: t("FG.Call.Failed", { names: namesOf(failed.map(({ state }) => state.thrower)) }),
    declaring: isGM && afterFailures(failed, seen),
  };
}

/** Deleting the message that shows a whole call also deletes the call's hidden messages. */
export function deleteWithLead(message: ChatMessage.Implementation, event: Event): void {
  if (!closestTo(event, ".fg-call-lead .message-delete")) return;
  const others = callOf(message.id ?? "", seenNow()).slice(1);
  void reporting(() => ChatMessage.implementation.deleteDocuments(others.map(({ id }) => id)));
}

/** Rolls a call's open Saves separately, so that one which its player rolls meanwhile does not stop the others. */
function rollTheRest(_button: HTMLElement, lead: string): Promise<unknown> {
  const seen = seenNow();
  const open = unrolledAmong(callOf(lead, seen), seen).filter(({ id }) => !isRolling(id));
  return Promise.all(open.map(({ id, state }) => reporting(() => throwShared(id, revisionOf(state)))));
}

export const CALL_ACTIONS = { rollTheRest: onCard(rollTheRest) };
