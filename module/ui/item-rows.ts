// Finds and deletes the Item of a row, on a sheet or on the Table.
import { editItem } from "../commands/item-edits.ts";
import { dialogWhereUserIs } from "../foundry/workspace.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { keepFocusNear } from "./focus.ts";

/** The Item of the row that a control is in. */
export function itemAt(actor: Actor.Implementation | undefined, control: Element): Item.Implementation {
  const item = actor?.items.get(control.closest<HTMLElement>("[data-item-id]")?.dataset.itemId ?? "");
  ensure(item, "itemGone");
  return item;
}

/** Deletes an Item after a confirmation, which Shift skips. `app` is the window that the button is in. */
export async function deleteItem(
  item: Item.Implementation,
  { shiftKey }: MouseEvent,
  button: HTMLElement,
  app: { render(): unknown },
): Promise<void> {
  if (shiftKey) return editItem(item, null);
  // The dialog holds the focus while the row is removed, so the render cannot restore the focus by itself.
  const refocus = keepFocusNear(button);
  await item.deleteDialog(dialogWhereUserIs());
  await app.render();
  refocus();
}
