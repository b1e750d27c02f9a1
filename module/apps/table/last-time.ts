import { SYSTEM } from "../../foundry/system.ts";
import { itemsOfType } from "../../rules/actors.ts";
import { isClockPublic } from "../../rules/clocks/state.ts";
import type { Snapshot } from "../../rules/snapshot.ts";
import { chronicle, latestPage } from "../../world/chronicle.ts";
import { cardTitle } from "../../world/titles.ts";

/** A user who has been gone for longer than this has had a break, so the Table opens with its recap unfolded. */
const BREAK = 3 * 60 * 60 * 1000;

let hadBreak = false;

export const hasHadBreak = () => hadBreak;

/** Call this in the `ready` hook. A client setting stores when each user last left each world. */
export function noteArrival(): void {
  const key = `${game.world.id}|${game.user.id}`;
  const times = () => game.settings.get(SYSTEM, "lastHere");
  hadBreak = Date.now() - (times()[key] ?? 0) > BREAK && chronicle() !== null;
  addEventListener(
    "pagehide",
    () => void game.settings.set(SYSTEM, "lastHere", { ...times(), [key]: Date.now() }),
  );
}

/** The recap on the Table: the chronicle's latest page, with the clocks and cards that are still open. */
export async function lastTime(snapshot: Snapshot, isUnfolded = false) {
  const page = latestPage();
  if (
    !page ||
    !chronicle()?.testUserPermission(game.user, "OBSERVER") ||
    !page.testUserPermission(game.user, "OBSERVER")
  )
    return undefined;
  if (!isUnfolded) return { name: page.name };
  const clocks = snapshot
    .actorsInScene()
    .flatMap((holder) =>
      itemsOfType(holder, "clock").filter(
        (it) => it.value > 0 && it.value < it.size && isClockPublic(holder, it),
      ),
    );
  return {
    name: page.name,
    html: await foundry.applications.ux.TextEditor.implementation.enrichHTML(page.text.content ?? "", {
      secrets: page.isOwner,
    }),
    stillOpen: [
      ...clocks.map(({ name, value, size }) => `${name} ${value}/${size}`),
      ...snapshot.waiting().map(cardTitle),
    ],
  };
}
