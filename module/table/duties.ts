// What each client does by itself once the game is ready.
import { watchConnection } from "../foundry/connection.ts";
import { modeOption } from "../foundry/generation.ts";
import { notify, reporting } from "../foundry/notices.ts";
import { FORMAT, isNewerWorld } from "../foundry/settings.ts";
import { SYSTEM } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { consequencesOf, heldUpBy } from "../rules/consequence/grit.ts";
import { onChange, type Change } from "./changes.ts";
import { isKeeper, joinElection, mayKeep } from "./election.ts";
import { unfinishedPlan } from "./journal.ts";
import { isStuck, resume } from "./keeper.ts";
import { relayCommands, send } from "./relay.ts";
import { sendUnsent } from "./throwing.ts";
import { worldFor } from "./world.ts";

const WELCOME_ID = "fgWelcomeCard000";
/** How long a plan may stay unfinished before a waiting tab asks whether its keeper is still there. */
const OVERDUE = 3000;

/** The first keeper of a world greets the GM and records the format. */
async function foundWorld(): Promise<void> {
  if (!isKeeper() || game.settings.get(SYSTEM, "format") || !game.user.can("SETTINGS_MODIFY")) return;
  if (!game.messages.has(WELCOME_ID)) {
    const whisper = game.users.filter((user) => user.isGM).map((user) => user.id);
    const content = `<p>${foundry.utils.escapeHTML(t("FG.Welcome.Title"))}</p>`;
    const data = {
      _id: WELCOME_ID,
      type: "welcome",
      whisper,
      content,
      speaker: { alias: game.system.title },
    } as const;
    await ChatMessage.implementation.create(data, { keepId: true, ...modeOption("gm") });
  }
  await game.settings.set(SYSTEM, "format", FORMAT);
}

let overdue: ReturnType<typeof setTimeout> | undefined;

/** A plan must not depend on its sender, who may have left with its keeper. */
function watchPlan(): void {
  clearTimeout(overdue);
  if (unfinishedPlan() && mayKeep() && !isStuck()) overdue = setTimeout(attend, OVERDUE);
}

const attend = () => resume().finally(watchPlan);

function followUp(change: Change): void {
  if ("journal" in change) watchPlan();
  if (!("card" in change) || !change.deleted || change.card.type !== "consequence" || !mayKeep()) return;
  // Whether Grit is now due is decided in the keeper's queue, behind a landing that may be under way.
  const world = worldFor();
  const saves = [...new Set(heldUpBy(change.card.state))].filter((save) => consequencesOf(save, world).size);
  if (saves.length) void reporting(() => send({ action: "reckon", saves }));
}

export async function takeSeat(): Promise<void> {
  if (isNewerWorld()) {
    notify("error", t("FG.Refusal.newerWorld"), { permanent: true });
    return;
  }
  watchConnection();
  joinElection();
  relayCommands();
  onChange(followUp);
  Hooks.on("userConnected", (user) => user.isGM && void attend());
  game.socket?.on("connect", () => void attend());
  await Promise.all([reporting(sendUnsent), reporting(() => attend().then(foundWorld))]);
}
