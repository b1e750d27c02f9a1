import { text } from "../fields.ts";

const { ArrayField } = foundry.data.fields;

/** What every card carries beside its state. */
export const stamps = () => ({
  /** The latest commands that changed this card, so that one sent again is known. */
  seen: new ArrayField(text()),
  /** What the latest command did, for the hooks. */
  events: new ArrayField(text()),
});

/**
 * A schema cannot say "one of these shapes", so a card's schema holds the fields of all its states, and each
 * model's `validateJoint` checks those that its status needs. That check is what lets `state` be cast.
 */
export abstract class CardData<State> extends foundry.abstract.TypeDataModel<
  ReturnType<typeof stamps>,
  foundry.abstract.Document.Any
> {
  get state(): State {
    return this.toObject() as State;
  }
}

export function need(condition: unknown, what: string): void {
  if (!condition) throw new Error(`This card's status needs ${what}.`);
}
