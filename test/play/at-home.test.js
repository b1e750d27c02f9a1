// Foundry's own facilities: tokens, keys, journals and menus.
import { describe } from "vitest";
import { must } from "../faults/support/commands.js";
import { accepting, BRAM, BRIDGE, declared, ELSIE, TOLL_KEEPER } from "../faults/support/world.js";
import { expect, GENERATIONS, testWith } from "./support/fixtures.js";

const TOKEN = "Scene.fgSceneBridge000.Token.fgTokenKeeper001";
const KEEPER = `${TOKEN}.Actor.fgActorKeeper000`;

const edit = (seat, uuid, changes) =>
  seat.run(async ([it, to]) => void (await fromUuidSync(it).update(to)), [uuid, changes]);
const tokenRow = (seat, name) => seat.page.locator("#tokens .token", { hasText: name }).first();
const icons = (seat) => () =>
  seat.page
    .locator("#tokens .effect")
    .evaluateAll((all) =>
      all.map(
        (it) =>
          `${it.parentElement.textContent} ${it.matches(".overlay") ? "over " : ""}${it.src.split("/").at(-1)}`,
      ),
    );

describe.each(GENERATIONS)("on %i", (generation) => {
  const test = testWith({ generation });

  test("new and ready characters can see", async ({ gm }) => {
    const sights = await gm.run(async () => {
      const ready = await game.packs.get("facts-and-grit.actors").getDocuments();
      const made = [
        await Actor.create({ name: "Wren", type: "character" }),
        ...(await game.system.api.importNotes("## Character: Pip")).actors,
      ];
      return [...made, ...ready.filter(({ type }) => type === "character")].map(
        (it) => it.prototypeToken.sight.enabled,
      );
    });
    expect(new Set(sights)).toEqual(new Set([true]));
  });

  test("tokens show the worst Harm that is not secret, and who is out, until it is undone", async ({
    gm,
    player,
  }) => {
    await gm.run(async (uuid) => {
      const { id: tokenId, parent } = fromUuidSync(uuid);
      await Combat.create({ scene: parent.id, combatants: [{ tokenId, sceneId: parent.id }] });
    }, TOKEN);
    const isDefeated = () => player.run(() => game.combat.combatants.contents[0].isDefeated);
    for (const level of [1, 2])
      await must(player, accepting(await declared(gm, { harm: { level, name: `Cut ${level}` } })));
    const felled = await declared(gm, { targets: [KEEPER], harm: { level: 4, name: "Felled" } });
    await expect
      .poll(icons(player))
      .toEqual(["Elsie harm-2.svg", "Toll Keeper harm-4.svg", "Toll Keeper over skull.svg"]);
    expect(await isDefeated()).toBe(true);

    await must(gm, { action: "undo", card: felled });
    await edit(gm, await gm.run((it) => fromUuidSync(it).items.getName("Cut 2").uuid, ELSIE), {
      "system.secret": true,
    });
    await expect.poll(icons(player)).toEqual(["Elsie harm-1.svg"]);
    expect(await isDefeated()).toBe(false);
  });

  test("a token's HUD starts its Save, and for a GM a consequence", async ({ gm, player }) => {
    for (const seat of [gm, player]) await tokenRow(seat, "Elsie").click({ button: "right" });
    expect(await player.page.locator("#token-hud button").count()).toBe(1);
    await player.page.locator("#token-hud").getByLabel("Start a Save").click();
    await (await player.saveWindow()).shows("Steady Hands");
    await gm.page.locator("#token-hud").getByLabel("Declare a consequence").click();
    await gm.page
      .locator(`.fg-declare-window input[value="${ELSIE}"]:checked`)
      .waitFor({ state: "attached" });
  });

  test("the Table has a button and a key, a Save has a key, and Foundry's keys are off where the focus is parked", async ({
    gm,
    player,
  }) => {
    await player.page.keyboard.press("v");
    await player.saveWindow();
    await gm.run((uuid) => void fromUuidSync(uuid).object.control(), TOKEN);
    const table = gm.window("fg-table-window");
    for (const open of [
      () => gm.page.keyboard.press("b"),
      () => gm.page.getByLabel("Open the Table").click(),
    ]) {
      await open();
      await gm.until(() => document.activeElement.closest(".fg-table-window") !== null);
      expect(await gm.run(() => game.keyboard.hasFocus)).toBe(true);
      await gm.page.keyboard.press("Backspace");
      await gm.page.keyboard.press("Escape");
      await table.closed();
    }
    expect(await gm.run((uuid) => fromUuidSync(uuid) !== null, TOKEN)).toBe(true);
  });

  test("Reveal on a secret block in notes stays revealed", async ({ gm }) => {
    await edit(gm, ELSIE, {
      "system.notes": '<section class="secret" id="secret-1"><p>A spy.</p></section>',
    });
    const sheet = await gm.sheetAt(ELSIE);
    await sheet.unfold("Notes");
    await sheet.root.locator("secret-block").getByText("Reveal").click();
    await sheet.root.locator("secret-block").getByText("Hide").waitFor();
    await edit(gm, ELSIE, { "system.concept": "Later" });
    expect(await gm.run((it) => fromUuidSync(it).system.notes, ELSIE)).toContain("revealed");
  });

  test("an embed is live, shows each reader what they may know, and brings its actor into play", async ({
    gm,
    player,
  }) => {
    const id = await gm.run(async () => {
      const notes = "## Foe: Duke, +2\n- Proud\n- secret: A Ghoul\n- danger: Hunger 1/4\n- threat: 2 Bitten";
      const [duke] = (await game.system.api.importNotes(notes)).actors;
      const pages = [{ name: "Who", text: { content: `<p>@Embed[${duke.uuid}]</p>` } }];
      return (await JournalEntry.create({ name: "Handout", ownership: { default: 2 }, pages })).id;
    });
    await player.until((it) => game.journal.has(it), id);
    for (const seat of [gm, player]) await seat.run((it) => void game.journal.get(it).sheet.render(true), id);
    const [mine, theirs] = [gm, player].map((seat) => seat.window("journal-sheet"));
    await theirs.shows("There is nothing to show here just now.");
    expect(await theirs.root.textContent()).not.toContain("Duke");
    await mine.shows("A Ghoul");
    await mine.click("Bring into play");
    await theirs.shows("Proud");
    await mine.root.locator("[data-action=tickClock][data-by='1']").click();
    await theirs.shows("2/4");
    expect(await theirs.root.textContent()).not.toMatch(/Ghoul|Bitten|Bring/);
    await mine.root.locator(".fg-threat").click();
    await gm.window("fg-call-window").root.waitFor();
  });

  test("the Actors tab's menu brings an actor into play", async ({ gm }) => {
    await edit(gm, BRIDGE, { "system.inPlay": false });
    await gm.tab("actors");
    await gm.page
      .locator("#actors [data-entry-id]", { hasText: "The Old Bridge" })
      .click({ button: "right" });
    await gm.page.locator("#context-menu").getByText("Bring into play").click();
    await expect.poll(() => gm.run((it) => fromUuidSync(it).system.inPlay, BRIDGE)).toBe(true);
  });
});

const test = testWith({ generation: 14 });

test("gear is handed over, a row moved and a macro made without dragging, and Shift rolls the macro at once", async ({
  gm,
  player,
}) => {
  const sheet = await player.sheetAt(ELSIE);
  await sheet.root.getByLabel("Give Climbing Rope to…").press("Enter");
  await player.window("fg-choice-window").click("Bram");
  await player.confirm("Hand it over");
  await expect
    .poll(() =>
      gm.run(
        (all) => all.map((it) => Boolean(fromUuidSync(it).items.getName("Climbing Rope"))),
        [ELSIE, BRAM],
      ),
    )
    .toEqual([false, true]);

  const open = async (name) => {
    await player.run(
      async (it) => void (await game.user.character.items.getName(it).sheet.render(true)),
      name,
    );
    return player.window("fg-item-sheet");
  };
  const fact = await open("Afraid of Heights");
  await fact.click("Move up");
  await expect
    .poll(() => sheet.root.locator(".fg-facts li").first().locator("textarea").inputValue())
    .toBe("Afraid of Heights");
  await fact.close();
  await (await open("Exert")).click("Add to the hotbar");
  const macro = player.page.locator("#hotbar").getByLabel("Exert");
  await macro.waitFor();
  for (const name of ["fg-item-sheet", "fg-actor-sheet"]) await player.window(name).close();
  await (await player.posting(() => macro.click({ modifiers: ["Shift"] }))).shows("Outcome");
});

test("a ready threat is given to an npc from its own sheet", async ({ gm }) => {
  const name = await gm.run(async () => {
    const [threat] = await game.packs.get("facts-and-grit.threats").getDocuments();
    return (await threat.sheet.render(true)).document.name;
  });
  await gm.window("fg-item-sheet").click("Give to…");
  await gm.window("fg-choice-window").click("Toll Keeper");
  await expect
    .poll(() => gm.run(([uuid, it]) => fromUuidSync(uuid).items.getName(it)?.type, [TOLL_KEEPER, name]))
    .toBe("threat");
});

test("a called Save makes the sound of dice", async ({ gm, player }) => {
  const called = await gm.run(
    async (it) => (await game.system.api.openSave({ actor: fromUuidSync(it) })).id,
    ELSIE,
  );
  await player.cardWithId(called).click("Roll");
  for (const seat of [gm, player])
    await expect.poll(() => seat.run(() => foundry.audio.AudioHelper.played)).toEqual(["sounds/dice.wav"]);
});

test("a detached Table is as narrow as a phone, and keeps its own layout", async ({ gm }) => {
  const table = await gm.tableWindow();
  const [popup] = await Promise.all([gm.page.waitForEvent("popup"), table.root.getByLabel("Detach").click()]);
  await popup.setViewportSize({ width: 400, height: 820 });
  await popup.getByRole("button", { name: "Call for a Save" }).click();
  await popup.locator(".fg-call-window").waitFor();
  const heights = await popup
    .locator(".fg-table-window .fg-holder .fg-icon:visible")
    .evaluateAll((all) => all.map((it) => it.offsetHeight));
  expect([heights.length > 0, Math.max(...heights) < 44]).toEqual([true, true]);
});

test("an embedded npc is its token on the Table, and a deleted one is said to be gone", async ({ gm }) => {
  await declared(gm, { targets: [KEEPER] });
  await gm.run(async (uuid) => {
    const pages = [{ name: "Who", text: { content: `<p>@Embed[${uuid}]</p>` } }];
    await (await JournalEntry.create({ name: "Handout", pages })).sheet.render(true);
  }, TOLL_KEEPER);
  const block = gm.page.locator(".fg-embed");
  await expect.poll(() => block.textContent()).toContain("Broken Ribs");
  await gm.run(async (uuid) => void (await fromUuidSync(uuid).delete()), TOLL_KEEPER);
  await expect.poll(() => block.textContent()).toContain("no longer exists");
});

test("an embed that is out of sight catches up when it is scrolled to, but hides a new secret at once", async ({
  gm,
  player,
}) => {
  const id = await gm.run(async (uuid) => {
    const content = `<p>@Embed[${uuid}]</p>${"<p>Far below.</p>".repeat(200)}<p>@Embed[${uuid}]</p>`;
    const pages = [{ name: "Where", text: { content } }];
    return (await JournalEntry.create({ name: "Handout", ownership: { default: 2 }, pages })).id;
  }, BRIDGE);
  await player.until((it) => game.journal.has(it), id);
  await player.run((it) => void game.journal.get(it).sheet.render(true), id);
  const [near, far] = [0, 1].map((nth) => player.page.locator(".fg-embed").nth(nth));
  await expect.poll(() => far.textContent()).toContain("Gusting Wind");

  const change = (name, changes) =>
    gm.run(
      async ([uuid, item, data]) => void (await fromUuidSync(uuid).items.getName(item).update(data)),
      [BRIDGE, name, changes],
    );
  await change("Gusting Wind", { "system.secret": true });
  await expect.poll(() => far.textContent()).not.toContain("Gusting Wind");

  await change("Rotten Planks", { name: "Mended Planks" });
  await expect.poll(() => near.textContent()).toContain("Mended Planks");
  expect(await far.textContent()).toContain("Rotten Planks");
  await far.scrollIntoViewIfNeeded();
  await expect.poll(() => far.textContent()).toContain("Mended Planks");
});

test("a window builds its context once for one change", async ({ gm, player }) => {
  await player.sheet("Elsie");
  await player.run(() => {
    const { sheet } = game.user.character;
    const build = sheet.context;
    globalThis.counts = { built: 0, rendered: 0 };
    sheet.context = () => ((globalThis.counts.built += 1), build.call(sheet));
    sheet.addEventListener("render", () => (globalThis.counts.rendered += 1));
  });
  await edit(gm, ELSIE, { "system.concept": "A ferrywoman" });
  await player.until(() => globalThis.counts.rendered > 0);
  expect(await player.run(() => globalThis.counts)).toEqual({ built: 1, rendered: 1 });
});
