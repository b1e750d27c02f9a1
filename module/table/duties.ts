// What each client does by itself once the game is ready.
import { watchConnection } from "../foundry/connection.ts";
import { modeOption } from "../foundry/generation.ts";
import { notify, reporting } from "../foundry/notices.ts";
import { FORMAT, isNewerWorld } from "../foundry/settings.ts";
import { SYSTEM } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { decide } from "../rules/decide.ts";
import { onChange, type Change } from "./changes.ts";
import { answerPings, isKeeper, mayKeep } from "./election.ts";
import { unfinishedPlan } from "./journal.ts";
import { resume } from "./keeper.ts";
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

function followUp(change: Change): void {
  const plan = "journal" in change && mayKeep() && !isKeeper() && unfinishedPlan();
  if (plan) setTimeout(() => unfinishedPlan()?.id === plan.id && resume(), OVERDUE);

  if (!("card" in change) || !change.deleted || change.card.type !== "consequence" || !isKeeper()) return;
  const command = { action: "reckon", saves: change.card.state.causes.map((cause) => cause.save) } as const;
  if (decide(command, worldFor()).length) void reporting(() => send(command));
}

export async function takeSeat(): Promise<void> {
  if (isNewerWorld()) {
    notify("error", t("FG.Refusal.newerWorld"), { permanent: true });
    return;
  }
  watchConnection();
  answerPings();
  relayCommands();
  onChange(followUp);
  Hooks.on("userConnected", (user) => user.isGM && void resume());
  game.socket?.on("connect", () => void resume());
  await Promise.all([reporting(sendUnsent), reporting(() => resume().then(foundWorld))]);
}
