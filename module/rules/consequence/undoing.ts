import type { Commands } from "../commands.ts";
import { EFFECTS, type Effects, type EffectType } from "../effects/index.ts";
import { ensure } from "../refusal.ts";
import { ensureGM, type Snapshot } from "../snapshot.ts";
import type { Step } from "../steps.ts";
import { subjectOfDeclaration } from "./declaration.ts";
import { withGritSettled } from "./grit.ts";
import { consequenceOf, write } from "./landing.ts";
import { isPending, type Consequence, type Trace } from "./state.ts";

/** C1: settles its Throws' Grit as if it had never been declared, and returns the Grit spent on Resisting it. */
function cancelled(card: string, consequence: Consequence, snapshot: Snapshot) {
  const payer = consequence.grit.find((it) => it.note === "spent" && snapshot.actor(it.holder.uuid))?.holder;
  const due = withGritSettled(card, consequence, snapshot);
  if (!payer) return due;
  const what = subjectOfDeclaration(consequence.declared);
  const refund: Step = { do: "grit", actor: payer.uuid, change: { by: 1 }, why: "returned", what };
  const state: Consequence = { ...due.state, grit: [...due.state.grit, { holder: payer, note: "returned" }] };
  return { steps: [...due.steps, refund], state };
}

export function withdraw({ card }: Commands["withdraw"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const consequence = consequenceOf(card, snapshot);
  ensure(isPending(consequence), "consequenceClosed");
  const resist = consequence.resist?.status === "rolled" ? consequence.resist : null;
  const { steps, state } = cancelled(card, { ...consequence, status: "withdrawn", resist }, snapshot);
  return [...steps, write(card, state, "consequenceWithdrawn")];
}

/** The write that takes one trace back, if there is one to make, and the trace with what became of it. */
function reversal<T extends EffectType>(trace: Trace & { type: T }, effects: Effects, snapshot: Snapshot) {
  const item = snapshot.actor(trace.holder.uuid)?.items.find((it) => it.id === trace.id);
  const type: T = trace.type;
  const step = item && EFFECTS[type].undo(trace, item, effects[type]);
  const undone: Trace = { ...trace, undoing: step ? "undone" : item ? "changed" : "gone" };
  return { step, trace: undone };
}

/** Takes back what landing did. What has changed since is reported and left alone. */
export function undo({ card }: Commands["undo"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const consequence = consequenceOf(card, snapshot);
  ensure(consequence.status === "landed" || consequence.status === "avoided", "notLanded");
  const declaration = consequence.softened ?? consequence.declared;
  const reversals = consequence.traces.map((trace) => reversal(trace, declaration, snapshot));
  const traces = reversals.map(({ trace }) => trace);
  const { steps, state } = cancelled(card, { ...consequence, status: "undone", traces }, snapshot);
  return [...reversals.flatMap(({ step }) => step ?? []), ...steps, write(card, state, "consequenceUndone")];
}
