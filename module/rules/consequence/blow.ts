import type { Edits, Severity } from "../commands.ts";
import { HARM_LEVELS } from "../limits.ts";
import { ensure } from "../refusal.ts";
import type { Result } from "../result.ts";
import { holderOf, named, type Named, type World } from "../world.ts";
import type { Blow } from "./state.ts";

/** C1: a Failure suggests minor, and a Fumble severe. */
export function suggestedSeverity(results: readonly Result[]): Severity {
  return results.includes("fumble") ? "severe" : "minor";
}

/** C7: one step down, or two for a Crit. Null when that avoids the consequence. */
export function suggestedSoftening(blow: Blow, result: Result): Blow | null {
  const steps = result === "crit" ? 2 : 1;
  if (blow.harm) {
    const level = blow.harm.level - steps;
    return level < 1 ? null : { ...blow, harm: { ...blow.harm, level } };
  }
  return blow.severity === "severe" && steps === 1 ? { ...blow, severity: "minor" } : null;
}

const holders = (uuids: readonly string[], world: World) =>
  [...new Set(uuids)].map((uuid) => named(holderOf(uuid, world)));

/** C3. */
export function ensureHarmLevel(level: number | undefined): asserts level is number {
  ensure(
    HARM_LEVELS.some((it) => it === level),
    "harmLevel",
  );
}

function harmOf(blow: Blow, edits: Edits): Blow["harm"] {
  const level = edits.harm?.level ?? blow.harm?.level;
  const name = edits.harm?.name ?? blow.harm?.name;
  ensureHarmLevel(level);
  ensure(name, "harmName");
  return { level, name };
}

function gearOf(chosen: NonNullable<Edits["gear"]>, world: World): Blow["gear"] {
  const distinct = new Map(chosen.map((it) => [`${it.actor}|${it.item}`, it]));
  return [...distinct.values()].map(({ actor, item }) => {
    const holder = holderOf(actor, world);
    const gear = holder.items.find((it) => it.id === item);
    ensure(gear?.type === "gear", "itemGone");
    return { holder: named(holder), id: item, name: gear.name };
  });
}

/** C7: whoever is no longer among the targets keeps their gear, and is left no Fact. */
function sparing(blow: Blow, targets: readonly Named[]): Pick<Blow, "gear" | "fact"> {
  const among = (some: readonly Named[], { uuid }: Named) => some.some((it) => it.uuid === uuid);
  const stillHit = (holder: Named) => among(targets, holder) || !among(blow.targets, holder);
  const on = blow.fact?.on.filter(stillHit) ?? [];
  return {
    gear: blow.gear.filter((it) => stillHit(it.holder)),
    fact: blow.fact && on.length ? { ...blow.fact, on } : null,
  };
}

/** The blow with the given fields changed. A Fact with an empty name is no Fact. */
export function edited(blow: Blow, edits: Edits, world: World): Blow {
  const kind = edits.kind ?? (edits.harm ? "harm" : blow.kind);
  ensure(kind === blow.kind || world.kinds.includes(kind), "unknownKind", {
    kind,
    kinds: world.kinds.join(", "),
  });
  ensure(kind === "harm" || !edits.harm, "harmNeedsKind");
  const targets = edits.targets ? holders(edits.targets, world) : blow.targets;
  ensure(targets.length, "noTarget");
  const situation = targets.find((it) => world.holder(it.uuid)?.type === "situation");
  ensure(kind !== "harm" || !situation, "situationCannot", { name: situation?.name ?? "" });
  const kept = sparing(blow, targets);
  const { fact } = edits;
  const left = fact?.name
    ? {
        name: fact.name,
        lasting: fact.lasting ?? false,
        on: fact.on?.length ? holders(fact.on, world) : targets,
      }
    : null;
  return {
    kind,
    severity: edits.severity ?? blow.severity,
    text: edits.text ?? blow.text,
    targets,
    harm: kind === "harm" ? harmOf(blow, edits) : null,
    gear: edits.gear ? gearOf(edits.gear, world) : kept.gear,
    fact: fact ? left : kept.fact,
  };
}
