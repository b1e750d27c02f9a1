import {
  ClockData,
  FactData,
  GearData,
  HarmData,
  SkillData,
  ThreadData,
  ThreatData,
} from "../data/item/models.ts";
import { aliasesOf, starterOf } from "../foundry/starter-skills.ts";
import type { PlainItem } from "../rules/model/items.ts";

const secrecyOf = ({ secret, revealed, hiddenAgain }: FactData | HarmData | ClockData | ThreadData) => ({
  secret,
  revealed,
  hiddenAgain,
});

/** An Item as the rules see it. Undefined for an effect table, and for a type of Item that a module has added. */
export function plainItem({ id, name, system, _stats }: Item.Implementation): PlainItem | undefined {
  if (!id) return undefined;
  if (system instanceof SkillData) {
    const { rating, starter } = system;
    return {
      id,
      name,
      type: "skill",
      rating,
      aliases: aliasesOf(name, starter),
      starter: starterOf(name, starter),
    };
  }
  if (system instanceof FactData) {
    const { weight, lasting, improvised, retired, learned, about, claims } = system;
    return {
      id,
      name,
      type: "fact",
      weight,
      lasting,
      improvised,
      retired,
      learned,
      about,
      claims,
      ...secrecyOf(system),
    };
  }
  if (system instanceof HarmData) {
    const { level, easedTo, easedFrom, cause, claims } = system;
    return { id, name, type: "harm", level, easedTo, easedFrom, cause, claims, ...secrecyOf(system) };
  }
  if (system instanceof GearData) {
    const { bonus, quantity, broken, claims } = system;
    return { id, name, type: "gear", bonus, quantity, broken, claims };
  }
  if (system instanceof ClockData) {
    const { value, start, size, pressure, ticks } = system;
    return { id, name, type: "clock", value, start, size, pressure, ticks, ...secrecyOf(system) };
  }
  if (system instanceof ThreadData)
    return {
      id,
      name,
      type: "thread",
      settled: system.settled,
      since: _stats.createdTime ?? 0,
      ...secrecyOf(system),
    };
  return system instanceof ThreatData ? { ...system.threat, id, type: "threat" } : undefined;
}
