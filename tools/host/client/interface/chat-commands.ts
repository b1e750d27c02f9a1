import { escapeHTML, type Data } from "../../common/objects.ts";
import { isV14 } from "../core/session.ts";
import { Roll } from "../dice/roll.ts";
import { ChatMessage } from "../documents/chat-message.ts";
import { currentMode, MODE, MODE_KEY } from "../documents/message-modes.ts";

export interface ChatCommand {
  rgx: RegExp;
  fn: (command: string, match: RegExpMatchArray, chatData: Data, createOptions: Data) => unknown;
}

function rollCommand(names: string, mode?: string): ChatCommand {
  return {
    rgx: new RegExp(`^/(?:${names}) ([^#]+)(?:#(.*))?$`, "i"),
    async fn(_, [, formula = "", flavor = ""], chatData, createOptions) {
      const data = ChatMessage.getSpeakerActor(ChatMessage.getSpeaker())?.getRollData();
      const roll = await Roll.create(formula, data as Data).evaluate();
      Object.assign(chatData, { rolls: [roll], content: String(roll.total), flavor });
      createOptions[MODE_KEY] = mode ?? currentMode();
    },
  };
}

export const commands: Record<string, ChatCommand> = {
  roll: rollCommand("r|roll"),
  gmroll: rollCommand("gmr|gmroll", MODE.gm),
  blindroll: rollCommand("br|broll|blindroll", MODE.blind),
  selfroll: rollCommand("sr|selfroll", MODE.self),
  publicroll: rollCommand("pr|publicroll", MODE.public),
  whisper: {
    rgx: /^\/(?:w|whisper) (?:\[([^\]]+)\]|(\S+))\s*([^]*)/i,
    fn(_, [, several, one, content], chatData) {
      const users = (several ?? one ?? "")
        .split(",")
        .flatMap((name) => ChatMessage.getWhisperRecipients(name.trim()));
      if (!users.length) throw new Error("No user has that name.");
      Object.assign(chatData, { content, whisper: users.map(({ id }) => id) });
    },
  },
};

/** Runs the command in a line of chat, if it has one. False means that no message is to be made. */
export async function runCommand(
  log: unknown,
  message: string,
  chatData: Data,
  createOptions: Data,
): Promise<boolean> {
  // Foundry 14's editor wraps the line in a paragraph. What is inside stays HTML.
  const line = isV14 ? message.replace(/^<p>([^]*)<\/p>$/, "$1").trim() : message;
  for (const [name, { rgx, fn }] of Object.entries(commands)) {
    const match = line.match(rgx);
    if (match) return (await fn.call(log, name, match, chatData, createOptions)) !== false;
  }
  const [unknown] = /^\/\S+/.exec(line) ?? [];
  if (unknown) throw new Error(`${escapeHTML(unknown)} is not a valid chat message command.`);
  chatData.content = message.replaceAll("\n", "<br>");
  return true;
}
