// The writes that a rule can ask for on an actor.
import type { Claim, FindActor, PlainActor } from "./actors.ts";
import type { GritMove } from "./grit-history.ts";

export type NewItem = { id: string; name: string } & (
  | { type: "harm"; system: { level: number; cause: string } }
  | { type: "fact"; system: { lasting: boolean; claims?: Claim[]; learned?: { save: string; from: string } } }
  | { type: "gear" }
);

export interface GritStep extends Omit<GritMove, "save"> {
  do: "grit";
  actor: string;
  change: { by: number } | { to: number };
  save?: string;
}

type ItemChange = { actor: string; item: string; claims?: Claim[] } & (
  { do: "setBroken"; broken: boolean } | { do: "setLasting"; lasting: boolean }
);

export type ActorStep =
  | GritStep
  | { do: "addItem"; actor: string; item: NewItem }
  | { do: "removeItems"; actor: string; items: string[] }
  | ItemChange;

/** The fields of its Item's `system` that a step sets. */
export const fieldsSetBy = ({ claims = [], ...step }: ItemChange) =>
  step.do === "setBroken" ? { broken: step.broken, claims } : { lasting: step.lasting, claims };

/** C4: Grit has no cap and never goes below 0. */
export function gritAfter(grit: number, change: GritStep["change"]): number {
  return Math.max(0, "to" in change ? change.to : grit + change.by);
}

function taking(actor: PlainActor, step: ActorStep): PlainActor {
  switch (step.do) {
    case "grit": {
      const { why, what, save = "" } = step;
      const to = gritAfter(actor.grit, step.change);
      return {
        ...actor,
        grit: to,
        history: [...actor.history, { why, what, save, by: to - actor.grit, to }],
      };
    }
    case "addItem": {
      if (step.item.type !== "fact") return actor;
      const { system, ...item } = step.item;
      const fact = { ...item, weight: 1, secret: false, learnedFrom: "", claims: [], ...system };
      return { ...actor, items: [...actor.items, fact] };
    }
    case "removeItems":
      return { ...actor, items: actor.items.filter(({ id }) => !step.items.includes(id)) };
    default:
      return {
        ...actor,
        items: actor.items.map((item) => (item.id === step.item ? { ...item, ...fieldsSetBy(step) } : item)),
      };
  }
}

/** The actors as these steps will leave them, as far as a later rule can tell: it reads no Harm or gear that they add. */
export function afterSteps(find: FindActor, steps: readonly ActorStep[]): FindActor {
  return (uuid) => {
    const actor = find(uuid);
    return actor && steps.filter((step) => step.actor === uuid).reduce(taking, actor);
  };
}

/** A command's writes are sent together, so all that it does to one Item has to be one step. */
export function onePerItem(steps: readonly ActorStep[]): ActorStep[] {
  const merged = new Map<unknown, ActorStep>();
  for (const step of steps) {
    const key = "item" in step ? `${step.actor} ${step.do === "addItem" ? step.item.id : step.item}` : step;
    const earlier = merged.get(key);
    if (earlier?.do === "addItem" && earlier.item.type === "fact" && step.do === "setLasting") {
      merged.set(key, {
        ...earlier,
        item: { ...earlier.item, system: { lasting: step.lasting, claims: step.claims } },
      });
    } else merged.set(key, step);
  }
  return [...merged.values()];
}
