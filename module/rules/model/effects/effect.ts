import type { Shape } from "../../basics/shape.ts";
import type { ActorStep } from "../actor-steps.ts";
import type { FindActor, Named } from "../actors.ts";
import type { PlainItem } from "../items.ts";

/** The Item that an effect made or changed when it landed. The card stores it in a `Trace`, for undoing. */
export interface Mark {
  holder: Named;
  id: string;
  name: string;
  /** The Harm's level or the number of ticks, or 0 for an effect that has no degrees. */
  level: number;
}

/** The consequence as it is being declared or softened. */
export interface Editing {
  kind: string;
  severity: string;
  targets: Named[];
  /** C7: whether this edit removes the actor from the targets. */
  isSpared(actor: Named): boolean;
  actor: FindActor;
}

/** The consequence as it lands. */
export interface Landing {
  card: string;
  targets: Named[];
  /** The narration or the Throw's subject, which Harm stores as its cause. May be empty. */
  story: string;
  /** The consequence was declared in private, so the Items that it adds are secret. */
  secret: boolean;
  actor: FindActor;
}

/** One thing that a consequence can do to a sheet. `Value` is what its card stores, and `Input` what a command says. */
export interface Effect<Value, Input> {
  input: Shape<Input>;
  /** The value stored by a consequence that does not have this effect. */
  none: Value;
  /** Applies the GM's input. With no input, keeps as much of the value as still fits the consequence. */
  edit(value: Value, input: Input | undefined, consequence: Editing): Value;
  /** A short name for the consequence, such as the Harm's name, or "". */
  subject(value: Value): string;
  /** C7: how to measure and soften an effect that has degrees. An effect without degrees lands whole or not at all. */
  degrees?: { count(value: Value): number; lessen(value: Value, by: number): Value };
  /**
   * Returns a mark for each Item affected, with no step if the actor or Item has been deleted. Give a new Item a
   * `derivedId`, so that the write is idempotent when it is retried after a dropped connection.
   */
  land(value: Value, consequence: Landing): { step?: ActorStep; mark: Mark }[];
  /** Returns null if the Item has been edited since the effect landed. Undo then leaves the Item alone. */
  undo(mark: Mark, item: PlainItem, consequence: { card: string }): Reversal | null;
}

/** The write that undoes one landed effect. */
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
