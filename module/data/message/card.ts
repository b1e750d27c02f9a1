import { text } from "../fields.ts";

const { ArrayField } = foundry.data.fields;

/** What every card carries beside its state. */
export const stamps = () => ({
  /** The latest commands that changed this card, so that one sent again is known. */
  seen: new ArrayField(text()),
  /** What the latest command did, for the hooks. */
  events: new ArrayField(text()),
});

const states = new WeakMap<object, unknown>();

/**
 * A schema cannot say "one of these shapes", so a card's schema holds the fields of all its states, and `lackIn`
 * checks those that its status needs. That check is what lets `state` be cast.
 */
export abstract class CardData<State> extends foundry.abstract.TypeDataModel<
  ReturnType<typeof stamps>,
  foundry.abstract.Document.Any
> {
  /** What this state's status needs and the state does not have, if anything. */
  static lackIn: (state: never) => string | undefined = () => undefined;

  /** Foundry may give this only the changes of an update, which cannot be judged by themselves. */
  static override validateJoint(data: object): void {
    const lack = this.schema.keys().every((key) => key in data) && this.lackIn(data as never);
    if (lack) throw new Error(`This card's status needs ${lack}.`);
  }

  /** Plain data, shared by all who read it until the card changes. */
  get state(): State {
    if (!states.has(this)) states.set(this, this.toObject());
    return states.get(this) as State;
  }

  /** Some builds of Foundry 14 store an update although `validateJoint` has thrown. */
  get isSound(): boolean {
    return !(this.constructor as typeof CardData).lackIn(this as never);
  }

  override prepareBaseData(): void {
    states.delete(this);
  }
}
