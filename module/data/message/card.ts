import { text } from "../fields.ts";

const { ArrayField } = foundry.data.fields;

/** What every card carries beside its state. */
export const commandFields = () => ({
  /** The ids of the latest commands that changed this card, so that a resent command is not applied twice. */
  seen: new ArrayField(text()),
  /** The events of the latest command, for which each client calls hooks. */
  events: new ArrayField(text()),
});

const states = new WeakMap<object, unknown>();

/**
 * The base model of a card. A schema cannot express a union, so it holds the fields of all the card's states, and
 * `lackIn` checks the fields that the status needs. That check is what makes the cast in `state` safe.
 */
export abstract class CardData<State> extends foundry.abstract.TypeDataModel<
  ReturnType<typeof commandFields>,
  foundry.abstract.Document.Any
> {
  /** Describes what the state's status requires and the state lacks, or returns undefined if the state is valid. */
  static lackIn: (state: never) => string | undefined = () => undefined;

  /** Foundry may pass only the changed fields of an update, so partial data is not checked. */
  static override validateJoint(data: object): void {
    const lack = this.schema.keys().every((key) => key in data) && this.lackIn(data as never);
    if (lack) throw new Error(`This card's status needs ${lack}.`);
  }

  /** The card's state as plain data. The object is cached until the card changes, so do not mutate it. */
  get state(): State {
    if (!states.has(this)) states.set(this, this.toObject());
    return states.get(this) as State;
  }

  /** Whether the state is valid. Some builds of Foundry 14 store an update even though `validateJoint` has thrown. */
  get isSound(): boolean {
    return !(this.constructor as typeof CardData).lackIn(this as never);
  }

  override prepareBaseData(): void {
    states.delete(this);
  }
}
