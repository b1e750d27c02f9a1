// The types for 13 leave the chat log's members out.
const log = () => ui.chat as { isAtBottom?: boolean; scrollBottom?(): unknown } | undefined;

export const isLogAtBottom = () => log()?.isAtBottom === true;

/** Keeps the chat log scrolled to its end, if it is there now. Call it before a change that makes a card taller. */
export function keepAtBottom(): void {
  if (isLogAtBottom()) setTimeout(() => log()?.scrollBottom?.());
}

export const isChatInSight = () => ui.sidebar?.expanded === true && ui.chat?.active === true;

export function showChat(): void {
  ui.sidebar?.expand();
  ui.chat?.activate();
}
