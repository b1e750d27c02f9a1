import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { documentsOf } from "../../module/notes/documents.ts";
import { merged, saidBy } from "../../module/notes/merging.ts";
import { readNotes } from "../../module/notes/reading.ts";
import { looseAsText } from "../../module/notes/writing.ts";
import { asNewActor } from "../../module/rules/prepared.ts";
import { normalise } from "../../module/rules/names.ts";
import { visible } from "../../module/rules/typography.ts";
import { refusal } from "./table.js";

const EXAMPLE = readFileSync(new URL("../../assets/example-notes.md", import.meta.url), "utf8");
const WORDS = { untitled: "Notes", setScene: "Set", bringIn: "Bring" };

const make = (text, choices) => documentsOf(readNotes(text, choices), () => undefined, WORDS);

/** A document as Foundry would hold it. */
function sourceOf({ id, type, fields, children }) {
  const source = { _id: id, type, system: {}, items: children.map(sourceOf) };
  for (const [path, value] of Object.entries(fields)) {
    const keys = path.split(".");
    keys.slice(0, -1).reduce((it, key) => (it[key] ??= {}), source)[keys.at(-1)] = value;
  }
  return source;
}

const actorsIn = (text, choices) =>
  Object.fromEntries(
    make(text, choices)
      .actors.map(sourceOf)
      .map((it) => [it.name, it]),
  );
const brief = ({ name, type, system }) =>
  [system.secret && "secret", type === "clock" ? (system.pressure ? "danger" : "progress") : type, name]
    .filter(Boolean)
    .join(" ");
const itemsIn = (text, choices) =>
  Object.values(actorsIn(text, choices)).flatMap(({ items }) => items.map(brief));
const journalOf = (text) =>
  make(text)
    .journal.children.map(({ fields }) => fields["text.content"])
    .join("");

test("the example makes its scenes, people, standing thing and table, with nothing in doubt", () => {
  const { actors, tables } = make(EXAMPLE);
  expect(
    actors
      .map(sourceOf)
      .map(({ name, system }) => [
        name,
        system.side ?? system.standing,
        system.modifier ?? system.difficulty,
      ]),
  ).toEqual([
    ["The Dry Ford", false, -1],
    ["Dust Rider", "foe", 0],
    ["Mother Orsa's Well", false, 0],
    ["Mother Orsa", "ally", 2],
    ["The Salt Company", true, 0],
  ]);
  expect(itemsIn(EXAMPLE).filter((it) => /danger|progress|secret/.test(it))).toEqual([
    "secret fact Watchers on the Rim",
    "progress Get the Wagons Over",
    "danger Axles Give Way",
    "progress Win Her Trust",
    "danger Tempers Boil",
    "secret fact The Well Is Failing",
    "secret danger The Debt Is Called In",
  ]);
  expect(tables[0].fields["system.rows.fumble"]).toBe("The pit falls in. [[/harm 1 Buried to the Waist]]");
  expect(journalOf(EXAMPLE)).toContain(`[[/bring Actor.${actors[0].id}, Actor.${actors[1].id} x3]]`);
  expect(
    readNotes(EXAMPLE)
      .parts.flatMap((it) => [it, ...it.lines])
      .filter(({ doubt }) => doubt),
  ).toEqual([]);
});

test.each([
  "## Dock\nFacts:\n- Foggy\n- secret: Bribed\nClocks:\n- Load 0/4\n- Notice 0/4\nThreats:\n- A whistle, tick Notice",
  "## Dock\n**Facts**\n* Foggy\n* Bribed (secret)\n\n**Clocks**\n1. Load (0/4)\n2. Notice: 0/4\n\n**Threats:**\n- A whistle → Notice",
  "# Night\n## Dock\n### Facts\n- Foggy\n### Secrets\n- Bribed\n### Clocks\n| Clock | Size |\n|-|-|\n| Load | 0/4 |\n| Notice | 0/4 |\n### Threats\n- A whistle -> Notice",
  "\ufeff---\r\ntags: prep\r\n---\r\n## Scene 1: Dock\r\n•\tFoggy\r\n> [!secret]\r\n> - Bribed\r\n\r\n- [ ] Load 0/4\r\n- Notice 0 of 4\r\n- **threat:** A whistle -> [[Notice]]",
  "Dock\n====\nFacts:\nFoggy\nsecret: Bribed\n\nClocks: Load 0/4, Notice 0/4\nThreat: A whistle -> Notice",
])("a scene is read from %j", (text) => {
  expect(itemsIn(text)).toEqual([
    "fact Foggy",
    "secret fact Bribed",
    "progress Load",
    "danger Notice",
    "threat A whistle",
  ]);
});

test("an npc is known by its numbers or by the heading above it, and is one actor however often it is named", () => {
  const actors = actorsIn(
    "# T\n## Scene: A\n### Crake +1, out at 3\n- Stern\n## Scene: B\nNPCs:\n- [[Crake]]\n- Footman +1: Drunk, Talkative\n## Important NPCs\n- **Ghrek**: secretly sold them out\n### Vorn",
  );
  expect(Object.values(actors).map(({ name, type, items }) => [name, type, ...items.map(brief)])).toEqual([
    ["A", "situation"],
    ["Crake", "npc", "fact Stern"],
    ["B", "situation"],
    ["Footman", "npc", "fact Drunk", "fact Talkative"],
    ["Ghrek", "npc"],
    ["Vorn", "npc"],
  ]);
});

test("words after an npc's numbers stay in its name, and are pointed out", () => {
  const [{ role, person, doubt }] = readNotes("### Crake +1, out at 3 (customs)").parts;
  expect([role, person.name, person.modifier, person.outAt, doubt]).toEqual([
    "foe",
    "Crake (customs)",
    1,
    3,
    "unclear",
  ]);
});

test.each([
  ["# Night One\n## Scene: Inn", "Night One"],
  ["---\ndate: 2024-06-29\n---\n## Resources\n## Scene: Inn", "2024-06-29"],
  ["## Strong Start\n## Scene: Inn", "Inn"],
])("%j is known as %j", (text, title) => {
  expect(readNotes(text).title).toBe(title);
});

test("a character has its ratings, the notes' other Skills at 0, its gear and its bond", () => {
  const { Pip, Teague } = actorsIn(
    "## Character: Pip\nSkills: Skulk +2, Haggle +1\n- Owes Teague (about Teague)\n- Frets (about money)\n- gear: Picks +1\n## Ally: Teague\n## Skills\n- Brawl\n- Haggle",
  );
  expect(Pip.items.map(({ name, system }) => [name, system.rating ?? system.bonus ?? system.about])).toEqual([
    ["Brawl", 0],
    ["Haggle", 1],
    ["Skulk", 2],
    ["Owes Teague", `Actor.${Teague._id}`],
    ["Frets (about money)", null],
    ["Picks", 1],
  ]);
});

test("what is not understood is kept as prose, and HTML is only text", () => {
  const lines = [
    "She lies about the key, and will go on lying until someone finds it.",
    "Tick 4: They set up",
    "Doom 3/40",
    "<img src=x onerror=alert(1)>",
    "ask Sam",
  ];
  const text = `## Scene: Inn\n- Smoky <!-- ask Sam -->\n- ${lines[0]}\n- ${lines[1]}\n- ${lines[2]}\n\n${lines[3]}\n\n[go](javascript:alert(1))\n\n## Loot\n- Silver Cup`;
  expect(itemsIn(text)).toEqual(["fact Smoky"]);
  for (const line of [...lines, "Silver Cup"])
    expect(journalOf(text)).toContain(line.replace("<", "&lt;").replace(">", "&gt;"));
  expect(journalOf(text)).not.toMatch(/<img|href/);
});

test("the GM's choices change what a heading is, a clock and a secret", () => {
  const text = "## Inn\n- Smoky\n- Brawl 0/4";
  const [{ key, lines }] = readNotes(text).parts;
  const choices = {
    [key]: { role: "foe" },
    [lines[0].key]: { secret: true },
    [lines[1].key]: { pressure: false },
  };
  expect([actorsIn(text, choices).Inn.type, ...itemsIn(text, choices)]).toEqual([
    "npc",
    "secret fact Smoky",
    "progress Brawl",
  ]);
});

test("notes that are too long, or make too many actors, are refused", () => {
  const many = Array.from({ length: 1001 }, (_, index) => `## Foe: "N${index}"`).join("\n");
  expect(
    ["x".repeat(1_000_001), many, `${"> ".repeat(500)}x`].map((text) => refusal(() => readNotes(text))),
  ).toEqual(["notesTooLong", "tooManyActors", "tooDeep"]);
});

test("any text is read or refused, and every word of it is made into something or kept", () => {
  const starts = [
    "",
    "",
    "- ",
    "- ",
    "  - ",
    "## ",
    "### Foe: ",
    "## Scene: ",
    "> ",
    "1. ",
    "- secret: ",
    "- threat: ",
    "**",
    "| ",
    "## Table: ",
    "- Crit: ",
    "## NPCs\n- ",
    "Notes:\n> ",
  ];
  const ends = ["", "", "", ":", " 0/4", " +1", "**", " |", " <!-- Note -->", "\n", " 9/99"];
  const line = fc.tuple(fc.constantFrom(...starts), fc.constantFrom(...ends));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 12 }), (lines) => {
      const words = lines.map((_, index) => `Word${"abcdefghijkl"[index]}`);
      const { actors, tables, skills, journal } = make(
        lines.map(([start, end], index) => start + words[index] + end).join("\n"),
      );
      expect(
        words.filter((word) => !JSON.stringify([actors, tables, skills, journal]).includes(word)),
      ).toEqual([]);
    }),
    { seed: 1, numRuns: 600 },
  );
});

describe("pasted again", () => {
  const notes = (lines) => make(`## Foe: Holt, +1\n${lines}`).actors[0];
  const first = notes("- Veteran\n- secret: Coward\n- danger: Rage 0/4\n- Loyal");
  function again(wanted, edit = () => {}, taken = []) {
    const source = sourceOf(first);
    edit(source, (name) => source.items.find((it) => it.name === name));
    const data = asNewActor(source, []);
    return merged(wanted, { data, children: data.items, said: saidBy(first) }, new Set(taken));
  }

  test("they keep play, what was changed by hand and what was deleted by hand", () => {
    const merge = again(first, (holt, held) => {
      Object.assign(holt, {
        name: "Sergeant Holt",
        img: "holt.png",
        items: holt.items.filter((it) => it.name !== "Loyal"),
      });
      Object.assign(held("Coward").system, { secret: false, revealed: true });
      held("Rage").system.value = 3;
    });
    expect(merge).toMatchObject({ changes: {}, added: [], changed: [], conflicts: [] });
    expect(merge.changes).toEqual({});
  });

  test("they add and change what is new, and leave a namesake that they did not make", () => {
    const merge = again(
      notes("- Veteran\n- secret: Coward\n- danger: Rage 0/6\n- secret: Limps\n- Scarred"),
      (holt) => holt.items.push({ _id: "byHand", type: "fact", name: "limps", system: {} }),
    );
    expect([
      merge.added.map(({ fields }) => fields.name),
      merge.changed.map(({ changes }) => changes),
    ]).toEqual([["Scarred"], [{ "system.size": 6 }]]);
  });

  test("a conflict is reported, and the change by hand stays unless the GM says otherwise", () => {
    const wanted = { ...first, fields: { ...first.fields, "system.modifier": 2 } };
    const edit = (holt) => (holt.system.modifier = 3);
    const { conflicts, changes } = again(wanted, edit);
    expect([conflicts.map(({ mine, theirs }) => [mine, theirs]), changes]).toEqual([[[3, 2]], {}]);
    expect(again(wanted, edit, [conflicts[0].key]).changes).toEqual({ "system.modifier": 2 });
  });
});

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
  const open = name.filter((it) => !it.includes("secret"));
  const item = (type, system, named = name) =>
    fc.record({ type: fc.constant(type), name: named, system: fc.record(system) });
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
      item("gear", { bonus: whole(-2, 2), quantity: whole(0, 3), broken: flag }, open),
      item("skill", { rating: whole(-2, 3) }, open),
      item("clock", { secret: flag, pressure: flag, size: whole(4, 12), start: whole(0, 4) }),
      threat,
      wound,
    ),
    { maxLength: 5, selector: (it) => normalise(it.name) },
  );
  const actor = (type, system) =>
    fc.record({
      type: fc.constant(type),
      name,
      items: items.map((all) => all.filter((it) => type !== "situation" || it.type !== "skill")),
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
  const writer = { nameOf: () => undefined, markdownOf: (html) => html, isUsual: () => false };
  const sorted = (it) => ({ ...it, items: it.items.toSorted((a, b) => a.name.localeCompare(b.name)) });
  fc.assert(
    fc.property(actors, (given) => {
      const text = looseAsText(given, writer).join("\n\n");
      expect(make(text).actors.map(sourceOf).map(sorted), text).toMatchObject(
        JSON.parse(JSON.stringify(given.map(sorted))),
      );
    }),
    { seed: 1, numRuns: 600 },
  );
});

test("a line that is tagged as secret, or reads like one, is secret with all that is under it", () => {
  const text =
    "## Scene: Chapel\n- **Secretly** a ghoul\n  - Eats bones\n- Altar is hollow #secret\n- 🔒 Priest lies\n- Vey\n  - players don't know she is blind\n- ~~Locked Door~~\n- ==Tunnel==";
  expect(itemsIn(text)).toEqual([
    ...["Secretly a ghoul", "Eats bones", "Altar is hollow", "Priest lies"].map((it) => `secret fact ${it}`),
    ...["fact Vey", "secret fact players don't know she is blind", "fact Tunnel"],
  ]);
});

test("a table of npcs gives their numbers, Facts and secrets", () => {
  const text =
    "## NPCs\n| Name | Mod | Traits | Secret |\n|-|-|-|-|\n| [[Anselm]] | +1 | Nervous, Devout | Works for the Duke |\n| Drowned x4 | -1 | Slow | |";
  expect(
    Object.values(actorsIn(text)).map(({ name, system, items }) => [
      name,
      system.modifier,
      ...items.map(brief),
    ]),
  ).toEqual([
    ["Anselm", 1, "fact Nervous", "fact Devout", "secret fact Works for the Duke"],
    ["Drowned", -1, "fact Slow"],
  ]);
});

test("a table's secret column is never a public Fact's description", () => {
  const { Inn } = actorsIn("## Scene: Inn\n| Fact | GM only |\n|-|-|\n| Old Well | Hides the key |");
  expect(Inn.items.map((it) => [brief(it), it.system.description ?? ""])).toEqual([
    ["fact Old Well", ""],
    ["secret fact Hides the key", ""],
  ]);
});

test("a word processor's plain headings are read, and notes with none are known by their first line", () => {
  const text =
    "Scene 1: Customs\n•\tCrowded Hall\nSergeant Boll (+1)\n•\tBored\nScene 2 – The Roof\n1.\tSlick Tiles";
  expect([Object.keys(actorsIn(text)), itemsIn(text)]).toEqual([
    ["Customs", "Sergeant Boll", "The Roof"],
    ["fact Crowded Hall", "fact Bored", "fact Slick Tiles"],
  ]);
  expect(readNotes("THE BANK JOB\nIt is night.").title).toBe("THE BANK JOB");
});

test("yes or no under Secret says whether the row is", () => {
  expect(
    itemsIn(
      "## NPCs\n| Name | Mod | Facts | Secret |\n|-|-|-|-|\n| Rook | 0 | Grim | yes |\n| Sal | +2 | Tall | no |",
    ),
  ).toEqual(["secret fact Grim", "fact Tall"]);
});
