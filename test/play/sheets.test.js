import { expect, expectActor, test } from "./support/fixtures.js";
import { withApi } from "./support/scenes.js";
import { requestsAt } from "./support/table.js";

async function retype(input, text) {
  await input.fill(text);
  await input.blur();
}

test("Facts are added, renamed, reordered and deleted in place", async ({ player }) => {
  const sheet = await player.sheet("Elsie");
  await sheet.add("Add a Fact", "  Quick   Study ");
  await expect
    .poll(sheet.facts)
    .toEqual(["Steady Hands", "Afraid of Heights", "Never Forgets a Road", "Quick Study"]);

  await retype(sheet.row("Quick Study").getByLabel("Name", { exact: true }), "Slow Study");
  await sheet
    .row("Slow Study")
    .locator(".fg-grip")
    .dragTo(sheet.row("Steady Hands"), { sourcePosition: { x: 4, y: 4 } });
  await expect
    .poll(sheet.facts)
    .toEqual(["Slow Study", "Steady Hands", "Afraid of Heights", "Never Forgets a Road"]);

  await sheet.row("Slow Study").getByLabel("Name", { exact: true }).focus();
  for (const place of [1, 2]) {
    await player.page.keyboard.press("Alt+ArrowDown");
    await expect.poll(async () => (await sheet.facts()).indexOf("Slow Study")).toBe(place);
  }

  await sheet.click("Delete Slow Study");
  await player.page.locator("dialog [data-action=yes]").click();
  await expectActor(player, "Elsie", {
    facts: ["Steady Hands", "Afraid of Heights", "Never Forgets a Road"],
  });
});

test("S2: a pasted list adds each new Fact once, whatever its bullets", async ({ second }) => {
  const sheet = await second.sheet("Bram");
  const before = await sheet.facts();
  await sheet.paste("Add a Fact", "- Tall\r\n\r\n• Owes Money\n3. Left-handed\n* tall\n STRONG ");
  await second.page.keyboard.press("Enter");
  await expect.poll(sheet.facts).toEqual([...before, "Tall", "Owes Money", "Left-handed"]);
  await second.notice("Bram already has “Strong”.");
});

test("a refused entry says why, and what was typed stays", async ({ player }) => {
  const sheet = await player.sheet("Elsie");
  const cases = [
    ["Add a Fact", "x".repeat(201), "That is 201 characters long, and the most is 200."],
    ["Add a Fact", "steady  hands", "Elsie already has"],
    ["Add Harm", "7 Dead", "Harm needs a level from 1 to 4"],
    ["Add gear", "Cannon +100", "from -99 to 99"],
  ];
  for (const [label, typed, why] of cases) {
    await sheet.add(label, typed);
    await player.notice(why);
    expect(await sheet.root.getByRole("textbox", { name: label }).inputValue()).toBe(typed);
  }
  await retype(sheet.field("Rating of Exert"), "lots");
  await player.notice("“lots” is not a whole number.");
  expect(await sheet.field("Rating of Exert").inputValue()).toBe("lots");
  expect(await player.run(() => game.user.character.items.getName("Exert").system.rating)).toBe(1);
});

test("T1: Skills are rated, added and renamed in place", async ({ player }) => {
  const sheet = await player.sheet("Elsie");
  await retype(sheet.field("Rating of Aim"), "− 2");
  await expect.poll(() => sheet.field("Rating of Aim").inputValue()).toBe("−2");
  await sheet.root.locator("[data-action=editSkills]").click();
  await sheet.add("Add a Skill", "Ride +1");
  await retype(sheet.row("Ride").getByLabel("Name", { exact: true }), "Ride Hard");
  await sheet.click("Delete Aim", { modifiers: ["Shift"] });
  await sheet.root.locator("[data-action=editSkills]").click();
  await expect.poll(sheet.skills).not.toContain("Aim");
  expect(await (await sheet.start("Ride Hard")).mod()).toBe("+1");
});

test("C3: Harm heals by one level or at once, and gear breaks and mends", async ({ player }) => {
  const sheet = await player.sheet("Elsie");
  await sheet.paste("Add Harm", "2 Sprain\nLevel 3 Harm: Gash");
  await player.page.keyboard.press("Enter");
  await sheet.click("Heal Sprain by one level");
  await expect.poll(() => sheet.harm()).toEqual(["Level 1 Harm: Sprain", "Level 3 Harm: Gash"]);
  await sheet.click("Heal Sprain by one level");
  await sheet.click("Heal Gash at once");
  await sheet.click("Break or mend Climbing Rope");
  await expectActor(player, "Elsie", { harm: [], broken: ["Climbing Rope"] });
  await sheet.click("Break or mend Climbing Rope");
  await expectActor(player, "Elsie", { broken: [] });
});

test("an Item dropped from a compendium arrives once, and a second copy of a Fact not at all", async ({
  second,
}) => {
  const sheet = await second.sheet("Bram");
  const before = await sheet.facts();
  await second.tab("compendium");
  await second.page.locator("[data-pack='facts-and-grit.samples']").click();
  const name = await second.run(
    () =>
      game.packs
        .get("facts-and-grit.samples")
        .index.find((it) => it.type === "fact" && !game.user.character.items.getName(it.name)).name,
  );
  const entry = second.page.locator(".compendium-directory .directory-item", { hasText: name });
  await entry.dragTo(sheet.root.locator(".fg-facts h2"));
  await expect.poll(async () => (await sheet.facts()).toSorted()).toEqual([...before, name].toSorted());
  await entry.dragTo(sheet.root.locator(".fg-facts h2"));
  await second.notice(`Bram already has “${name}”.`);
  expect(await sheet.facts()).toHaveLength(before.length + 1);
});

test("each Item type has a sheet that stores its fields", async ({ gm }) => {
  const edits = {
    skill: [{ Rating: "2" }, { rating: 2 }],
    fact: [
      { "Weight, for or against": "3", "Secret: only": true, "Lasts beyond": false },
      { weight: 3, secret: true, lasting: false },
    ],
    harm: [{ "What caused it": "The fall" }, { cause: "The fall" }],
    gear: [
      { Bonus: "+2", Quantity: "4", "Broken: gives": true },
      { bonus: 2, quantity: 4, broken: true },
    ],
    save: [
      { Fumble: "You drown.", "Facts count": false },
      { rows: { fumble: "You drown.", crit: "" }, factsCount: false },
    ],
  };
  for (const [type, [fields, stored]] of Object.entries(edits)) {
    await gm.run((it) => Item.create({ name: it, type: it }, { renderSheet: true }).then(() => null), type);
    const sheet = gm.window("fg-item-sheet");
    for (const [label, value] of Object.entries(fields)) {
      const field = sheet.root.getByRole(typeof value === "boolean" ? "checkbox" : "textbox", {
        name: label,
      });
      await (typeof value === "boolean" ? field.setChecked(value) : retype(field, value));
    }
    await expect
      .poll(() => gm.run((it) => game.items.getName(it).system.toObject(), type))
      .toMatchObject(stored);
    expect(await sheet.root.locator(".fg-portrait img").getAttribute("src")).toContain(`icons/${type}.svg`);
    await sheet.close();
  }
});

test("a new character starts with the chosen Skills and some advice; a copy stays as it is", async ({
  gm,
}) => {
  const make = (name) =>
    gm.run(
      (it) =>
        Actor.create({ name: it, type: "character" }).then((actor) => actor.items.map((item) => item.name)),
      name,
    );
  const starter = await make("Wren");
  expect(starter).toHaveLength(12);
  expect(starter).toContain("Exert");
  expect(await gm.run(() => game.actors.getName("Wren").prototypeToken.actorLink)).toBe(true);
  const withFact = await gm.run(async () => {
    const actor = await Actor.create({
      name: "Scripted",
      type: "character",
      items: [{ name: "Tall", type: "fact" }],
    });
    return [actor.itemTypes.fact.length, actor.itemTypes.skill.length, actor.prototypeToken.actorLink];
  });
  expect(withFact).toEqual([1, 12, true]);
  const sheet = await gm.sheet("Wren");
  expect(await sheet.text()).toContain("one Skill at +2 and three at +1");
  await sheet.close();

  await gm.run(async () => {
    const folder = await Folder.create({ name: "Sea Skills", type: "Item" });
    await Item.createDocuments(["Sail", "Swim"].map((name) => ({ name, type: "skill", folder: folder.id })));
  });
  const choose = async (label) => {
    await gm.tab("settings");
    await gm.page.getByRole("button", { name: "Configure Settings" }).click();
    await gm.page.getByLabel("Starting Skills").selectOption({ label });
    await gm.page.getByRole("button", { name: "Save Changes" }).click();
    await gm.page.locator("#settings-config").waitFor({ state: "detached" });
  };
  await choose("No Skills");
  expect(await make("Bare")).toEqual([]);
  await choose("Folder: Sea Skills");
  expect(await make("Sailor")).toEqual(["Sail", "Swim"]);
  expect(
    await gm.run(
      async () =>
        (await game.actors.getName("Bare").clone({ name: "Twin" }, { save: true, addSource: true })).items
          .size,
    ),
  ).toBe(0);
  await gm.run(() =>
    game.folders
      .getName("Sea Skills")
      .delete()
      .then(() => null),
  );
  expect(await make("Orphan")).toEqual([]);
  await gm.notice("The list of starting Skills is gone");
});

test("a Limited user sees a face, and an Observer all but the secrets", async ({ gm, player }) => {
  const sheet = await player.sheet("Toll Keeper");
  expect(await sheet.root.locator(".fg-body").innerText()).toMatch(
    /^Toll Keeper\s+Owns the only way across, and knows it$/,
  );
  expect(await sheet.root.innerHTML()).not.toContain("Greedy");

  await withApi(gm, ({ keeper }) => keeper.update({ "ownership.default": 2 }).then(() => null));
  await expect.poll(sheet.facts).toEqual(["Greedy", "Knows Every Plank"]);
  expect(await sheet.root.innerHTML()).not.toContain("Cut the Ropes");
  expect(
    await sheet.root
      .locator(".fg-body :is(input, textarea, button:not(.fg-read), prose-mirror):enabled")
      .count(),
  ).toBe(0);

  await withApi(player, ({ keeper, own }) =>
    own(keeper, "Cut the Ropes")
      .sheet.render({ force: true })
      .then(() => null),
  );
  expect(await player.source()).not.toContain("Cut the Ropes");
});

test("typing, focus and scroll survive someone else's update", async ({ gm, player }) => {
  const { keyboard } = player.page;
  let round = 0;
  const disturb = async () => {
    const name = `Rumour ${++round}`;
    await withApi(
      gm,
      async ({ elsie }, fact) => {
        await elsie.update({ "system.concept": fact, "system.notes": `<p>${fact}</p>` });
        await elsie.createEmbeddedDocuments("Item", [{ name: fact, type: "fact", sort: -1 }]);
      },
      name,
    );
    await expect.poll(sheet.facts).toContain(name);
  };
  const typeThrough = async (field, interruption = disturb) => {
    await field.click();
    await keyboard.press("ControlOrMeta+a");
    await keyboard.type("Half tyed");
    await keyboard.press("ArrowLeft");
    await keyboard.press("ArrowLeft");
    await interruption();
    await keyboard.type("p");
    expect(await field.evaluate((it) => it.value ?? it.textContent)).toBe("Half typed");
  };

  const sheet = await player.sheet("Elsie");
  await typeThrough(sheet.root.getByRole("textbox", { name: "Add a Fact" }));
  await typeThrough(sheet.field("Concept"));
  await typeThrough(sheet.row("Steady Hands").getByLabel("Name", { exact: true }));

  await sheet.unfold("Notes");
  await sheet.root.locator("prose-mirror .toggle").click();
  const body = sheet.root.locator(".fg-body");
  await typeThrough(sheet.root.locator("prose-mirror [contenteditable]"), async () => {
    expect(await body.evaluate((it) => it.scrollTop)).toBeGreaterThan(50);
    await disturb();
    expect(await body.evaluate((it) => it.scrollTop)).toBeGreaterThan(50);
  });
  await sheet.root.locator("prose-mirror [data-action=save]").click();
  await expect.poll(() => withApi(gm, ({ elsie }) => elsie.system.notes)).toBe("<p>Half typed</p>");

  const window = await sheet.start("Exert");
  await typeThrough(window.field("What is attempted"), async () => {
    await disturb();
    await window.shows(`Rumour ${round}`);
  });
  await window.mark("Afraid of Heights", "Hinders");
  const seven = await player.posting(() => window.roll([3, 4]));
  await typeThrough(seven.field("Write a new Fact"), async () => {
    await withApi(
      gm,
      ({ message }, id) =>
        message(id)
          .update({ flavor: "Redrawn" })
          .then(() => null),
      await seven.id(),
    );
    await player.page.locator("#chat").getByText("Redrawn").waitFor();
  });
});

test("one user's edit does not write over another's", async ({ table, gm, player }) => {
  const sheet = await player.sheet("Elsie");
  const requests = requestsAt(table);
  await retype(sheet.field("Concept"), "A courier");
  await expect.poll(() => withApi(gm, ({ elsie }) => elsie.system.concept)).toBe("A courier");
  expect(requests().map(({ payload }) => payload.data)).toEqual([
    [{ _id: "fgActorElsie0000", system: { concept: "A courier" } }],
  ]);
});

test("a sheet can be made small, and keeps its size when it is drawn again", async ({ player }) => {
  const sheet = await player.sheet("Elsie");
  await player.run(() => void game.user.character.sheet.setPosition({ width: 340, height: 400 }));
  await sheet.add("Add a Fact", "Small");
  await expect.poll(sheet.facts).toContain("Small");
  expect(await sheet.root.boundingBox()).toMatchObject({ width: 340, height: 400 });
  expect(await sheet.root.locator(".fg-body").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});
