// C1, X1 to X3: what the GM can declare from a Save, or from all of a call.
import { declareDropped } from "../../apps/declare/dropped.ts";
import { DeclareWindow } from "../../apps/declare/window.ts";
import { closestTo } from "../../foundry/dom.ts";
import { dragData, dropped } from "../../foundry/drops.ts";
import { reporting } from "../../foundry/notices.ts";
import { t } from "../../foundry/words.ts";
import type { SaveCard } from "../../rules/cards.ts";
import { onThrowers } from "../../rules/consequence/following.ts";
import { consequencesOf } from "../../rules/consequence/grit.ts";
import { objectionTo } from "../../rules/decide.ts";
import { ensure } from "../../rules/refusal.ts";
import { aimAt, failedAmong, hasFailed, isFoeSuccess, isLetGo } from "../../rules/save/calls.ts";
import { lendersTo } from "../../rules/save/entries.ts";
import { readingOf } from "../../rules/save/state.ts";
import { whereMade } from "../../rules/scene/places.ts";
import type { Snapshot } from "../../rules/snapshot.ts";
import { visible } from "../../rules/typography.ts";
import { ensureNoSecret } from "../../text/marks.ts";
import { cardAt } from "../../ui/controls.ts";
import { declareOnScreen } from "../../ui/declaring.ts";
import { expected, formValues } from "../../ui/forms.ts";
import { isAwaitingKeeper, narrated, offer } from "../../views/buttons.ts";
import { gainsView, OFFERED_ON } from "../../views/gains.ts";
import { stakesButtons, threatButtons } from "../../views/threats.ts";
import { snapshotFor } from "../../world/snapshot.ts";
import { namesOf } from "../../world/titles.ts";
import { inForm, onCard } from "./handlers.ts";
import { declareTyped, openForm } from "./quick-field.ts";

const FORM = { does: "openDeclare", icon: "bolt" };

const foesOf = (saves: readonly SaveCard[]) =>
  saves.flatMap(({ state }) => state.foes.map(({ uuid }) => uuid));

/** S2: to lend a Fact is to share the risk, so this button opens the form with the lenders as targets too. */
function lendersButton(failed: readonly SaveCard[], snapshot: Snapshot) {
  const on = onThrowers(failed);
  const all = failed.flatMap(({ state }) => lendersTo(state, snapshot.actor));
  const lenders = all.filter(
    (it) => !on.targets.includes(it.uuid) && it === all.find(({ uuid }) => uuid === it.uuid),
  );
  const command = narrated([...on.targets, ...lenders.map(({ uuid }) => uuid)], on);
  const label = t("FG.Declare.WithLenders", { names: namesOf(lenders) });
  return lenders.length ? offer(snapshot, command, label, { ...FORM, icon: "handshake-angle" }) : [];
}

/** For failed Saves with no consequence yet: their stakes, a field to type in, and the threats at hand. */
export function afterFailures(failed: readonly SaveCard[], snapshot: Snapshot) {
  const on = onThrowers(failed);
  const command = narrated(on.targets, on);
  const [first] = failed;
  if (!first || objectionTo(command, snapshot)) return undefined;
  const several = failed.length > 1;
  const letGo = { action: "letGo", card: first.id, also: on.causes.slice(1) } as const;
  return {
    isLetGo: failed.every(({ state }) => isLetGo(state)),
    stakes: stakesButtons(failed, snapshot),
    quick: { command: JSON.stringify(command), pending: isAwaitingKeeper(command) },
    ...threatButtons(
      foesOf(failed),
      failed.map(({ state }) => whereMade(state, snapshot)),
      on,
      snapshot,
      first.state.stakes,
    ),
    buttons: [
      ...offer(snapshot, command, t("FG.Consequence.AsNarrated"), { does: "narrated", icon: "comment" }),
      ...offer(snapshot, command, t(several ? "FG.Declare.AllWhoFailed" : "FG.Declare.More"), {
        ...FORM,
        icon: several ? "users" : "sliders",
      }),
      ...lendersButton(failed, snapshot),
      ...offer(snapshot, letGo, t("FG.Declare.LetGo"), { icon: "wind", look: "quiet" }),
    ],
  };
}

export function nextSteps(card: SaveCard, snapshot: Snapshot) {
  const { id, state: save } = card;
  const first = afterFailures(failedAmong([card], snapshot), snapshot);
  if (first) return first;

  const on = aimAt(id, false, snapshot);
  const isFoe = isFoeSuccess(save, snapshot);
  // A foe who succeeded against nobody has no target yet, so the form asks for one.
  if (isFoe && !on.targets.length) return { asksWhom: true };
  const foes = foesOf([card]).filter((uuid) => snapshot.actor(uuid));
  const isRecent = snapshot.latest(OFFERED_ON).some((it) => it.id === id);
  const isSeven = save.status === "rolled" && readingOf(save).result === "seven" && !isFoe;
  const gains = isRecent ? gainsView(card, snapshot) : undefined;
  const label = isFoe
    ? t("FG.Declare.For", { names: namesOf(save.foes) })
    : t(
        isSeven && gains?.buttons.length
          ? "FG.Declare.Catch"
          : consequencesOf(id, snapshot).size && !isSeven
            ? "FG.Declare.Another"
            : "FG.Declare.Open",
      );
  return {
    gains,
    ...(isRecent &&
      threatButtons(isFoe ? [save.thrower.uuid] : foes, [whereMade(save, snapshot)], on, snapshot)),
    buttons: [
      ...offer(snapshot, narrated(on.targets, on), label, { ...FORM, look: isFoe ? undefined : "quiet" }),
      ...(!hasFailed(save) && !isFoe
        ? offer(snapshot, narrated(foes, on), t("FG.Declare.OnFoe"), {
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
    const { targets, causes } = aimAt(cardAt(place), place.matches(".fg-card"), snapshotFor());
    await declareDropped(await foundry.utils.fromUuid(item.uuid), targets, causes);
  });
}

export const NEXT_STEP_ACTIONS = {
  leaveFact: inForm(leaveFact),
  narrated: onCard((button) => declareTyped(button, expected("declare", button), { asNarrated: true })),
  declareTyped: onCard((button) => declareTyped(button, expected("declare", button))),
  openDeclare: onCard((button) => openForm(button, expected("declare", button))),
  declareOnAnyone: onCard((_button, card) => new DeclareWindow({ targets: [], causes: [card] }).open()),
};
