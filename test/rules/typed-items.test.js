import { describe, expect, test } from "vitest";
import { readConsequence } from "../../module/text/consequence.ts";
import { alreadyHeld, ensureSound, readItems, withoutRepeats } from "../../module/text/items.ts";
import { parseBonus } from "../../module/text/numbers.ts";
import { refusal, scene } from "./table.js";

/** What Enter makes, if no other reading is picked. */
const made = (type, text) =>
  withoutRepeats(
    type,
    readItems(type, text).flatMap((line) => line.readings[0]),
  );
const inDoubt = (type, text) => readItems(type, text).some((line) => line.inDoubt);
const named = (...names) => names.map((name) => ({ name }));

describe("a pasted list", () => {
  test.each([
    "Strong\nSteady Hands",
    "\ufeffStrong \r\n\r\n\tSteady\u00a0Hands\r\n",
    "Strong\vSteady Hands\u0085",
    "- Strong\n* Steady Hands\n-\n---",
    "•Strong\n\uf0b7\tSteady Hands",
    "o\tStrong\no Steady Hands",
    "Strong\0\nSteady\u200b Hands",
    "1. Strong\n(2) Steady Hands",
    "a)\tStrong\nb. Steady Hands",
    "- [x] Strong\n☐ Steady Hands",
    "**Strong**\n*Steady Hands*",
    "**Strengths**\n- Strong\n- Steady Hands",
    "| Fact |\n|---|\n| Strong |\n| Steady Hands |",
    "    Strong\n    Steady Hands",
    "Strong <!-- not\nreally -->\n[[Steady Hands]] %% ask her %%",
    "“Strong”,\nSteady Hands;",
    "Strong\nSteady Hands\nSTRONG",
    "Facts:\nStrong\nSteady Hands",
    "**Facts**\nStrong\nSteady Hands",
    "Facts: Strong\nSteady Hands",
  ])("%j is plainly two Facts", (pasted) => {
    expect([made("fact", pasted), inDoubt("fact", pasted)]).toEqual([named("Strong", "Steady Hands"), false]);
  });

  test.each([
    "Strong, Steady Hands",
    "Strong\tSteady Hands",
    "Strong; Steady Hands",
    "Strong, and Steady Hands",
    "## Elsie\nStrong\nSteady Hands",
  ])("%j is likeliest two Facts, and is shown first", (pasted) => {
    expect([made("fact", pasted), inDoubt("fact", pasted)]).toEqual([named("Strong", "Steady Hands"), true]);
  });

  test("a sentence with a comma is one Fact, and can be split", () => {
    const [{ readings }] = readItems("fact", "Tall, dark and handsome");
    expect([readings[0], readings.at(-1)]).toEqual([
      named("Tall, dark and handsome"),
      named("Tall", "dark and handsome"),
    ]);
  });

  test("a number that starts a name is not a bullet", () => {
    const names = ["2 Broken Ribs", "-1 to Luck", "+1 Sword", "1.5 Legs", "Owes 1,000 Crowns"];
    expect(made("fact", names.join("\n"))).toEqual(named(...names));
  });

  test.each(["secret: Deserter", "Deserter (secret)", "[Secret] Deserter", "Secret Facts:\n- Deserter"])(
    "S2: %j is a secret Fact",
    (typed) => {
      expect(made("fact", typed)).toEqual([{ name: "Deserter", secret: true }]);
    },
  );

  test.each([
    "- secret: The miller\n  - Owes the gang",
    "## Secrets\n### The priest\n- The miller\n- Owes the gang",
    "> [!secret]\n> - The miller\n> - Owes the gang",
    "**GM only**\nFacts:\n- The miller\n\nFacts:\n- Owes the gang",
    "DM Notes:\nThe miller\n**Debts**\n- Owes the gang",
  ])("S2: all that is under a secret is secret, in %j", (typed) => {
    expect(made("fact", typed)).toEqual(
      ["The miller", "Owes the gang"].map((name) => ({ name, secret: true })),
    );
  });

  test.each([
    ["fact", "Old well <!-- key inside -->", named("Old well")],
    ["fact", "Owes [[Mara Voss|Mara]]", named("Owes Mara")],
    ["fact", "Born in [Eastmere](e.md)", named("Born in Eastmere")],
    ["fact", "<b>Bold</b> & snake_case_name", named("<b>Bold</b> & snake_case_name")],
    [
      "fact",
      "- **Deserter**: left the navy at Cinder Dock",
      [{ name: "Deserter", description: "left the navy at Cinder Dock" }],
    ],
    ["fact", "Owes Teague (about Teague)", [{ name: "Owes Teague", about: "Teague" }]],
    ["fact", "Gear:\n- Rope +1", [{ name: "Rope", bonus: 1, type: "gear" }]],
    ["clock", "Find a fence - 6 segment clock", [{ name: "Find a fence", size: 6, pressure: true }]],
    ["scene", "Find a fence - 6 segment clock", [{ name: "Find a fence", size: 6, pressure: true }]],
    ["scene", "Thaw 2/6 (at dawn)", [{ name: "Thaw (at dawn)", value: 2, size: 6, pressure: true }]],
    ["scene", "progress: Alarm ●○○○", [{ name: "Alarm", value: 1, size: 4, pressure: false }]],
    ["skill", "Good (+3): Sail", [{ name: "Sail", rating: 3 }]],
    [
      "skill",
      "Exert +2 Sway +1",
      [
        { name: "Exert", rating: 2 },
        { name: "Sway", rating: 1 },
      ],
    ],
    [
      "threat",
      "A whistle blows -> Customs Notice",
      [{ name: "A whistle blows", kind: "complication", clock: "Customs Notice" }],
    ],
    [
      "threat",
      "Slowly, the door opens, tick Alarm by 2",
      [{ name: "Slowly, the door opens", kind: "complication", clock: "Alarm", by: 2 }],
    ],
  ])("a field for a %s reads %j", (type, typed, items) => {
    expect(made(type, typed)).toEqual(items);
  });

  test("a number that has no place is pointed out, and any line can be kept as it was typed", () => {
    const [{ inDoubt: isPointedOut, readings }] = readItems("fact", "Owes *3* debts");
    expect([isPointedOut, readings.at(-1)]).toEqual([true, [{ name: "Owes *3* debts", asTyped: true }]]);
  });

  test("a Fact can have the word in its name", () => {
    expect(made("fact", "Secret Admirer")).toEqual(named("Secret Admirer"));
  });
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
  ])("C3: %j is level 2", (typed) => {
    expect(made("harm", typed)).toEqual([{ level: 2, name: "Broken Ribs" }]);
  });

  test("C3: the same Harm twice is two", () => {
    expect(made("harm", "1 Cut\n1 Cut")).toHaveLength(2);
  });

  test("numbers that count the lines may be no levels", () => {
    expect([inDoubt("harm", "1. Cut\n2. Burn"), inDoubt("harm", "2. Cut\n1. Burn")]).toEqual([true, false]);
    expect(made("harm", "1. A\n2. B\n3. C\n4. D\n5. E").map(({ level }) => level)).toEqual([1, 1, 1, 1, 1]);
  });

  test("a level that does not exist is refused", () => {
    expect(refusal(() => made("harm", "7 Doom").forEach(ensureSound))).toBe("harmLevel");
  });
});

describe("gear and Skills", () => {
  test.each([
    ["gear", "Rope+1", { name: "Rope", bonus: 1 }, false],
    ["gear", "+1 Rope", { name: "Rope", bonus: 1 }, false],
    ["gear", "Rope +1,", { name: "Rope", bonus: 1 }, false],
    ["gear", "Rusty Sword (−2)", { name: "Rusty Sword", bonus: -2 }, false],
    ["gear", "Rusty Sword -1", { name: "Rusty Sword", bonus: -1 }, false],
    ["gear", "Torch x3", { name: "Torch", quantity: 3 }, false],
    ["gear", "3× Torch", { name: "Torch", quantity: 3 }, false],
    ["gear", "Torch\nTorch\ntorch", { name: "Torch", quantity: 3 }, false],
    ["gear", "Arrows x20 +1", { name: "Arrows", quantity: 20, bonus: 1 }, false],
    ["gear", "Arrows - 20", { name: "Arrows", quantity: 20 }, true],
    ["gear", "3 Torches", { name: "Torches", quantity: 3 }, true],
    ["gear", "50 ft of Rope", { name: "50 ft of Rope" }, true],
    ["gear", "Catch-22", { name: "Catch-22" }, true],
    ["gear", "Key to Room 12", { name: "Key to Room 12" }, true],
    ["skill", "Ride - 2", { name: "Ride", rating: 2 }, true],
    ["skill", "Ride -2", { name: "Ride", rating: -2 }, false],
    ["skill", "Ride: 2", { name: "Ride", rating: 2 }, false],
    ["skill", "Ride 2", { name: "Ride", rating: 2 }, false],
    ["skill", "Ride,+2", { name: "Ride", rating: 2 }, false],
    ["skill", "Ride\t+2", { name: "Ride", rating: 2 }, false],
  ])("%s: %j", (type, typed, item, doubt) => {
    expect([made(type, typed), inDoubt(type, typed)]).toEqual([[item], doubt]);
  });

  test("a Skill that is typed again with a number takes that rating", () => {
    const { elsie } = scene();
    const changeBy = (typed) => alreadyHeld("skill", made("skill", typed)[0], elsie.items).change;
    expect(["exert 3", "Exert 2", "Exert"].map(changeBy)).toEqual([{ rating: 3 }, false, false]);
  });
});

test.each([
  ["3 guards arrive", ["harm", "complication"]],
  ["5 guards arrive", ["complication", "harm"]],
  ["The alarm rises to level 2", ["complication", "harm"]],
])("C2: the quick field can take %j both ways", (typed, kinds) => {
  expect(readConsequence(typed)[0].readings.map(([{ kind }]) => kind)).toEqual(kinds);
});

test.each([
  ["fact", "Secret - Spy", {}],
  ["fact", "hidden: Spy", {}],
  ["fact", "GM only: Spy", {}],
  ["fact", "Spy (GM only)", {}],
  ["fact", "Secret Fact: Spy", {}],
  ["harm", "2 secret: Spy", { level: 2 }],
  ["scene", "Spy 0/4 secret", { size: 4 }],
  ["scene", "Spy (secret) 0/4", { size: 4 }],
])("the %s %j is a secret", (type, text, fields) => {
  expect(made(type, text)).toMatchObject([{ name: "Spy", secret: true, ...fields }]);
});

test("a line that only speaks of a secret is public, and is shown first", () => {
  expect([made("fact", "Secret Door"), inDoubt("fact", "Secret Door")]).toEqual([named("Secret Door"), true]);
});

test.each(["**Brave** – never runs", "*Brave* – never runs", "- Brave – __never__ runs"])(
  "%j loses its Markdown",
  (text) => {
    expect(made("fact", text)).toEqual(named("Brave – never runs"));
  },
);

test.each(["Level 2 of the tower burns", "Level two of the tower burns"])(
  "%j is first of all narration",
  (text) => {
    expect(readConsequence(text)[0].readings[0]).toEqual([{ kind: "complication", text }]);
  },
);

test.each(["Level five: Cut", "Cut (level zero)"])("%j is refused as a level in figures would be", (text) => {
  expect(refusal(() => ensureSound(made("harm", text)[0]))).toBe("harmLevel");
});

test.each(["Broken Ribs (2)", "Broken Ribs: 2", "Broken Ribs, 2"])(
  "the narration %j can be taken as Harm of that level",
  (typed) => {
    expect(readConsequence(typed)[0].readings[1]).toEqual([{ kind: "harm", level: 2, text: "Broken Ribs" }]);
  },
);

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
