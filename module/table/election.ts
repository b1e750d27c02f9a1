// Which tab is the keeper: the one whose id stands in a flag on the active GM's User.
import { confirmed, isInTouch, isWriting } from "../foundry/connection.ts";
import { isNewerWorld } from "../foundry/settings.ts";
import { newId, pause, SYSTEM } from "../foundry/system.ts";
import { emit, hear } from "./wire.ts";

/** How long a keeper has to answer before another tab takes over. */
const PATIENCE = 1000;
/** How long a new keeper waits for a write of the old one, or a rival's claim, that is still on its way. */
const SETTLING = 250;

const TAB = newId();
const pings = new Map<string, () => void>();
let standing: Promise<void> | undefined;

const claimant = () => game.user.getFlag(SYSTEM, "keeper");

export const mayKeep = () => game.users.activeGM === game.user && isInTouch() && !isNewerWorld();

export const isKeeper = () => mayKeep() && claimant() === TAB;

async function someoneIsKeeping(): Promise<boolean> {
  const id = newId();
  const answered = new Promise<boolean>((resolve) => pings.set(id, () => resolve(true)));
  emit({ kind: "ping", id });
  const keeping = await Promise.race([answered, pause(PATIENCE).then(() => false)]);
  pings.delete(id);
  return keeping;
}

async function claim(): Promise<void> {
  const before = claimant();
  const rivals = Boolean(before) || game.users.some((user) => user.isGM && user.active && !user.isSelf);
  if (rivals && (await someoneIsKeeping())) return;
  if (!mayKeep() || claimant() !== before) return;
  await confirmed(game.user.setFlag(SYSTEM, "keeper", TAB));
  await pause(SETTLING);
  // A card stays trusted after the GM who wrote it has been deleted.
  const keepers = game.settings.get(SYSTEM, "keepers");
  if (isKeeper() && !keepers[game.user.id] && game.user.can("SETTINGS_MODIFY")) {
    await confirmed(game.settings.set(SYSTEM, "keepers", { ...keepers, [game.user.id]: true }));
  }
}

/** Makes this tab the keeper, if it may be and no other answers. Resolves to whether it is. */
export async function standForKeeper(): Promise<boolean> {
  if (!standing && mayKeep() && !isKeeper()) {
    // Foundry shows the GM why a claim failed, and the next command brings another try.
    standing = claim()
      .catch(() => undefined)
      .finally(() => (standing = undefined));
  }
  await standing;
  return isKeeper();
}

export function answerPings(): void {
  hear(
    "ping",
    ({ id }) => (isKeeper() || (game.user.isGM && isWriting() && isInTouch())) && emit({ kind: "pong", id }),
  );
  hear("pong", ({ id }) => pings.get(id)?.());
}
