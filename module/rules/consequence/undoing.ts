import type { Commands } from "../commands.ts";
import { ensure } from "../refusal.ts";
import type { Step } from "../steps.ts";
import { ensureGM, type World } from "../world.ts";
import { reckoned } from "./grit.ts";
import { consequenceOf, write } from "./landing.ts";
import { isPending, subjectOfBlow, type Blow, type Consequence, type Trace } from "./state.ts";

/** Takes the consequence off its Throws' account, and returns the Grit that was spent on it. */
function cancelled(card: string, consequence: Consequence, world: World) {
  const payer = consequence.grit.find((it) => it.note === "spent" && world.holder(it.holder.uuid))?.holder;
  const due = reckoned(card, consequence, world);
  if (!payer) return due;
  const what = subjectOfBlow(consequence.declared);
  const refund: Step = { do: "grit", actor: payer.uuid, change: { by: 1 }, why: "returned", what };
  const state: Consequence = { ...due.state, grit: [...due.state.grit, { holder: payer, note: "returned" }] };
  return { steps: [...due.steps, refund], state };
}

export function withdraw({ card }: Commands["withdraw"], world: World): Step[] {
  ensureGM(world);
  const consequence = consequenceOf(card, world);
  ensure(isPending(consequence), "consequenceClosed");
  const resist = consequence.resist?.status === "rolled" ? consequence.resist : null;
  const { steps, state } = cancelled(card, { ...consequence, status: "withdrawn", resist }, world);
  return [...steps, write(card, state, "consequenceWithdrawn")];
}

function undoingOf(trace: Trace, { fact }: Blow, world: World): Trace["undoing"] {
  const item = world.holder(trace.holder.uuid)?.items.find((it) => it.id === trace.id);
  if (!item) return "gone";
  if (item.type === "gear") return item.broken ? "undone" : "changed";
  const asLanded =
    item.type === "harm"
      ? item.level === trace.level
      : item.type === "fact" && item.weight === 1 && item.lasting === fact?.lasting;
  return asLanded && item.name === trace.name ? "undone" : "changed";
}

/** Takes back what landing did. What has changed since is reported and left alone. */
export function undo({ card }: Commands["undo"], world: World): Step[] {
  ensureGM(world);
  const consequence = consequenceOf(card, world);
  ensure(consequence.status === "landed" || consequence.status === "avoided", "notLanded");
  const blow = consequence.softened ?? consequence.declared;
  const traces = consequence.traces.map((trace) => ({ ...trace, undoing: undoingOf(trace, blow, world) }));
  const reversals = traces
    .filter((trace) => trace.undoing === "undone")
    .map(({ type, holder, id }): Step =>
      type === "gear"
        ? { do: "setBroken", actor: holder.uuid, item: id, broken: false }
        : { do: "removeItems", actor: holder.uuid, items: [id] },
    );
  const { steps, state } = cancelled(card, { ...consequence, status: "undone", traces }, world);
  return [...reversals, ...steps, write(card, state, "consequenceUndone")];
}
