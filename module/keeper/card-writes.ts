import { MESSAGE_MODELS } from "../data/models.ts";
import { storedRolls } from "../dice/stored-rolls.ts";
import { commandsSeenBy } from "../documents/cards.ts";
import { summaryOf } from "../documents/titles.ts";
import { modeOption } from "../foundry/generation.ts";
import { logging } from "../foundry/notices.ts";
import { actorAt } from "../foundry/system.ts";
import { saveOn, type Card } from "../rules/cards.ts";
import type { Mode } from "../rules/commands.ts";
import type { CardStep } from "../rules/steps.ts";

const COMMANDS_REMEMBERED = 50;

type CardWrite = Pick<CardStep, "card" | "events" | "rolls">;

function dataOf({ card, events, rolls }: CardWrite, seen: readonly string[]) {
  const save = saveOn(card);
  const state = foundry.utils.deepClone({ ...card.state, events, seen: seen.slice(-COMMANDS_REMEMBERED) });
  return {
    // An update merges objects, so every field is given, also those that this status does not use.
    system: MESSAGE_MODELS[card.type].cleanData(state),
    content: summaryOf(card),
    ...(save?.status === "rolled" && {
      rolls: storedRolls(
        save,
        rolls ?? game.messages.get(card.id)?.rolls.map((roll) => JSON.stringify(roll)),
      ),
    }),
  };
}

function speakerOf(card: Card) {
  if (card.type === "consequence") return { alias: game.user.name };
  const { uuid, name } = card.type === "save" ? card.state.thrower : card.state.learner;
  const actor = actorAt(uuid);
  return { ...(actor && ChatMessage.implementation.getSpeaker({ actor })), alias: name };
}

/** Resolves to whether the card is in the log. */
export async function postCard(step: CardWrite, commandId: string, mode: Mode = "public") {
  const { id, type } = step.card;
  // A second create with the same id may replace the first.
  if (game.messages.has(id)) return true;
  // The audience is given outright as well as by mode, so that secrecy does not hang on an option's name.
  const audience = audienceOf({ mode, roller: game.user.id });
  const data = { _id: id, type, speaker: speakerOf(step.card), ...audience, ...dataOf(step, [commandId]) };
  await ChatMessage.implementation.create(data as ChatMessage.CreateData, {
    keepId: true,
    ...modeOption(mode),
  });
  return game.messages.has(id);
}

/** The keeper writes a shared Save, so the roller has to be named among those who see a private one. */
function audienceOf({ mode, roller }: NonNullable<CardStep["audience"]>) {
  const gms = game.users.filter((user) => user.isGM).map((user) => user.id);
  const whisper = { public: [], gm: [...new Set([...gms, roller])], blind: gms, self: [roller] }[mode];
  return { whisper, blind: mode === "blind" };
}

/** Resolves to whether the card has the change, or is gone. */
export async function updateCard(step: CardStep, commandId: string): Promise<boolean> {
  const message = game.messages.get(step.card.id);
  const done = () => !game.messages.has(step.card.id) || commandsSeenBy(message).includes(commandId);
  if (done()) return true;
  const data = {
    ...dataOf(step, [...commandsSeenBy(message), commandId]),
    ...(step.audience && audienceOf(step.audience)),
  };
  await message?.update(data as ChatMessage.UpdateData).catch(logging("A card could not be updated."));
  return done();
}

export async function revealCard(id: string): Promise<boolean> {
  const done = () => !game.messages.get(id)?.whisper.length;
  if (!done())
    await game.messages
      .get(id)
      ?.update({ whisper: [], blind: false })
      .catch(logging("A Save could not be revealed."));
  return done();
}
