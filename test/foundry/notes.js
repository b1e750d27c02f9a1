/** Opens a toggled `<prose-mirror>`, and gives the element that is typed into. */
export async function openEditor(element) {
  // Its button may show only under the pointer.
  await element.hover();
  await element.locator("button.toggle").click();
  const text = element.locator("[contenteditable=true]");
  await text.waitFor();
  return text;
}

/** Opens an actor's sheet, and the editor of its notes. */
export async function editNotes(seat, actor) {
  const sheet = await seat.sheet(actor.name);
  await sheet.unfold("Notes");
  const element = sheet.root.locator("prose-mirror");
  return { sheet, element, text: await openEditor(element) };
}
