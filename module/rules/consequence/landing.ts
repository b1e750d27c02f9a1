import { ensure } from "../basics/refusal.ts";
import type { ActorStep } from "../model/actor-steps.ts";
import type { Named } from "../model/actors.ts";
import type { Consequence, Trace } from "../model/consequence.ts";
import { EFFECT_TYPES, EFFECTS, type EffectType } from "../model/effects/index.ts";
import { cardOf, type Snapshot } from "../model/snapshot.ts";
import { type CardEvent, type Step, update } from "../model/steps.ts";
import { withGritSettled } from "./grit.ts";

export function consequenceOf(id: string, snapshot: Snapshot): Consequence {
  const card = cardOf(id, snapshot);
  ensure(card.type === "consequence", "notAConsequence");
  return card.state;
}

export const updateConsequence = (id: string, state: Consequence, ...events: CardEvent[]) =>
  update({ id, type: "consequence", state }, ...events);

/** C2: the steps and traces of the consequence's effects. An effect on a deleted actor is traced as skipped. */
function effectsOf(card: string, consequence: Consequence, { actor }: Snapshot) {
  const declaration = consequence.softened ?? consequence.declared;
  const secret = consequence.inPrivate && !consequence.untilShown;
  // Others may read the sheet, so a private consequence writes no narration on it.
  const story = secret ? "" : declaration.text || (consequence.causes[0]?.subject ?? "");
  const landing = { card, targets: declaration.targets, story, secret, actor };
  const done = EFFECT_TYPES.flatMap(<T extends EffectType>(type: T) =>
    EFFECTS[type].land(declaration[type], landing).map((it) => ({ ...it, type })),
  );
  return {
    steps: done.flatMap(({ step }) => step ?? []),
    traces: done.map(({ type, mark, step }): Trace => ({ type, ...mark, undoing: step ? null : "skipped" })),
  };
}

/** C9: lands the consequence on every target at once. A target who has not answered counts as having accepted. */
export function stateAfterLanding(
  id: string,
  consequence: Consequence,
  snapshot: Snapshot,
): { steps: ActorStep[]; state: Consequence } {
  const { steps, traces } = effectsOf(id, consequence, snapshot);
  const { targets, harm } = consequence.softened ?? consequence.declared;
  const out = targets.filter(({ uuid }) => {
    const foe = snapshot.actor(uuid);
    return foe?.type === "npc" && (harm?.level ?? 0) >= foe.outAt;
  });
  const resist = consequence.resist?.status === "rolled" ? consequence.resist : null;
  const causes = consequence.causes.map((it) => ({
    ...it,
    rests: snapshot.actor(it.thrower.uuid)?.rests ?? 0,
  }));
  const due = withGritSettled(
    id,
    { ...consequence, status: "landed", resist, traces, causes, out },
    snapshot,
  );
  return { steps: [...steps, ...due.steps], state: due.state };
}

export function stepsToLand(
  id: string,
  consequence: Consequence,
  snapshot: Snapshot,
  ...events: CardEvent[]
): Step[] {
  const { steps, state } = stateAfterLanding(id, consequence, snapshot);
  return [...steps, updateConsequence(id, state, ...events, "consequenceLanded")];
}

/** The ids of the Items that a step makes, changes or deletes. */
function itemsOf(step: ActorStep): string[] {
  if (step.do === "addItem") return [step.item.id];
  if (step.do === "setItem") return [step.item];
  if (step.do === "removeItems") return step.items;
  return [];
}

/** The consequence to store when the GM has skipped some of its writes, so that its card does not report those. */
export function withSkipped(consequence: Consequence, skipped: readonly ActorStep[]): Consequence {
  const on = ({ uuid }: Named) => skipped.filter((step) => step.actor === uuid);
  const undoing = consequence.status === "undone" ? "changed" : "skipped";
  return {
    ...consequence,
    traces: consequence.traces.map((it) =>
      on(it.holder).flatMap(itemsOf).includes(it.id) ? { ...it, undoing } : it,
    ),
    grit: consequence.grit.filter(
      ({ holder, note }) => !on(holder).some((it) => it.do === "grit" && it.why === note),
    ),
  };
}
