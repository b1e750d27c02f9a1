// The operations that post and update cards.
import type { Audience } from "../rules/model/audience.ts";
import type { CardStep } from "../rules/model/steps.ts";
import type { CardWrite, Operation, Store } from "./ports.ts";

const COMMANDS_REMEMBERED = 50;

/** The keeper is a shared Save's author, so the roller must be listed as a recipient to see a private one. */
export function recipients(store: Store, { mode, roller, players = [] }: Audience) {
  const gms = store.gmIds();
  const own = roller ? [roller] : [];
  const whisper = { public: [], gm: [...new Set([...gms, ...own, ...players])], blind: gms, self: own }[mode];
  return { whisper, blind: mode === "blind" };
}

/** Posts the cards in one operation, to keep their order in the log. `audience` is the default for each step. */
export function posting(
  store: Store,
  steps: readonly CardWrite[],
  commandId: string,
  audience: Audience = { mode: "public" },
): Operation {
  // The recipients are set explicitly as well as by mode, so that secrecy does not depend on an option's name.
  const now = store.wallClock();
  const data = steps.map((step, index) => ({
    _id: step.card.id,
    // Foundry orders its log by this, so cards that are posted together keep their order after a reload.
    timestamp: now + index,
    type: step.card.type,
    speaker: store.speakerOf(step.card),
    ...recipients(store, step.audience ?? audience),
    ...store.messageData(step, [commandId]),
  }));
  // Foundry would apply the mode over the recipients that a rule has chosen.
  const mode = steps.some((step) => step.audience) ? undefined : audience.mode;
  return { action: "create", documentName: "ChatMessage", data, mode };
}

const updatingMessage = (_id: string, changes: object): Operation => ({
  action: "update",
  documentName: "ChatMessage",
  updates: [{ _id, ...changes }],
});

export function updating(store: Store, step: CardStep, commandId: string): Operation {
  const seen = [...(store.message(step.card.id)?.seen ?? []), commandId].slice(-COMMANDS_REMEMBERED);
  return updatingMessage(step.card.id, {
    ...store.messageData(step, seen),
    ...(step.audience && recipients(store, step.audience)),
  });
}

export const revealing = (id: string) => updatingMessage(id, { whisper: [], blind: false });
