// The `data-action` handlers that several windows share.
import { send } from "../commands/sending.ts";
import { inUsersWindow } from "../foundry/workspace.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { repeatable } from "./controls.ts";
import { focusInto } from "./focus.ts";
import { itemRefIn } from "./forms.ts";

export const tickClock = repeatable((_event, { dataset }) =>
  send({ action: "tick", clock: itemRefIn(dataset.at), by: Number(dataset.by) }),
);

export function tickEveryone(_event: Event, { parentElement }: HTMLElement): void {
  for (const box of parentElement?.querySelectorAll<HTMLInputElement>("input:not(:checked)") ?? [])
    box.click();
}

/** Shows a card in a window of its own, however far the chat has scrolled. */
export async function popOutCard(id: string): Promise<void> {
  const message = game.messages.get(id);
  ensure(message, "cardGone");
  const { ChatPopout } = foundry.applications.sidebar.apps;
  const open = Object.values(message.apps).find((app) => app instanceof ChatPopout);
  // The types make every option deeply optional, which a document is too deep for.
  const app = await (open ?? new ChatPopout({ message } as object)).render(inUsersWindow(open));
  if (app.rendered) focusInto(app.element);
}

export const popOut = (_event: Event, { dataset }: HTMLElement) => popOutCard(dataset.card ?? "");
