// What the two kinds of sheet do on opening and on closing.
import { onChange, type Change } from "../../documents/changes.ts";
import { bodyOf } from "../../foundry/dom.ts";
import { carryAcrossReloads } from "../../foundry/reloads.ts";
import { shieldControls } from "../controls.ts";
import { commit, commitAll } from "../fields.ts";
import { focusInto } from "../focus.ts";
import { tellOfUnsent } from "../quoting.ts";
import { retypeWindow, typedIn, type Typed, unsentIn } from "../typing.ts";
import { redraw, type Sheet } from "./editing.ts";
import { changedEditors } from "./unsaved-text.ts";

/** Each field is stored by itself. Foundry would store them all, as this user last saw them, on Enter. */
export const NO_SUBMITTING = { handler: () => Promise.resolve() };

/** By its document's UUID, what was typed in a closed sheet and not stored. It is there again when the sheet opens. */
const leftIn = new Map<string, { title: string; typed: Typed[] }>();

async function tellOfDeleted(): Promise<void> {
  for (const [uuid, { title, typed }] of leftIn)
    if (!(await foundry.utils.fromUuid(uuid)) && leftIn.delete(uuid)) tellOfUnsent(unsentIn(typed), title);
}

/** That text outlasts a reload, and is quoted if its document is deleted. */
export function keepClosedSheetsText(): void {
  for (const [uuid, left] of carryAcrossReloads("sheets", () => [...leftIn]) ?? []) leftIn.set(uuid, left);
  for (const hook of ["deleteActor", "deleteItem", "deleteToken"] as const) Hooks.on(hook, tellOfDeleted);
  void tellOfDeleted();
}

/** For `_onFirstRender`. Returns what `_preClose` is to call. */
export function tendSheet(sheet: Sheet, follows: (change: Change) => boolean): () => void {
  const { id, element } = sheet;
  const { uuid } = sheet.document;
  const body = bodyOf(sheet);
  shieldControls(element);
  focusInto(element);
  if (body) retypeWindow(body, id, leftIn.get(uuid)?.typed ?? []);
  leftIn.delete(uuid);
  // An open editor is left alone when others change its text, so the sheet is drawn again once it is shut.
  element.addEventListener("save", () => setTimeout(() => redraw(sheet)), { capture: true });
  const stopListening = onChange((change) => {
    // Foundry leaves a sheet as it is when its viewer may no longer see it.
    if (!sheet.isVisible) sheet.close({ animate: false });
    else if ("all" in change || follows(change)) redraw(sheet);
  });

  return () => {
    stopListening();
    // Foundry may drop the text of an editor that is open when its sheet closes.
    changedEditors(element).forEach(commit);
    if (body)
      void commitAll(body).then(() => {
        const typed = typedIn(body, id).map((it) => ({ ...it, leaving: [] }));
        if (typed.length) leftIn.set(uuid, { title: sheet.title, typed });
        return tellOfDeleted();
      });
  };
}
