// Wrappers for the handlers of a card's controls.
import { cardAt, guarded } from "../../ui/controls.ts";
import { sendingDrafts } from "../../ui/drafts.ts";
import { TEXT_FIELDS } from "../../ui/fields.ts";

/** Wraps a handler that takes the clicked control and the id of its card. */
export const onCard = (handler: (control: HTMLElement, card: string) => unknown) =>
  guarded((_event, control) => handler(control, cardAt(control)));

/** Like `onCard`, for an action that sends its form's drafts. A draft in a hidden field is kept. */
export const inForm = (handler: (control: HTMLElement, card: string) => Promise<unknown>) =>
  onCard((control, card) => {
    const shown = [...(control.closest("form")?.querySelectorAll(TEXT_FIELDS) ?? [])].filter((it) =>
      it.checkVisibility(),
    );
    return sendingDrafts(shown, () => handler(control, card));
  });
