// Which tab is the keeper: the one whose id stands in a flag on the leading GM's User. That is Foundry's active GM,
// unless their tab has stopped answering and another GM stands in for them.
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

/** Names the active GM's present tab. Standing in for it ends when they, or another of their tabs, take its place. */
function activeTab(): string {
  const { activeGM } = game.users;
  return activeGM ? `${activeGM.id} ${claimant(activeGM)}` : "";
}

/** Each GM who stands in counts one higher than the one before. */
function standInCount(user: User.Implementation): number {
  const standIn = user.getFlag(SYSTEM, "standIn");
  return user.isGM && user.active && standIn?.for === activeTab() ? standIn.count : 0;
}

function leadingGM(): User.Implementation | null {
  const standIns = game.users.filter((user) => standInCount(user) > 0);
  const [latest] = standIns.sort((a, b) => standInCount(b) - standInCount(a) || (a.id < b.id ? -1 : 1));
  return latest ?? game.users.activeGM;
}

const mayStandIn = () => game.user.isGM && isInTouch() && !isNewerWorld();

export const mayKeep = () => leadingGM() === game.user && mayStandIn();

const hasClaim = () => mayKeep() && claimant() === TAB;

export const isKeeper = () => termWon === term && hasClaim();

/** Asks the GMs' tabs. An answer arrives after the tab's earlier writes, so one that says it is idle has none under way. */
async function someoneIsKeeping(): Promise<boolean> {
  const id = newId();
  const idle = new Set<User.Implementation>();
  const answered = new Promise<User.Implementation>((resolve) =>
    pings.set(id, (from, busy) =>
      busy || (from !== game.user && from === leadingGM()) ? resolve(from) : idle.add(from),
    ),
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
  if (!mayStandIn() || claimant() !== before || term !== begun) return;
  const count = Math.max(...game.users.map(standInCount)) + 1;
  const standIn = { for: game.users.activeGM?.isSelf ? `${game.user.id} ${TAB}` : activeTab(), count };
  await confirmed(game.user.update({ flags: { [SYSTEM]: { keeper: TAB, ...(!mayKeep() && { standIn }) } } }));
  await pause(SETTLING);
  termWon = begun;
}

/**
 * Makes this tab the keeper, if it may be and no other answers. Resolves to whether it is. Once a command `isOverdue`,
 * any GM's tab may stand in.
 */
export async function standForKeeper(isOverdue = false): Promise<boolean> {
  if (!standing && (mayKeep() || (isOverdue && mayStandIn())) && !isKeeper()) {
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
