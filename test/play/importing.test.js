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

test("the preview changes a heading, a clock and a secret, and those choices hold when the notes are pasted again", async ({
  gm,
}) => {
  const text = "# Night\n## The Miller\n- Floury\n- Owes the Gang\n- Panic 0/4";
  const window = await pasted(gm, text);
  await window.field("What The Miller is").selectOption({ label: "Ally" });
  await window.click("Owes the Gang is secret");
  await window.click("danger");
  await window.button("progress").waitFor();
  await window.click("Make these");
  await window.closed();
  await imported(gm, `${text}\n- Limps`);
  const [{ system, items }] = await prepared(gm, ["The Miller"]);
  expect([system.side, ...items.map((it) => [it.name, it.system.secret, it.system.pressure])]).toEqual([
    "ally",
    ["Floury", false, undefined],
    ["Owes the Gang", true, undefined],
    ["Panic", false, false],
    ["Limps", false, undefined],
  ]);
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
  await window.shows("Keep mine: 4");
  expect(await window.root.locator(".fg-conflict").count()).toBe(1);
  await window.click("Use the notes: 2");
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
  for (let nth = 1; nth <= 7; nth += 1) {
    const text = EXAMPLE.replace("The Salt Road", `Road ${nth}`);
    const failed = once(table.host, "request", isWrite, "fail", nth);
    await expect(imported(gm, text)).rejects.toThrow();
    await failed;
    expect(await imported(gm, text)).toHaveLength(5);
    expect(await sizes(gm)).toEqual(empty.map((size, index) => size + nth * added[index]));
  }
  table.errors.length = 0;
});

test("an import can be taken back until something in it is edited or played", async ({ gm }) => {
  const empty = await sizes(gm);
  await imported(gm, `${EXAMPLE}\n## Skills\n- Ride`.replace("The Salt Road", "First"));
  for (const title of ["Edited", "Played"]) await imported(gm, `# ${title}\n## Foe: ${title} Ogre\n- Big`);
  await gm.run(async () => {
    await game.actors.getName("Edited Ogre").items.getName("Big").update({ name: "Huge" });
    for (const inPlay of [true, false])
      await game.actors.getName("Played Ogre").update({ "system.inPlay": inPlay });
  });
  await imported(gm, "# Played\n## Foe: Played Ogre\n- Big\n- Slow");
  const window = await pasted(gm);
  await window.shows("Pasted before");
  await window.click("Take back");
  await gm.confirm("Take back");
  await expect.poll(() => sizes(gm)).toEqual([2, 0, 2, 2].map((more, index) => empty[index] + more));
  expect(await gm.run(() => game.settings.get("facts-and-grit", "startingSkills"))).toBe(
    "facts-and-grit.skills",
  );
});

test("a file is read, and HTML in it does not run", async ({ gm }) => {
  const window = await pasted(gm);
  const text =
    '## Scene: <img src=x onerror="globalThis.ran=1">\n\n<script>globalThis.ran=1</script>\n\n- <b onclick=x>Café</b>';
  await window.root.locator("[type=file]").setInputFiles({
    name: "n.md",
    mimeType: "text/markdown",
    buffer: Buffer.from(`\ufeff${text}`, "utf16le"),
  });
  await window.shows("<b onclick=x>Café</b>");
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
  await table.shows("A place: Footman +1: Drunk, Talkative");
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
