import { isAmong, namedAll, namesake, type Named } from "../actors.ts";
import { derivedId } from "../derived-id.ts";
import { actorList, flag, name, optional, record } from "../shape.ts";
import { normalise } from "../text/names.ts";
import { removal, type Effect } from "./effect.ts";

type LeftFact = { name: string; lasting: boolean; on: Named[] } | null;

const input = record({ name, on: optional(actorList), lasting: optional(flag) });

/** The Fact on only some of its actors. On none, it is no Fact. */
function onlyOn(value: LeftFact, keeps: (actor: Named) => boolean): LeftFact {
  const on = value?.on.filter(keeps) ?? [];
  return value && on.length ? { ...value, on } : null;
}

/** C2: a Fact that is left on the targets, or on other actors. An input with an empty name leaves none. */
export const fact: Effect<LeftFact, ReturnType<typeof input>> = {
  input,
  none: null,

  edit(value, given, consequence) {
    if (!given) return onlyOn(value, (actor) => !consequence.isSpared(actor));
    if (!given.name) return null;
    const on = given.on?.length ? namedAll(given.on, consequence) : consequence.targets;
    return { name: given.name, lasting: given.lasting ?? false, on };
  },

  subject: (value) => value?.name ?? "",

  without(value, earlier) {
    const covered = earlier.flatMap((it) =>
      it && normalise(it.name) === normalise(value?.name ?? "") ? it.on : [],
    );
    return onlyOn(value, (actor) => !isAmong(covered, actor));
  },

  land(value, { card, actor }) {
    if (!value) return [];
    const { name, lasting } = value;
    return value.on.flatMap((holder) => {
      const id = derivedId(card, holder.uuid, "fact");
      const item = { type: "fact", id, name, system: { lasting } } as const;
      const items = actor(holder.uuid)?.items;
      if (!items || namesake(items, item)) return [];
      return { step: { do: "addItem", actor: holder.uuid, item }, mark: { holder, id, name, level: 0 } };
    });
  },

  undo: (mark, item, value) =>
    item.type === "fact" && item.name === mark.name && item.weight === 1 && item.lasting === value?.lasting
      ? removal(mark)
      : null,
};
