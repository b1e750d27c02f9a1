import { expect, test } from "vitest";
import { MIGRATIONS } from "../../module/data/migration-steps.ts";
import { FORMAT_3 } from "../../module/data/migrations/format-3.ts";
import { derivedId } from "../../module/rules/basics/derived-id.ts";

/** Migrates twice, since that happens each time that a document is read. */
function migrated(documentName, given) {
  const source = structuredClone(given);
  for (let times = 0; times < 2; times += 1) FORMAT_3[documentName](source.system, source.type, source);
  return source;
}

const COMMAND = "typedOnTheTable0";
const passing = (_id, ...cards) => ({
  _id,
  name: "Pitch Dark",
  type: "fact",
  system: { lasting: false, claims: cards.map((card) => ({ card, lasting: false })) },
});

test.each([COMMAND, derivedId(COMMAND, "7")])("a Fact that was typed on the Table lasts (%s)", (id) => {
  expect(migrated("Item", passing(id, COMMAND)).system).toEqual({ lasting: true, claims: [] });
  expect(migrated("Item", passing(id, COMMAND, "consequence")).system).toEqual({
    lasting: true,
    claims: [
      { card: "", lasting: true },
      { card: "consequence", lasting: false },
    ],
  });
});

test("a Fact that a consequence left stays passing", () => {
  const fact = passing(derivedId(COMMAND, "Actor.x", "fact"), COMMAND);
  expect(migrated("Item", fact)).toEqual(fact);
});

test("the Facts on an older situation's sheet last, and a newer one's or a macro's stay as they are marked", () => {
  const items = [passing("typed"), passing("left", "consequence")];
  const lasting = (system) =>
    migrated("Actor", { name: "Cellar", type: "situation", system, items }).items.map(
      (it) => it.system.lasting,
    );
  const stored = { inPlay: false, concept: "", notes: "" };
  expect([stored, { ...stored, hidden: false }, { inPlay: true }].map(lasting)).toEqual([
    [true, false],
    [false, false],
    [false, false],
  ]);
});

test.each([
  ["was never ticked", { value: 2, ticks: [] }, 2],
  [
    "was ticked from 2",
    {
      value: 3,
      ticks: [
        { id: "", by: 2 },
        { id: "tick", by: 1 },
      ],
    },
    2,
  ],
  ["was ticked from 0", { value: 1, ticks: [{ id: "tick", by: 1 }] }, 0],
  ["has a start", { value: 3, start: 1, ticks: [] }, 1],
])("a clock that %s starts where it was prepared", (_, given, start) => {
  const system = { description: "", size: 4, secret: false, revealed: false, pressure: true, ...given };
  expect(migrated("Item", { name: "Rage", type: "clock", system }).system.start).toBe(start);
});

test.each([
  ["Item", { name: "Flood", type: "clock", system: { size: 8 } }],
  ["Item", { name: "Flood", type: "clock", system: { value: 2, ticks: [{ id: "tick", by: 2 }] } }],
  ["Item", { name: "Flood", type: "clock", system: { start: 1 } }],
  ["Item", { _id: "dark", type: "fact", system: { lasting: false, claims: [{ card: "consequence" }] } }],
  ["Actor", { name: "Agent 47", type: "npc", system: { inPlay: true, concept: "", notes: "", copyOf: "a" } }],
  ["Actor", { name: "Cellar", type: "situation", system: { inPlay: true }, items: [passing("typed")] }],
  ["ChatMessage", { type: "save", system: { status: "rolled" } }],
])("no migration changes the partial data of an update (%s %j)", (documentName, given) => {
  const source = structuredClone(given);
  for (const migration of MIGRATIONS) migration[documentName]?.(source.system, source.type, source);
  expect(source).toEqual(given);
});

test("a clock that a half-done plan adds starts at its value", () => {
  const step = { do: "addItem", item: { id: "tide", type: "clock", system: { size: 6, value: 2 } } };
  FORMAT_3.step(step, [step]);
  expect(step.item.system.start).toBe(2);
});

test("the Items that a half-done plan adds or breaks are claimed by its card", () => {
  const traces = [{ id: "harm" }, { id: "rope" }];
  const plan = [
    { do: "addItem", item: { id: "harm", type: "harm", system: { level: 2 } } },
    { do: "setItem", item: "rope", fields: { broken: true } },
    { do: "update", card: { id: "card", state: { status: "landed", traces } } },
  ];
  for (const step of plan) FORMAT_3.step(step, plan);
  expect([plan[0].item.system.claims, plan[1].fields.claims]).toMatchObject([
    [{ card: "card" }],
    [{ card: "card" }],
  ]);
});
