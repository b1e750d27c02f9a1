// C1, X1 to X3: what the GM can declare from a Save, or from all of a call.
import { declareDropped } from "../../apps/declare/dropped.ts";
import { DeclareWindow } from "../../apps/declare/window.ts";
import { closestTo } from "../../foundry/dom.ts";
import { dragData, dropped } from "../../foundry/drops.ts";
import { reporting } from "../../foundry/notices.ts";
import { t } from "../../foundry/words.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { visible } from "../../rules/basics/typography.ts";
import { isUnanswered } from "../../rules/consequence/following.ts";
import { objectionTo } from "../../rules/decide.ts";
import type { SaveCard } from "../../rules/model/cards.ts";
import { isLetGo } from "../../rules/model/save.ts";
import { hasItsConsequence } from "../../rules/model/snapshot.ts";
import { aimAt, aimAtThrowers, failedAmong, hasFailed, isFoeSuccess } from "../../rules/save/calls.ts";
import { lendersTo } from "../../rules/save/entries.ts";
import { ensureNoSecret } from "../../text/marks.ts";
import { cardAt } from "../../ui/controls.ts";
import { declareOnScreen } from "../../ui/declaring.ts";
import { commandOfAction, formValues } from "../../ui/forms.ts";
import { isAwaitingKeeper, narratedCommand, offer } from "../../views/buttons.ts";
import { gainsView, CARDS_WITH_OFFERS } from "../../views/gains.ts";
import { promptsView } from "../../views/prompts.ts";
import { stakesButtons, threatsAfter, threatsAfterFailures } from "../../views/threats.ts";
import { type Seen, seenAsStored } from "../../world/seen.ts";
import { namesOf } from "../../world/titles.ts";
import { inForm, onCard } from "./handlers.ts";
import { declareTyped, openForm } from "./quick-field.ts";

const FORM = { does: "openDeclare", icon: "bolt" };

/** S2: to lend a Fact is to share the risk, so this button opens the form with the lenders as targets too. */
function lendersButton(failed: readonly SaveCard[], seen: Seen) {
  const on = aimAtThrowers(failed);
  const all = failed.flatMap(({ state }) => lendersTo(state, seen.actor));
  const lenders = all.filter(
    (it) => !on.targets.includes(it.uuid) && it === all.find(({ uuid }) => uuid === it.uuid),
  );
  const command = narratedCommand([...on.targets, ...lenders.map(({ uuid }) => uuid)], on);
  const label = t("FG.Declare.WithLenders", { names: namesOf(lenders) });
  return lenders.length ? offer(seen, command, label, { ...FORM, icon: "handshake-angle" }) : [];
}

/** For failures, or a Seven, with no consequence yet: the stakes, the threats at hand, prompts and a field to type in. */
export function afterFailures(failed: readonly SaveCard[], seen: Seen) {
  const on = aimAtThrowers(failed);
  const command = narratedCommand(on.targets, on);
  const [first] = failed;
  if (!first || objectionTo(command, seen)) return undefined;
  const several = failed.length > 1;
  const letGo = { action: "letGo", card: first.id, also: on.causes.slice(1) } as const;
  const { prepared, ...threats } = threatsAfterFailures(failed, seen);
  return {
    isLetGo: failed.every(({ state }) => isLetGo(state)),
    stakes: hasFailed(first.state) ? stakesButtons(failed, seen) : [],
    quick: { command: JSON.stringify(command), pending: isAwaitingKeeper(command) },
    ...threats,
    prompts: !isLetGo(first.state) && promptsView(failed, prepared, seen),
    buttons: [
      ...offer(seen, command, t("FG.Consequence.AsNarrated"), { does: "narrated", icon: "comment" }),
      ...offer(seen, command, t(several ? "FG.Declare.AllWhoFailed" : "FG.Declare.More"), {
        ...FORM,
        icon: several ? "users" : "sliders",
      }),
      ...lendersButton(failed, seen),
      ...offer(seen, letGo, t("FG.Declare.LetGo"), { icon: "wind", look: "quiet" }),
    ],
  };
}

export function nextSteps(card: SaveCard, seen: Seen) {
  const { id, state: save } = card;
  const isRecent = seen.latest(CARDS_WITH_OFFERS).some((it) => it.id === id);
  const gains = isRecent ? gainsView(card, seen) : undefined;
  const isToAnswer = isUnanswered(card, seen) || failedAmong([card], seen).length > 0;
  if (isToAnswer) return { gains, ...afterFailures([card], seen) };

  const on = aimAt(id, false, seen);
  const isFoe = isFoeSuccess(save, seen);
  // A foe who succeeded against nobody has no target yet, so the form asks for one.
  if (isFoe && !on.targets.length) return { asksWhom: true };
  const foes = save.foes.map(({ uuid }) => uuid).filter((uuid) => seen.actor(uuid));
  const ownLabel = t(hasItsConsequence(id, seen) ? "FG.Declare.Another" : "FG.Declare.Open");
  const label = isFoe ? t("FG.Declare.For", { names: namesOf(save.foes) }) : ownLabel;
  return {
    gains,
    ...(isRecent && threatsAfter(save, isFoe ? [save.thrower.uuid] : foes, on, seen)),
    buttons: [
      ...offer(seen, narratedCommand(on.targets, on), label, { ...FORM, look: isFoe ? undefined : "quiet" }),
      ...(!hasFailed(save) && !isFoe
        ? offer(seen, narratedCommand(foes, on), t("FG.Declare.OnFoe"), {
            ...FORM,
            icon: "burst",
            look: "quiet",
          })
        : []),
    ],
  };
}

function leaveFact(button: HTMLElement, card: string): Promise<unknown> {
  const { left, on } = formValues<{ left: string; on: string }>(button);
  const name = visible(left);
  ensureNoSecret(name);
  ensure(name, "needsName");
  const declaration = { kind: "complication", gain: true, fact: { name } };
  return declareOnScreen([declaration], { targets: [on], causes: [card] });
}

/** X3: a threat that is dropped on a card falls on its thrower or its targets, or on all of a call who failed. */
export function dropThreat(event: DragEvent): void {
  const item = dropped(dragData(event), "Item");
  const place = closestTo(event, "[data-card]");
  if (item?.type !== "threat" || !place) return;
  event.preventDefault();
  void reporting(async () => {
    const { targets, causes } = aimAt(cardAt(place), place.matches(".fg-card"), seenAsStored());
    await declareDropped(await foundry.utils.fromUuid(item.uuid), targets, causes);
  });
}

export const NEXT_STEP_ACTIONS = {
  leaveFact: inForm(leaveFact),
  narrated: onCard((button) =>
    declareTyped(button, commandOfAction("declare", button), { asNarrated: true }),
  ),
  declareTyped: onCard((button) => declareTyped(button, commandOfAction("declare", button))),
  openDeclare: onCard((button) => openForm(button, commandOfAction("declare", button))),
  declareOnAnyone: onCard((_button, card) => new DeclareWindow({ targets: [], causes: [card] }).open()),
};
