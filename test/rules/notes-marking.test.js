// A click in the preview writes a mark into the text.
import fc from "fast-check";
import { expect, test } from "vitest";
import { isPublic } from "../../module/notes/holders.ts";
import {
  HOLDER_MARKS,
  isMarkable,
  labelToTeach,
  siblingsOf,
  withAnother,
  withMark,
} from "../../module/notes/marking.ts";
import { lacksMarks, withEarlierMarks } from "../../module/notes/remarking.ts";
import { withAllUnder } from "../../module/text/outline.ts";
import { fileText, labelsWith, madeBy, make } from "./written.js";

const lineWith = (notes, words) => withAllUnder(notes.lines).find(({ text }) => text.includes(words));

/** The text after a click on the line with these words. With `all`, its siblings are marked too. */
function marked(text, words, mark, all) {
  const { notes } = make(text);
  const line = lineWith(notes, words);
  return withMark(notes, all ? siblingsOf(line, notes) : [line], mark, labelsWith());
}

test.each([
  ["## 1. The Inn", "Inn", "scene", "## 1. Scene: The Inn", "scene The Inn"],
  ["## Ulla (a spy)", "Ulla", "ally", '## Ally: "Ulla" (a spy)', "ally Ulla"],
  [
    "## Act I: The Pass (30 min)",
    "Act",
    "scene",
    '## Scene: "Act I: The Pass" (30 min)',
    "scene Act I: The Pass",
  ],
  ["## Foe: Orc, the Red x2, +1", "Orc", "ally", "## Ally: Orc, the Red x2, +1", "ally Orc, the Red"],
  ["**The Door** is locked.", "Door", "scene", "Scene: **The Door** is locked.", "scene The Door"],
  [
    "- The cellar, where it floods.",
    "cellar",
    "scene",
    '- Scene: "The cellar", where it floods.',
    "scene The cellar",
  ],
  ["## Ulla (hidden)", "Ulla", "ally", "## Ally: Ulla (hidden)", "hidden ally Ulla"],
  ["== Clocks ==", "Clocks", "standing", "== Standing: Clocks ==", "standing Clocks"],
  ["- Ulla: a spy.", "Ulla", "bystander", "- Bystander: Ulla: a spy.", "bystander Ulla"],
  [
    "| A | B |\n|-|-|\n| 1 | Guild |",
    "Guild",
    "standing",
    "| A | B |\n|-|-|\n| 1 | Standing: Guild |",
    "standing Guild",
  ],
])("%j is made a holder", (text, words, mark, after, thing) => {
  expect([marked(text, words, mark), madeBy(after)]).toEqual([after, [thing]]);
});

test.each([
  ["- It is cold, and wet.", "fact", '- fact: "It is cold, and wet."', ["fact It is cold, and wet."]],
  ["- The roof falls", "danger", "- danger: The roof falls 0/4", ["danger The roof falls"]],
  ["Flood [ ][ ][ ][ ] - all drown", "danger", "danger: Flood [ ][ ][ ][ ] - all drown", ["danger Flood"]],
  ["- Flood - all drown", "danger", "- danger: Flood 0/4 - all drown", ["danger Flood"]],
  ["- Secret Door", "fact", '- fact: "Secret Door"', ["fact Secret Door"]],
  ["- **Secret:** Spy", "fact", "- fact: Spy", ["fact Spy"]],
  ["- **Role:** cook", "secret", "- secret: **Role:** cook", ["secret fact Role"]],
  ["- progress: Run 1/6", "secret", "- secret progress: Run 1/6", ["secret progress Run"]],
  ["- secret: Run 1/6", "progress", "- secret progress: Run 1/6", ["secret progress Run"]],
  ["Mood: Grim, Wet", "fact", "Mood (fact): Grim, Wet", ["fact Grim", "fact Wet"]],
  ["Mood (fact): Grim", "threat", "Mood (threat): Grim", ["threat Grim"]],
  [
    "**Traps:**\n- Pit\n- Darts",
    "threat",
    "**Traps (threat):**\n- Pit\n- Darts",
    ["threat Pit", "threat Darts"],
  ],
  ["### Hints\n- The key", "secret", "### Hints (secret)\n- The key", ["secret fact The key"]],
  ["- threat: A bell rings.", "text", "- A bell rings.", []],
  ["- secret: Foggy", "text", "- text: Foggy", []],
  ["- Limps (don't show yet)", "fact", "- fact: Limps (don't show yet)", ["secret fact Limps"]],
  [
    "- Reef 0/6 -- at 4 the pumps fail",
    "danger",
    "- danger: Reef 0/6 -- at 4 the pumps fail",
    ["danger Reef"],
  ],
  ["Clues:\n- The key", "text", "text: Clues:\n- The key", []],
])("%j is made %s", (line, mark, after, things) => {
  const text = `## Scene: Inn\n${line}`;
  const { notes } = make(text);
  const result = withMark(notes, [notes.lines[0].children[0]], mark, labelsWith());
  expect([result, madeBy(result).slice(1)]).toEqual([`## Scene: Inn\n${after}`, things]);
});

test("a heading that is unmade stays text, whatever is under it", () => {
  expect(marked("## Scene: Inn\n- Smoky", "Inn", "text")).toBe("## Inn\n- Smoky");
  expect(marked("## Scene: Inn\n- fact: Smoky", "Inn", "text")).toBe("## Text: Inn\n- fact: Smoky");
  expect(marked("## NPCs\n- Ulla\n- Brom", "Ulla", "text")).toBe("## NPCs\n- text: Ulla\n- Brom");
});

test("marking a holder makes its bullets secret, and one more choice makes them Facts, but for those that say they are secret", () => {
  const text = marked(
    "## Ulla\n- Brisk\n- Tall\n- Secretly a spy\n- **Secret:** Poor\n## Brom\n- Slow",
    "Ulla",
    "ally",
    true,
  );
  const secrets = ["secret fact Secretly a spy", "secret fact Poor", "ally Brom", "secret fact Slow"];
  expect(madeBy(text)).toEqual(["ally Ulla", "secret fact Brisk", "secret fact Tall", ...secrets]);
  expect(madeBy(marked(text, "Brisk", "fact", true))).toEqual([
    "ally Ulla",
    "fact Brisk",
    "fact Tall",
    ...secrets,
  ]);
});

test("a title that hides everything can be marked as text, and the bullets of a holder under it stay secret", () => {
  const text = marked("# Prep and Secrets\n## Ulla\n- Brisk", "Ulla", "ally");
  const lifted = marked(text, "Prep", "text");
  expect([madeBy(text), madeBy(lifted), make(lifted).notes.title]).toEqual([
    ["hidden ally Ulla", "secret fact Brisk"],
    ["ally Ulla", "secret fact Brisk"],
    "Prep and Secrets",
  ]);
});

test.each(["Foe: Ulla - a cook.", "## NPCs\n### Ulla", "## NPCs\n- **Ulla**, the cook", "## Scene 2\nUlla"])(
  "the holder in %j is hidden by one click, and shown by another",
  (text) => {
    function turned(given) {
      const { notes } = make(given);
      return withMark(notes, [notes.holders[0].line], "hidden", labelsWith());
    }
    expect([madeBy(turned(text)), madeBy(turned(turned(text)))]).toEqual([
      [`hidden ${madeBy(text)[0]}`],
      madeBy(text),
    ]);
  },
);

test("a line that is made a heading ends the holder above it", () => {
  const text = marked("### Scene: Inn\n~ People ~\n- Ulla", "People", "heading");
  expect([text, madeBy(text)]).toEqual([
    "### Scene: Inn\n### ~ People ~\n- Ulla",
    ["scene Inn", "bystander Ulla"],
  ]);
  expect([...make(text).casts.values()]).toEqual([[]]);
});

test("a GM's own file gets its marks again, also where a holder's line has changed, and a new bullet is secret", () => {
  const file = "~ Town ~\nOdile - keeper\n- Old, and slow\n- Tall\n\nWick (a pedlar)\n- Flood";
  const clicks = [
    ["Town", "heading"],
    ["Odile", "ally"],
    ["Old", "fact"],
    ["Wick", "foe"],
    ["Wick", "hidden"],
    ["Flood", "danger"],
  ];
  const earlier = make(clicks.reduce((text, click) => marked(text, ...click), file)).notes;
  const again = (text) => withEarlierMarks(make(text).notes, earlier, labelsWith());
  expect([again(file), lacksMarks(make(file).notes, earlier), lacksMarks(earlier, earlier)]).toEqual([
    earlier.text,
    true,
    false,
  ]);
  expect(madeBy(again(file.replace("a pedlar", "a spy").replace("- Tall", "- Tall\n- Lies")))).toEqual([
    ...["ally Odile", "fact Old, and slow", "secret fact Tall", "secret fact Lies"],
    ...["hidden foe Wick", "danger Flood"],
  ]);
});

test("a line's siblings are its fellow bold lines, or the lines with its label", () => {
  const { notes } = make(
    "## A\n**Door** x\n- y\n\nProse\n\n**Hall**\nMood: a\n## B\n**Cave**\nMOOD 2: b\nLoot: c",
  );
  const siblings = (words) => siblingsOf(lineWith(notes, words), notes).map(({ text }) => text);
  expect([siblings("Door"), siblings("Mood")]).toEqual([
    ["Door x", "Hall"],
    ["Mood: a", "MOOD 2: b"],
  ]);
});

test.each([
  ["## Session 12: Pier 9", "Session"],
  ["**If they fail:** seen", "If they fail"],
  ["Mood (fact): Grim", "Mood"],
  ["- threat: Seen", undefined],
  ["Only prose", undefined],
])("the label to teach from %j is %j", (text, label) => {
  expect(labelToTeach(make(text).notes.lines[0])).toBe(label);
});

test.each(["### Ally: Ansa, +1", "## People\n- **Ansa**, the healer. Tired."])(
  "%j is made another, and the same again",
  (text) => {
    const turned = (given, isAnother) =>
      withAnother(make(given).notes, make(given).notes.holders[0].line, isAnother);
    expect(make(turned(text, true)).notes.holders[0].person).toMatchObject({ name: "Ansa", isAnother: true });
    expect(turned(turned(text, true), false)).toBe(text);
  },
);

test("marking any line as a holder loses no word, and shows the players no line that had no mark", () => {
  const text = `${fileText("test/notes/first-evening.md")}\n## Loose Ends\n- Owes Pruitt\n- Debt 2/6\n\n**The Buick**\n- Stolen`;
  const wordsOf = (it) => new Set(it.match(/\p{L}+/gu));
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(), fc.constantFrom(...HOLDER_MARKS, "text"), fc.boolean()), { maxLength: 3 }),
      (clicks) => {
        let now = text;
        for (const [index, mark, all] of clicks) {
          const { notes } = make(now);
          const lines = withAllUnder(notes.lines).filter(isMarkable);
          const line = lines[index % lines.length];
          now = withMark(notes, all ? siblingsOf(line, notes) : [line], mark, labelsWith());
        }
        const shown = make(now).notes.holders.flatMap(({ items }) =>
          items.filter(({ item }) => isPublic(item)),
        );
        expect(
          shown.filter(({ line }) => !line.text.startsWith("Clock:")).map(({ line }) => line.text),
        ).toEqual([]);
        expect([...wordsOf(text)].filter((word) => !wordsOf(now).has(word))).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});
