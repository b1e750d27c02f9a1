import { MESSAGE_MODELS } from "../data/models.ts";
import { storedRolls } from "../dice/stored-rolls.ts";
import { commandsSeenBy } from "../documents/cards.ts";
import { UNSEEN } from "../documents/faces.ts";
import { summaryOf } from "../documents/titles.ts";
import { modeOption, type Operation } from "../foundry/generation.ts";
import { actorAt } from "../foundry/system.ts";
import type { Audience, Mode } from "../rules/audience.ts";
import { saveOn, type Card } from "../rules/cards.ts";
import type { CardStep } from "../rules/steps.ts";

const COMMANDS_REMEMBERED = 50;

type CardWrite = Pick<CardStep, "card" | "events" | "rolls" | "audience">;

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
  if (card.type !== "save" && card.type !== "proposal") return { alias: game.user.name };
  const { uuid, name } = card.type === "save" ? card.state.thrower : card.state.learner;
  const actor = actorAt(uuid);
  // A module could draw the portrait of a hidden speaker.
  return { ...(actor && name !== UNSEEN && ChatMessage.implementation.getSpeaker({ actor })), alias: name };
}

/** The keeper writes a shared Save, so the roller has to be named among those who see a private one. */
function audienceOf({ mode, roller, players = [] }: Audience) {
  const gms = game.users.filter((user) => user.isGM).map((user) => user.id);
  const own = roller ? [roller] : [];
  const whisper = { public: [], gm: [...new Set([...gms, ...own, ...players])], blind: gms, self: own }[mode];
  return { whisper, blind: mode === "blind" };
}

/** One operation for all, so that they stand in the log in this order. */
export function posting(steps: readonly CardWrite[], commandId: string, mode: Mode = "public"): Operation {
  // The audience is given outright as well as by mode, so that secrecy does not hang on an option's name.
  const audience = { mode, roller: game.user.id };
  // A mode could replace the recipients that a rule has chosen.
  const option = !steps.some((step) => step.audience) && modeOption(mode);
  const data = steps.map((step) => ({
    _id: step.card.id,
    type: step.card.type,
    speaker: speakerOf(step.card),
    ...audienceOf(step.audience ?? audience),
    ...dataOf(step, [commandId]),
  }));
  return {
    action: "create",
    documentName: "ChatMessage",
    data,
    keepId: true,
    ...option,
  };
}

const updatingMessage = (_id: string, changes: object): Operation => ({
  action: "update",
  documentName: "ChatMessage",
  updates: [{ _id, ...changes }],
});

export function updating(step: CardStep, commandId: string): Operation {
  const seen = [...commandsSeenBy(game.messages.get(step.card.id)), commandId];
  return updatingMessage(step.card.id, {
    ...dataOf(step, seen),
    ...(step.audience && audienceOf(step.audience)),
  });
}

export const revealing = (id: string) => updatingMessage(id, { whisper: [], blind: false });
