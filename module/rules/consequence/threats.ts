// X3: converts a threat into a consequence's declaration, and a declaration back into a threat.
import { LIMITS } from "../basics/limits.ts";
import { isSameName } from "../basics/names.ts";
import { ensure } from "../basics/refusal.ts";
import { itemsOfType } from "../model/actors.ts";
import type { NewDeclaration } from "../model/commands.ts";
import { SEVERITIES } from "../model/consequence.ts";
import { detailsOf } from "../model/details.ts";
import { itemUuid } from "../model/references.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { harmOfThreat, kindOfThreat, type Stakes, type Threat } from "../model/threat.ts";
import { clockOfThreat } from "../stage/threats.ts";
import { severityOfHarm } from "./declaration.ts";

/** The declaration that a threat makes against these targets. Gear or a clock that cannot be found is left out. */
export function declarationFrom(
  threat: Stakes,
  targets: readonly string[],
  snapshot: Snapshot,
): NewDeclaration {
  const { name, text, fact } = threat;
  const harm = harmOfThreat(threat);
  const clock = threat.tick.clock && clockOfThreat(threat, targets, snapshot);
  const breaks = (item: { name: string }) => threat.gear.some((it) => isSameName(it, item.name));
  return {
    ...detailsOf(threat),
    kind: kindOfThreat(threat),
    severity: SEVERITIES.find((it) => it === threat.severity) ?? severityOfHarm(harm?.level),
    text: text || (harm?.name === name ? "" : name),
    harm,
    gear: targets.flatMap((actor) =>
      itemsOfType(snapshot.actor(actor), "gear")
        .filter(breaks)
        .map(({ id }) => ({ actor, item: id })),
    ),
    fact: {
      ...fact,
      on: fact.on.flatMap((uuid) => (snapshot.actor(uuid) ?? snapshot.actor(threat.holder))?.uuid ?? []),
    },
    tick: clock ? { clock, by: threat.tick.by || undefined } : undefined,
  };
}

/** Turns a declaration that the GM wrote for one occasion into a reusable threat. */
export function threatFrom(declaration: NewDeclaration, snapshot: Snapshot): Threat {
  const { kind, severity = "", text = "", harm, gear = [], fact, tick } = declaration;
  const name = harm?.name ?? (text || fact?.name);
  ensure(name, "needsName");
  return {
    ...detailsOf(declaration),
    kind,
    severity,
    name: [...name].slice(0, LIMITS.name).join(""),
    text: text === name && text.length <= LIMITS.name ? "" : text,
    harm: { level: harm?.level ?? 1, name: "" },
    gear: gear.flatMap(
      ({ actor, item }) => snapshot.actor(actor)?.items.find(({ id }) => id === item)?.name ?? [],
    ),
    fact: { name: "", lasting: false, on: [], ...fact },
    tick: { clock: tick?.clock ? itemUuid(tick.clock) : "", by: tick?.by ?? 0 },
  };
}
