import { describe, expect, test } from "vitest";
import { readConsequence } from "../../module/text/consequence.ts";
import { ensureClear, ensureSound } from "../../module/text/items.ts";
import { parseBonus } from "../../module/text/numbers.ts";
import { edited } from "../../module/text/outline.ts";
import { renamingsIn } from "../../module/text/renamings.ts";
import { readStart } from "../../module/text/start-line.ts";
import { alreadyHeld, readConsequenceField, readField, withoutRepeats } from "../../module/text/typed.ts";
import { refusal, scene } from "./table.js";
import { brief, labelsWith, madeBy, typedInto } from "./written.js";

const made = (field, text) => withoutRepeats(typedInto(field, text));
const facts = (...names) => names.map((name) => ({ type: "fact", name }));

/** The text after a click on one of its first line's switches. */
const switched = ([line], text, name) => edited(text, [line.switches.find((it) => it.name === name)]);
const afterSwitch = (field, text, name) =>
  made(field, switched(readField(text, field, labelsWith()), text, name));

describe("a pasted list", () => {
  test.each([
    "Strong\nSteady Hands",
    "\ufeffStrong \r\n\r\n\tSteady\u00a0Hands\r\n",
    "Strong\vSteady Hands\u0085",
    "- Strong\n* Steady Hands\n-\n\n---",
    "•Strong\n\uf0b7\tSteady Hands",
    "Strong\0\nSteady\u200b Hands",
    "1. Strong\n2) Steady Hands",
    "- [x] Strong\n- [ ] Steady Hands",
    "**Strong**\n*Steady Hands*",
    "**Strengths**\n- Strong\n- Steady Hands",
    "## Elsie\nStrong\nSteady Hands",
    "| Fact |\n|---|\n| Strong |\n| Steady Hands |",
    "    Strong\n    Steady Hands",
    "Strong <!-- not\nreally -->\n[[Steady Hands]] %% ask her %%",
    "“Strong”,\nSteady Hands;",
    "Strong\nSteady Hands\nSTRONG",
    "Facts:\nStrong\nSteady Hands",
    "**Facts**\nStrong\nSteady Hands",
    "Facts: Strong\nSteady Hands",
    "Facts: Strong, and Steady Hands",
  ])("%j is two Facts", (pasted) => {
    expect(made("fact", pasted)).toEqual(facts("Strong", "Steady Hands"));
  });

  test("a number that starts a name is not a bullet", () => {
    const names = ["2 Broken Ribs", "-1 to Luck", "+1 Sword", "1.5 Legs", "Owes 1,000 Crowns"];
    expect(made("fact", names.join("\n"))).toEqual(facts(...names));
  });

  test.each([
    "- secret: The miller\n  - Owes the gang",
    "## Secrets\n### The priest\n- The miller\n- Owes the gang",
    "> [!secret]\n> - The miller\n> - Owes the gang",
    "**GM only**\nFacts:\n- The miller\n\nFacts:\n- Owes the gang",
    "DM Notes:\nThe miller\n**Debts**\n- Owes the gang",
  ])("S2: all that is under a secret is secret, in %j", (typed) => {
    expect(made("fact", typed).map(brief)).toEqual(["secret fact The miller", "secret fact Owes the gang"]);
  });
});

test.each([
  ["fact", "Old well <!-- key inside -->", { name: "Old well" }],
  ["fact", "Owes [[Mara Voss|Mara]]", { name: "Owes Mara" }],
  ["fact", "Owes @UUID[Actor.abc]{Mara}", { name: "Owes Mara" }],
  ["fact", "Born in [Eastmere](e.md)", { name: "Born in Eastmere" }],
  ["fact", "<b>Bold</b> & snake_case_name", { name: "<b>Bold</b> & snake_case_name" }],
  ["fact", "**Brave** – __never__ runs", { name: "Brave – never runs" }],
  ["fact", "Tall, dark and handsome", { name: "Tall, dark and handsome" }],
  ["fact", "**Deserter**: left the navy", { name: "Deserter", description: "left the navy" }],
  ["fact", "Owes Teague (about Teague)", { name: "Owes Teague", about: "Teague" }],
  ["fact", 'fact: "Secret Door"', { name: "Secret Door" }],
  ["fact", "Gear:\n- Rope +1", { type: "gear", name: "Rope", bonus: 1 }],
  ["clock", "Find a fence (6)", { name: "Find a fence", size: 6, pressure: true }],
  ["skill", "Ride -2", { name: "Ride", rating: -2 }],
  ["skill", "Ride: 2", { name: "Ride", rating: 2 }],
  ["skill", "Ride 2", { name: "Ride", rating: 2 }],
  ["skill", "Ride,+2", { name: "Ride", rating: 2 }],
  ["skill", "Ride\t+2", { name: "Ride", rating: 2 }],
  ["gear", "Rope+1", { name: "Rope", bonus: 1 }],
  ["gear", "+1 Rope", { name: "Rope", bonus: 1 }],
  ["gear", "Rope +1,", { name: "Rope", bonus: 1 }],
  ["gear", "Rusty Sword (−2)", { name: "Rusty Sword", bonus: -2 }],
  ["gear", "3× Torch", { name: "Torch", quantity: 3 }],
  ["gear", "Torch\nTorch\ntorch", { name: "Torch", quantity: 3 }],
  ["gear", "Arrows x20 +1", { name: "Arrows", quantity: 20, bonus: 1 }],
  ["gear", "50 ft of Rope", { name: "50 ft of Rope" }],
  ["gear", "Catch-22", { name: "Catch-22" }],
  ["gear", "Hidden Blade", { name: "Hidden Blade" }],
  [
    "threat",
    "A whistle blows -> Customs Notice",
    { name: "A whistle blows", kind: "complication", clock: "Customs Notice" },
  ],
  [
    "threat",
    "Slowly, it opens, tick Alarm by 2",
    { name: "Slowly, it opens", kind: "complication", clock: "Alarm", by: 2 },
  ],
  ["threat", "severe exposure Seen", { name: "Seen", kind: "exposure", severity: "severe" }],
  ["threat", "Harm: 2 Crushed", { name: "Crushed", kind: "harm", level: 2 }],
])("a field for a %s reads %j", (type, typed, item) => {
  expect(made(type, typed)).toEqual([{ type, ...item }]);
});

test.each([
  ["fact", "secret: Spy"],
  ["fact", "Spy (secret)"],
  ["fact", "[Secret] Spy"],
  ["fact", "Secret - Spy"],
  ["fact", "GM only: Spy"],
  ["fact", "Spy #secret"],
  ["fact", "🔒 Spy"],
  ["fact", "Secret Facts:\n- Spy"],
  ["harm", "2 secret: Spy"],
  ["scene", "Spy 0/4 secret"],
  ["scene", "Spy (secret) 0/4"],
])("S2: the %s %j is a secret", (field, text) => {
  expect(made(field, text)).toMatchObject([{ name: "Spy", secret: true }]);
});

test.each([
  ["Secretly a vampire", ["secret fact Secretly a vampire"]],
  ["Alarm 0/4", ["danger Alarm"]],
  ["Room 12", ["fact Room 12"]],
  ["Aspects: Thin Walls, Dark", ["fact Thin Walls", "fact Dark"]],
  ["secret progress: Escape (6)", ["secret progress Escape"]],
  ["threat: Seen; Caught", ["threat Seen", "threat Caught"]],
])("%j means the same in notes and on the Table", (line, items) => {
  const taught = { Aspects: "fact" };
  for (const [field, heading] of [
    ["scene", "Scene"],
    ["member", "Foe"],
  ]) {
    expect(typedInto(field, line, taught).map(brief)).toEqual(items);
    expect(madeBy(`## ${heading}: X\n- ${line}`, { taught }).slice(1)).toEqual(items);
  }
});

describe("Harm", () => {
  test.each([
    "2 Broken Ribs",
    "2. Broken Ribs",
    "(2) Broken Ribs",
    "Broken Ribs (level 2)",
    "Broken Ribs level 2",
    "Broken Ribs (2)",
    "Broken Ribs - 2",
    "- 2 Broken Ribs",
    "1. 2 Broken Ribs",
    "2\tBroken Ribs",
    "Broken Ribs\t2",
    "Harm 2, Broken Ribs",
    "Harm: 2 Broken Ribs",
    'harm: "Broken Ribs" 2',
  ])("C3: %j is level 2", (typed) => {
    expect(made("harm", typed)).toEqual([{ type: "harm", level: 2, name: "Broken Ribs" }]);
  });

  test("C3: the same Harm twice is two", () => {
    expect(made("harm", "1 Cut\n1 Cut")).toHaveLength(2);
  });
});

test.each([
  ["harm", "7 Doom", "harmLevel"],
  ["harm", "Level five: Cut", "harmLevel"],
  ["gear", "secret: Dagger", "cannotBeSecret"],
  ["skill", "Ride - 2", "dashedNumber"],
  ["clock", "Get the deed (6) vs. Thrown out (4)", "oneClock"],
  ["clock", "Thaw 2/6 at dawn", "oneClock"],
])("the %s %j is refused", (field, text, reason) => {
  const [item] = made(field, text);
  expect(refusal(() => [ensureSound(item), ensureClear(item, { text })])).toBe(reason);
});

test("Skills share a line, and one that is typed again with a number takes that rating", () => {
  const { elsie } = scene();
  expect(made("skill", "Sail, Haggle +1").map(({ name }) => name)).toEqual(["Sail", "Haggle"]);
  const changeBy = (typed) => alreadyHeld(made("skill", typed)[0], elsie.items).change;
  expect(["exert 3", "Exert 2", "Exert"].map(changeBy)).toEqual([{ rating: 3 }, false, false]);
});

describe("a switch writes its choice into the line", () => {
  test.each([
    ["scene", "secret: Alarm 1/4", "progress", ["secret progress Alarm"]],
    ["clock", "progress: Escape 0/6", "danger", ["danger Escape"]],
    ["clock", "Escape", "progress", ["progress Escape"]],
    ["fact", "Strong, Stubborn", "several", ["fact Strong", "fact Stubborn"]],
    ["fact", "secret: Spy, Liar", "several", ["secret fact Spy", "secret fact Liar"]],
    ["fact", "Facts: Tall, dark", "one", ["fact Tall, dark"]],
    ["skill", "Wine, Women and Song", "one", ["skill Wine, Women and Song"]],
    ["fact", "Secret Door", "asTyped", ["fact Secret Door"]],
    ["member", "3 Sisters", "asTyped", ["fact 3 Sisters"]],
    ["fact", "Owes *3* debts", "asTyped", ["fact Owes *3* debts"]],
    ["fact", "# of Dead", "asTyped", ["fact # of Dead"]],
    ["threat", "3 guards arrive -> Alarm", "complication", ["threat 3 guards arrive"]],
  ])("in a field for a %s, %j as %s", (field, text, name, items) => {
    expect(afterSwitch(field, text, name).map(brief)).toEqual(items);
  });

  test.each([
    ["3 guards arrive", "complication", { kind: "complication", text: "3 guards arrive" }],
    ["Severe storms roll in", "asTyped", { kind: "complication", text: "Severe storms roll in" }],
    ["Calm -> panic", "asTyped", { kind: "complication", text: "Calm -> panic" }],
    ["Broken Ribs (2)", "harm", { kind: "harm", level: 2, text: "Broken Ribs" }],
    ["Bitten -> Alarm", "harm", { kind: "harm", level: 1, text: "Bitten", clock: "Alarm" }],
  ])("on a card, %j as %s", (text, name, consequence) => {
    expect(readConsequence(switched(readConsequenceField(text), text, name))).toEqual(consequence);
  });

  test("on the Table, a person becomes a place, and a person again", () => {
    const text = "Big Sal: Shop Steward, Hates Reporters";
    const person = {
      as: "person",
      person: { name: "Big Sal" },
      items: facts("Shop Steward", "Hates Reporters"),
    };
    const asPlace = switched(readStart(text, labelsWith()), text, "place");
    const again = switched(readStart(asPlace, labelsWith()), asPlace, "person");
    expect([text, asPlace, again].map((it) => readStart(it, labelsWith())[0].makes[0])).toMatchObject([
      person,
      { as: "place", name: text },
      person,
    ]);
  });
});

test.each([
  ["The Docks", { as: "place", name: "The Docks", hidden: false }],
  ["hidden: Scene: The Vault, Level -1", { as: "place", name: "The Vault, Level -1", hidden: true }],
  ["Footman x2 +1", { as: "person", side: "foe", person: { name: "Footman", count: 2, modifier: 1 } }],
  ["Ally: Marge", { as: "person", side: "ally", person: { name: "Marge" } }],
  ["Sal: Loud, secretly a spy", { items: [{ name: "Loud" }, { name: "secretly a spy", secret: true }] }],
])("the Table starts %j", (text, start) => {
  expect(readStart(text, labelsWith())[0].makes).toMatchObject([start]);
});

test.each([
  ["Bored, Hush: takes bribes", ["fact Bored", "secret fact takes bribes"]],
  ["Neat, Clue - ink on cuff, limps", ["fact Neat", "secret fact ink on cuff", "secret fact limps"]],
  ["Neat, secret: ink on cuff, limps", ["fact Neat", "secret fact ink on cuff", "secret fact limps"]],
  ["Hush: takes bribes", ["secret fact takes bribes"]],
  ["Bored (Hush: takes bribes)", ["secret fact Bored (Hush: takes bribes)"]],
  ['Neat, "Clue: the Game"', ["fact Neat", "fact Clue: the Game"]],
  ["Flinches (don't show yet!)", ["secret fact Flinches"]],
  ["Flinches (do not tell Jo)", ["secret fact Flinches (do not tell Jo)"]],
])("%j means the same on the Table, in a field and in notes", (list, things) => {
  const taught = { Hush: "secret", Aspects: "fact" };
  expect([
    readStart(`Clerk +0: ${list}`, labelsWith(taught))[0].makes[0].items.map(brief),
    typedInto("member", `fact: ${list}`, taught).map(brief),
    madeBy(`## Foe: Clerk\nAspects: ${list}`, { taught }).slice(1),
  ]).toEqual([things, things, things]);
});

test("a label for secrets is never part of a public name", () => {
  const start = (text) => readStart(text, labelsWith())[0].makes[0];
  expect([start("Clue: The Vault"), start("scene: Vault: Dark, Clue: a trap")]).toEqual([
    { as: "place", name: "The Vault", hidden: true },
    { as: "place", name: "Vault", hidden: false },
  ]);
  expect(typedInto("member", "Tall, Clue: a spy").map(brief)).toEqual(["secret fact Tall, Clue: a spy"]);
});

test.each([
  ["Flood tide [x][ ][ ][ ][ ][ ] - when full; the town goes under", "when full; the town goes under"],
  ["clock: Flood tide 1/6: the town goes under", "the town goes under"],
  ["Flood tide ■□□□□□", undefined],
])("%j is a clock, and what follows its size is the GM's", (text, note) => {
  const description = note && `> [!secret]\n> ${note}`;
  expect(typedInto("scene", text)).toEqual([
    { type: "clock", name: "Flood tide", value: 1, size: 6, pressure: true, description },
  ]);
});

test.each(["5 guards arrive", "The alarm rises to level 2", "Level 2 of the tower burns", "Exposure"])(
  "C2: %j is narration",
  (text) => {
    expect(readConsequence(text)).toEqual({ kind: "complication", text });
  },
);

test("an edited list of Skills pairs each old name with its new spelling, or with the name in its place", () => {
  expect(renamingsIn(["Sial", "haggle", "Brawl", "Ride"], ["Haggle", "Sail", "Shoot", "Ride"])).toEqual([
    { from: "Sial", to: "Sail", isClose: true },
    { from: "haggle", to: "Haggle", isClose: true },
    { from: "Brawl", to: "Shoot", isClose: false },
  ]);
});

test.each([
  ["rain", "-2", { label: "rain", value: -2 }],
  ["-2 rain", "", { label: "rain", value: -2 }],
  ["", "−2 rain", { label: "rain", value: -2 }],
  ["rain -2", "-2", { label: "rain", value: -2 }],
  ["+2", "", { label: "", value: 2 }],
  ["1 +2", "", "notANumber"],
  ["🔥 -2", "", { label: "🔥", value: -2 }],
  ["Room 12", "1", { label: "Room 12", value: 1 }],
  ["", "- 2", { label: "", value: -2 }],
  ["-2 rain", "-1", "twoNumbers"],
  ["", "1 +2", "notANumber"],
  ["rain", "", "needsNumber"],
])("S2: the label %j and the number %j give %j", (label, number, expected) => {
  expect(refusal(() => parseBonus(label, number)) ?? parseBonus(label, number)).toEqual(expected);
});

test("a field that asks for several Facts parts a line at its commas, but not a bullet or a quotation", () => {
  const names = (typed) =>
    readField(typed, "fact", labelsWith(), true).flatMap(({ makes }) => makes.map(({ name }) => name));
  expect(names("Genius, stubborn, afraid of heights")).toEqual(["Genius", "stubborn", "afraid of heights"]);
  expect(names("Secretly loves Bram, and hates it")).toHaveLength(1);
  expect([names("- Tall, dark"), names('"Tall, dark"')]).toEqual([["Tall, dark"], ["Tall, dark"]]);
});
