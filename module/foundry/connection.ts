// Foundry does not send a tab what it missed while it was disconnected, not even the reply to its own write. So a
// tab that has lost its connection acts on nothing until it has loaded the world afresh.
import { notify } from "./notices.ts";
import { t } from "./words.ts";

let underWay = 0;
let stale = false;

/** Whether this tab's documents can be relied on. */
export const isInTouch = () => !stale && game.socket?.connected === true;

const edits = new Set<Promise<unknown>>();

/** Notes an edit by hand until the server has answered it. */
export function editing<T>(write: Promise<T>): Promise<T> {
  const answered: Promise<unknown> = Promise.allSettled([write]).then(() => edits.delete(answered));
  edits.add(answered);
  return write;
}

/** Resolves once the documents hold all that this user has typed or clicked on a sheet. Await it before reading terms. */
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
  game.socket?.on("connect", () => stale && onBack());
  // The socket would hold a write back, and make it on reconnecting, over whatever has changed meanwhile.
  for (const action of ["Create", "Update", "Delete"] as const) {
    for (const documentName of ["Actor", "Item"] as const)
      Hooks.on(`pre${action}${documentName}`, () => !stale);
  }
}
