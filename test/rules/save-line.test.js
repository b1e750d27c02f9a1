import { expect, test } from "vitest";
import { parseLine } from "../../module/text/chat-line.ts";
import { findAllByName } from "../../module/text/finding.ts";
import { entriesIn, subjectIn } from "../../module/text/save-line.ts";
import { refusal } from "./table.js";

const named = (...names) => names.map((name) => ({ name }));
const offer = (actor, name, fields, ally) => ({
  actor,
  ally,
  item: { id: name, name, type: "fact", weight: 1, ...fields },
});
const OFFERS = [
  offer("Elsie", "Afraid of Heights"),
  offer("Elsie", "Climbing Rope", { type: "gear", bonus: 1 }),
  offer("Elsie", "Rusty Sword", { type: "gear", bonus: -1 }),
  offer("Bram", "Strong", {}, "Bram"),
  offer("Bram", "Brave", {}, "Bram"),
  offer("Cora", "Brave", {}, "Cora"),
];

function meaningOf(line) {
  const { typed, skill, table } = subjectIn(
    parseLine(line),
    named("Exert", "Sneak"),
    named("Swallowing poison", "Catch-22", "Binary Star"),
  );
  const { facts, bonuses } = entriesIn(typed, OFFERS);
  return [
    (skill ?? table)?.name,
    ...facts.map(({ actor, item, as }) => `${as} ${actor}'s ${item}`),
    ...bonuses.map(({ label, value }) => `${value} ${label}`.trim()),
    typed.opposed && "opposed",
    typed.binary && "binary",
    typed.foes?.map((name) => `facing ${name}`),
  ]
    .flat()
    .filter(Boolean)
    .join(", ");
}

test.each([
  ["/save -2 poison", "Swallowing poison, -2"],
  ['/save -2 "poison"', "-2 poison"],
  ["/save poison-2", "Swallowing poison, -2"],
  ["/save catch-22", "Catch-22"],
  ["/save Binary Star", "Binary Star"],
  ["/save Exert", "Exert"],
  ["/throw exert -1 opposed rain", "Exert, -1 rain, opposed"],
  ["/throw opposed exert", "Exert, opposed"],
  ["/throw +1 exert", "Exert, 1"],
  ["/throw exert+1", "Exert, 1"],
  ["/throw exert-1 Rain", "Exert, -1 Rain"],
  ["/throw exert -1 Afraid of Heights", "Exert, penalty Elsie's Afraid of Heights"],
  ['/throw exert -2 "Afraid of Heights"', "Exert, -2 Afraid of Heights"],
  ["/throw exert+Strong", "Exert, bonus Bram's Strong"],
  ["/throw exert +Brave (Cora)", "Exert, bonus Cora's Brave"],
  ["/throw exert -rusty", "Exert, penalty Elsie's Rusty Sword"],
  ["/throw sneak opposed @Toll Keeper +1", "Sneak, 1, opposed, facing Toll Keeper"],
])("%s", (line, meaning) => {
  expect(meaningOf(line)).toBe(meaning);
});

test.each([
  ["/throw exert -Climbing Rope", "gearCannotHinder"],
  ["/throw exert -1 Climbing Rope", "labelOrFact"],
  ["/throw exert -2 Afraid of Heights", "labelOrFact"],
  ["/throw exert -1 afraid", "labelOrFact"],
  ["/throw exert +Brave", "ambiguousName"],
  ["/throw poison", "tableNotSkill"],
  ["/throw +1", "whichSkill"],
])("%s is refused as %s", (line, reason) => {
  expect(refusal(() => meaningOf(line))).toBe(reason);
});

test("names are joined by 'and', unless that is in a name", () => {
  const party = named("Elsie", "Bram", "Salt and Pepper");
  expect(findAllByName("elsie AND Bram", party)).toEqual(named("Elsie", "Bram"));
  expect(findAllByName("and Bram", party)).toEqual(named("Bram"));
  expect(findAllByName("salt and pepper", party)).toEqual(named("Salt and Pepper"));
});
