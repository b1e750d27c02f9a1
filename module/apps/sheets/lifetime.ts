// What the two kinds of sheet do on opening and on closing.
import { onChange, type Change } from "../../documents/changes.ts";
import { shieldControls } from "../controls.ts";
import { commit, commitAll } from "../fields.ts";
import { focusInto } from "../focus.ts";
import { retype, typedIn, type Typed } from "../typing.ts";
import { redraw, type Sheet } from "./editing.ts";
import { changedEditors } from "./unsaved-text.ts";

/** Each field is stored by itself. Foundry would store them all, as this user last saw them, on Enter. */
export const NO_SUBMITTING = { handler: () => Promise.resolve() };

/** By a sheet's id, what was typed in it and could not be stored. It is there again when the sheet next opens. */
const leftIn = new Map<string, Typed[]>();

const bodyOf = ({ element }: Sheet) => element.querySelector<HTMLElement>("[data-application-part]");

/** For `_onFirstRender`. Returns what `_preClose` is to call. */
export function tendSheet(sheet: Sheet, follows: (change: Change) => boolean): () => void {
  const { id, element } = sheet;
  const body = bodyOf(sheet);
  shieldControls(element);
  focusInto(element);
  if (body) retype(body, id, leftIn.get(id) ?? []);
  leftIn.delete(id);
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
      void commitAll(body).then(() =>
        leftIn.set(
          id,
          typedIn(body, id).map((it) => ({ ...it, leaving: [] })),
        ),
      );
  };
}
