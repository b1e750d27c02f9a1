import { ownWelcome, WORLD_WELCOME } from "../chat/cards/welcome.ts";
import { FORMAT, storedFormat } from "../data/format.ts";
import { showChat } from "../foundry/chat-log.ts";
import { modeOption } from "../foundry/generation.ts";
import { t } from "../foundry/words.ts";
import { ownCharacters } from "../world/party.ts";

/** How many chat messages back a new player would still find a welcome card. */
const IN_SIGHT = 5;

async function post(_id: string, whisper: string[]): Promise<void> {
  if (game.messages.has(_id)) return;
  const data = {
    _id,
    whisper,
    type: "welcome",
    content: `<p>${foundry.utils.escapeHTML(t("FG.Welcome.Title"))}</p>`,
    speaker: { alias: game.system.title },
  } as const;
  await ChatMessage.implementation.create(data, {
    keepId: true,
    ...modeOption(whisper.length ? "self" : "public"),
  });
}

/** Greets a new world. The card shows a GM how to start, and a player the rules. */
export const postWelcome = () => post(WORLD_WELCOME, []);

/** Gives a player who has no character a card of their own, if the world's is out of sight. */
export async function greetNewPlayer(): Promise<void> {
  if (game.user.isGM || ownCharacters().length || storedFormat() !== FORMAT) return;
  const isGreeted = game.messages.contents
    .slice(-IN_SIGHT)
    .some(({ type, visible }) => type === "welcome" && visible);
  if (!isGreeted) await post(ownWelcome(), [game.user.id]);
  showChat();
}
