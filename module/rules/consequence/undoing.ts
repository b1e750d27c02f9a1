import { ensure } from "../basics/refusal.ts";
import { type ActorStep, afterSteps } from "../model/actor-steps.ts";
import { nameForCard } from "../model/actors.ts";
import type { Card } from "../model/cards.ts";
import type { Commands } from "../model/commands.ts";
import { type Consequence, isInForce, isPending, type Trace } from "../model/consequence.ts";
import { EFFECTS } from "../model/effects/index.ts";
import { baseOf } from "../model/references.ts";
import { ensureGM, type Snapshot } from "../model/snapshot.ts";
import type { Step } from "../model/steps.ts";
import { subjectOfDeclaration } from "./declaration.ts";
import { moveGrit, withGritSettled } from "./grit.ts";
import { droppingThreadOf } from "./kept-thread.ts";
import { consequenceOf, updateConsequence } from "./landing.ts";

/**
 * C5: undoing a Long Rest restores the sheets from before it, which would bring this consequence back. A rest can only
 * be undone while it is the last line of each Grit history, so this adds a line of 0 Grit after it.
 */
function afterRests({ declared, parties, traces }: Consequence, snapshot: Snapshot): ActorStep[] {
  const concerned = [...declared.targets, ...parties, ...traces.map(({ holder }) => holder)];
  return [...new Set(concerned.map(({ uuid }) => uuid))]
    .filter((uuid) => snapshot.actor(uuid)?.history.at(-1)?.why === "rest")
    .map((actor) => ({ do: "grit", actor, change: { by: 0 }, why: "takenBack", what: "" }));
}

/** C1: settles the Throws' Grit as if the consequence had never been declared, and refunds the Grit for its Resist. */
function cancelled(card: string, consequence: Consequence, snapshot: Snapshot) {
  const settled = withGritSettled(card, consequence, snapshot);
  const hadEffect = consequence.traces.length + consequence.grit.length > 0;
  const due = {
    ...settled,
    steps: [...(hadEffect ? afterRests(consequence, snapshot) : []), ...settled.steps],
  };
  const holder = consequence.grit.find((it) => it.note === "spent")?.holder;
  const payer = holder && afterSteps(snapshot.actor, due.steps)(holder.uuid);
  if (!payer) return due;
  const what = subjectOfDeclaration(consequence.declared);
  const { steps, note } = moveGrit(holder, { why: "returned", what, save: card }, payer);
  return { steps: [...due.steps, ...steps], state: { ...due.state, grit: [...due.state.grit, note] } };
}

export function withdraw({ card }: Commands["withdraw"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const consequence = consequenceOf(card, snapshot);
  ensure(isPending(consequence), "consequenceClosed");
  const resist = consequence.resist?.status === "rolled" ? consequence.resist : null;
  const { steps, state } = cancelled(card, { ...consequence, status: "withdrawn", resist }, snapshot);
  return [...steps, updateConsequence(card, state, "consequenceWithdrawn")];
}

/** The step that undoes one trace, if any is needed, and the trace updated with how the undo went. */
function reversal(card: string, trace: Trace, snapshot: Snapshot) {
  if (trace.undoing === "skipped") return { trace };
  // An npc's only token hands its Items on to the npc when it is deleted.
  const holder = snapshot.actor(trace.holder.uuid) ?? snapshot.actor(baseOf(trace.holder.uuid));
  const item = holder?.items.find((it) => it.id === trace.id);
  if (!item && holder?.healed[trace.id]) {
    const step: ActorStep = { do: "setActor", actor: holder.uuid, fields: { healed: { [trace.id]: null } } };
    return { step, trace: { ...trace, undoing: "undone" } satisfies Trace };
  }
  const back =
    item && holder && EFFECTS[trace.type].undo({ ...trace, holder: nameForCard(holder) }, item, { card });
  const undone: Trace = { ...trace, undoing: back?.undoing ?? (item ? "changed" : "gone") };
  return { step: back?.step, trace: undone };
}

/** C1: undoes a landed or avoided consequence. An Item edited since then is left alone, and the card says so. */
export function undo({ card }: Commands["undo"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const consequence = consequenceOf(card, snapshot);
  ensure(consequence.status === "landed" || consequence.status === "avoided", "notLanded");
  const reversals = consequence.traces.map((trace) => reversal(card, trace, snapshot));
  // If it was avoided, `softened` holds only the note on how, and the undone card should show what was declared.
  const softened = consequence.status === "avoided" ? null : consequence.softened;
  const traces = reversals.map(({ trace }) => trace);
  const { steps, state } = cancelled(card, { ...consequence, status: "undone", traces, softened }, snapshot);
  return [
    ...reversals.flatMap(({ step }) => step ?? []),
    ...droppingThreadOf(card, consequence.declared, snapshot),
    ...steps,
    updateConsequence(card, state, "consequenceUndone"),
  ];
}

/** The action that takes back a proposal or a consequence, or undefined if nothing of it is left to take back. */
function actionToTakeBack({ type, state }: Card): "retract" | "withdraw" | "undo" | undefined {
  if (type === "proposal" && (state.status === "open" || state.status === "gained")) return "retract";
  if (type !== "consequence" || !isInForce(state)) return undefined;
  return isPending(state) ? "withdraw" : "undo";
}

/** C1: the escalations and Facts from a consequence's Resist that still stand, each with the command to undo it. */
export function leftOverFrom(card: string, snapshot: Snapshot) {
  return snapshot.followers(card).flatMap((follower) => {
    const action = actionToTakeBack(follower);
    return action ? { card: follower, command: { action, card: follower.id } } : [];
  });
}
