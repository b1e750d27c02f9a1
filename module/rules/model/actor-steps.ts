// The writes that a rule can ask for on an actor.
import type { FindActor, PlainActor, Stage } from "./actors.ts";
import type { GritMove } from "./grit-history.ts";
import type { Claim, ItemSource, ItemSystem } from "./items.ts";
import { BEFORE_PLAY, keepingPrepared } from "./prepared.ts";
import { actorUuid } from "./references.ts";

export type NewItem = { id: string; name: string } & (
  | { type: "harm"; system: { level: number; cause: string; secret: boolean; claims: Claim[] } }
  | { type: "fact"; system: ItemSystem & { lasting: boolean } }
  | { type: "gear" | "clock" | "threat" | "thread"; system: object }
);

export interface GritStep extends Omit<GritMove, "save"> {
  do: "grit";
  actor: string;
  change: { by: number } | { to: number };
  save?: string;
}

/** Some of the fields of an actor's `system`. */
export type ActorFields = Partial<
  Stage & Pick<PlainActor, "healed" | "standing" | "difficulty" | "side" | "turns">
>;

export type ActorStep =
  | GritStep
  | { do: "addItem"; actor: string; item: NewItem }
  | { do: "removeItems"; actor: string; items: string[] }
  | { do: "setItem"; actor: string; item: string; fields: ItemSystem }
  | { do: "setActor"; actor: string; fields: ActorFields }
  | { do: "addActor"; actor: string; source: object }
  | { do: "removeActor"; actor: string };

/** C4: Grit has no cap and never goes below 0. */
export function gritAfter(grit: number, change: GritStep["change"]): number {
  return Math.max(0, "to" in change ? change.to : grit + change.by);
}

function afterStep(actor: PlainActor, step: ActorStep): PlainActor {
  switch (step.do) {
    case "grit": {
      const { why, what, save = "" } = step;
      const to = gritAfter(actor.grit, step.change);
      return {
        ...actor,
        grit: to,
        history: [...actor.history, { why, what, save, by: to - actor.grit, to }],
        paidFor: (it) => (it === save ? why === "gained" : actor.paidFor(it)),
      };
    }
    case "addItem": {
      if (step.item.type !== "fact") return actor;
      const { system, ...item } = step.item;
      const fact = {
        ...item,
        weight: 1,
        secret: false,
        retired: false,
        learned: null,
        about: null,
        ...BEFORE_PLAY.fact,
        ...system,
      };
      return { ...actor, items: [...actor.items, fact] };
    }
    case "removeItems":
      return { ...actor, items: actor.items.filter(({ id }) => !step.items.includes(id)) };
    case "setItem":
      return {
        ...actor,
        items: actor.items.map((item) => (item.id === step.item ? { ...item, ...step.fields } : item)),
      };
    case "setActor": {
      const { face, number, stage } = actor;
      const { place = stage.place } = step.fields;
      return {
        ...actor,
        ...step.fields,
        face,
        number,
        stage: { ...stage, place },
        place: place && actorUuid(place),
      };
    }
    default:
      return actor;
  }
}

/** Finds actors as these steps will leave them. Of added Items only Facts are applied, since no rule reads others. */
export function afterSteps(find: FindActor, steps: readonly ActorStep[]): FindActor {
  return (uuid) => {
    const actor = find(uuid);
    return actor && steps.filter((step) => step.actor === uuid).reduce(afterStep, actor);
  };
}

/** Merges the steps on each Item into one, because a command's writes are sent together and not in order. */
export function onePerItem(steps: readonly ActorStep[]): ActorStep[] {
  const merged = new Map<unknown, ActorStep>();
  for (const step of steps) {
    const key = "item" in step ? `${step.actor} ${step.do === "addItem" ? step.item.id : step.item}` : step;
    const earlier = merged.get(key);
    if (step.do === "setItem" && earlier?.do === "addItem" && earlier.item.type === "fact")
      merged.set(key, {
        ...earlier,
        item: { ...earlier.item, system: { ...earlier.item.system, ...step.fields } },
      });
    else merged.set(key, step);
  }
  return [...merged.values()];
}

/** X4: the steps by which play removes Items. The actor keeps the prepared ones aside, for a reset to bring back. */
export function removingInPlay(holder: PlainActor, items: string[]): ActorStep[] {
  const actor = holder.uuid;
  const fields = keepingPrepared(holder, items);
  const removal: ActorStep = { do: "removeItems", actor, items };
  return fields ? [{ do: "setActor", actor, fields }, removal] : [removal];
}

/** An Item's stored data, as a step takes it. The cast is needed because that data is not typed by the Item's type. */
export const itemToAdd = (source: ItemSource) => ({ ...source, id: source._id }) as object as NewItem;
