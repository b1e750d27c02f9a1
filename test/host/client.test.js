// What a lenient mock hides, shown in Chromium under both versions.
import axe from "axe-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { id, openTable } from "./fixtures/table.js";

const SLOW = { timeout: 60_000 };
const eventually = (page, read, argument) =>
  expect.poll(() => page.evaluate(read, argument), { timeout: 10_000 });

describe.each([13, 14])("Foundry %i", SLOW, (generation) => {
  const v14 = generation === 14;
  let table, gm, ann, bob;

  beforeAll(async () => {
    table = await openTable({ generation, prefix: v14 ? "vtt" : "" });
    [gm, ann, bob] = await Promise.all(["GM", "Ann", "Bob"].map(table.join));
    for (const page of [gm, ann, bob]) await page.evaluate(() => ui.sidebar.expand());
  }, SLOW.timeout);
  afterAll(() => table?.close(), SLOW.timeout);

  const say = async (page, line) => {
    await page.locator(v14 ? "#chat-message [contenteditable]" : "#chat-message").fill(line);
    await page.keyboard.press("Enter");
  };
  const post = (page, data) => page.evaluate(async (data) => (await ChatMessage.create(data)).id, data);

  test("starts in order, without the APIs of a secure context, and throws on what it lacks", async () => {
    expect(await gm.evaluate(() => globalThis.heard)).toEqual(["init", "i18nInit", "setup", "ready"]);
    expect(await gm.evaluate(() => [crypto.randomUUID, crypto.subtle, navigator.locks].some(Boolean))).toBe(
      false,
    );
    await expect(gm.evaluate(() => foundry.grid)).rejects.toThrow(
      "not implemented in the host: foundry.grid",
    );
  });

  test("only an author or a GM updates a message, and only an owner an actor", async () => {
    const message = await post(gm, { content: "mine" });
    await eventually(ann, (id) => game.messages.has(id), message).toBe(true);
    await expect(
      ann.evaluate((id) => game.messages.get(id).update({ content: "x" }), message),
    ).rejects.toThrow("lacks permission");
    await expect(post(ann, { author: id("gm") })).rejects.toThrow("lacks permission");
    await expect(bob.evaluate(() => game.actors.getName("Hero").update({ name: "x" }))).rejects.toThrow(
      "lacks permission",
    );
    await expect(ann.evaluate(() => game.user.update({ role: 4 }))).rejects.toThrow("lacks permission");
    await expect(ann.evaluate(() => game.settings.set("tiny", "hard", true))).rejects.toThrow(
      "lacks permission",
    );
    await gm.evaluate(() => game.settings.set("tiny", "hard", true));
    await eventually(ann, () => game.settings.get("tiny", "hard")).toBe(true);
  });

  test("a socket event names its true sender, who does not hear it; a query names nobody", async () => {
    for (const page of [gm, ann]) {
      await page.evaluate(() => {
        globalThis.heard = [];
        for (const name of ["system.other", "system.tiny"])
          game.socket.on(name, (data, sender) => globalThis.heard.push([data, sender]));
        CONFIG.queries["tiny.echo"] = (...args) => JSON.stringify(args);
      });
    }
    await ann.evaluate(() => ["system.other", "system.tiny"].forEach((name) => game.socket.emit(name, name)));
    await eventually(gm, () => globalThis.heard).toEqual([["system.tiny", id("ann")]]);
    expect(await ann.evaluate(() => game.users.activeGM.query("tiny.echo", 1))).toBe("[1,{}]");
    expect(await ann.evaluate(() => globalThis.heard)).toEqual([]);
  });

  test("pre hooks run on the acting client, and the others everywhere", async () => {
    for (const page of [gm, ann]) {
      await page.evaluate(() => {
        globalThis.heard = [];
        for (const hook of ["preUpdateActor", "updateActor"])
          Hooks.once(hook, () => globalThis.heard.push(hook));
      });
    }
    await ann.evaluate(() => void game.actors.getName("Hero").update({ "system.luck": 2 }));
    await eventually(gm, () => globalThis.heard).toEqual(["updateActor"]);
    await eventually(ann, () => globalThis.heard).toEqual(["preUpdateActor", "updateActor"]);
  });

  test("a user is active while any of their tabs is open", async () => {
    const second = await table.join("GM");
    expect(await second.evaluate(() => game.user.isActiveGM)).toBe(true);
    await second.close();
    await post(ann, { content: "sync" });
    expect(await ann.evaluate(() => game.users.activeGM.name)).toBe("GM");
  });

  test("a blind roll reaches everyone, and is drawn without its content", async () => {
    await say(ann, "/blindroll 2d6 + 100");
    await gm.locator(".chat-message.blind", { hasText: "2d6 + 100" }).waitFor();
    for (const page of [ann, bob]) {
      await page.locator(".chat-message.blind", { hasText: "???" }).waitFor();
      expect(await page.evaluate(() => game.messages.contents.at(-1).rolls[0].total)).toBeGreaterThan(100);
    }
  });

  test("a message is drawn several times, and again at each update", async () => {
    await gm.click('#sidebar-tabs [data-action="toggleState"]');
    const message = await post(gm, { content: '<input aria-label="Note">' });
    await gm.evaluate(
      (id) =>
        new foundry.applications.sidebar.apps.ChatPopout({ message: game.messages.get(id) }).render({
          force: true,
        }),
      message,
    );
    await expect.poll(() => gm.locator(`[data-message-id="${message}"]`).count()).toBe(3);
    await gm.click('#sidebar-tabs [data-tab="chat"]');
    await gm.fill("#chat .chat-log input", "half typed");
    await gm.evaluate((id) => game.messages.get(id).update({ flavor: "changed" }), message);
    await expect.poll(() => gm.inputValue("#chat .chat-log input")).toBe("");
    await gm.click('.chat-popout [data-action="close"]');
  });

  test("the server sanitises content and htmlFields only; format escapes nothing; content is enriched", async () => {
    const html = '<b onclick="x()">a</b><script>x()</script>';
    const seen = await gm.evaluate(async (html) => {
      const { system } = await Actor.create({
        name: "New",
        type: "hero",
        system: { story: html, motto: html },
      });
      const message = await ChatMessage.create({ content: `${html} [[1d1]]` });
      const drawn = (await message.renderHTML()).querySelector(".inline-roll").textContent;
      return [
        system.story,
        system.motto,
        message.content,
        drawn,
        game.i18n.format("TINY.Hello", { name: html }),
      ];
    }, html);
    expect(seen).toEqual(["<b>a</b>", html, "<b>a</b> [[1d1]]", "1", `Hello, ${html}`]);
  });

  test("an update merges objects, replaces arrays, and resolves to nothing when nothing lands", async () => {
    const { system, answers } = await gm.evaluate(async () => {
      const actor = await Actor.create({
        name: "Merge",
        type: "hero",
        system: { tags: ["a", "b"], purse: { gold: 1 } },
      });
      await actor.update({ system: { tags: ["c"], purse: { tin: 2 }, luck: "-3.2", stray: 1 } });
      const answers = [await actor.update({ name: "Merge" }), await actor.update({ "system.mood": "odd" })];
      Hooks.once("preUpdateActor", () => false);
      answers.push(await actor.update({ name: "Cancelled" }));
      return { system: actor.toObject().system, answers };
    });
    expect(system).toEqual({
      luck: 0,
      mood: "calm",
      motto: "",
      story: "",
      tags: ["c"],
      purse: { gold: 1, tin: 2 },
    });
    expect(answers).toEqual([undefined, undefined, undefined]);
  });

  test("an id is kept only on request; used twice, it fails for an Item and replaces a message", async () => {
    const create = (keepId) =>
      gm.evaluate(
        async ([_id, keepId]) => {
          const [item] = await game.actors
            .getName("Hero")
            .createEmbeddedDocuments("Item", [{ _id, name: "Key", type: "thing" }], { keepId });
          return item.id;
        },
        [id("key"), keepId],
      );
    expect(await create(false)).not.toBe(id("key"));
    expect(await create(true)).toBe(id("key"));
    await expect(create(true)).rejects.toThrow("already exists");
    const content = await gm.evaluate(async (_id) => {
      for (const content of ["first", "second"]) await ChatMessage.create({ _id, content }, { keepId: true });
      return game.messages.get(_id).content;
    }, id("twice"));
    expect(content).toBe("second");
  });

  test("unlinked tokens share an actor's id, and differ in uuid and data", async () => {
    await gm.evaluate(async () => {
      const { actor } = canvas.scene.tokens.getName("Rat a");
      await actor.update({ "system.luck": 9 });
      await actor.createEmbeddedDocuments("Item", [{ name: "Cheese", type: "thing" }]);
      await actor.items.getName("Tail").delete();
      await game.actors.getName("Rat").update({ "system.motto": "Squeak" });
    });
    const rats = () =>
      canvas.scene.tokens.map(({ actor }) => [
        actor.id,
        fromUuidSync(actor.uuid).system.luck,
        actor.system.motto,
        actor.items.map(({ name }) => name),
      ]);
    const expected = [
      [id("rat"), 9, "Squeak", ["Cheese"]],
      [id("rat"), 1, "Squeak", ["Tail"]],
    ];
    await eventually(gm, rats).toEqual(expected);
    await bob.reload();
    await bob.waitForFunction(() => globalThis.game?.ready);
    await eventually(bob, rats).toEqual(expected);
  });

  test("rolls draw on randomUniform, keep inactive dice, revive by class name, and can be appended", async () => {
    const seen = await gm.evaluate(async () => {
      const faces = [2, 6, 5, 3];
      CONFIG.Dice.randomUniform = () => 1 - (faces.shift() - 0.5) / 6;
      const message = await new CONFIG.Dice.rolls[1]("3d6kh2 - 1").toMessage();
      await message.update({ rolls: [...message.rolls, await Roll.create("1d6").evaluate()] });
      CONFIG.Dice.randomUniform = Math.random;
      const { rolls } = message;
      return [
        rolls.map((roll) => roll.constructor.name),
        rolls[0].dice[0].results.map(({ active }) => active),
        game.modules.get("dice-watcher").shown.slice(-2),
      ];
    });
    expect(seen).toEqual([
      ["LuckyRoll", "Roll"],
      [false, true, true],
      [10, 3],
    ]);
  });

  test("a part has one root, and is replaced whole by someone else's change", async () => {
    const twoRoots = gm.evaluate(() => {
      const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;
      class Broken extends HandlebarsApplicationMixin(ApplicationV2) {
        static PARTS = { body: { template: "systems/tiny/two-roots.hbs" } };
      }
      return new Broken().render({ force: true });
    });
    await expect(twoRoots).rejects.toThrow("single HTML element");

    for (const page of [ann, bob])
      await page.evaluate(() =>
        game.actors
          .getName("Hero")
          .sheet.render({ force: true })
          .then(() => {}),
      );
    expect(await bob.getByLabel("Luck").isDisabled()).toBe(true);
    await ann.getByLabel("Luck").fill("4");
    await ann.getByLabel("Luck").blur();
    await expect.poll(() => bob.getByLabel("Luck").inputValue()).toBe("4");
    await ann.click("prose-mirror .toggle");
    await ann.keyboard.type("Once");
    await ann.click('prose-mirror [data-action="save"]');
    await eventually(gm, () => game.actors.getName("Hero").system.story).toBe("<p>Once</p>");
    await ann.keyboard.press("Escape");
  });

  test("a compendium's entry is dragged onto a sheet", async () => {
    await gm.evaluate(() =>
      game.actors
        .getName("Hero")
        .sheet.render({ force: true, position: { left: 340 } })
        .then(() => {}),
    );
    await gm.click('#sidebar-tabs [data-tab="compendium"]');
    await gm.click('[data-pack="tiny.things"]');
    await gm.dragAndDrop(".compendium-directory .directory-item", ".tiny-sheet ul");
    await eventually(
      ann,
      () => game.actors.getName("Hero").items.getName("Lamp")?._stats.compendiumSource,
    ).toBe(`Compendium.tiny.things.Item.${id("lamp")}`);
    await gm.keyboard.press("Escape");
    await gm.click('#sidebar-tabs [data-tab="chat"]');
  });

  test("the versions differ in modes, chat text, deleting keys and context menus", async () => {
    const outcomes = await gm.evaluate(async () => {
      const hero = game.actors.getName("Hero");
      await hero.update({ "system.purse": { a: 1, b: 2 } });
      const attempts = [
        () => game.settings.get("core", "rollMode"),
        () => game.settings.get("core", "messageMode"),
        async () => (await new Roll("1d6").toMessage({}, { rollMode: "blindroll" })).blind,
        async () => (await new Roll("1d6").toMessage({}, { messageMode: "blind" })).blind,
        async () => (await hero.update({ "system.purse.-=a": null })).system.purse,
        async () => (await hero.update({ "system.purse.b": globalThis._del }))?.system.purse,
      ];
      const outcomes = [];
      for (const attempt of attempts)
        outcomes.push(
          await Promise.resolve()
            .then(attempt)
            .catch(() => "throws"),
        );
      Hooks.once("chatMessage", (_, text) => !(globalThis.heard = text));
      return outcomes;
    });
    expect(outcomes).toEqual(
      v14
        ? ["throws", "public", "throws", true, "throws", { a: 1 }]
        : ["publicroll", "throws", true, false, { b: 2 }, undefined],
    );

    await say(gm, "/luck a&b");
    await eventually(gm, () => globalThis.heard).toBe(v14 ? "<p>/luck a&amp;b</p>" : "/luck a&b");
    await say(gm, "/luck");
    await gm.locator(".notification", { hasText: "not a valid chat message command" }).waitFor();

    await gm.evaluate(
      () => new foundry.applications.ux.ContextMenu(document.body, "#board", [{ name: "Old" }]),
    );
    const failed = v14 && gm.waitForEvent("pageerror");
    await gm.click("#board", { button: "right" });
    if (failed) expect((await failed).message).toContain("deprecated");
    else await gm.click("#context-menu >> text=Old");
  });

  test("render takes a boolean", async () => {
    const outcome = await gm.evaluate(() =>
      ui.players.render(true).then(
        () => "drawn",
        ({ message }) => message,
      ),
    );
    expect(outcome).toBe("drawn");
  });

  test("the pages are accessible in both themes", async () => {
    const faults = async (page) => {
      await page.evaluate(axe.source);
      return page.evaluate(async () =>
        (await globalThis.axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      );
    };
    await gm.evaluate(() => ui.notifications.clear());
    expect(await faults(gm)).toEqual([]);
    await gm.click('#sidebar-tabs [data-tab="settings"]');
    await gm.click("text=Switch Light and Dark");
    await gm.click("text=Configure Settings");
    await gm.click('#sidebar-tabs [data-tab="actors"]');
    await gm.mouse.move(0, 0);
    expect(await faults(gm)).toEqual([]);
    await bob.goto(`${table.host.url}/`);
    expect(await faults(bob)).toEqual([]);
  });
});
