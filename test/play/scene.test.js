import { describe } from "vitest";
import { must } from "../faults/support/commands.js";
import { clearLog } from "../faults/support/world.js";
import { expect, expectActor, GENERATIONS, testWith } from "./support/fixtures.js";
import { rollFor, withApi } from "./support/scenes.js";
import { BELL, CUDGEL, drop, GUARD, heightOf, heistWorld, latestCall, VAULT } from "./support/stage.js";

/** What a card shows by itself. `text()` would unfold it. */
const gistOf = async ({ root }) => (await root.innerText()).replace(/\s+/g, " ").trim();

const testOn = (generation) => testWith({ generation, seed: heistWorld() });
const test = testOn(14);

const inPlay = (gm, ...uuids) =>
  gm.run(
    (all) =>
      Promise.all(all.map((it) => foundry.utils.fromUuidSync(it).update({ "system.inPlay": true }))).then(
        () => null,
      ),
    uuids,
  );

describe.each(GENERATIONS)("generation %i", (generation) => {
  testOn(generation)(
    "X1, X2, X3, X4: a heist and a fight, with three players and no map",
    async ({ gm, player, second, third }) => {
      const [table, seen] = [await gm.tableWindow(), await player.tableWindow()];
      const vault = await table.start("The Vault");
      await vault.add("Add a Fact or a clock", "progress: Open the vault 0/4");
      await vault.add("Add a Fact or a clock", "passing: Lamp Oil");
      await seen.shows("Lamp Oil");
      expect(await seen.clocks()).toEqual(["Alarm 0/4", "Open the vault 0/4"]);
      expect(await player.source()).not.toMatch(/Hidden Door|A bell rings/);
      await vault.click("Reveal Hidden Door");
      await seen.shows("Hidden Door");

      // An obstacle that three face and two fail.
      await gm.run(() => {
        globalThis.clicks = 0;
        for (const type of ["pointerdown", "change"])
          addEventListener(
            type,
            ({ target }) => (globalThis.clicks += type === "pointerdown" ? 1 : 2 * target.matches("select")),
            true,
          );
      });
      await vault.click("A bell rings");
      const call = await gm.callWindow();
      await call.click("Everyone");
      await call.root.locator("[name=skill]").selectOption("Sneak");
      await call.click("Call for a Save");
      await call.closed();
      const { card, ids } = await latestCall(gm);
      await player.cardWithId(ids[0]).shows("A bell rings");
      expect(await heightOf(player.cardWithId(ids[0]))).toBeLessThanOrEqual(420);
      expect(
        await player.page
          .locator("#chat .chat-message:visible", { hasNotText: /Welcome to|A new scene|Revealed/ })
          .count(),
      ).toBe(1);
      await seen.click("Echoing Hall");
      await seen.click("+1 Echoing Hall");
      await seen.button("−1 Echoing Hall").waitFor();
      await player.fixDice([2, 3]);
      await seen.click("Roll");
      await second.fixDice([1, 3]);
      await second.rowWithId(ids[1]).click("Roll");
      await card.shows("Failed: Elsie and Bram");
      await gm.fixDice([5, 5]);
      await card.click("Roll for the rest");
      await third.rowWithId(ids[2]).shows("Pass");
      expect((await card.buttons()).slice(0, 2)).toEqual([
        "Open the vault +2",
        "Declare the stakes for all who failed: A bell rings",
      ]);
      const rung = await gm.posting(() => card.click("Declare the stakes for all who failed: A bell rings"));
      await seen.click("Resist (1 Grit)");
      const resist = await player.saveWindow();
      expect(await resist.parts()).toEqual(["+2 Notice Skill"]);
      await resist.roll([4, 4]);
      await rung.click("Confirm");
      await expect.poll(() => seen.clocks()).toContain("Alarm 1/4");
      expect(await gm.run(() => globalThis.clicks)).toBeLessThanOrEqual(8);

      // Success moves the scene.
      const crit = await gm.posting(() => rollFor(player, [6, 6]));
      const gain = await gm.posting(() => crit.click("Open the vault +3"));
      await expect.poll(() => seen.clocks()).toContain("Open the vault 3/4");
      await gain.click("Undo");
      await expect.poll(() => seen.clocks()).toContain("Open the vault 0/4");
      await vault.button("Tick Open the vault").focus();
      for (let tick = 0; tick < 5; tick += 1) await gm.page.keyboard.press("Enter");
      await (await third.card("A clock is full")).shows("Open the vault");

      // The fight.
      for (let nth = 0; nth < 2; nth += 1) {
        await drop(table.root, "Actor", GUARD);
        await expect.poll(async () => (await seen.names("foes")).length).toBe(nth + 1);
      }
      const sheet = await second.sheet("Bram");
      const strike = async (foe, dice) => {
        const window = await sheet.start("Sneak");
        await window.root.locator("[name=foe]").selectOption({ label: foe });
        await window.mark("Drowsy", "Helps");
        const offered = await window.root.locator("[name=foe] option").allInnerTexts();
        expect(await window.field("GM's modifier").inputValue()).toBe("+1");
        return { offered, card: await gm.posting(() => window.roll(dice)) };
      };
      await (await strike("Guard 2", [5, 4, 3, 3])).card.click("Level 2 Harm on Guard 2");
      await (await seen.member("Guard 2")).shows("out");
      await expectActor(gm, "Guard", { harm: [] });
      const miss = await strike("Guard", [1, 2, 3, 3]);
      expect(miss.offered).toEqual(["Nobody", "Guard", "Elsie", "Odile"]);
      await (
        await second.sees(await gm.posting(() => miss.card.click("Level 2 Harm: Cudgelled")))
      ).click("Accept (+1 Grit)");
      await expectActor(gm, "Bram", { grit: 2, harm: ["2 Cudgelled"] });

      await (await table.member("Guard")).root.locator("[data-action=openSheet]").click();
      await gm.window("fg-actor-sheet").click("Save, no Skill");
      const swing = await gm.saveWindow();
      expect(await swing.parts()).toEqual(["+1 Modifier"]);
      await swing.root.locator("[name=foe]").selectOption({ label: "Odile" });
      const hit = await gm.posting(() => swing.roll([5, 5, 2, 2]));
      await (await third.sees(await gm.posting(() => hit.click("Level 2 Harm: Cudgelled")))).click("Accept");
      await expectActor(gm, "Odile", { grit: 1, harm: ["2 Cudgelled"] });
      await gm.window("fg-actor-sheet").root.locator("[data-action=close]").click();

      // The scene ends, and is played again.
      await table.click("End the scene");
      await gm.window("fg-confirm").shows("The Vault: Lamp Oil");
      await gm.confirm("End the scene");
      await expect.poll(() => seen.clocks()).toEqual([]);
      await expectActor(gm, "The Vault", { facts: ["Echoing Hall", "Hidden Door"] });
      expect(await gm.run(() => game.actors.size)).toBe(5);
      await table.bringing();
      await table.click("Reset The Vault");
      await gm.confirm("Reset");
      await table.click("The Vault");
      await expect.poll(() => seen.clocks()).toEqual(["Alarm 0/4", "Open the vault 0/4"]);
      expect(await seen.text()).not.toContain("Hidden Door");
      expect(await gm.run(() => game.messages.filter(({ type }) => type === "clock").length)).toBe(1);
    },
  );
});

test("a table that uses none of it sees no new control on a card or in a Save", async ({ gm, player }) => {
  const buttonsAfter = async (dice) => {
    const card = gm.cardWithId(await rollFor(player, dice));
    await card.shows("Outcome");
    return [...(await card.buttons()), ...(await card.root.locator("summary").allInnerTexts())];
  };
  expect(await buttonsAfter([5, 5])).toEqual(["Correct or void"]);
  expect(await buttonsAfter([1, 2])).toEqual([
    "Others",
    "Declare",
    "As narrated",
    "More…",
    "Let it go",
    "Correct or void",
  ]);
  const window = await (await player.sheet("Elsie")).start("Exert");
  expect(await window.root.locator("select").count()).toBe(1);
});

test("X3: the form keeps a threat, which can be dropped on a card, a sheet and a row, also without its clock", async ({
  gm,
  player,
}) => {
  await inPlay(gm, VAULT);
  await gm.panel("Consequence");
  const form = await gm.declareWindow();
  await form.type("1 Scalded");
  await form.root.locator("[name=clock]").selectOption({ label: "The Vault: Alarm" });
  await form.unfold("Keep as a threat");
  await form.click("Keep it");
  await gm.notice("“Scalded” is now a threat of The Vault.");
  await form.root.locator("[data-action=close]").click();
  const kept = await gm.run(() => game.actors.getName("The Vault").items.getName("Scalded").uuid);

  const failure = await gm.posting(() => rollFor(player, [1, 2]));
  const card = await player.sees(await gm.posting(() => drop(failure.root, "Item", kept)));
  await card.shows("Ticks “Alarm” by 1.");
  await card.click("Accept (+1 Grit)");
  await expectActor(gm, "Elsie", { grit: 2, harm: ["1 Scalded"] });

  await gm.run(() =>
    game.actors
      .getName("The Vault")
      .items.getName("Alarm")
      .delete()
      .then(() => null),
  );
  const table = await gm.tableWindow();
  await (await gm.posting(() => drop(table.row("Bram").root, "Item", BELL))).party("Bram").root.waitFor();
  await gm.notice("its clock is gone");
  const sheet = await gm.sheet("Odile");
  await (
    await gm.posting(() => drop(sheet.root.locator(".fg-body"), "Item", CUDGEL))
  )
    .party("Odile")
    .root.waitFor();
  expect(await gm.run(() => game.actors.getName("Odile").itemTypes.threat.length)).toBe(0);
});

test("X2: a Seven offers its gain beside its catch, and a Fact can be left", async ({ gm, player }) => {
  await inPlay(gm, VAULT);
  const seven = gm.cardWithId(await rollFor(player, [3, 3]));
  await seven.shows("A bell rings");
  const sheet = await gm.sheet("The Vault");
  await sheet.add("Add a clock", "Escape 0/13");
  await gm.notice("A clock has 2 to 12 segments, not 13.");
  await sheet.add("Add a clock", "progress: Escape 0/6");
  await expect
    .poll(() => seven.buttons())
    .toEqual([
      "Escape +1",
      "Reveal: Hidden Door",
      "A bell rings",
      "Others",
      "Declare",
      "As narrated",
      "More…",
      "Let it go",
    ]);
  await seven.unfold("Leave a Fact");
  await seven.field("Leave a Fact").fill("Door Ajar");
  const left = await gm.posting(() => seven.field("Leave a Fact").press("Enter"));
  await expectActor(player, "The Vault", { facts: expect.arrayContaining(["Door Ajar"]) });
  await left.click("Undo");
  await expectActor(player, "The Vault", { facts: ["Echoing Hall", "Hidden Door"] });
});

test("consequences that were declared together are accepted with one click", async ({ gm, player }) => {
  await gm.cardWithId(await rollFor(player, [1, 2])).click("More…");
  const form = await gm.declareWindow();
  await form.type("1 Cut");
  await form.click("Add another");
  await form.type("2 Burn");
  await form.submit();
  await (await player.card("Burn")).click("Accept all 2 (+1 Grit)");
  await expectActor(gm, "Elsie", { grit: 2, harm: ["1 Cut", "2 Burn"] });
});

test("a card that is over folds when a later one comes, but not under a reader who has scrolled up", async ({
  gm,
  player,
}) => {
  const waiting = player.cardWithId(
    await withApi(gm, async ({ api, elsie }) => (await api.declare({ targets: elsie })).id),
  );
  const first = player.cardWithId(
    await rollFor(player, [5, 4], { attempt: "Cross the bridge", hinders: "Afraid of Heights" }),
  );
  await first.shows("Outcome");
  const failure = await rollFor(player, [1, 2]);
  await expect.poll(() => gistOf(first)).toBe("Exert Pass Cross the bridge");
  expect(await heightOf(first)).toBeLessThanOrEqual(120);
  for (let nth = 0; nth < 6; nth += 1) await rollFor(player, [5, 4]);
  await expect.poll(() => gistOf(player.cardWithId(failure))).toBe("Exert Failure");
  expect(await gm.cardWithId(failure).buttons()).toContain("Let it go");
  expect(await waiting.buttons()).toContain("Accept");

  await first.root.locator(".fg-gist").click();
  await first.shows("Afraid of Heights");
  await player.page.mouse.move(0, 0);
  await player.page.locator("#chat .chat-scroll").evaluate((log) => log.scrollTo(0, 0));
  await player.until(() => !ui.chat.isAtBottom);
  const before = await first.root.boundingBox();
  await player.sees(await gm.posting(() => rollFor(gm, [5, 4])));
  expect(await first.root.boundingBox()).toEqual(before);
});

test("the Table can be read at 320 px, with six characters and ten foes", async ({ gm, player }) => {
  await inPlay(gm, VAULT, GUARD);
  await gm.run(async () => {
    const elsie = game.actors.getName("Elsie").toObject();
    await Actor.createDocuments(
      ["Wilhelmina Featherstonehaugh-Cholmondeley", "Jo", "Kit"].map((name) => ({
        ...elsie,
        _id: undefined,
        name,
      })),
    );
  });
  const table = await gm.tableWindow();
  for (let copy = 0; copy < 9; copy += 1) await table.tool("Guard", "Bring in a copy of Guard");
  await withApi(gm, ({ api, elsie }) => api.declare({ targets: elsie }).then(() => null));
  for (const window of [table, await player.tableWindow()]) {
    await expect
      .poll(() => window.names("foes"))
      .toEqual(["Guard", ...[2, 3, 4, 5, 6, 7, 8, 9, 10].map((it) => `Guard ${it}`)]);
    const spilling = await window.root.evaluate((root) => {
      foundry.applications.instances.get(root.id).setPosition({ width: 320 });
      const { right } = root.getBoundingClientRect();
      return [...root.querySelectorAll(".fg-body *")]
        .filter((it) => it.getBoundingClientRect().right > right)
        .map((it) => it.className);
    });
    expect([(await window.names("party")).length, spilling]).toEqual([6, []]);
  }
});

test("X3: a renamed clock is still ticked, the Table declares a call's stakes once, and the bin deletes the whole call", async ({
  gm,
}) => {
  await inPlay(gm, VAULT);
  await gm.fixDice([1, 2, 1, 2]);
  await withApi(
    gm,
    async ({ api, elsie, bram }, bell) => {
      const stakes = foundry.utils.fromUuidSync(bell);
      await stakes.parent.items.getName("Alarm").update({ name: "Uproar" });
      await new Promise((done) => Hooks.once("updateItem", done));
      for (const save of await api.callSave({ actors: [elsie, bram], stakes })) await api.rollSave(save);
    },
    BELL,
  );
  const { card } = await latestCall(gm);
  const table = await gm.tableWindow();
  const declared = await gm.posting(() => table.click("Declare the stakes for all who failed: A bell rings"));
  expect(await declared.text()).toMatch(/Ticks “Uproar” by 2.*Elsie To answer.*Bram To answer/);
  await gm.page
    .locator("#chat .chat-message", { has: gm.page.locator(".fg-call") })
    .locator(".message-delete")
    .click();
  await card.closed();
  await expect.poll(() => gm.run(() => game.messages.filter(({ type }) => type === "save").length)).toBe(0);
});

test("X2, X3: a clock and a threat are written on their own sheets, and a foe and a threat come from a compendium", async ({
  gm,
  player,
}) => {
  await inPlay(gm, VAULT);
  const enter = async (sheet, label, text) => {
    await sheet.field(label).fill(text);
    await sheet.field(label).press("Tab");
  };
  const clock = await gm.sheetAt(`${VAULT}.Item.fgItemVault2xxxx`);
  await enter(clock, "Segments", "13");
  await gm.notice("A clock has 2 to 12 segments, not 13.");
  await enter(clock, "Segments", "2");
  await player.until(() => game.actors.getName("The Vault").items.getName("Alarm").system.size === 2);
  await (await gm.posting(() => enter(clock, "Ticks", "2"))).shows("A clock is full");
  await clock.close();

  const threat = await gm.sheetAt(BELL);
  await enter(threat, "Breaks gear called", "climbing rope, Lantern");
  await enter(threat, "Leave a Fact behind", "Deafened");
  await threat.close();
  const table = await gm.tableWindow();
  const card = await gm.posting(() => drop(table.row("Elsie").root, "Item", BELL));
  expect(await card.text()).toMatch(/Breaks Elsie's Climbing Rope. Leaves the Fact “Deafened”/);

  await drop(table.root, "Actor", "Compendium.facts-and-grit.cast.Actor.fgFoeMudlark0000");
  await drop(table.row("Mudlark").root, "Item", "Compendium.facts-and-grit.threats.Item.fgThreat00000015");
  await table.row("Mudlark").shows("Someone heard that, and is coming to look");
  await drop(table.root, "Actor", "Actor.fgActorBram00000");
  await gm.notice("Bram is a character");
});

test("the scene's API names a wrong argument, and keeps a GM's actions to a GM", async ({ gm, player }) => {
  const reasons = (seat) =>
    withApi(seat, ({ api, elsie, own }) => {
      const fact = own(elsie, "Steady Hands");
      const calls = [
        api.callSave({ actors: elsie, stakes: fact }),
        api.callSave({ actors: elsie, mode: "self" }),
        api.callSave({ actors: [] }),
        api.tick(fact, 1),
        api.endScene(),
      ];
      return Promise.all(
        calls.map((it) =>
          it.then(
            () => "done",
            (error) => error.reason,
          ),
        ),
      );
    });
  expect(await reasons(gm)).toEqual(["notAThreat", "notAChoice", "noThrower", "clockGone", "done"]);
  expect(await reasons(player)).toEqual(["gmOnly", "gmOnly", "gmOnly", "clockGone", "gmOnly"]);
});

test("X3: the GM sets, hides and takes away the stakes of an open Save", async ({ gm, player }) => {
  await inPlay(gm, VAULT);
  const card = await gm.posting(() =>
    withApi(player, ({ api, elsie }) => api.openSave({ actor: elsie }).then(() => null)),
  );
  const seen = await player.sees(card);
  await card.click("Adjust");
  const window = await gm.saveWindow();
  await window.root.locator("[name=stakes]").selectOption("A bell rings");
  await seen.shows("A bell rings");
  await window.field("Hide the stakes").click();
  await card.shows("Hidden stakes");
  await expect.poll(() => seen.text()).not.toMatch(/stakes|bell/i);
  await window.root.locator("[name=stakes]").selectOption("");
  await expect.poll(() => card.text()).not.toMatch(/stakes|bell/i);
});

test("the GM mends a mistyped Fact and deletes a clock without leaving the Table", async ({ gm, player }) => {
  await inPlay(gm, VAULT);
  const [table, seen] = [await gm.tableWindow(), await player.tableWindow()];
  const vault = table.row("The Vault");
  expect(await vault.button("Delete Alarm").count()).toBe(0);
  await vault.add("Add a Fact or a clock", "Thik Smoke");
  await seen.shows("Thik Smoke");
  await vault.click("Delete Alarm");
  await gm.window("dialog").click("Yes");
  await expect.poll(() => seen.clocks()).toEqual([]);
  await vault.click("Edit Thik Smoke");
  const name = gm.window("fg-item-sheet").field("Name");
  await name.fill("Thick Smoke");
  await name.press("Enter");
  await seen.shows("Thick Smoke");
  expect(await seen.button("Edit Thick Smoke").count()).toBe(0);
});

test("C1: one click lets all the failures of a call go, also after one was let go by itself", async ({
  gm,
}) => {
  const table = await gm.tableWindow();
  await gm.fixDice([1, 2, 1, 2, 1, 2]);
  await withApi(
    gm,
    async ({ api }) => void (await api.callSave({ actors: game.actors.filter((it) => it.hasPlayerOwner) })),
  );
  const { card, ids } = await latestCall(gm);
  await card.click("Roll for the rest");
  await card.shows("Failed: Elsie, Bram, and Odile");
  await gm.rowWithId(ids[0]).unfold("Elsie");
  await gm.rowWithId(ids[0]).click("Let it go");
  await expect.poll(() => table.root.locator(".fg-foot li").count()).toBe(2);
  await card.root.locator("> .fg-declaring").getByRole("button", { name: "Let it go" }).click();
  await table.shows("Nothing just now");
  for (const id of ids) await gm.rowWithId(id).shows("Let go");
});

test("the field for a situation knows a disguised npc and a count, starts a secret one hidden, and refuses a character", async ({
  gm,
  player,
}) => {
  await gm.run(async (uuid) => {
    const tokens = [{ name: "Merchant", actorId: uuid.split(".")[1], actorLink: true }];
    await Scene.create({ name: "Market", active: true, tokens });
  }, GUARD);
  const [table, seen] = [await gm.tableWindow(), await player.tableWindow()];
  await table.bringing();
  async function start(text) {
    await table.field("Start a situation").fill(text);
    await table.field("Start a situation").press("Enter");
  }
  await start("secret: Ambush");
  await table.row("Ambush").shows("hidden");
  await start("Elsie");
  await gm.notice("Elsie is a character");
  await start("Guard");
  await expect.poll(() => seen.names("foes")).toEqual(["Merchant"]);
  await expect.poll(() => table.field("Start a situation").inputValue()).toBe("");
  await start("Guard x2");
  await expect.poll(() => seen.names("foes")).toEqual(["Merchant", "Merchant 2"]);
  expect(await player.source()).not.toMatch(/Ambush|Guard\b/);

  await (await table.member("Merchant 2")).tool("Delete Merchant 2");
  await gm.confirm("Cancel");
  await gm.window("fg-confirm").closed();
  expect(await table.names("foes")).toHaveLength(2);
  await table.tool("Merchant 2", "Delete Merchant 2");
  await gm.confirm("Delete the copy");
  await expect.poll(() => seen.names("foes")).toEqual(["Merchant"]);
});

test("X4: what comes into the scene while its ending is shown is asked about too", async ({ gm }) => {
  await inPlay(gm, VAULT);
  await (await gm.tableWindow()).click("End the scene");
  const question = gm.window("fg-confirm");
  await question.field("The Vault").uncheck();
  await must(gm, { action: "addToScene", actor: VAULT, items: [{ name: "Late", lasting: false }] });
  await gm.confirm("End the scene");
  await question.shows("The Vault: Late");
  expect(await question.field("The Vault").isChecked()).toBe(false);
  await gm.posting(() => gm.confirm("End the scene"));
  await expectActor(gm, "The Vault", { facts: ["Echoing Hall", "Hidden Door"] });
});

test("a player's Table shows what came of their roll, and they are told of a consequence that is deleted", async ({
  gm,
  player,
}) => {
  const table = await player.tableWindow();
  await withApi(gm, async ({ api, elsie }) => void (await api.callSave({ actors: [elsie] })));
  await player.fixDice([1, 2]);
  await table.click("Roll");
  await table.shows("Failure, Outcome −4");
  await gm.declare("3 Run Through", { on: "Elsie" });
  await table.click("Resist (1 Grit)");
  expect(await (await player.saveWindow()).text()).toContain("Level 3 Harm: Run Through");
  await clearLog(gm);
  await player.notice("it will not happen: Elsie: Level 3 Harm: Run Through");
});

test("what is typed under a pen outlasts a click on that pen and a reload and its row, and is quoted if its actor is deleted", async ({
  gm,
}) => {
  await inPlay(gm, GUARD);
  const table = await gm.tableWindow();
  const field = table.row("Guard").root.locator("textarea");
  await table.tool("Guard", "Write on Guard");
  await field.fill("Limping\nOut of breath");
  await table.tool("Guard", "Write on Guard");
  await gm.page.reload();
  await expect.poll(() => field.inputValue()).toBe("Limping\nOut of breath");
  await table.tool("Guard", "Set Guard aside");
  await field.waitFor({ state: "detached" });
  await inPlay(gm, GUARD);
  await expect.poll(() => field.inputValue()).toBe("Limping\nOut of breath");
  await gm.run(async (uuid) => void (await fromUuidSync(uuid).delete()), GUARD);
  await gm.notice("“Limping · Out of breath” was not stored");
});

test("C5: a rest's card stops offering to take it back once an Undo has followed", async ({ gm }) => {
  const harm = await gm.declare("2 Bad Knee", { on: "Bram" });
  await harm.click("Land it now");
  await harm.shows("Landed");
  const id = await harm.id();
  const rest = await gm.posting(() => withApi(gm, ({ api, bram }) => api.longRest(bram)));
  expect(await rest.buttons()).toEqual(["Take the rest back"]);
  await withApi(gm, ({ api, message }, card) => api.undo(message(card)), id);
  await expect.poll(() => rest.buttons()).toEqual([]);
});
