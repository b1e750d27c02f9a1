// A call for several characters is one message for each. The first of them shows all, and the log hides the others.
import { shownSnapshot } from "../api/actions.ts";
import { RESULT_ICONS } from "../apps/save/view.ts";
import { stakesView } from "../apps/threats.ts";
import { namesOf, statusOf } from "../documents/titles.ts";
import { closestTo } from "../foundry/dom.ts";
import { reporting } from "../foundry/notices.ts";
import { signed, t } from "../foundry/words.ts";
import type { SaveCard } from "../rules/cards.ts";
import { callOf, failedAmong, unrolledAmong } from "../rules/save/calls.ts";
import { agreedMod, readingOf } from "../rules/save/state.ts";
import { isThrower } from "../rules/save/terms.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { waits } from "../rules/waiting.ts";
import { afterFailures } from "./next-steps.ts";
import { saveCard } from "./save-card.ts";

/** The message whose card shows this one: its own, unless it is a row of another's. */
export const leadOf = (id: string, snapshot: Snapshot) => callOf(id, snapshot)[0]?.id ?? id;

/** How a Save stands, in a word or two. */
export function verdictOf(card: SaveCard) {
  const save = card.state;
  const result = save.status === "rolled" ? readingOf(save).result : undefined;
  const label =
    save.status === "settled"
      ? t(`FG.Save.Settled.${save.settled}`)
      : result
        ? t(`FG.Result.${result}`)
        : statusOf(card);
  return {
    label,
    tone: result,
    icon: result ? RESULT_ICONS[result] : waits(card) ? "hourglass-half" : "gavel",
  };
}

async function rowOf(card: SaveCard, snapshot: Snapshot) {
  const { id, state: save } = card;
  const view = await saveCard(id, save, snapshot);
  const gains = view.declaring && "gains" in view.declaring ? view.declaring.gains : undefined;
  const mine = isThrower(save, snapshot) && !snapshot.sender.isGM;
  return {
    id,
    name: save.thrower.name,
    ...verdictOf(card),
    ...(save.status === "open" &&
      snapshot.actor(save.thrower.uuid)?.away && { label: t("FG.Away.Tag"), icon: "user-clock" }),
    mod: save.status === "open" && signed(agreedMod(save)),
    // A thrower's own buttons, and a GM's gains, are always in sight. The rest is in the fold.
    view: {
      ...view,
      save: { ...view.save, buttons: mine ? [] : view.save.buttons },
      declaring: view.declaring && { ...view.declaring, gains: gains && { ...gains, buttons: [] } },
    },
    buttons: mine ? view.save.buttons : gains?.buttons,
    open: mine && view.save.lesson !== false,
    followed: view.followed,
  };
}

export async function callCard(saves: readonly SaveCard[], snapshot: Snapshot) {
  const rows = await Promise.all(saves.map((card) => rowOf(card, snapshot)));
  const [open] = unrolledAmong(saves, snapshot);
  const { isGM } = snapshot.sender;
  const failed = failedAmong(saves, snapshot);
  return {
    rows,
    head: (rows.find(({ id }) => id === open?.id) ?? rows[0])?.view.save,
    stakes: open && stakesView(open.state, snapshot),
    canRoll: isGM && open,
    failed: t("FG.Call.Failed", { names: namesOf(failed.map(({ state }) => state.thrower)) }),
    declaring: isGM && afterFailures(failed, snapshot),
  };
}

/** The bin of a message that shows a whole call deletes the others too. */
export function deleteWithLead(message: ChatMessage.Implementation, event: Event): void {
  if (!closestTo(event, ".fg-call-lead .message-delete")) return;
  const others = callOf(message.id ?? "", shownSnapshot()).slice(1);
  void reporting(() => ChatMessage.implementation.deleteDocuments(others.map(({ id }) => id)));
}
