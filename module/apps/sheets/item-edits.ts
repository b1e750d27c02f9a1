// Changes to the Items of a sheet. A click shows at once, and the next goes on from there, while the write is on its way.
import { announce } from "../../documents/changes.ts";
import { editing, isInTouch } from "../../foundry/connection.ts";
import { itemsInOrder } from "../../foundry/system.ts";
import { dialogWhereUserIs } from "../../foundry/workspace.ts";
import type { PlainItem } from "../../rules/actors.ts";
import { ensure } from "../../rules/refusal.ts";
import { keepFocusNear } from "../focus.ts";

/** Null deletes the Item. */
type Edit = { level: number } | { broken: boolean } | { retired: boolean } | null;

const underWay = new Set<{ uuid: string; edit: Edit }>();

export async function editItem(item: Item.Implementation, edit: Edit): Promise<void> {
  const entry = { uuid: item.uuid, edit };
  const change = { actor: item.parent?.uuid ?? "", unstored: true } as const;
  underWay.add(entry);
  announce(change);
  try {
    // Without `diff: false`, an edit that takes back one still on its way would seem to change nothing.
    await editing(written(edit ? item.update({ system: edit }, { diff: false }) : item.delete()));
  } finally {
    underWay.delete(entry);
    announce(change);
  }
}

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

/** Refuses when a sheet's write came to nothing. */
export async function written(write: Promise<unknown> | undefined): Promise<void> {
  ensure(await write, isInTouch() ? "writeFailed" : "offline");
}

/** An actor's Items as the edits under way will leave them. */
export function withEdits(
  actor: Actor.Implementation,
  items: readonly PlainItem[],
): (PlainItem & { pending?: true })[] {
  return [...underWay].reduce(
    (shown, { uuid, edit }) =>
      shown.flatMap((item) =>
        uuid !== `${actor.uuid}.Item.${item.id}` ? item : edit ? { ...item, ...edit, pending: true } : [],
      ),
    [...items] as (PlainItem & { pending?: true })[],
  );
}

/** Moves an Item one place among those of its type. */
export async function moveItem(
  actor: Actor.Implementation,
  item: Item.Implementation,
  up: boolean,
): Promise<void> {
  const list = itemsInOrder(actor).filter((it) => it.type === item.type);
  const target = list[list.indexOf(item) + (up ? -1 : 1)];
  if (!target) return;
  const siblings = list.filter((it) => it !== item);
  const moves = foundry.utils.performIntegerSort(item, { target, siblings, sortBefore: up });
  await actor.updateEmbeddedDocuments(
    "Item",
    moves.map((move) => ({ _id: move.target.id, ...move.update })),
  );
}
