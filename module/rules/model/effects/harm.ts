import { derivedId } from "../../basics/derived-id.ts";
import { isHarmLevel } from "../../basics/limits.ts";
import { ensure } from "../../basics/refusal.ts";
import { name, number, optional, record } from "../../basics/shape.ts";
import { type Effect, removal } from "./effect.ts";

const input = record({ level: optional(number), name: optional(name) });

/** C3: refuses a level of Harm that is not 1 to 4. */
export function ensureHarmLevel(level: number | undefined): asserts level is number {
  ensure(isHarmLevel(level), "harmLevel");
}

/** C3: Harm of one level and name, on each target. */
export const harm: Effect<{ level: number; name: string } | null, ReturnType<typeof input>> = {
  input,
  none: null,

  edit(value, given, { kind, targets, actor }) {
    if (kind !== "harm") {
      ensure(!given, "harmNeedsKind");
      return null;
    }
    const situation = targets.find(({ uuid }) => actor(uuid)?.type === "situation" && !actor(uuid)?.standing);
    ensure(!situation, "situationCannot", { name: situation?.name ?? "" });
    const level = given?.level ?? value?.level;
    const name = given?.name ?? value?.name;
    ensureHarmLevel(level);
    ensure(name, "harmName");
    return { level, name };
  },

  subject: (value) => value?.name ?? "",

  degrees: {
    count: (value) => value?.level ?? 0,
    lessen: (value, by) => value && { ...value, level: value.level - by },
  },

  land(value, { card, targets, story, secret, actor }) {
    if (!value) return [];
    const { level, name } = value;
    return targets.map((holder) => {
      const id = derivedId(card, holder.uuid, "harm");
      const system = { level, cause: story, secret, claims: [{ card, lasting: true }] };
      const item = { type: "harm", id, name, system } as const;
      return {
        step: actor(holder.uuid) && { do: "addItem", actor: holder.uuid, item },
        mark: { holder, id, name, level },
      };
    });
  },

  undo: (mark, item) =>
    item.type === "harm" && item.level === mark.level && item.name === mark.name ? removal(mark) : null,
};
