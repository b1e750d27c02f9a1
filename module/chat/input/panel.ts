import { DeclareWindow } from "../../apps/declare/window.ts";
import { startSave } from "../../apps/save/starting.ts";
import { TableWindow } from "../../apps/table/window.ts";
import { chatInput } from "../../foundry/chat-input.ts";
import { keepAtBottom } from "../../foundry/chat-log.ts";
import { newElement } from "../../foundry/dom.ts";
import { acceptDrops, dragData, dropped } from "../../foundry/drops.ts";
import { reporting } from "../../foundry/notices.ts";
import { SYSTEM } from "../../foundry/system.ts";
import { render } from "../../foundry/templates.ts";
import { attachActions, guarded } from "../../ui/controls.ts";
import { tableAt } from "../../world/effect-tables.ts";

let panel: Promise<HTMLElement> | undefined;

async function build(): Promise<HTMLElement> {
  const innerHTML = await render("cards/panel", { isGM: game.user.isGM });
  const element = newElement("div", { className: `${SYSTEM} fg-panel`, innerHTML });
  attachActions(element, element, {
    startSave: guarded(() => startSave()),
    declare: guarded(() => new DeclareWindow().open()),
    openTable: guarded(TableWindow.show),
  });
  return element;
}

function dropTable(event: DragEvent): void {
  const item = dropped(dragData(event), "Item");
  if (item?.type !== "save") return;
  event.preventDefault();
  event.stopImmediatePropagation();
  void reporting(async () => startSave(await tableAt(item.uuid)));
}

/** Makes an element start a Save when an effect table is dropped on it. */
export const acceptTables = (element: HTMLElement) => acceptDrops(element, dropTable);

/** Handles the `renderChatInput` hook. Foundry moves the chat input around, and the button panel moves with it. */
export async function placePanel(): Promise<void> {
  const input = chatInput();
  if (!input) return;
  acceptTables(input);
  const buttons = await (panel ??= build()).catch((error: unknown) => {
    panel = undefined;
    throw error;
  });
  keepAtBottom();
  input.after(buttons);
}
