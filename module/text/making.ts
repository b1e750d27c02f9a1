// Turns the reading of a line into an Item's data.
import { CLOCK_SIZES } from "../rules/limits.ts";
import { HOLDER, type Threat } from "../rules/threats/state.ts";
import type { TypedItem } from "./item-line.ts";
import { htmlOf } from "./markdown.ts";
import type { ItemType } from "./marks.ts";

/** Finds an actor's UUID by its name. */
export type UuidOf = (name: string) => string | undefined;

/** In a threat's "leaves it on", this word stands for whoever holds the threat. */
export const ITSELF = "itself";

function threatOf(item: TypedItem, uuidOf: UuidOf): Omit<Threat, "name"> {
  const {
    kind = "",
    severity = "",
    text = "",
    level = 1,
    harmName = "",
    clock = "",
    by = 0,
    resistWith = "",
    breaks = [],
    on = [],
  } = item;
  return {
    kind,
    severity,
    text,
    resistWith,
    harm: { level, name: harmName },
    gear: breaks,
    fact: {
      name: item.leaves ?? "",
      lasting: item.leavesForGood ?? false,
      on: on.flatMap((name) => (name === ITSELF ? HOLDER : (uuidOf(name) ?? []))),
    },
    tick: { clock, by },
  };
}

function systemOf(type: ItemType, item: TypedItem, uuidOf: UuidOf): object {
  const {
    secret = false,
    weight = 1,
    retired = false,
    level = 1,
    cause = "",
    bonus = 0,
    quantity = 1,
    broken = false,
  } = item;
  switch (type) {
    case "fact":
      return {
        secret,
        weight,
        retired,
        lasting: item.lasting ?? true,
        about: (item.about && uuidOf(item.about)) ?? null,
      };
    case "skill":
      return { rating: item.rating ?? 0 };
    case "harm":
      return { secret, level, cause };
    case "gear":
      return { bonus, quantity, broken };
    case "clock":
      return {
        secret,
        size: item.size ?? CLOCK_SIZES.usual,
        start: item.value ?? 0,
        pressure: item.pressure ?? true,
      };
    case "threat":
      return threatOf(item, uuidOf);
  }
}

/** Only prepared fields are given. "(about money)" stays in a Fact's name, since nobody is called that. */
export function itemData(type: ItemType, item: TypedItem, uuidOf: UuidOf) {
  const { name, about, description } = item;
  return {
    type,
    name: about && !uuidOf(about) ? `${name} (about ${about})` : name,
    system: { ...systemOf(type, item, uuidOf), ...(description && { description: htmlOf(description) }) },
  };
}
