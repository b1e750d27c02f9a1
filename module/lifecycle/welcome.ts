import { modeOption } from "../foundry/generation.ts";
import { t } from "../foundry/words.ts";
import { gmIds } from "../world/players.ts";

const WELCOME_ID = "fgWelcomeCard000";

/** Greets the GMs of a new world. */
export async function postWelcome(): Promise<void> {
  if (game.messages.has(WELCOME_ID)) return;
  const data = {
    _id: WELCOME_ID,
    type: "welcome",
    whisper: gmIds(),
    content: `<p>${foundry.utils.escapeHTML(t("FG.Welcome.Title"))}</p>`,
    speaker: { alias: game.system.title },
  } as const;
  await ChatMessage.implementation.create(data, { keepId: true, ...modeOption("gm") });
}
