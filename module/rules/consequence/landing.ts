import { EFFECT_TYPES, EFFECTS, type EffectType } from "../effects/index.ts";
import { ensure } from "../refusal.ts";
import { cardOf, type Snapshot } from "../snapshot.ts";
import { update, type CardEvent, type Step } from "../steps.ts";
import { withGritSettled } from "./grit.ts";
import type { Consequence, Trace } from "./state.ts";

export function consequenceOf(id: string, snapshot: Snapshot): Consequence {
  const card = cardOf(id, snapshot);
  ensure(card.type === "consequence", "notAConsequence");
  return card.state;
}

export const write = (id: string, state: Consequence, ...events: CardEvent[]) =>
  update({ id, type: "consequence", state }, ...events);

/** C2: what the consequence does to the actors that are still there. */
function effectsOf(card: string, consequence: Consequence, { actor }: Snapshot) {
  const declaration = consequence.softened ?? consequence.declared;
  const story = declaration.text || (consequence.causes[0]?.subject ?? "");
  const landing = { card, targets: declaration.targets, story, actor };
  const done = EFFECT_TYPES.flatMap(<T extends EffectType>(type: T) =>
    EFFECTS[type].land(declaration[type], landing).map((it) => ({ ...it, type })),
  );
  return {
    steps: done.map(({ step }) => step),
    traces: done.map(({ type, mark }): Trace => ({ type, ...mark, undoing: null })),
  };
}

/** C9: it lands on everyone at once, and a silent target counts as having accepted. */
export function landed(
  id: string,
  consequence: Consequence,
  snapshot: Snapshot,
): { steps: Step[]; state: Consequence } {
  const { steps, traces } = effectsOf(id, consequence, snapshot);
  const resist = consequence.resist?.status === "rolled" ? consequence.resist : null;
  const due = withGritSettled(id, { ...consequence, status: "landed", resist, traces }, snapshot);
  return { steps: [...steps, ...due.steps], state: due.state };
}

export function landing(
  id: string,
  consequence: Consequence,
  snapshot: Snapshot,
  ...events: CardEvent[]
): Step[] {
  const { steps, state } = landed(id, consequence, snapshot);
  return [...steps, write(id, state, ...events, "consequenceLanded")];
}

/** Whether nobody who still exists is left to answer. */
export function allAnswered({ parties }: Consequence, snapshot: Snapshot): boolean {
  return parties.every((party) => party.answer !== "waiting" || !snapshot.actor(party.uuid));
}
