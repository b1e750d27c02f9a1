import { derivedId } from "../derived-id.ts";
import { normalise } from "../names.ts";
import { ensure } from "../refusal.ts";
import { update, type CardEvent, type Step } from "../steps.ts";
import { cardOf, type Named, type World } from "../world.ts";
import { reckoned } from "./grit.ts";
import type { Consequence, Trace } from "./state.ts";

export function consequenceOf(id: string, world: World): Consequence {
  const card = cardOf(id, world);
  ensure(card.type === "consequence", "notAConsequence");
  return card.state;
}

export const write = (id: string, state: Consequence, ...events: CardEvent[]) =>
  update({ id, type: "consequence", state }, ...events);

/** C2, C3: what the blow does to the actors that are still there. */
function effectsOf(card: string, consequence: Consequence, world: World) {
  const { harm, fact, gear, targets, text } = consequence.softened ?? consequence.declared;
  const steps: Step[] = [];
  const traces: Trace[] = [];
  const trace = (type: Trace["type"], holder: Named, id: string, name: string, level = 0) =>
    traces.push({ type, holder, id, name, level, undoing: null });
  const present = (some: Named[]) => some.filter((it) => world.holder(it.uuid));
  const itemsOf = (holder: Named) => world.holder(holder.uuid)?.items ?? [];

  if (harm) {
    const system = { level: harm.level, cause: text || (consequence.causes[0]?.subject ?? "") };
    for (const holder of present(targets)) {
      const id = derivedId(card, holder.uuid, "harm");
      steps.push({ do: "addItem", actor: holder.uuid, item: { type: "harm", id, name: harm.name, system } });
      trace("harm", holder, id, harm.name, harm.level);
    }
  }
  for (const { holder, id, name } of gear) {
    if (!itemsOf(holder).some((it) => it.id === id && it.type === "gear" && !it.broken)) continue;
    steps.push({ do: "setBroken", actor: holder.uuid, item: id, broken: true });
    trace("gear", holder, id, name);
  }
  if (fact) {
    const { name, lasting } = fact;
    for (const holder of present(fact.on)) {
      if (itemsOf(holder).some((it) => it.type === "fact" && normalise(it.name) === normalise(name)))
        continue;
      const id = derivedId(card, holder.uuid, "fact");
      steps.push({
        do: "addItem",
        actor: holder.uuid,
        item: { type: "fact", id, name, system: { lasting } },
      });
      trace("fact", holder, id, name);
    }
  }
  return { steps, traces };
}

/** C9: it lands on everyone at once, and a silent target counts as having accepted. */
export function landed(
  id: string,
  consequence: Consequence,
  world: World,
): { steps: Step[]; state: Consequence } {
  const { steps, traces } = effectsOf(id, consequence, world);
  const resist = consequence.resist?.status === "rolled" ? consequence.resist : null;
  const due = reckoned(id, { ...consequence, status: "landed", resist, traces }, world);
  return { steps: [...steps, ...due.steps], state: due.state };
}

export function landing(id: string, consequence: Consequence, world: World, ...events: CardEvent[]): Step[] {
  const { steps, state } = landed(id, consequence, world);
  return [...steps, write(id, state, ...events, "consequenceLanded")];
}

/** Whether nobody who still exists is left to answer. */
export function allAnswered({ parties }: Consequence, world: World): boolean {
  return parties.every((party) => party.answer !== "waiting" || !world.holder(party.uuid));
}
