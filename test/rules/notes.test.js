import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { merged, saidBy } from "../../module/notes/merging.ts";
import { ensureDecoded } from "../../module/notes/reading.ts";
import { withTitle } from "../../module/notes/title.ts";
import { asNewActor } from "../../module/rules/model/prepared.ts";
import { refusal } from "./table.js";
import { fileText, madeBy, make, problemsIn, sourceOf } from "./written.js";

const EXAMPLE = fileText("assets/example-notes.md");

const actorsIn = (text, options) =>
  Object.fromEntries(make(text, options).actors.map((it) => [it.fields.name, sourceOf(it)]));
const journalOf = (text, options) =>
  make(text, options)
    .journal.children.map(({ fields }) => `${fields.name} ${fields["text.content"]}`)
    .join(" ");

/** An actor that the world has. */
const known = (name, more) => ({ id: "ansa000000000000", type: "npc", name, items: () => [], ...more });

test("the example makes its scenes, people, standing thing and table, with nothing to check", () => {
  const { actors, tables } = make(EXAMPLE);
  const figures = ({ name, system }) => [
    name,
    system.side ?? system.standing,
    system.modifier ?? system.difficulty,
  ];
  expect(actors.map(sourceOf).map(figures)).toEqual([
    ["The Dry Ford", false, -1],
    ["Dust Rider", "foe", 0],
    ["Mother Orsa's Well", false, 0],
    ["Mother Orsa", "ally", 2],
    ["The Salt Company", true, 0],
  ]);
  expect(tables[0].fields["system.rows.fumble"]).toBe("The pit falls in. [[/harm 1 Buried to the Waist]]");
  expect(journalOf(EXAMPLE)).toContain(`[[/bring Actor.${actors[0].id}, Actor.${actors[1].id} x3]]`);
  expect(problemsIn(EXAMPLE)).toEqual([]);
});

test.each([
  "## Dock\nFacts:\n- Foggy\n- secret: Bribed\nClocks:\n- progress: Load 0/4\n- Notice 0/4\nThreats:\n- A whistle, tick Notice",
  "## Dock\n**Facts**\n* Foggy\n* Bribed (secret)\n\n**Clocks**\n1. progress: Load (0/4)\n2. Notice: 0/4\n\n**Threats:**\n- A whistle → Notice",
  "# Night\n## Dock\n### Facts\n- Foggy\n### Secrets\n- Bribed\n### Clocks\n| Clock | Size |\n|-|-|\n| progress: Load | 0/4 |\n| Notice | 0/4 |\n### Threats\n- A whistle -> Notice",
  "\ufeff---\r\ntags: prep\r\n---\r\n## Scene: Dock\r\n•\tFoggy\r\n> [!secret]\r\n> - Bribed\r\n\r\n- [ ] progress: Load 0/4\r\n- Notice 0/4\r\n- **threat:** A whistle -> [[Notice]]",
  "Dock\n====\nFacts:\nFoggy\nsecret: Bribed\n\nProgress: Load (4)\nClock: Notice 0 of 4\nThreat: A whistle -> Notice",
  "**Scene: Dock**\n- Foggy\n- secret: Bribed\n- progress: Load 0/4\n- Notice 0/4\n- threat: A whistle\n  -> Notice",
])("a scene is read from %j", (text) => {
  expect(madeBy(text)).toEqual([
    "scene Dock",
    "fact Foggy",
    "secret fact Bribed",
    "progress Load",
    "danger Notice",
    "threat A whistle",
  ]);
  expect(problemsIn(text)).toEqual([]);
});

describe("only a mark makes a thing", () => {
  test.each([
    "## The Inn\n- Smoky\n- Crowded",
    "## The Inn\n- secret: The cook did it",
    "## Bandit +2\n- Mean",
    "## The Chase\n- Alarm 0/4",
    "## Encounters\n| Roll | Foe |\n|-|-|\n| 1 | Rats (CR 1/8) |",
    "Scene 1: The docks burn while they sleep.\nSergeant Boll (+1)",
    "- Scene: At night, a statue falls.",
    "## Text: Dock\n- fact: Foggy",
    "```\n## Scene: Dock\n```\n<!--\n## Scene: Inn\n-->\n%%\n## Scene: Mill\n%%",
  ])("%j makes nothing", (text) => {
    expect(madeBy(text)).toEqual([]);
  });

  test.each([
    "- **True identity:** the lost queen",
    "- **Deserter**: left the navy",
    "- She lies about the key.",
    "- one two three four five six seven eight nine",
    "- Rats (CR 1/8)",
    "- Sword | Shield",
    "- ~~Locked Door~~",
    "- text: Foggy",
    "- [ ] print the map",
    "**What really happened**\nThe cook did it.\n- poisoned the soup",
    "Opening: rain\n- make it quick",
    "**Danger:** high",
    "Loot:\n- Silver Cup",
    "### Loot\n- Silver Cup",
    "| Roll | Foe |\n|-|-|\n| 1 | Rats (CR 1/8) |",
    "Concept: secretly a trap",
    "Danger: the ice is thin, and they will find that out the hard way.",
  ])("%j is prose, even under a written mark", (line) => {
    expect(make(`## Scene: Inn\n${line}`).actors.map(sourceOf)).toMatchObject([{ name: "Inn", items: [] }]);
    expect(actorsIn(`## Scene: Inn\n${line}`).Inn.system.concept).toBeUndefined();
  });

  test("a plain bullet is a Fact only under a mark that is written as the manual teaches", () => {
    const under = (heading) => madeBy(`${heading}\n- Stern\n- Loyalty 6/10`).slice(1);
    expect(["## Foe: Crake", "## Crake, out at 2"].map(under)).toEqual(
      Array(2).fill(["fact Stern", "danger Loyalty"]),
    );
    expect(["## Scene 1: Dock", "## NPCs\n### Crake +1"].map(under)).toEqual(
      Array(2).fill(["secret danger Loyalty"]),
    );
  });

  test("a heading with marks under it is a scene, or a foe if it has a modifier", () => {
    expect(
      madeBy("## Dock\n- fact: Wet\n### Crake +1\n- threat: Fined\n#### Tactics\n- threat: Shouts"),
    ).toEqual([...["scene Dock", "fact Wet"], ...["foe Crake", "threat Fined", "threat Shouts"]]);
  });

  test("`fact:` gives a bold name its description", () => {
    const [{ name, system }] = actorsIn("## Foe: Pip\n- fact: **Deserter**: left the navy").Pip.items;
    expect([name, system.description]).toEqual(["Deserter", "<p>left the navy</p>"]);
  });
});

describe("labels", () => {
  test.each([
    ["subheadings", "### 1. Ulla (the cook)\n**Age:** 40\n### Secrets\n### Brom - a guard"],
    ["bold lines", "**Ulla**, the cook\n- a bullet\n\n**Brom (a guard)** stands by"],
    ["bullets", "- Ulla (secretly a spy): brisk\n  - Nested\n- **Brom** a guard\n- They all hate the mayor."],
    ["rows", "| No | Name | Job |\n|-|-|-|\n| 1 | Ulla | cook |\n| 2 | [[Brom]] | guard |"],
  ])("the entries under one are its %s", (_, entries) => {
    expect(madeBy(`## NPCs\n${entries}`)).toEqual(["foe Ulla", "foe Brom"]);
  });

  test.each([
    "Marine x4, +1, out at 2, hidden",
    "Marine x4 (+1), out at 2, hidden: bored",
    "**Marine** x4, +1, out at 2, hidden - bored",
    "Marine (of the guard) x4, +1, out at 2, hidden",
    "Marine x4, hidden, +1, out at 2 on the quay",
  ])("an entry's figures are read from %j", (entry) => {
    expect(make(`## NPCs\n- ${entry}`).notes.holders[0].person).toEqual({
      name: "Marine",
      count: 4,
      modifier: 1,
      outAt: 2,
      hidden: true,
    });
  });

  test("one is known less its number and in any case, and `text` switches a shipped one off", () => {
    const text =
      "## ENCOUNTER 2 - The Ford\nASPECTS: Wet; Cold, very\n## Act III\n### The Mill\n## People\n- Ulla";
    const taught = { Encounter: "scene", aspects: "fact", Act: "scenes", People: "text" };
    expect(madeBy(text, { taught })).toEqual([
      "scene The Ford",
      "fact Wet",
      "fact Cold, very",
      "scene The Mill",
    ]);
  });

  test("a label in the middle of a line is prose, until the GM breaks the line before it", () => {
    const text = fileText("test/notes/first-evening.md");
    const clocksIn = (it) =>
      make(it).notes.holders.flatMap(({ person, items }) =>
        items.flatMap(({ item }) =>
          item.type === "clock" ? `${person.name}: ${item.name} ${item.size}` : [],
        ),
      );
    const whole = ["The fire at Pier 9: Roof comes down 4", "Deadline: Presses roll 4"];
    expect(clocksIn(text)).toEqual(whole);
    expect(clocksIn(text.replaceAll(". Clock:", ".\nClock:").replace(" vs. ", "\nClock: "))).toEqual([
      ...["Harbor Authority: Bury the Story 8", "Local 114: Wildcat Strike 6", ...whole],
      ...["Pruitt's fundraiser: Get the deed 6", "Pruitt's fundraiser: Thrown out 4"],
    ]);
  });

  test("a heading between equals signs ends the scene above it, and a list straight under a line is that line's", () => {
    const text =
      "== Scenes ==\nScene 1: Lock\n==wet==\n- Clue: boots\n\n== People ==\nOdile - keeper\n- Smokes a pipe\n\nIn town.\n\n- Pim\n== Clocks ==\n- Raid 1/4";
    expect(madeBy(text)).toEqual(["scene Lock", "secret fact boots", "bystander Pim"]);
    expect([...make(text).casts.values()]).toEqual([[]]);
  });

  test.each([
    ["## NPCs\n### Lady Ash (hidden)\n### Elm", ["hidden foe Lady Ash", "foe Elm"]],
    ["## NPCs\n**Lady Ash** (hidden)\n- Tall", ["hidden foe Lady Ash"]],
    ["## NPCs\n- Lady Ash (secret): tall", ["hidden foe Lady Ash"]],
    ["## NPCs\n- Lady Ash (don't show yet!)", ["hidden foe Lady Ash"]],
    ["## NPCs (hidden)\n- Lady Ash", ["hidden foe Lady Ash"]],
    ["## Scene 2 (hidden): The Crypt", ["hidden scene The Crypt"]],
    ["## Crake, out at 2 (hidden)", ["hidden foe Crake"]],
  ])("a bracket hides what %j makes, and does not unmake it", (text, things) => {
    expect(madeBy(text)).toEqual(things);
  });

  test("a table of npcs gives their numbers, Facts and secrets", () => {
    const text =
      "## NPCs\n| Name | Mod | Facts | Secret |\n|-|-|-|-|\n| Anselm | +1 | Nervous, Devout | Works for the Duke |\n| Rook x4 | -1 | Grim | yes |";
    expect(madeBy(text)).toEqual([
      ...["foe Anselm", "fact Nervous", "fact Devout", "secret fact Works for the Duke"],
      ...["hidden foe Rook", "secret fact Grim"],
    ]);
    expect(Object.values(actorsIn(text)).map(({ system }) => system.modifier)).toEqual([1, -1]);
  });
});

test.each([
  ["## Secrets\n### Foe: Vey\n- Blind", ["hidden foe Vey", "secret fact Blind"]],
  ["## Scene: Crypt (secret)\n- Cold", ["hidden scene Crypt", "secret fact Cold"]],
  ["## Scene: Crypt, hidden\n- Cold", ["hidden scene Crypt", "fact Cold"]],
  ["## Scene: Secret Cove\n- Cold", ["scene Secret Cove", "fact Cold"]],
  ["## Foe: Ulla (secretly a spy)\n- Brisk", ["foe Ulla", "secret fact Brisk"]],
  [
    "## Foe: Vey\n- Vey\n  - fact: players don't know it",
    ["foe Vey", "fact Vey", "secret fact players don't know it"],
  ],
  ["## Foe: Vey\n- 🔒 Lies\n  - fact: Often", ["foe Vey", "secret fact Lies", "secret fact Often"]],
  [
    "## Foe: Vey\nGM only:\nFacts:\n- Blind\nClocks:\n- Rage 0/4",
    ["foe Vey", "secret fact Blind", "secret danger Rage"],
  ],
  ["## Foe: Vey\nSecrets:\n- Blind\nFacts:\n- Tall", ["foe Vey", "secret fact Blind", "fact Tall"]],
])("secrecy is inherited in %j", (text, things) => {
  expect(madeBy(text)).toEqual(things);
});

test.each([
  "GM only\nHabit: theft",
  "--- GM ONLY ---\n\nHe is no clerk.\n\nHabit: theft",
  "GM only\n- He is no clerk.\nHabit: theft",
  "GM only:\nHe is no clerk.\nHabit: theft",
  "<details><summary>GM only</summary>\nHabit: theft\n</details>",
  "<details>\n<summary><b>Spoilers</b></summary>\n\n### More\nHabit: theft\n</details>",
])("what is under the first line of %j is secret", (lines) => {
  const text = `## Foe: Vey\n${lines}\n## Foe: Holt\nHabit: sleep`;
  const made = madeBy(text, { taught: { Habit: "fact" } }).filter((it) => !it.includes("no clerk"));
  expect(made).toEqual(["foe Vey", "secret fact theft", "foe Holt", "fact sleep"]);
});

test("a character has its ratings, the notes' other Skills at 0, its gear and its bond", () => {
  const text =
    "## Character: Pip\nSkills: Skulk +2, Haggle +1\n- Owes Teague (about Teague)\n- Loves Her (about Mira)\n- gear: Picks +1\n## Ally: Teague\n## Skills\n- Brawl\n- Haggle";
  const { Pip, Teague } = actorsIn(text);
  expect(Pip.items.map(({ name, system }) => [name, system.rating ?? system.bonus ?? system.about])).toEqual([
    ["Brawl", 0],
    ["Haggle", 1],
    ["Skulk", 2],
    ["Owes Teague", `Actor.${Teague._id}`],
    ["Loves Her", null],
    ["Picks", 1],
  ]);
  expect(problemsIn(text)).toEqual(["nobodyCalled: Loves Her (about Mira)"]);
});

test("a line that cannot make what it says is pointed out", () => {
  expect(
    problemsIn(
      "fact: Lost\n## Scene: Inn\n- Doom 3/40\n- gear: Rope\n- threat: Seen -> Alarm\n## Foe: Orc x99",
    ),
  ).toEqual([
    "noHolder: fact: Lost",
    "clockSize: Doom 3/40",
    "situationCannot: gear: Rope",
    "outOfRange: Foe: Orc x99",
    "noClock: threat: Seen -> Alarm",
  ]);
});

test("`With:` brings in all whom it names, from the notes or the world, and points out the rest", () => {
  const text =
    "## Scene: Inn\nWith: Marine x4, Ansa and Tom and Jerry, Nobody\n## Foe: Marine\n## Foe: Tom\n## Foe: Jerry";
  const options = { actors: [known("Ansa")] };
  const [cast] = make(text, options).casts.values();
  expect(cast.map(({ person }) => person)).toEqual([
    { name: "Marine", count: 4 },
    { name: "Ansa" },
    { name: "Tom" },
    { name: "Jerry" },
  ]);
  expect(
    journalOf(text, options)
      .match(/\[\[\/bring [^\]]+/)[0]
      .match(/Actor\./g),
  ).toHaveLength(5);
  expect(problemsIn(text, options)).toEqual([expect.stringMatching(/^nobodyCalled: With/)]);
});

test("a name that the world has is that one, unless it is marked as another or a macro imports it", () => {
  const held = [{ _id: "held000000000000", type: "fact", name: "wise", system: {} }];
  const actors = [known("Mother Ansa", { items: () => held })];
  const ansaIn = (text, joins) =>
    make(`# Two\n### Ally: Mother Ansa${text}\n- Wise\n- Tired`, { actors, joins }).actors[0];
  expect(ansaIn("", true)).toMatchObject({
    id: actors[0].id,
    isFound: true,
    children: [{ id: held[0]._id }, {}],
  });
  expect(Object.keys(ansaIn("", true).fields)).toEqual(["system.side", "sort"]);
  for (const other of [ansaIn(", another", true), ansaIn("", false)])
    expect([other.id === actors[0].id, other.fields.name]).toEqual([false, "Mother Ansa"]);
});

test.each([
  ["# Night One\n## Scene: Inn", "Night One"],
  ["---\ndate: 2024-06-29\n---\n## Resources\n## Scene: Inn", "2024-06-29"],
  ["## Strong Start\n## Scene: Inn", "Inn"],
  ["# Scene: Inn", "Inn"],
  ["THE BANK JOB\nIt is night.", "THE BANK JOB"],
])("%j is known as %j, until it is given another title", (text, title) => {
  const { notes } = make(text);
  const retitled = withTitle(notes, "Night *2*");
  expect([notes.title, make(retitled).notes.title, madeBy(retitled)]).toEqual([
    title,
    "Night *2*",
    madeBy(text),
  ]);
});

test("notes that are too long, make too many actors, are nested too deep or were not Unicode are refused", () => {
  const many = Array.from({ length: 1001 }, (_, index) => `## Foe: "N${index}"`).join("\n");
  const texts = ["x".repeat(1_000_001), many, `${"> ".repeat(500)}x`];
  expect(texts.map((text) => refusal(() => make(text)))).toEqual([
    "notesTooLong",
    "tooManyActors",
    "tooDeep",
  ]);
  const decoded = [Buffer.from("Café", "latin1"), Buffer.from("Café", "utf16le"), Buffer.from("Café")].map(
    String,
  );
  expect(decoded.map((text) => refusal(() => ensureDecoded(text)))).toEqual([
    "notUnicode",
    "notUnicode",
    null,
  ]);
});

test("HTML in notes is only text, and a secret callout is a secret block", () => {
  const text =
    "## Foe: Vey\n<img src=x onerror=alert(1)> [go](javascript:alert(1))\n\nNotes:\n> Tall.\n>\n> > [!secret]\n> > A spy.";
  expect(journalOf(text)).toContain("&lt;img src=x onerror=alert(1)&gt;");
  expect(journalOf(text)).not.toMatch(/<img|href/);
  expect(actorsIn(text).Vey.system.notes).toMatch(
    /^<p>Tall\.<\/p><section class="secret" id="[\w-]+"><p>A spy\.<\/p><\/section>$/,
  );
});

test("no word of any notes is missing from their journal", () => {
  const starts = [
    ...[
      "",
      "",
      "- ",
      "- ",
      "  - ",
      "    ",
      "1. ",
      "> ",
      "> - ",
      "**",
      "| ",
      "| a | b | ",
      "```",
      "---\n",
      "[",
      "[[",
      "![",
      "~~",
    ],
    ...[
      "# ",
      "== ",
      "## ",
      "### Foe: ",
      "## Scene: ",
      "## Table: ",
      "## NPCs\n- ",
      "## Skills\n- ",
      "- secret: ",
      "- threat: ",
    ],
    ...[
      "- Crit: ",
      "Notes:\n> ",
      "> [!secret] ",
      "With: ",
      "Concept: ",
      "  - cause: ",
      "<!-- ",
      "%% ",
      '[a](b.md "',
      "[[a/",
    ],
  ];
  const ends = [
    "",
    "",
    "",
    ":",
    " 0/4",
    " +1",
    " ==",
    "**",
    " |",
    " |\n|-|",
    " -->",
    "\n",
    " 9/99",
    "]: x",
    "|a]]",
    '")',
    "\n===",
    "](x)",
  ];
  const line = fc.tuple(fc.constantFrom(...starts), fc.constantFrom(...ends));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 12 }), (lines) => {
      const words = lines.map((_, index) => `Word${"abcdefghijkl"[index]}`);
      const journal = journalOf(lines.map(([start, end], index) => start + words[index] + end).join("\n"));
      expect(words.filter((word) => !journal.includes(word))).toEqual([]);
    }),
    { seed: 1, numRuns: 1500 },
  );
});

// At this length a pattern that backtracks would not finish, and recursion would run out of stack.
test.each([
  " ",
  "\n",
  "*a ",
  "[",
  "| ",
  "x, ",
  "fact: ",
  '"a',
  "(",
  "%%",
  "<!--",
  "-",
  "#",
  "= ",
  "[ ]",
  " - ",
])("%j repeated to 200,000 characters is read or refused", (piece) => {
  const run = piece.repeat(200_000 / piece.length);
  for (const start of ["## Foe: ", "## Foe: A\n- fact: ", "## Foe: A\nNotes:\n> ", "## Scene: A\nWith: "])
    expect(() => refusal(() => make(`${start}a${run}x`))).not.toThrow();
});

describe("pasted again", () => {
  const notes = (lines) => make(`## Foe: Holt, +1\n${lines}`).actors[0];
  const FIRST = "- Veteran\n- secret: Coward\n- danger: Rage 0/4\n- Loyal";

  function again(text, { edit = () => {}, ticked = [], from = FIRST, isInPlay = false } = {}) {
    const source = sourceOf(notes(from));
    edit(source, (name) => source.items.find((it) => it.name === name));
    const data = asNewActor(source, []);
    const actors = [
      known(source.name, { id: source._id, from: make("## Foe: Holt").id, items: () => source.items }),
    ];
    const [wanted] = make(`## Foe: Holt, +1\n${text}`, { actors }).actors;
    return merged(
      wanted,
      { data, children: data.items, said: saidBy(notes(from)), isInPlay },
      new Set(ticked),
    );
  }
  const listed = (merge) => merge.listed.map(({ is, name }) => `${is} ${name}`);
  const ticking = (text, options) =>
    again(text, { ...options, ticked: again(text, options).listed.map(({ key }) => key) });

  test("they keep play, what was changed by hand and what was deleted by hand", () => {
    const edit = (holt, held) => {
      Object.assign(held("Coward").system, { secret: false, revealed: true });
      held("Rage").system.value = 3;
      Object.assign(holt, { name: "Sergeant Holt", img: "holt.png", items: holt.items.slice(0, -1) });
    };
    const { changes, added, changed, listed: all } = again(FIRST, { edit });
    expect([changes, added, changed, all]).toEqual([{}, [], [], []]);
  });

  test("they list what is new, changed and gone, delete only what is ticked, and leave a namesake that they did not make", () => {
    const text = "- Veteran\n- secret: Coward\n- danger: Rage 0/6\n- secret: Limps\n- threat: Shouts";
    const edit = (holt) => holt.items.push({ _id: "byHand", type: "fact", name: "limps", system: {} });
    expect(listed(again(text, { edit }))).toEqual(["changed Rage", "new Shouts", "gone Loyal"]);
    expect([again(text, { edit }).removed, ticking(text, { edit }).removed]).toEqual([
      [],
      [notes(FIRST).children[3].id],
    ]);
  });

  test.each([
    ["holds a secret", { from: "- secret: Coward" }, true],
    ["is in play", { from: "- Loyal", isInPlay: true }, true],
    ["does neither", { from: "- Loyal" }, false],
  ])("what they add to one who %s arrives secret or not", (_, options, isSecret) => {
    const secrecy = ({ added }) => added.map(({ fields }) => fields["system.secret"]);
    expect([secrecy(again("- A Coward", options)), secrecy(ticking("- A Coward", options))]).toEqual([
      [isSecret],
      [false],
    ]);
  });

  test.each([
    ["Veteran", "Old Soldier", false],
    ["secret: Coward", "A Coward", true],
  ])("one tick replaces %j by %j in its place, which is as secret as it was", (old, name, isSecret) => {
    const text = `${FIRST.replace(old, name)}\n- secret: Limps`;
    const offered = again(text).listed.filter(({ replaces }) => replaces);
    expect(offered).toMatchObject([{ name, replaces: { name: old.replace("secret: ", "") } }]);
    const merge = again(text, { ticked: [offered[0].replaces.key] });
    expect(listed(merge)).toEqual([`${isSecret ? "hushed" : "new"} ${name}`, "secret Limps"]);
    expect([merge.added[0].fields["system.secret"], merge.removed]).toEqual([
      isSecret,
      [notes(FIRST).children[Number(isSecret)].id],
    ]);
  });

  test("they reveal a secret only if that is ticked", () => {
    const text = FIRST.replace("secret: ", "");
    expect([listed(again(text)), again(text).changed]).toEqual([["revealed Coward"], []]);
    expect(ticking(text).changed).toMatchObject([{ changes: { "system.secret": false } }]);
  });

  test("in a conflict the change by hand stays, unless it is ticked", () => {
    const options = { from: "Concept: Old", edit: (holt) => (holt.system.concept = "Mine") };
    const {
      listed: [{ conflict }],
      changes,
    } = again("Concept: New", options);
    expect([conflict.mine, conflict.theirs, changes]).toEqual(["Mine", "New", {}]);
    expect(ticking("Concept: New", options).changes).toEqual({ "system.concept": "New" });
  });

  test.each([
    ["[map](https://a.example)", "[map](https://b.example)"],
    ["a part", "apart"],
  ])("a change from %j to %j is a change, in the notes or by hand", (before, after) => {
    const [from, text] = [before, after].map((it) => `Notes:\n> ${it}`);
    const edit = (holt) => (holt.system.notes = notes(text).fields["system.notes"]);
    expect([listed(again(text, { from })), listed(again(`${from}!`, { from, edit }))]).toEqual([
      ["changed Holt"],
      ["conflict Holt"],
    ]);
  });

  test("a new line at the top moves none of the others", () => {
    const { added, changed } = again(`- secret: First\n${FIRST}`);
    expect([added[0].fields.sort < notes(FIRST).children[0].fields.sort, changed]).toEqual([true, []]);
  });
});

test("X10: a thread on an npc is secret, and so is a want on anyone but a character", () => {
  const lines = "- thread: Who paid?\n- wants: The ledger";
  const made = ["Foe: Vey", "Scene: Dock", "Character: Joan"].flatMap((holder) =>
    madeBy(`## ${holder}\n${lines}`).slice(1),
  );
  expect(made).toEqual([
    ...["secret thread Who paid?", "secret thread The ledger"],
    ...["thread Who paid?", "secret thread The ledger"],
    ...["thread Who paid?", "thread The ledger"],
  ]);
});
