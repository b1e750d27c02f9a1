import { declareDropped } from "../../apps/declare/dropped.ts";
import { DeclareWindow } from "../../apps/declare/window.ts";
import { HandoutWindow } from "../../apps/handout/window.ts";
import { MakerWindow } from "../../apps/maker/window.ts";
import { NotesWindow } from "../../apps/notes/window.ts";
import { ANSWER_ACTIONS } from "../../apps/save/answer-actions.ts";
import { SkillsWindow } from "../../apps/skills/window.ts";
import { send } from "../../commands/sending.ts";
import { shownSnapshot } from "../../commands/shown.ts";
import { throwShared } from "../../commands/throwing.ts";
import { entriesFor } from "../../commands/typed-save.ts";
import { closestTo } from "../../foundry/dom.ts";
import { dragData, dropped } from "../../foundry/drops.ts";
import { reporting } from "../../foundry/notices.ts";
import { openSheet, SYSTEM } from "../../foundry/system.ts";
import { saveOn } from "../../rules/cards.ts";
import type { Edits } from "../../rules/commands.ts";
import { severityOfHarm } from "../../rules/consequence/declaration.ts";
import { ensure } from "../../rules/refusal.ts";
import { aimAt, callOf, unrolledAmong } from "../../rules/save/calls.ts";
import { revisionOf } from "../../rules/save/state.ts";
import { cardOf } from "../../rules/snapshot.ts";
import { harmIn } from "../../text/consequence.ts";
import { ensureNoSecret } from "../../text/items.ts";
import { parseNumber } from "../../text/numbers.ts";
import { visible } from "../../rules/typography.ts";
import { cardAt, guarded, singleClick } from "../../ui/controls.ts";
import { declareOnScreen, proposeOnScreen } from "../../ui/declaring.ts";
import { sendingDrafts } from "../../ui/drafts.ts";
import { WRITTEN } from "../../ui/fields.ts";
import { expected, formValues } from "../../ui/forms.ts";
import { importAdventure, importStarterScene } from "../../world/importing.ts";
import { isRolling } from "../../world/rolling.ts";
import { snapshotFor } from "../../world/snapshot.ts";
import { unfold } from "../log/folding.ts";
import { declareTyped, openForm } from "./quick-field.ts";

interface Softening {
  to: string;
  text: string;
  instead: string;
  name?: string;
  gear?: boolean;
  fact?: boolean;
  ticks?: string;
}

/** C7: reads the softening form. An empty text clears a Harm's text, but any other consequence keeps the text it had. */
function softeningOn(button: HTMLElement): Edits {
  const { to, text, instead, name = "", gear, fact, ticks } = formValues<Softening>(button);
  if (to === "avoid") return { avoid: true, text: instead };
  const spared = {
    gear: gear ? undefined : [],
    fact: fact ? undefined : { name: "" },
    tick: ticks ? { by: Number(ticks) } : undefined,
  };
  if (to === "minor") return { ...spared, text: text.trim() || undefined, severity: to };
  const harm = harmIn(name) ?? { level: Number(to), name };
  return {
    ...spared,
    text,
    harm,
    severity: severityOfHarm(harm.level) ? undefined : "minor",
  };
}

function addForgotten(button: HTMLElement, card: string): Promise<void> {
  const save = saveOn(cardOf(card, snapshotFor()));
  const name = formValues<{ forgotten: string }>(button).forgotten.trim();
  ensure(save && name, "needsName");
  const typed = {
    facts: [{ name, as: button.dataset.as === "penalty" ? "penalty" : "bonus" } as const],
    bonuses: [],
  };
  const [fact] = entriesFor(
    typed,
    save.thrower.uuid,
    save.foes.map(({ uuid }) => uuid),
  ).facts;
  ensure(fact, "itemGone");
  return send({ action: "addForgotten", card, fact });
}

async function openJournal({ dataset }: HTMLElement): Promise<void> {
  await openSheet(await game.packs.get(`${SYSTEM}.journals`)?.getDocument(dataset.journal ?? ""));
}

function leaveFact(button: HTMLElement, card: string): Promise<unknown> {
  const { left, on } = formValues<{ left: string; on: string }>(button);
  const name = visible(left);
  ensureNoSecret(name);
  ensure(name, "needsName");
  const declaration = { kind: "complication", gain: true, fact: { name } };
  return declareOnScreen([declaration], { targets: [on], causes: [card] });
}

/** Rolls a call's open Saves separately, so that one which its player rolls meanwhile does not stop the others. */
function rollTheRest(_button: HTMLElement, lead: string): Promise<unknown> {
  const snapshot = shownSnapshot();
  const open = unrolledAmong(callOf(lead, snapshot), snapshot).filter(({ id }) => !isRolling(id));
  return Promise.all(open.map(({ id, state }) => reporting(() => throwShared(id, revisionOf(state)))));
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

/** Wraps a handler that takes the clicked control and the id of its card. */
const onCard = (handler: (control: HTMLElement, card: string) => unknown) =>
  guarded((_event, control) => handler(control, cardAt(control)));

/** Like `onCard`, for an action that sends its form's drafts. A draft in a hidden field is kept. */
const inForm = (handler: (control: HTMLElement, card: string) => Promise<unknown>) =>
  onCard((control, card) => {
    const shown = [...(control.closest("form")?.querySelectorAll(WRITTEN) ?? [])].filter((it) =>
      it.checkVisibility(),
    );
    return sendingDrafts(shown, () => handler(control, card));
  });

/** What the controls on cards do, by their `data-action`. */
export const CARD_ACTIONS = {
  ...ANSWER_ACTIONS,
  strike: singleClick((_event, button) =>
    send({ action: "strike", card: cardAt(button), key: button.dataset.entry ?? "" }),
  ),
  unfold: singleClick((_event, button) => unfold(button)),
  rollTheRest: onCard(rollTheRest),
  leaveFact: inForm(leaveFact),
  addForgotten: inForm(addForgotten),
  correct: inForm((button, card) =>
    send({ action: "correctSave", card, mod: parseNumber(formValues<{ mod: string }>(button).mod) }),
  ),
  soften: inForm((button, card) => send({ action: "soften", card, edits: softeningOn(button) })),
  propose: inForm((button, card) => {
    const { name, replaces } = formValues<{ name: string; replaces?: string }>(button);
    return proposeOnScreen(button.dataset.save ?? card, name, replaces || undefined);
  }),
  narrated: onCard((button) => declareTyped(button, expected("declare", button), { asNarrated: true })),
  declareTyped: onCard((button) => declareTyped(button, expected("declare", button))),
  openDeclare: onCard((button) => openForm(button, expected("declare", button))),
  declareOnAnyone: onCard((_button, card) => new DeclareWindow({ targets: [], causes: [card] }).open()),
  openJournal: onCard(openJournal),
  openStarterScene: onCard(async () => openSheet(await importStarterScene())),
  openAdventure: onCard(async () => openSheet(await importAdventure())),
  pasteNotes: onCard(NotesWindow.show),
  ownSetting: onCard(SkillsWindow.show),
  makeCharacter: onCard(MakerWindow.show),
  handOut: onCard(() => new HandoutWindow().open()),
};
