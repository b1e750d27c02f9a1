/** What tells of a new message while no chat log is in view: its card for a while, or else a pip. */
import { ui } from "../core/globals.ts";

const CARD_MS = 5000;
const PIP_MS = 3000;
const LEAST_WIDTH = 1024;
const SIDEBAR_WIDTH = 300;

let pipTimer: number | undefined;

export const logInView = () => Boolean(ui.chat.popout) || (ui.sidebar.expanded && ui.chat.active);

export const cardsShow = () =>
  !logInView() && innerWidth - (ui.sidebar.expanded ? SIDEBAR_WIDTH : 0) >= LEAST_WIDTH;

export function showCards(rows: HTMLElement[]) {
  document.querySelector("#chat-notifications .chat-log")?.append(...rows);
  // An update puts another element in a row's place.
  for (const { dataset } of rows)
    setTimeout(
      () => document.querySelector(`#chat-notifications [data-message-id="${dataset.messageId}"]`)?.remove(),
      CARD_MS,
    );
}

export function showPip() {
  const pip = document.querySelector('#sidebar-tabs [data-tab="chat"] .notification-pip');
  pip?.classList.add("active");
  clearTimeout(pipTimer);
  pipTimer = window.setTimeout(() => pip?.classList.remove("active"), PIP_MS);
}
