// Changes to the Items of a sheet. A click shows at once, and the next goes on from there, while the write is on its way.
import { editItem } from "../commands/item-edits.ts";
import { dialogWhereUserIs } from "../foundry/workspace.ts";
import { ensure } from "../rules/refusal.ts";
import { keepFocusNear } from "./focus.ts";

/** The Item of the row that a control is in. */
export function itemAt(actor: Actor.Implementation | undefined, control: Element): Item.Implementation {
  const item = actor?.items.get(control.closest<HTMLElement>("[data-item-id]")?.dataset.itemId ?? "");
  ensure(item, "itemGone");
  return item;
}

/** Asks first, unless Shift is held. `app` is the window that the button is in. */
export async function deleteItem(
  item: Item.Implementation,
  { shiftKey }: MouseEvent,
  button: HTMLElement,
  app: { render(): unknown },
): Promise<void> {
  if (shiftKey) return editItem(item, null);
  // The dialog has the focus when the row goes.
  const refocus = keepFocusNear(button);
  await item.deleteDialog(dialogWhereUserIs());
  await app.render();
  refocus();
}
