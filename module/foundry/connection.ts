// Foundry does not send a tab what it missed while it was disconnected, not even the reply to its own write. So a
// tab that has lost its connection acts on nothing until it has loaded the world afresh.
import { notify } from "./notices.ts";
import { t } from "./words.ts";

let underWay = 0;
let stale = false;

/** Whether this tab is connected and has never been disconnected, so that its documents are up to date. */
export const isInSync = () => !stale && game.socket?.connected === true;

const edits = new Set<Promise<unknown>>();

/** Tracks a direct edit until the server has answered it, so that `afterEdits` can wait for it. */
export function editing<T>(write: Promise<T>): Promise<T> {
  const answered: Promise<unknown> = Promise.allSettled([write]).then(() => edits.delete(answered));
  edits.add(answered);
  return write;
}

/** Resolves once the server has answered this user's edits on sheets. Await it before reading a Save's terms. */
export const afterEdits = () => Promise.all(edits);

export const isWriting = () => underWay > 0;

/** Counts a write as under way until the server has answered it. */
export async function confirmed<T>(write: Promise<T>): Promise<T> {
  underWay += 1;
  try {
    return await write;
  } finally {
    underWay -= 1;
  }
}

/** `onBack` is called when the connection returns, and must lead to a reload. */
export function watchConnection(onBack: () => void): void {
  game.socket?.on("disconnect", () => {
    if (stale) return;
    stale = true;
    if (game.ready) notify("warning", t("FG.Notice.ConnectionLost"), { permanent: true });
  });
  game.socket?.on("connect", () => {
    if (stale) onBack();
  });
  // Block writes while stale: the socket would buffer them, and on reconnecting overwrite newer changes.
  for (const action of ["Create", "Update", "Delete"] as const) {
    for (const documentName of ["Actor", "Item"] as const)
      Hooks.on(`pre${action}${documentName}`, () => !stale);
  }
}
