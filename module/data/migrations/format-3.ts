// Format 3 tells what was prepared from what play did. These are the parts that one document's own data decides;
// keeper/format-3.ts has those that need the whole world.
import type { Claim, Tick } from "../../rules/actors.ts";
import { derivedId } from "../../rules/derived-id.ts";
import { byConsequences } from "../../rules/effects/claims.ts";
import { LIMITS } from "../../rules/limits.ts";
import { isRecord } from "../../rules/shape.ts";
import type { Data, Migration } from "./migration.ts";

const listIn = <T>(value: unknown) => (Array.isArray(value) ? (value as T[]) : []);

/** Format 2 stored a Fact that was typed on the Table as passing, claimed by the command from which its id derives. */
function keepTypedFact(system: Data, id: unknown): void {
  const [first, ...others] = listIn<Claim>(system.claims);
  if (!first?.card || "reveals" in first) return;
  const ids = Array.from({ length: LIMITS.entries }, (_, index) =>
    index ? derivedId(first.card, String(index)) : first.card,
  );
  if (!ids.some((it) => it === id)) return;
  Object.assign(system, { lasting: true, claims: byConsequences([{ card: "", lasting: true }, ...others]) });
}

/** A clock starts where it stood before its first tick. A line with no id, at the head of its ticks, has that value. */
function startOf({ value = 0, ticks: stored }: Data): unknown {
  const ticks = listIn<Tick>(stored);
  const [first] = ticks;
  if (!first) return value;
  return first.id || ticks.length > LIMITS.clockChanges ? 0 : first.by;
}

/** Until format 3 every Fact that was typed on a situation's sheet was stored as passing, and yet it stayed. */
function keepSituationsFacts({ items }: Data): void {
  for (const { type, system } of listIn<Data>(items)) {
    if (type !== "fact" || !isRecord(system)) continue;
    const claims = listIn<Claim>(system.claims);
    const before = claims.find(({ card }) => !card);
    if (before) before.lasting = true;
    if (before || !claims.length) system.lasting = true;
  }
}

/** The card that a plan lands with a trace of this Item. */
function cardThatLeaves(id: unknown, plan: readonly Data[]): string | undefined {
  const cards = plan.map(({ card }) => card as { id?: string; state?: Data } | undefined);
  return cards.find(
    (card) => card?.state?.status === "landed" && listIn<Data>(card.state.traces).some((it) => it.id === id),
  )?.id;
}

export const FORMAT_3: Migration = {
  Actor(system, type, source) {
    // A stored actor has all its fields. The data that a macro gives for a new one, or for an update, does not.
    const isOlder = ["inPlay", "concept", "notes"].every((key) => key in system) && !("hidden" in system);
    if (!isOlder) return;
    if (type === "situation") keepSituationsFacts(source);
    if (system.copyOf) system.number = Number(/\d*$/.exec(String(source.name)));
  },

  Item(system, type, source) {
    if (type === "fact") keepTypedFact(system, source._id ?? source.id);
    // Only a whole clock has a name. This also gives a macro's new clock its start.
    if (type === "clock" && "name" in source) {
      system.start ??= startOf(system);
      system.value ??= system.start;
    }
  },

  step(step, plan) {
    const item = isRecord(step.item) ? step.item : { id: step.item, system: step.fields };
    const card = cardThatLeaves(item.id, plan);
    if (!card || !isRecord(item.system) || (step.do !== "addItem" && item.system.broken !== true)) return;
    item.system.claims ??= [{ card, lasting: item.system.lasting ?? true }];
  },
};
