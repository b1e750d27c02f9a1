// Paste notes, Copy as text, and the links that notes make.
import { readFileSync } from "node:fs";
import { describe } from "vitest";
import { isWrite, once } from "../faults/support/wire.js";
import { expect, expectActor, GENERATIONS, test, testWith } from "./support/fixtures.js";
import { Region } from "./support/pages.js";
import { inProject } from "./support/table.js";

const EXAMPLE = readFileSync(inProject("assets/example-notes.md"), "utf8");

const imported = (gm, text) =>
  gm.run(async (it) => (await game.system.api.importNotes(it)).actors.map(({ name }) => name), text);

const sizes = (seat) =>
  seat.run(() => [game.actors, game.items, game.journal, game.folders].map(({ size }) => size));

async function pasted(gm, text) {
  await (await gm.card("Welcome")).click("Paste notes");
  const window = gm.window("fg-notes-window");
  if (text) await window.field("Your notes").fill(text);
  return window;
}

/** What was prepared on these actors, without their ids. */
const prepared = (gm, names) =>
  gm.run((all) => {
    const text = (html = "") =>
      new DOMParser().parseFromString(html, "text/html").body.textContent.replace(/\s+/g, " ").trim();
    const plain = ({ name, type, system: { description, notes, ...system } }) => ({
      name,
      type,
      system,
      text: text(description ?? notes),
    });
    return all
      .map((name) => game.actors.getName(name).toObject())
      .map((it) => ({
        ...plain(it),
        img: it.img,
        items: it.items.sort((a, b) => a.sort - b.sort).map(plain),
      }));
  }, names);

describe.each(GENERATIONS)("generation %i", (generation) => {
  testWith({ generation })(
    "notes are in play four clicks from the Table, and their links outlast renaming",
    async ({ gm, player }) => {
      const table = await gm.tableWindow();
      await table.click("Bring into play");
      await table.click("Paste notes");
      const window = gm.window("fg-notes-window");
      await window.field("Your notes").fill(EXAMPLE);
      await window.shows("Comes in with Dust Rider ×3.");
      await window.click("Make these");
      const journal = gm.window("journal-sheet");
      await journal.shows("The river went underground");
      const seen = await player.tableWindow();
      expect(await player.source()).not.toMatch(/Dry Ford|Salt Road|Watchers/);

      await gm.run(async () => {
        await game.actors.getName("The Dry Ford").items.getName("Sunstruck").update({ name: "Blistered" });
        await game.actors.getName("The Dry Ford").update({ name: "The Ford" });
      });
      await journal.button("Set the scene").first().click();
      await expect
        .poll(() => seen.place("The Ford").names("foes"))
        .toEqual(["Dust Rider", "Dust Rider 2", "Dust Rider 3"]);
      expect(await player.source()).not.toContain("Watchers");
      await gm.run(() => game.journal.getName("The Salt Road").sheet.bringToFront());
      await journal.root.locator(".fg-link[data-line*=stakes]").nth(1).click();
      expect(await (await gm.callWindow()).field("Level 1 Harm: Blistered").isChecked()).toBe(true);
    },
  );
});

/** Marks the line with these words, and gives the number of clicks that it took. */
async function mark(window, words, choice, reach) {
  await window.root.locator("button.fg-words", { hasText: words }).first().click();
  const menu = new Region(window.seat, window.root.locator(".fg-marking"));
  if (reach) await menu.root.getByRole("button", { name: reach }).click();
  await menu.click(choice);
  await menu.closed();
  return reach ? 3 : 2;
}

async function made(window, button = "Make these") {
  await window.click(button);
  await window.closed();
}

/** How many of each thing the notes with this title have made. */
const tally = (gm, title) =>
  gm.run((name) => {
    const actors = game.folders.getName(name).contents;
    const roleOf = ({ type, system }) => (system.standing ? "standing" : type);
    const kindOf = ({ type, system }) => (system.secret ? "secret" : type);
    const all = [...actors.map(roleOf), ...actors.flatMap(({ items }) => items.map(kindOf))];
    return Object.fromEntries(all.map((it) => [it, all.filter((each) => each === it).length]));
  }, title);

test("notes in a GM's own spelling take six clicks, and the next evening's take none", async ({ gm }) => {
  const evening = (name) => readFileSync(inProject(`test/notes/${name}-evening.md`), "utf8");
  const window = await pasted(gm, evening("first"));
  const clicks = [
    await mark(window, "Aspects:", "Facts", "Always read “Aspects” as"),
    await mark(window, "If they fail:", "Threats", "Always read “If they fail” as"),
  ];
  await window.click("What the players see");
  await window.shows("Everyone Knows Everyone");
  expect(await window.root.locator(".fg-preview").innerText()).not.toMatch(
    /false report|chained|editor|bolts/,
  );
  await made(window);
  expect(clicks).toEqual([3, 3]);
  expect(await tally(gm, "THE NIGHT DESK")).toEqual({
    situation: 5,
    npc: 4,
    standing: 2,
    fact: 10,
    secret: 3,
    threat: 6,
    clock: 2,
  });

  await gm.window("journal-sheet").close();
  await pasted(gm, evening("second"));
  await window.shows("This is your world's Marge Dolan");
  await made(window);
  expect(await tally(gm, "THE NIGHT DESK, WEEK TWO")).toEqual({
    situation: 2,
    npc: 1,
    standing: 1,
    fact: 3,
    secret: 1,
    threat: 2,
    clock: 1,
  });

  await gm.window("journal-sheet").close();
  await pasted(gm);
  await window.unfold("Your world's labels");
  await window.click("Forget “Aspects”");
  await expect
    .poll(() => gm.run(() => game.settings.get("facts-and-grit", "labels")))
    .toEqual([{ label: "If they fail", means: "threat" }]);
});

test("a click writes its mark into the text, for one line or for all like it, and can be undone", async ({
  gm,
}) => {
  const window = await pasted(
    gm,
    "# Night\n## The Miller\n- Floury\n- Owes the Gang\n- Panic 0/4\n## His Son",
  );
  const text = () => window.field("Your notes").inputValue();
  await mark(window, "The Miller", "Ally", "All 2 like it");
  await mark(window, "Floury", "Fact");
  await mark(window, "Panic", "Progress clock");
  await mark(window, "His Son", "Only text");
  await window.click("Undo");
  expect(await text()).toBe(
    "# Night\n## Ally: The Miller\n- fact: Floury\n- secret: Owes the Gang\n- secret progress: Panic 0/4\n## Ally: His Son",
  );
  await made(window);
  expect(await tally(gm, "Night")).toEqual({ npc: 2, fact: 1, secret: 2 });
});

test("what is pasted from Word, Google Docs or a web page keeps its headings and lists", async ({ gm }) => {
  const window = await pasted(gm);
  const paste = (html) =>
    window.field("Your notes").evaluate((field, copied) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/html", copied);
      field.value = "";
      field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
      return field.value.split(/\n+/).map((line) => line.replace(/^ +/, "  "));
    }, html);
  const word = (level, text) =>
    `<p style='mso-list:l0 level${level} lfo1'><![if !supportLists]><span style='mso-list:Ignore'>·<span>&nbsp;</span></span><![endif]>${text}<o:p></o:p></p>`;
  const docs = (text) => `<li><p><span style="font-weight:400">${text}</span></p></li>`;
  for (const html of [
    `<style>p {}</style><h2>1. Dock</h2><p><b>Mood:</b> grim</p>${word(1, "Wet")}${word(2, "Cold")}`,
    `<b style="font-weight:normal"><h2><span style="font-weight:700">1. Dock</span></h2><p><span style="font-weight:700">Mood:</span> grim</p><ul>${docs("Wet")}<ul>${docs("Cold")}</ul></ul></b>`,
    "<h2>1. Dock</h2><p><strong>Mood:</strong> grim</p><ul><li>Wet<ul><li>Cold</li></ul></li></ul>",
  ])
    expect(await paste(html)).toEqual(["## 1. Dock", "**Mood:** grim", "- Wet", "  - Cold"]);
  expect(await paste("<details><summary>GM only</summary><p>Wants: theft</p></details>")).toEqual([
    "> [!secret]",
    "> GM only",
    ">",
    "> Wants: theft",
  ]);
  // An editor of Markdown copies its colours, and the browser is left to paste the text.
  expect(await paste("<div><span>## Dock</span></div>")).toEqual([""]);
});

test("Read as notes makes what is marked in any journal, and leaves that journal as it is", async ({
  gm,
}) => {
  const content =
    '<h1>Ulla</h1><ul><li>Brisk</li></ul><section class="secret"><ul><li>A spy</li></ul></section>';
  const stored = () => gm.run(() => game.journal.getName("Old Module").toObject());
  await gm.run(async (html) => {
    await JournalEntry.create({
      name: "Old Module",
      pages: [{ name: "The Inn", type: "text", text: { content: html } }],
    });
  }, content);
  const before = await stored();
  await gm.tab("journal");
  await gm.page.locator("#journal [data-entry-id]", { hasText: "Old Module" }).click({ button: "right" });
  await gm.page.locator("#context-menu").getByText("Read as notes").click();
  const window = gm.window("fg-notes-window");
  await mark(window, "The Inn", "Scene");
  await mark(window, "Ulla", "Bystander");
  await window.shows("Comes in with Ulla");
  await made(window);
  expect(await tally(gm, "Old Module (prepared)")).toEqual({ situation: 1, npc: 1, secret: 2 });
  expect(await stored()).toEqual(before);
});

test("the next evening's notes add to the world's npc, in secret, unless one click makes her another", async ({
  gm,
}) => {
  await imported(gm, "# One\n## Ally: Ansa, +2\n- secret: Ill\n- harm: 1 Cough");
  const ansas = () =>
    gm.run(() =>
      game.actors
        .filter(({ name }) => name === "Ansa")
        .map(({ system, items }) => [
          system.modifier,
          ...items.map((it) => `${it.name} ${it.system.secret}`),
        ]),
    );
  const window = await pasted(gm, "# Two\n## Ally: Ansa\n- Ill\n- Tired\n- Kind");
  await window.root.locator("[data-view=changes]").click();
  await window.root.getByRole("group", { name: "Kind" }).getByLabel("Make it public").check();
  await made(window);
  const joined = [2, "Ill true", "Cough false", "Tired true", "Kind false"];
  expect(await ansas()).toEqual([joined]);

  await gm.window("journal-sheet").close();
  await pasted(gm, "# Three\n## Ally: Ansa\n- Young");
  await window.click("Make it another");
  await window.shows("This is another");
  await made(window);
  await imported(gm, "# Four\n## Ally: Ansa\n- Old");
  expect(await ansas()).toEqual([joined, [0, "Young false"], [0, "Old false"]]);
});

test("pasting again deletes only what the GM ticks, and another evening under the same title is asked about", async ({
  gm,
}) => {
  await imported(gm, "# Night\n## Foe: Orc\n- Big\n- Loud\n## Foe: Imp\n## Foe: Rat\n## Foe: Bat");
  const window = await pasted(gm, "# Night\n## Foe: Orc\n- Huge\n## Foe: Rat\n## Foe: Bat");
  await window.click("Look over the changes");
  for (const name of ["Big", "Imp"])
    await window.root.getByRole("group", { name, exact: true }).getByLabel("Delete it").check();
  await made(window, "Update these");
  expect(await tally(gm, "Night")).toEqual({ npc: 3, fact: 2 });

  await gm.window("journal-sheet").close();
  await pasted(gm, "# Night\n## Scene: Crypt");
  await window.click("Look over the changes");
  await gm.confirm("Keep both");
  await window.closed();
  expect([await tally(gm, "Night"), await tally(gm, "Night (2)")]).toEqual([
    { npc: 3, fact: 2 },
    { situation: 1 },
  ]);
});

test("a GM's own file gets its marks again with one click, and one tick replaces a reworded Fact", async ({
  gm,
}) => {
  await imported(gm, "# Night\nFoe: Orc - a guard\n- Big\n- secret: Kind");
  const window = await pasted(gm, "# Night\nOrc - a guard\n- fact: Huge\n- Kind");
  await window.click("Mark them again");
  await window.shows("on Orc");
  await window.click("Look over the changes");
  await window.root.getByLabel("It replaces “Big”").check();
  await made(window, "Update these");
  expect(
    await gm.run(() =>
      game.actors
        .getName("Orc")
        .items.map((it) => [it.name, it.system.secret])
        .sort(),
    ),
  ).toEqual([
    ["Huge", false],
    ["Kind", true],
  ]);
});

test("a Duplicate of an import's journal is copied as the notes were written", async ({ gm }) => {
  const text = "# Night\n\n## Foe: Orc\n\n- secret: Kind\n";
  await imported(gm, text);
  const copied = await gm.run(async () => {
    const journal = game.journal.getName("Night");
    const copy = await journal.clone({ name: "Night (Copy)" }, { save: true });
    await journal.delete();
    return game.system.api.exportNotes([copy]);
  });
  expect(copied).toBe(text);
});

test("what notes add to a scene in play is secret, and is prepared", async ({ gm }) => {
  await imported(gm, "## Scene: Mill");
  await gm.run(async () => void (await game.actors.getName("Mill").update({ "system.inPlay": true })));
  await imported(gm, "## Scene: Mill\n- passing: Smoke");
  expect(await gm.run(() => game.system.api.exportNotes(game.actors.getName("Mill")))).toContain(
    "- secret passing: Smoke",
  );
});

test("adding one npc at the top of 100 takes no more writes than the first paste", async ({ gm }) => {
  const npcs = Array.from({ length: 100 }, (_, index) => `## Foe: Guard ${index}\n- Bored`).join("\n");
  const writes = (text) =>
    gm.run(async (notes) => {
      const { socket } = game;
      const emit = socket.emit;
      let count = 0;
      socket.emit = (name, request, ...rest) => {
        count += Number(name === "modifyDocument" && request.action !== "get");
        return emit.call(socket, name, request, ...rest);
      };
      await game.system.api.importNotes(notes);
      socket.emit = emit;
      return count;
    }, text);
  const [first, again] = [await writes(`# Army\n${npcs}`), await writes(`# Army\n## Foe: Captain\n${npcs}`)];
  expect([first, again, await writes(`# Army\n## Foe: Captain\n${npcs}`)]).toEqual([4, 4, 0]);
});

test("front matter, callouts, wiki links, comments and secret blocks come out as they went in", async ({
  gm,
}) => {
  const kept = [
    "> [!note] Aside\n> See [[People/Mara Voss|Mara]].",
    "It rains. <!-- ask Sam --> %% or not %%",
  ];
  const notes = "Notes:\n> Knows [[Mara]].\n>\n> > [!secret]\n> > A spy.";
  const text = `---\ntags: [prep]\n---\n\n# Night\n\n## Foe: Vey, +0\n\n${kept.join("\n\n")}\n\n${notes}\n`;
  await imported(gm, text);
  const copied = (collection, name) =>
    gm.run(([all, it]) => game.system.api.exportNotes(game[all].getName(it)), [collection, name]);
  expect(await copied("journal", "Night")).toBe(text);
  await gm.run(async () => {
    for (const page of game.journal.getName("Night").pages)
      await page.update({ "text.content": `${page.text.content}<p>Added.</p>` });
  });
  const edited = await copied("journal", "Night");
  expect(
    edited
      .replace(/\n+Added\./g, "")
      .replace(/\n+/g, "\n")
      .replace(/ +$/gm, ""),
  ).toBe(text.replace(/\n+/g, "\n"));

  const actor = await copied("actors", "Vey");
  expect(actor).toContain(notes);
  await imported(gm, actor.replace("Vey", "Twin"));
  expect(await gm.run(() => game.actors.getName("Twin").system.notes)).toMatch(
    /<section class="secret"[^>]*><p>A spy/,
  );
});

test("what release 0.3 imported is updated, and not made twice, when its notes are pasted again", async ({
  gm,
}) => {
  const { text, ...stored } = JSON.parse(readFileSync(inProject("test/notes/imported-by-0.3.json"), "utf8"));
  await gm.run(async ({ actors, journal }) => {
    await Actor.createDocuments(actors, { keepId: true });
    await JournalEntry.create(journal, { keepId: true });
  }, stored);
  const before = await sizes(gm);
  expect(await imported(gm, text)).toEqual(["Dock", "Crake", "Ulla"]);
  expect(await sizes(gm)).toEqual(before);
  const after = await gm.run(() => ({
    items: ["Dock", "Crake"].flatMap((name) =>
      game.actors.getName(name).items.map((it) => `${it.name} ${it.system.secret}`),
    ),
    pages: game.journal.getName("Night").pages.map(({ name }) => name),
  }));
  expect(after).toEqual({
    items: ["Foggy false", "Bribed true", "Notice false", "A whistle undefined", "Stern false"],
    pages: ["Night", "Scene: Dock", "NPCs"],
  });
});

test("pasting again adds no second of anything, keeps play and edits, shows a conflict, and spares a namesake", async ({
  gm,
}) => {
  const text =
    "# Night\n## Scene: Mill\n\nIt *creaks*, & it's cold.\n\n- danger: Fire 0/4\n### Foe: Toll Keeper, +3\n- Sly";
  await imported(gm, text);
  const before = await sizes(gm);
  await gm.run(async () => {
    await game.system.api.tick(game.actors.getName("Mill").items.getName("Fire"), 2);
    await game.actors
      .find(({ system }) => system.modifier === 3)
      .update({ "system.modifier": 4, img: "icons/svg/skull.svg" });
  });
  const window = await pasted(gm, text.replace("+3", "+2").replace("0/4", "0/6").replace("cold", "warm"));
  await window.root.locator("[data-view=changes]").click();
  await window.field("Replace “4” with “2”").check();
  expect(await window.root.locator(".fg-change.conflict").count()).toBe(1);
  await window.click("Update these");
  await gm.window("journal-sheet").shows("it's warm");
  expect(await sizes(gm)).toEqual(before);
  const after = await gm.run(() => ({
    keepers: game.actors
      .filter(({ name }) => name === "Toll Keeper")
      .map(({ system, img }) => [system.modifier, img.includes("skull")]),
    fire: game.actors.getName("Mill").items.getName("Fire").system.toObject(),
  }));
  expect(after).toMatchObject({
    keepers: [
      [1, false],
      [2, true],
    ],
    fire: { value: 2, size: 6 },
  });
});

test("an import that is cut off at any write can be run again", async ({ gm, table }) => {
  const empty = await sizes(gm);
  const added = [5, 1, 1, 2];
  for (let nth = 1; nth <= 5; nth += 1) {
    const text = EXAMPLE.replace("The Salt Road", `Road ${nth}`);
    const failed = once(table.host, "request", isWrite, "fail", nth);
    await expect(imported(gm, text)).rejects.toThrow();
    await failed;
    expect(await imported(gm, text)).toHaveLength(5);
    expect(await sizes(gm)).toEqual(empty.map((size, index) => size + nth * added[index]));
  }
  table.errors.length = 0;
});

test("a file is read unless its letters would be lost, and HTML in it does not run", async ({ gm }) => {
  const window = await pasted(gm);
  const text =
    '## Scene: <img src=x onerror="globalThis.ran=1">\n\n<script>globalThis.ran=1</script>\n\n- <b onclick=x>Café</b>';
  const open = (buffer) =>
    window.root.locator("[type=file]").setInputFiles({ name: "n.md", mimeType: "text/markdown", buffer });
  await open(Buffer.from(text, "latin1"));
  await gm.notice("paste its text here");
  await open(Buffer.from(`\ufeff${text}`, "utf16le"));
  await window.root.locator(".fg-note[data-marked=fact]", { hasText: "<b onclick=x>Café</b>" }).waitFor();
  await window.click("Make these");
  await gm.window("journal-sheet").shows("<script>globalThis.ran=1</script>");
  expect(await gm.run(() => globalThis.ran)).toBeUndefined();
});

test("the adventure and the ready characters, copied as text, are the same in a blank world", async ({
  gm,
}) => {
  await (await gm.card("Welcome")).click("Import the adventure");
  await gm.window("journal-sheet").root.waitFor();
  const { names, text, prose } = await gm.run(async () => {
    const [folder, journal] = [game.folders.contents[0], game.journal.contents[0]];
    const party = game.actors.filter(({ type }) => type === "character");
    return {
      names: [...folder.contents, ...party].map(({ name }) => name),
      text: await game.system.api.exportNotes([journal, folder, ...party]),
      prose: journal.pages.map((page) => page.text.content),
    };
  });
  const before = await prepared(gm, names);
  await gm.run(async () => void (await Actor.deleteDocuments(game.actors.map(({ id }) => id))));
  expect((await imported(gm, text)).sort()).toEqual(names.toSorted());
  expect(await prepared(gm, names)).toEqual(before);
  const wordsOf = (pages) =>
    pages
      .join(" ")
      .replace(/<[^>]*>|&#?\w+;/g, " ")
      .match(/\p{L}+/gu)
      .join(" ");
  const after = await gm.run(() =>
    game.journal.contents
      .at(-1)
      .pages.contents.sort((a, b) => a.sort - b.sort)
      .map((page) => page.text.content),
  );
  for (const page of prose) expect(wordsOf(after)).toContain(wordsOf([page]));
});

test("a whole import, copied as text from its folder, gives the same notes again", async ({ gm }) => {
  const names = await imported(gm, EXAMPLE);
  const before = await prepared(gm, names);
  await gm.tab("actors");
  await gm.page.locator("#actors .folder-header").click({ button: "right" });
  await gm.page.locator("#context-menu").getByText("Copy as text").click();
  const window = gm.window("fg-copy-window");
  const [download] = await Promise.all([gm.page.waitForEvent("download"), window.click("Save as a file")]);
  const text = readFileSync(await download.path(), "utf8");
  expect(text).toContain("The river went underground years ago.");
  await gm.run(() =>
    Promise.all([...game.actors, ...game.items, ...game.journal].map((it) => it.delete())).then(() => null),
  );
  await imported(gm, text);
  expect(await prepared(gm, names)).toEqual(before);
  expect(await gm.run(() => game.system.api.exportNotes(game.journal.contents))).toBe(text);
});

test("a player copies their own character whole, and of another only what they may read", async ({
  gm,
  player,
}) => {
  await gm.run(async () => {
    const secret = (name) => [{ name, type: "fact", system: { secret: true } }];
    await game.actors.getName("Elsie").createEmbeddedDocuments("Item", secret("Runaway"));
    await game.actors.getName("Toll Keeper").update({
      "ownership.default": 2,
      "system.notes": '<p>Tall.</p><section class="secret"><p>A spy.</p></section>',
    });
  });
  const sheet = await player.sheet("Elsie");
  await sheet.click("Copy as text");
  expect(await player.window("fg-copy-window").field("Your notes").inputValue()).toMatch(
    /## Character: Elsie[^]*Notice \+2[^]*secret: Runaway/,
  );
  const copied = (name) =>
    player.run(
      (it) => game.system.api.exportNotes(game.actors.getName(it)).catch(({ reason }) => reason),
      name,
    );
  expect(await copied("Toll Keeper")).toMatch(/Greedy[^]*Tall\./);
  expect(await copied("Toll Keeper")).not.toMatch(/Cut the Ropes|threat|spy/);
  await gm.run(
    async () => void (await game.actors.getName("The Old Bridge").update({ "ownership.default": 1 })),
  );
  await expect.poll(() => copied("The Old Bridge")).toBe("nothingToCopy");
});

test("the adventure's links work after its people and threats are renamed", async ({ gm }) => {
  await (await gm.card("Welcome")).click("Import the adventure");
  const page = new Region(gm, gm.window("journal-sheet").root.locator(".journal-entry-page").nth(1));
  await page.root.waitFor();
  await gm.run(async () => {
    const pell = game.actors.getName("Clerk Pell");
    await pell.items.getName("He asks for it in writing").update({ name: "Forms" });
    await pell.update({ name: "Mister Quill" });
  });
  await page.click("Press Pell for the truth");
  const call = await gm.callWindow();
  expect(await call.root.locator("label:has(:checked)").allInnerTexts()).toEqual(
    expect.arrayContaining(["Mister Quill", "Forms"]),
  );
});

test("one line on the Table makes a person, who stays in the world after the scene", async ({ gm }) => {
  const table = await gm.tableWindow();
  await table.bringing();
  await table.field("Start a situation").fill("Footman +1: Drunk, Talkative");
  await expect.poll(() => table.readings()).toEqual(["A person: Footman +1 · Fact: Drunk · Fact: Talkative"]);
  await table.shows("As a place");
  await table.field("Start a situation").press("Enter");
  await table.row("Footman").shows("Talkative");
  await gm.run(() => game.system.api.endScene());
  await expectActor(gm, "Footman", { facts: ["Drunk", "Talkative"] });
  expect(await gm.run(() => game.actors.getName("Footman").folder.name)).toBe("Met in play");
});

testWith({ generation: 14 })(
  "an import's own text, pasted back after play and a renaming, changes nothing and hides what is hidden",
  async ({ gm }) => {
    await imported(gm, "# Train\n## Scene: Dining Car\n### Foe: Waiter x2, +1\n### Foe: Orlo, +2, hidden");
    await gm.say("/bring Dining Car, Waiter x2, Orlo");
    await gm.until(() => game.actors.getName("Waiter 2") && game.actors.getName("Orlo").system.inPlay);
    const text = await gm.run(async () => {
      const { folder } = await game.actors.getName("Dining Car").update({ name: "Restaurant" });
      return game.system.api.exportNotes([folder]);
    });
    const before = await sizes(gm);
    expect([text.includes("Orlo, +2, hidden"), await imported(gm, text), await sizes(gm)]).toEqual([
      true,
      ["Restaurant", "Waiter", "Orlo"],
      before,
    ]);
  },
);
