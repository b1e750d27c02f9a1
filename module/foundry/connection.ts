import { notify } from "./notices.ts";
import { t } from "./words.ts";

let unconfirmed = 0;
let stale = false;

/** Whether this tab's documents can be relied on, and a write from it would leave at once. */
export const isInTouch = () => !stale && game.socket?.connected === true;

export const isWriting = () => unconfirmed > 0;

/** Counts a write as under way until the server has answered it. */
export async function confirmed<T>(write: Promise<T>): Promise<T> {
  unconfirmed += 1;
  try {
    return await write;
  } finally {
    unconfirmed -= 1;
  }
}

/**
 * A client learns of its own write only from the server's reply. If the connection drops before that, the
 * tab cannot know whether the write was made, and must load the world afresh before it acts on it again.
 */
export function watchConnection(): void {
  game.socket?.on("disconnect", () => {
    if (!unconfirmed || stale) return;
    stale = true;
    notify("warning", t("FG.Notice.ConnectionLost"), { permanent: true });
  });
  game.socket?.on("connect", () => stale && foundry.utils.debouncedReload());
}
