import { describe } from "vitest";
import { expect, expectActor, GENERATIONS, testWith } from "./support/fixtures.js";
import { withApi } from "./support/scenes.js";

describe.each(GENERATIONS)("generation %i", (generation) => {
  const test = testWith({ generation });

  test("/save and /throw roll at once, however they are typed", async ({ player }) => {
    const marked = ["+1 Exert Skill", "+1 Steady Hands", "−1 Afraid of Heights"];
    const lines = [
      ["/save", [], /Pass/],
      ["/save +1", ["+1 Bonus"], /Pass/],
      ["/SAVE −2 binary", ["−2 Penalty"], /Binary.*The Save fails/i],
      ['/throw exert +Steady Hands -"Afraid of Heights"', marked, /Pass/],
      ["/Throw\u00a0 EXERT  +steady\u00a0hands −“afraid of heights”", marked, /Pass/],
      [
        "/throw not -rotten +2 R&D <help> # Look <b>down</b>",
        ["+2 Notice Skill", "−1 Rotten Planks The Old Bridge", "+2 R&D <help>"],
        /Look <b>down<\/b>/,
      ],
      ["/save falling off a horse", [], /You stay in the saddle/],
    ];
    for (const [line, parts, text] of lines) {
      const card = await player.posting(() => player.say(line, [4, 4]));
      expect(await card.parts(), line).toEqual(parts);
      expect(await card.text(), line).toMatch(text);
      expect(await player.typed(), line).toBe("");
    }
  });

  test("a line that cannot be used says why, and is not lost", async ({ player }) => {
    const lines = [
      ["/throw Exret", "Nothing is called “Exret”. Choose from: Aim, Channel"],
      ["/throw s", "“s” could mean: Sneak, Sway."],
      ["/throw", "A Throw needs a Skill"],
      ["/throw exert +Greedy", "Choose from: Steady Hands"],
      ['/save +"Steady', "never closed"],
      ["/save +500", "from -99 to 99"],
      ["/harm 2 Broken Ribs", "Only a GM can do that."],
    ];
    for (const [line, why] of lines) {
      await player.say(line);
      await player.notice(why);
      await expect.poll(() => player.typed()).toBe(line);
      await player.run(() => ui.notifications.clear());
    }
    expect(await player.run(() => game.messages.size)).toBe(0);
  });

  test("other commands and plain talk pass untouched", async ({ player }) => {
    await player.run(() => {
      globalThis.passed = [];
      Hooks.on("chatMessage", (_log, text) => (globalThis.passed.push(text), !text.includes("/saveall")));
    });
    for (const line of ["/saveall now", "/roll 2d6", "I will /save you"]) {
      await player.say(line);
      await expect.poll(() => player.typed()).toBe("");
    }
    expect(await player.run(() => [globalThis.passed.length, game.messages.map((it) => it.type)])).toEqual([
      3,
      ["base", "base"],
    ]);
  });

  test("/harm lands on a targeted token or opens the form; so does /consequence; /rest rests", async ({
    gm,
    player,
  }) => {
    await gm.say("/harm Level 2 Harm: Broken Ribs");
    const form = await gm.declareWindow();
    expect(await form.field("What happens").inputValue()).toBe("Broken Ribs");
    await form.target("Bram");
    expect(await (await gm.posting(() => form.submit())).text()).toContain(
      "Level 2 Harm: Broken Ribs Bram To answer",
    );

    await gm.page.locator("#tokens [data-token-id=fgTokenElsie0000] [data-action=target]").click();
    expect(await (await gm.posting(() => gm.say("/HARM  3  “Lost” Tooth"))).text()).toContain(
      "Level 3 Harm: “Lost” Tooth Elsie To answer",
    );

    await gm.say("/consequence severe exposure The keeper saw you");
    const card = await gm.posting(async () => (await gm.declareWindow()).submit());
    expect(await card.text()).toMatch(/Exposure\W*Severe The keeper saw you Elsie/i);

    await player.say("/rest");
    await player.confirm("Long Rest");
    await expectActor(gm, "Elsie", { grit: 0 });
  });

  test("a link in chat starts a player's own Save, and a GM's call for one", async ({ gm, player }) => {
    await gm.say("The horse bolts! [[/save binary]]{Stay on the horse}");
    const link = (seat) => seat.page.locator("#chat").getByRole("button", { name: "Stay on the horse" });
    await link(player).press("Enter");
    const card = await player.posting(async () => (await player.saveWindow()).roll([3, 4]));
    expect(await card.text()).toMatch(/Binary.*Stay on the horse Seven/i);

    await link(gm).click();
    const call = await gm.callWindow();
    expect([
      await call.field("Binary").isChecked(),
      await call.field("What is attempted").inputValue(),
    ]).toEqual([true, "Stay on the horse"]);
  });

  test("a Skill or an effect table dragged to the hotbar makes a macro", async ({ player }) => {
    await withApi(player, ({ elsie }) =>
      elsie.createEmbeddedDocuments("Item", [{ name: "Omens", type: "save" }]).then(() => null),
    );
    const sheet = await player.sheet("Elsie");
    const slot = (number) => player.page.locator(`#hotbar [data-slot="${number}"]`);
    for (const [number, name] of [
      [1, "Exert"],
      [2, "Omens"],
      [3, "Exert"],
    ]) {
      await sheet.button(name).dragTo(slot(number));
      await slot(number).getByRole("button", { name }).waitFor();
    }
    expect(await player.run(() => game.macros.size)).toBe(2);
    await sheet.close();
    for (const [number, name] of [
      [1, "Exert"],
      [2, "Omens"],
    ]) {
      await slot(number).click();
      const card = await player.posting(async () => (await player.saveWindow()).roll([4, 4]));
      expect(await card.root.locator(".fg-title").innerText()).toBe(name);
    }
    await withApi(player, ({ elsie, own }) =>
      own(elsie, "Exert")
        .delete()
        .then(() => null),
    );
    await slot(1).click();
    await player.notice("That Item no longer exists.");
  });

  test("the panel stays single as Foundry moves the chat input about", async ({ player }) => {
    for (const tab of ["actors", "chat", "journal", "chat"]) await player.tab(tab);
    expect(await player.page.locator(".fg-panel").count()).toBe(1);
    await player.panel("Save");
    expect(await (await player.saveWindow()).mod()).toBe("+0");
  });
});
