// Copy as text: actors as notes, and an import as it was written.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { refreshed } from "../../module/notes/refreshing.ts";
import { printSources } from "../../module/notes/writing.ts";
import { normalise } from "../../module/rules/basics/names.ts";
import { visible } from "../../module/rules/basics/typography.ts";
import { fileText, madeBy, make, sourceOf } from "./written.js";

const writer = { nameOf: () => undefined, markdownOf: (html) => html, isUsual: () => false };

test("whatever actors are copied as text, importing that text gives the same actors", () => {
  const PIECES = [
    "Rope",
    "Old",
    "ü",
    " ",
    " ",
    "2",
    "+1",
    "x3",
    "0/4",
    ", ",
    ": ",
    "secret",
    "(about X)",
    "->",
    "*",
    "_",
    "[[",
    "]]",
    '"',
    "'",
    "<!--",
    "%%",
    "#",
    "`",
    "\\",
    "-",
    ".",
    "|",
    "harm",
    "clock",
    "Danger",
    "Level two",
    "minor",
    "hidden",
    "tick",
    "; ",
    "“",
    "”",
    "@",
    "&amp;",
    "(",
    ")",
  ];
  const name = fc
    .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 5 })
    .map((it) => visible(it.join("")))
    .filter((it) => /\p{L}/u.test(it));
  const or = (blank) => fc.oneof(fc.constant(blank), name);
  const [flag, whole] = [fc.boolean(), (min, max) => fc.integer({ min, max })];
  const item = (type, system) => fc.record({ type: fc.constant(type), name, system: fc.record(system) });
  const threat = item("threat", {
    kind: fc.constantFrom("complication", "exposure"),
    severity: fc.constantFrom("", "minor", "severe"),
    text: or(""),
    resistWith: or(""),
    harm: fc.constant({ level: 1, name: "" }),
    gear: fc.array(name, { maxLength: 2 }),
    fact: fc.oneof(
      fc.constant({ name: "", lasting: false, on: [] }),
      fc.record({ name, lasting: flag, on: fc.constantFrom([], ["holder"]) }),
    ),
    tick: fc.record({ clock: or(""), by: whole(0, 3) }),
  });
  const wound = fc.tuple(threat, whole(1, 4), or("")).map(([it, level, called]) => ({
    ...it,
    system: { ...it.system, kind: "harm", harm: { level, name: called } },
  }));
  const items = fc.uniqueArray(
    fc.oneof(
      item("fact", { secret: flag, lasting: flag, retired: flag, weight: whole(0, 3) }),
      item("harm", { secret: flag, level: whole(1, 4), cause: or("") }),
      item("gear", { bonus: whole(-2, 2), quantity: whole(0, 3), broken: flag }),
      item("skill", { rating: whole(-2, 3) }),
      item("clock", { secret: flag, pressure: flag, size: whole(4, 12), start: whole(0, 4) }),
      item("thread", { secret: flag, settled: flag }),
      threat,
      wound,
    ),
    { maxLength: 5, selector: (it) => normalise(it.name) },
  );
  // X10: an npc's thread is always prepared as a secret.
  const canBePrepared = (holder, { type, system }) =>
    holder === "npc" ? type !== "thread" || system.secret : holder !== "situation" || type !== "skill";
  const actor = (type, system) =>
    fc.record({
      type: fc.constant(type),
      name,
      items: items.map((all) => all.filter((it) => canBePrepared(type, it))),
      system: fc.record({ ...system, concept: name }),
    });
  const actors = fc.uniqueArray(
    fc.oneof(
      actor("npc", {
        modifier: whole(-3, 3),
        outAt: whole(1, 4),
        hidden: flag,
        side: fc.constantFrom("foe", "ally", "bystander"),
      }),
      actor("situation", { standing: fc.constant(true), hidden: flag, difficulty: whole(-3, 1) }),
      actor("character", { grit: whole(1, 5) }),
    ),
    { minLength: 1, maxLength: 3, selector: (it) => normalise(it.name) },
  );
  const sorted = (it) => ({ ...it, items: it.items.toSorted((a, b) => a.name.localeCompare(b.name)) });
  fc.assert(
    fc.property(actors, (given) => {
      const text = printSources(given, writer);
      expect(make(text).actors.map(sourceOf).map(sorted), text).toMatchObject(
        JSON.parse(JSON.stringify(given.map(sorted))),
      );
    }),
    { seed: 1, numRuns: 600 },
  );
});

describe("an import's own text", () => {
  const taught = { Aspects: "fact", "If they fail": "threat" };

  /** The notes after `edit` has changed what they made. */
  function copied(text, edit = () => {}) {
    const documents = make(text, { taught });
    const sources = new Map([
      ...documents.actors.map((it) => [`Actor.${it.id}`, sourceOf(it)]),
      ...documents.tables.map((it) => [`Item.${it.id}`, sourceOf(it)]),
    ]);
    const all = [...sources.values()];
    edit((name) => [...all, ...all.flatMap(({ items = [] }) => items)].find((it) => it.name === name));
    const nameOf = (uuid) => sources.get(uuid)?.name;
    return refreshed(documents.notes, documents, (uuid) => sources.get(uuid), { ...writer, nameOf });
  }

  test.each(["assets/example-notes.md", "test/notes/first-evening.md"])(
    "is %s, if nothing has changed",
    (path) => {
      expect(copied(fileText(path))).toBe(fileText(path).trimEnd());
    },
  );

  test("has the lines of what has changed written anew, and all else as it was", () => {
    const text =
      "## Scene: Inn\nWith: Holt x2\nDifficulty: -1\n\nIt *rains*.\n\n- Smoky\n- Loud\n\n## Foe: Holt, +1\n- Grim";
    const after = copied(text, (called) => {
      called("Smoky").system.secret = true;
      called("Inn").system.difficulty = -2;
      called("Inn").items.pop();
      called("Holt").items.push({ _id: "byHand", type: "fact", name: "Limps", system: {} });
      called("Holt").name = "Sergeant";
    });
    expect(after.split(/\n+/)).toEqual([
      "## Scene: Inn",
      "Difficulty: -2",
      "With: Sergeant x2",
      "It *rains*.",
      "- secret: Smoky",
      "## Foe: Sergeant, +1",
      "- fact: Limps",
      "- Grim",
    ]);
  });

  test.each([
    "Foe: Ulla - a cook\n- secret: Spy\nHabit: hums\n- loudly\n\nFoe: Brom",
    "## NPCs\n- Ulla\n    - secret: Spy\n- Brom",
  ])("has later changes under the holder's own line in %j", (text) => {
    const after = copied(text, (called) => {
      called("Ulla").system.concept = "Cook";
      called("Ulla").items.push({ _id: "byHand", type: "fact", name: "Tall", system: {} });
    });
    expect(madeBy(after)).toEqual(["foe Ulla", "fact Tall", "secret fact Spy", "foe Brom"]);
    expect(make(after).notes.holders[0].traits).toEqual({ concept: "Cook" });
  });

  test("makes no Fact of an aside when the person above it is written anew", () => {
    const text = "## People\n- Ulla (a spy): brisk\n  - sold the plans\n### Dock\nAspects: Wet, Dark".replace(
      "### ",
      "## ",
    );
    const after = copied(text, (called) => {
      called("Ulla").system.modifier = 2;
      called("Ulla").items.push({ _id: "byHand", type: "fact", name: "Tall", system: {} });
      called("Dark").name = "Unlit";
    });
    expect(after).toContain("(a spy): brisk");
    expect(madeBy(after, { taught })).toEqual([
      ...["bystander Ulla", "fact Tall"],
      ...["scene Dock", "fact Wet", "fact Unlit"],
    ]);
  });
});
