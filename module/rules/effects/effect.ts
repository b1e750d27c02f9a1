import type { ActorStep } from "../actor-steps.ts";
import type { FindActor, Named, PlainItem } from "../actors.ts";
import type { Shape } from "../shape.ts";

/** The Item that an effect made or changed when it landed. The card stores it in a `Trace`, for undoing. */
export interface Mark {
  holder: Named;
  id: string;
  name: string;
  /** How much, for an effect that comes in degrees; otherwise 0. */
  level: number;
}

/** The consequence as it is being declared or softened. */
export interface Editing {
  kind: string;
  severity: string;
  targets: Named[];
  /** C7: whether this actor was a target until now, and is no longer one. */
  isSpared(actor: Named): boolean;
  actor: FindActor;
}

/** The consequence as it lands. */
export interface Landing {
  card: string;
  targets: Named[];
  /** How it came about, in the table's words; may be empty. */
  story: string;
  /** It was declared in private, so what it adds is secret. */
  secret: boolean;
  actor: FindActor;
}

/** One thing that a consequence can do to a sheet. `Value` is what its card stores, and `Input` what a command says. */
export interface Effect<Value, Input> {
  input: Shape<Input>;
  /** The value of a consequence that does not do this. */
  none: Value;
  /** The value after the GM's input. With no input it is kept, as far as it still fits the consequence. */
  edit(value: Value, input: Input | undefined, consequence: Editing): Value;
  /** A few words that can stand for the whole consequence, or "". */
  subject(value: Value): string;
  /** C7, for an effect that comes in degrees. Any other lands whole unless the consequence is avoided. */
  degrees?: { count(value: Value): number; lessen(value: Value, by: number): Value };
  /**
   * A mark with no step stands for an actor or an Item that is no longer there. Give a new Item a `derivedId`, so that
   * a write which is made again after a dropped connection does not add a second one.
   */
  land(value: Value, consequence: Landing): { step?: ActorStep; mark: Mark }[];
  /** Null when the mark's Item has been changed since, and is left alone. */
  undo(mark: Mark, item: PlainItem, consequence: { card: string }): Reversal | null;
}

/** The write that takes a mark back. */
export interface Reversal {
  step: ActorStep;
  /** "kept": the Item stays as it is, because another consequence did the same to it (see claims.ts). */
  undoing: "undone" | "kept";
}

/** Undoes an effect that added an Item. */
export const removal = ({ holder, id }: Mark): Reversal => ({
  step: { do: "removeItems", actor: holder.uuid, items: [id] },
  undoing: "undone",
});
