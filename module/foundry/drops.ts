/** The UUID and subtype of a dropped document. Synchronous, so a compendium's document is read from the index. */
export function dropped(
  data: unknown,
  documentName: "Actor" | "Item",
): { uuid: string; type: unknown } | undefined {
  const { type, uuid } = (data ?? {}) as { type?: unknown; uuid?: unknown };
  if (type !== documentName || typeof uuid !== "string") return undefined;
  const found = foundry.utils.fromUuidSync(uuid, { strict: false });
  return found && "type" in found ? { uuid, type: found.type } : undefined;
}

export const dragData = (event: DragEvent) =>
  foundry.applications.ux.TextEditor.implementation.getDragEventData(event);

function allowDrop(event: DragEvent): void {
  event.preventDefault();
}

/** Makes the element a drop target. Calling this again with the same `onDrop` adds no second listener. */
export function acceptDrops(element: HTMLElement, onDrop: (event: DragEvent) => void): void {
  element.addEventListener("dragover", allowDrop);
  element.addEventListener("drop", onDrop, { capture: true });
}
