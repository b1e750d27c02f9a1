import { LIMITS } from "./limits.ts";
import { ensure } from "./refusal.ts";
import type { Dice } from "./result.ts";
import { flag, id, isRecord, line, list, name, number, oneOf, optional, record } from "./shape.ts";
import { text, uuid, whole, type Shape } from "./shape.ts";

export const MODES = ["public", "gm", "blind", "self"] as const;
export type Mode = (typeof MODES)[number];

export const SEVERITIES = ["minor", "severe"] as const;
export type Severity = (typeof SEVERITIES)[number];

const dice: Shape<Dice> = (value, field) => {
  const [first, second] = list(whole(1, 6), 2)(value, field);
  ensure(first && second, "malformed", { field });
  return [first, second];
};

const held = record({ actor: uuid, item: id });
const invoked = record({ actor: uuid, item: id, as: oneOf(["bonus", "penalty"]) });
const bonus = record({ label: optional(name), value: number });
const targets = list(uuid, LIMITS.targets);
const rows = record({ crit: line, pass: line, seven: line, failure: line, fumble: line });

/** What a Save starts from. `skill` is an Item's id, or "" for none; `untrained` names a Skill that the actor lacks. */
export const draft = record({
  actor: uuid,
  skill: optional(name),
  untrained: optional(name),
  attempt: optional(line),
  facts: optional(list(invoked, LIMITS.entries)),
  bonuses: optional(list(bonus, LIMITS.entries)),
  binary: optional(flag),
  opposed: optional(flag),
  modifier: optional(number),
  foes: optional(targets),
  table: optional(record({ name: line, binary: flag, factsCount: flag, rows })),
});

const blowFields = {
  severity: optional(oneOf(SEVERITIES)),
  text: optional(line),
  harm: optional(record({ level: optional(number), name: optional(name) })),
  gear: optional(list(held, LIMITS.targets)),
  fact: optional(record({ name, on: optional(targets), lasting: optional(flag) })),
};
const edits = record({
  ...blowFields,
  kind: optional(name),
  targets: optional(targets),
  avoid: optional(flag),
});
const blow = record({ ...blowFields, card: id, kind: name });
const card = record({ card: id });

const SHAPES = {
  openSave: record({ saves: list(record({ card: id, draft }), LIMITS.targets) }),
  invoke: record({ card: id, fact: invoked }),
  addBonus: record({ card: id, bonus }),
  strike: record({ card: id, key: text(2 * LIMITS.text) }),
  adjustSave: record({
    card: id,
    skill: optional(name),
    attempt: optional(line),
    binary: optional(flag),
    opposed: optional(flag),
    modifier: optional(number),
  }),
  lockSave: record({ card: id, revision: whole(0, Number.MAX_SAFE_INTEGER) }),
  sendDice: record({ card: id, dice, against: optional(dice), mode: oneOf(MODES) }),
  unlockSave: card,
  settleSave: record({ card: id, as: oneOf(["trivial", "impossible"]), because: name }),
  correctSave: record({ card: id, mod: number }),
  doubleSave: record({ card: id, doubled: flag }),
  voidSave: card,

  declare: record({
    blows: list(blow, LIMITS.consequences),
    targets,
    causes: list(id, LIMITS.targets),
    escalates: optional(id),
  }),
  accept: record({ card: id, actor: uuid, grit: flag }),
  resist: record({ card: id, draft }),
  releaseResist: card,
  soften: record({ card: id, edits }),
  land: card,
  withdraw: card,
  undo: card,
  reckon: record({ saves: list(id, LIMITS.targets) }),

  propose: record({ card: id, save: id, name }),
  vote: record({ card: id, consents: flag }),
  closeVote: card,
  retract: card,

  changeGrit: record({ actor: uuid, by: optional(number), to: optional(whole(0, Number.MAX_SAFE_INTEGER)) }),
  longRest: record({ actors: list(uuid, LIMITS.listed) }),
  endScene: record({ facts: list(held, LIMITS.listed) }),
};

export type Action = keyof typeof SHAPES;
export type Commands = { [A in Action]: { action: A } & ReturnType<(typeof SHAPES)[A]> };
export type Command = Commands[Action];
export type Draft = ReturnType<typeof draft>;
export type Invoked = ReturnType<typeof invoked>;
export type Bonus = ReturnType<typeof bonus>;
export type Edits = ReturnType<typeof edits>;
export type DeclaredBlow = ReturnType<typeof blow>;

const action = oneOf(Object.keys(SHAPES) as Action[]);

/** A clean command from whatever was sent, or a refusal. */
export function readCommand(sent: unknown): Command {
  ensure(isRecord(sent), "malformed", { field: "command" });
  const chosen = action(sent.action, "action");
  // The compiler cannot see that the action and the shape belong together.
  return { ...SHAPES[chosen](sent, "command"), action: chosen } as Command;
}
