// Every change to the game is requested with one of these commands. Their types are inferred from their validators.
import { derivedId } from "../basics/derived-id.ts";
import { LIMITS } from "../basics/limits.ts";
import { ensure } from "../basics/refusal.ts";
import {
  actorList,
  allOptional,
  flag,
  id,
  isRecord,
  itemOnActor,
  line,
  lines,
  list,
  name,
  number,
  oneOf,
  optional,
  record,
  type Shape,
  text,
  uuid,
  verbatim,
  whole,
} from "../basics/shape.ts";
import { SIDES } from "./actors.ts";
import { MODES } from "./audience.ts";
import { SEVERITIES } from "./consequence.ts";
import { detailFields } from "./details.ts";
import { effectFields } from "./effects/index.ts";
import type { Dice } from "./result.ts";
import type { Cast } from "./save.ts";
import { stakes, threat } from "./threat.ts";

export const dice: Shape<Dice> = (value, field) => {
  const [first, second] = list(whole(1, 6), 2)(value, field);
  ensure(first && second, "malformed", { field });
  return [first, second];
};

const count = whole(0, Number.MAX_SAFE_INTEGER);
const invoked = record({ actor: uuid, item: id, as: oneOf(["bonus", "penalty"]) });
export const bonus = record({ label: optional(name), value: number });
const rows = record({ crit: lines, pass: lines, seven: lines, failure: lines, fumble: lines });

/** What was rolled: see `Cast`. `rolls` are Foundry's own Rolls as JSON, which the rules only pass on. */
const castFields = {
  dice,
  against: optional(dice),
  added: optional(number),
  addedAgainst: optional(number),
  rolls: optional(list(verbatim(LIMITS.roll), 2)),
  enteredBy: optional(name),
} satisfies Record<keyof Cast, unknown>;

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
  foes: optional(actorList),
  /** T2: the UUID of the other character in a contest. */
  rival: optional(uuid),
  stakes: optional(stakes),
  table: optional(record({ name: line, binary: flag, factsCount: flag, rows })),
});

/** The validators that declaring and softening share. Each adds its own for `kind` and `targets`. */
const declarationFields = {
  ...effectFields,
  ...allOptional(detailFields),
  severity: optional(oneOf(SEVERITIES)),
};
export const editFields = {
  ...declarationFields,
  kind: optional(name),
  targets: optional(actorList),
  avoid: optional(flag),
};
const edits = record(editFields);
const saveList = list(id, LIMITS.targets);

/** One consequence of a `declare` command. Its own `targets` and `causes` override the command's. */
const declaration = record({
  ...declarationFields,
  card: id,
  kind: name,
  targets: optional(actorList),
  causes: optional(saveList),
  offer: optional(line),
  gain: optional(flag),
});
const card = record({ card: id });

/** A clock if it has a size, and otherwise a Fact. */
const sceneItem = record({
  name,
  secret: optional(flag),
  lasting: optional(flag),
  size: optional(number),
  value: optional(number),
  pressure: optional(flag),
});

const someItems = optional(list(itemOnActor, LIMITS.listed));

/** The validator of each command. `also` lists more cards to apply the same command to. */
const SHAPES = {
  openSave: record({
    saves: list(record({ card: id, draft }), LIMITS.targets),
    mode: optional(oneOf(MODES)),
    contest: optional(flag),
  }),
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
    foes: optional(actorList),
    stakes: optional(stakes),
  }),
  // `revision` and `mod` identify the version of the Save that the dice were rolled for.
  sendDice: record({
    card: id,
    revision: count,
    mod: whole(-Infinity, Infinity),
    ...castFields,
    mode: oneOf(MODES),
  }),
  settleSave: record({ card: id, as: oneOf(["trivial", "impossible"]), because: name }),
  correctSave: record({ card: id, mod: number }),
  addForgotten: record({ card: id, fact: invoked }),
  letGo: record({ card: id, also: optional(saveList) }),
  doubleSave: record({ card: id, doubled: flag }),
  voidSave: card,
  endContest: card,

  declare: record({
    // The consequences to declare. Modules see this key in the `preDeclare` hook, so its name is public.
    blows: list(declaration, LIMITS.consequences),
    targets: actorList,
    causes: saveList,
    // If omitted, the consequences are private when any card that they follow from is private.
    inPrivate: optional(flag),
    escalates: optional(id),
  }),
  accept: record({ card: id, actor: uuid, grit: flag, also: optional(list(id, LIMITS.consequences)) }),
  resist: record({ card: id, draft }),
  releaseResist: card,
  soften: record({ card: id, edits }),
  land: card,
  withdraw: card,
  undo: card,
  keepThread: card,
  settleThread: record({ thread: itemOnActor }),
  tellOfSettled: record({ item: id, name, secret: flag }),
  // `resist` names a deleted consequence that had been Resisted and had not landed, and who paid for that.
  payOwedGrit: record({ saves: saveList, resist: optional(record({ card: id, actor: uuid })) }),

  // A vote is public, so one on a private Save needs `inPrivate: false`.
  propose: record({ card: id, save: id, name, replaces: optional(id), inPrivate: optional(flag) }),
  vote: record({ card: id, consents: flag }),
  closeVote: card,
  recount: card,
  retract: card,

  changeGrit: record({ actor: uuid, by: optional(number), to: optional(count) }),
  makeCharacter: record({ name }),
  handOver: record({ gear: itemOnActor, to: uuid }),
  longRest: record({
    actors: list(uuid, LIMITS.listed),
    ease: someItems,
    heal: someItems,
    // The id of the latest rest that the sender knew of, or "".
    follows: optional(name),
    mend: someItems,
  }),
  undoRest: card,

  tick: record({ clock: itemOnActor, by: optional(number), to: optional(number) }),
  reveal: record({ secret: itemOnActor }),
  addToScene: record({ actor: uuid, items: list(sceneItem, LIMITS.entries) }),
  keepThreat: record({ actor: uuid, threat }),
  startSituation: record({ name, hidden: optional(flag) }),
  bringIn: record({ actor: uuid, hidden: optional(flag), place: optional(uuid) }),
  setHidden: record({ actor: uuid, hidden: flag }),
  nameShown: record({}),
  bringCopy: record({
    actor: uuid,
    count: optional(whole(1, LIMITS.consequences)),
    hidden: optional(flag),
    place: optional(uuid),
  }),
  keepCopy: record({ actor: uuid }),
  setAside: record({ actor: uuid }),
  reset: record({ actor: uuid, only: someItems }),
  // `place` is the UUID of a situation, or "" for everywhere.
  arrange: record({
    actor: uuid,
    standing: optional(flag),
    difficulty: optional(number),
    side: optional(oneOf(SIDES)),
    place: optional(name),
  }),
  markTurn: record({ actor: uuid, undo: optional(id) }),
  // With a `situation`, only that place ends.
  endScene: record({
    facts: list(itemOnActor, LIMITS.listed),
    actors: optional(list(uuid, LIMITS.listed)),
    situation: optional(uuid),
    summary: optional(line),
  }),
};

export type Action = keyof typeof SHAPES;
export type Commands = { [A in Action]: { action: A } & ReturnType<(typeof SHAPES)[A]> };
export type Command = Commands[Action];
export type SaveDraft = ReturnType<typeof draft>;
export type Invoked = ReturnType<typeof invoked>;
export type Bonus = ReturnType<typeof bonus>;
export type Edits = ReturnType<typeof edits>;
export type NewDeclaration = Omit<ReturnType<typeof declaration>, "card">;

/** Validates a declaration that has no card yet. With no kind, it is Harm or else a complication. */
export const readDeclaration = (given: unknown): NewDeclaration =>
  declaration(
    {
      kind: isRecord(given) && given.harm ? "harm" : "complication",
      ...Object(given),
      card: derivedId("unposted"),
    },
    "prompt",
  );

const action = oneOf(Object.keys(SHAPES) as Action[]);

/** Validates whatever was sent and returns it as a command, or throws a Refusal. */
export function readCommand(sent: unknown): Command {
  ensure(isRecord(sent), "malformed", { field: "command" });
  const chosen = action(sent.action, "action");
  // The compiler cannot see that the action and the shape belong together.
  return { ...SHAPES[chosen](sent, "command"), action: chosen } as Command;
}

/** The UUIDs of the actors that a command changes directly, rather than through a card. */
export function actorsNamedBy(command: Command): string[] {
  if (command.action === "longRest") return command.actors;
  if (command.action === "tick") return [command.clock.actor];
  if (command.action === "reveal") return [command.secret.actor];
  if (command.action === "handOver") return [command.to];
  return "actor" in command && !("card" in command) ? [command.actor] : [];
}

/** The ids of the cards that a command acts on. */
export function cardsNamedBy(command: Command): string[] {
  if (command.action === "declare") return [...command.causes, command.escalates ?? []].flat();
  if ("also" in command) return [command.card, ...(command.also ?? [])];
  if (command.action === "propose") return [command.save];
  return "card" in command ? [command.card] : [];
}
