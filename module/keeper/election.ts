// Which tab is the keeper: the one whose id stands in a flag on the active GM's User.
import { isNewerWorld } from "../data/format.ts";
import { confirmed, isInTouch, isWriting } from "../foundry/connection.ts";
import { logging } from "../foundry/notices.ts";
import { newId, pause, SYSTEM } from "../foundry/system.ts";
import { emit, hear } from "./socket.ts";

/** How long a keeper has to answer before another tab takes over. */
const PATIENCE = 1000;
/** How often another GM who has been the keeper, and is still connected, is asked before being passed over. */
const ASKINGS = 10;
/** The same for another tab of this user that was the keeper. Foundry does not say whether that tab is still open. */
const ASKINGS_OF_TWIN = 4;
/** How long a new keeper waits for a write of the old one, or a rival's claim, that is still on its way. */
const SETTLING = 250;

export const TAB = newId();
const pings = new Map<string, (from: User.Implementation, busy: boolean) => void>();
let standing: Promise<void> | undefined;
/** Counts the times that another tab may have become the keeper, as when a higher GM joined. A win holds for one term. */
let term = 0;
let termWon: number | undefined;
let twinKeeps = false;

const claimant = (user: User.Implementation = game.user) => user.getFlag(SYSTEM, "keeper");

const otherGMs = () => game.users.filter((user) => user.isGM && user.active && !user.isSelf);

export const mayKeep = () => game.users.activeGM === game.user && isInTouch() && !isNewerWorld();

const hasClaim = () => mayKeep() && claimant() === TAB;

export const isKeeper = () => termWon === term && hasClaim();

/** Asks the GMs' tabs. An answer arrives after the tab's earlier writes, so one that says it is idle has none under way. */
async function someoneIsKeeping(): Promise<boolean> {
  const id = newId();
  const idle = new Set<User.Implementation>();
  const answered = new Promise<User.Implementation>((resolve) =>
    pings.set(id, (from, busy) => (busy ? resolve(from) : idle.add(from))),
  );
  let keeping: User.Implementation | undefined;
  for (let asked = 1; asked <= ASKINGS && !keeping; asked += 1) {
    emit({ kind: "ping", id });
    keeping = await Promise.race([answered, pause(PATIENCE).then(() => undefined)]);
    if (twinKeeps && asked < ASKINGS_OF_TWIN) continue;
    if (otherGMs().every((user) => idle.has(user) || !claimant(user))) break;
  }
  pings.delete(id);
  twinKeeps = keeping === game.user;
  return keeping !== undefined;
}

async function claim(): Promise<void> {
  const [before, begun] = [claimant(), term];
  termWon = undefined;
  if ((before || otherGMs().length) && (await someoneIsKeeping())) return;
  if (!mayKeep() || claimant() !== before || term !== begun) return;
  await confirmed(game.user.setFlag(SYSTEM, "keeper", TAB));
  await pause(SETTLING);
  termWon = begun;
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
      .catch(logging("This tab could not become the keeper."))
      .finally(() => (standing = undefined));
  }
  await standing;
  return isKeeper();
}

export function joinElection(): void {
  hear("ping", ({ id }) => {
    if (game.user.isGM && isInTouch()) emit({ kind: "pong", id, busy: hasClaim() || isWriting() });
  });
  hear("pong", ({ id, busy }, from) => pings.get(id)?.(from, busy));
  const review = () => void (mayKeep() || (term += 1));
  game.socket?.on("disconnect", review);
  Hooks.on("userConnected", review);
  Hooks.on("updateUser", review);
}
