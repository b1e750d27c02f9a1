// A tab is sent nothing of what it missed while it was disconnected.
import { expect } from "vitest";
import { until } from "./support/agreement.js";
import { must, roundTrip } from "./support/commands.js";
import { describeBoth, describeOn } from "./support/fixtures.js";
import { once, recording, writeOf } from "./support/wire.js";
import { ACCEPT, ACCEPTED, afterFailure, cardsIn, declared, ELSIE, opened, rolled } from "./support/world.js";

/** Cuts a user off, does `meanwhile`, and waits until their page has come back by reloading. */
async function blip(host, seat, meanwhile) {
  const back = host.wire.offline(seat.name);
  await seat.notice("The connection dropped.");
  await meanwhile?.();
  await Promise.all([seat.page.waitForEvent("load"), back()]);
  await seat.ready();
}

describeBoth("a tab that was disconnected", (test) => {
  test("does not, as the keeper, write over Grit that changed meanwhile", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const card = await afterFailure(gm, player);
    await blip(host, gm, async () => {
      await until(() => player.run(() => !game.users.activeGM));
      await must(player, { action: "changeGrit", actor: ELSIE, to: 7 });
      await gm.cardWithId(card).click(ACCEPT);
    });
    await player.cardWithId(card).shows("Landed");
    expect((await table.agreed()).actors.Elsie.grit).toBe(8);
  });

  test("does not, as the keeper, land what was withdrawn meanwhile", async ({ table, host, gm }) => {
    const assistant = await table.join("Assistant");
    const card = await declared(gm);
    await blip(host, gm, async () => {
      await must(assistant, { action: "withdraw", card });
      await gm.cardWithId(card).click("Land it now");
    });
    await gm.notice("That consequence is no longer open.");
    expect((await table.agreed()).actors.Elsie.harm).toEqual([]);
  });

  test("neither heals nor rolls from its old copy, and sends its Accept once it is back", async ({
    table,
    host,
    gm,
    player,
  }) => {
    await must(gm, { action: "land", card: await declared(gm, { harm: { level: 2, name: "Cut" } }) });
    const card = await afterFailure(gm, player);
    const sheet = await player.sheet("Elsie");
    await player.cardWithId(card).root.waitFor();
    const sent = recording(host, ({ user, kind }) => user === player.name && kind === "write");
    await blip(host, player, async () => {
      await gm.run(
        async (uuid) => void (await fromUuidSync(uuid).items.getName("Cut").update({ "system.level": 4 })),
        ELSIE,
      );
      await sheet.click("Heal Cut by one level");
      await player.notice("You are not connected");
      await sheet.click("Exert", { modifiers: ["Shift"] });
      await player.cardWithId(card).click(ACCEPT);
    });
    await player.cardWithId(card).shows("Landed");
    expect(sent()).toEqual([]);
    expect((await table.agreed()).actors.Elsie).toMatchObject({
      ...ACCEPTED,
      harm: ["2 Broken Ribs", "4 Cut"],
    });
  });
});

describeOn(14, "a reload brings back", (test) => {
  test("a Save being built, and what was typed on a sheet and in chat", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const sheet = await player.sheet("Elsie");
    await sheet.root.getByRole("textbox", { name: "Add gear" }).fill("Grappling Ho");
    await sheet.unfold("Notes");
    await sheet.root.locator("prose-mirror").getByRole("button", { name: "Edit" }).click();
    await player.page.keyboard.type("Owes the ferryman.");
    const window = await sheet.start("Exert");
    await window.mark("Afraid of Heights", "Hinders");
    await window.field("Other bonus or penalty").fill("Rai");
    await window.field("What is attempted").fill("Cross the bri");
    await player.chatInput().fill("Wait for m");
    await blip(host, player);

    await window.shows("Mod");
    expect(await window.parts()).toEqual(["+1 Exert Skill", "−1 Afraid of Heights"]);
    const typed = [
      window.field("Other bonus or penalty"),
      window.field("What is attempted"),
      sheet.root.getByRole("textbox", { name: "Add gear" }),
    ];
    expect(await Promise.all(typed.map((it) => it.inputValue()))).toEqual([
      "Rai",
      "Cross the bri",
      "Grappling Ho",
    ]);
    expect(await player.typed()).toBe("Wait for m");
    await expect
      .poll(() => gm.run((uuid) => fromUuidSync(uuid).system.notes, ELSIE))
      .toContain("Owes the ferryman.");
    await window.field("Other bonus or penalty").fill("");
    await window.roll([3, 4]);
    expect(cardsIn(await table.agreed(), "save")).toMatchObject([
      { attempt: "Cross the bri", entries: [{ value: -1 }] },
    ]);
  });

  test("a consequence being written, in its form and on a card, and a shared Save's window", async ({
    table,
    gm,
    player,
  }) => {
    const failed = gm.cardWithId(await rolled(player, [1, 2]));
    await failed.field("What happens").fill("2 Broken Ri");
    await gm.cardWithId(await opened(player)).click("Adjust");
    await gm.panel("Consequence");
    const form = await gm.declareWindow();
    await form.target("Elsie", "Bram");
    await form.type("1 Bruised");
    await form.click("Add another");
    await form.type("The rope goes");
    await form.kind("Broken equipment");
    await form.root.getByRole("checkbox", { name: "Elsie: Climbing Rope" }).check();
    await gm.page.reload();
    await gm.ready();

    await gm.saveWindow();
    await expect.poll(() => form.field("What happens").inputValue()).toBe("The rope goes");
    expect(await failed.field("What happens").inputValue()).toBe("2 Broken Ri");
    await form.submit();
    expect(cardsIn(await table.agreed(), "consequence").map((it) => it.declared)).toMatchObject([
      { harm: { level: 1, name: "Bruised" }, targets: [{ name: "Elsie" }, { name: "Bram" }] },
      { kind: "equipment", text: "The rope goes", gear: [{ name: "Climbing Rope" }] },
    ]);
  });

  test("no window whose work was done, or is done now", async ({ table, host, gm, player }) => {
    await gm.panel("Consequence");
    const form = await gm.declareWindow();
    await form.target("Elsie");
    await form.type("1 Bruised");
    void once(host, "request", writeOf("ChatMessage"), "disconnect");
    await Promise.all([gm.page.waitForEvent("load"), form.click("Declare")]);
    await gm.card("Bruised");
    await form.closed();

    const window = await (await player.sheet("Elsie")).start("Exert");
    void once(host, "reply", writeOf("ChatMessage"), "disconnect");
    await Promise.all([player.page.waitForEvent("load"), window.click("Roll")]);
    await player.window("fg-actor-sheet").root.waitFor();
    await roundTrip(player);
    await window.closed();
    const state = await table.agreed();
    expect([cardsIn(state, "consequence").length, cardsIn(state, "save").length]).toEqual([1, 1]);
  });

  test("a Fact whose write was lost, into its field", async ({ host, player }) => {
    const sheet = await player.sheet("Elsie");
    void once(host, "request", writeOf("Item"), "disconnect");
    await Promise.all([player.page.waitForEvent("load"), sheet.add("Add a Fact", "Light Sleeper")]);
    await expect
      .poll(() => sheet.root.getByRole("textbox", { name: "Add a Fact" }).inputValue())
      .toBe("Light Sleeper");
  });

  test("no gear that was stored, though its reply was lost", async ({ host, player }) => {
    const sheet = await player.sheet("Elsie");
    const field = (name) => sheet.root.getByRole("textbox", { name });
    await field("Add a Fact").fill("Light Sle");
    void once(host, "reply", writeOf("Item"), "disconnect");
    await Promise.all([player.page.waitForEvent("load"), sheet.add("Add gear", "Torch +1")]);
    await expect.poll(() => field("Add a Fact").inputValue()).toBe("Light Sle");
    expect(await field("Add gear").inputValue()).toBe("");
    expect(
      await player.run((uuid) => fromUuidSync(uuid).items.filter((it) => it.name === "Torch").length, ELSIE),
    ).toBe(1);
  });

  test("the caret to the chat box, so that typing on rolls no Save", async ({ host, gm, player }) => {
    await (await player.sheet("Elsie")).start("Exert");
    await player.chatInput().fill("I creep");
    await blip(host, player);
    await player.saveWindow();
    await expect.poll(() => player.chatInput().evaluate((it) => it.matches(":focus"))).toBe(true);
    await player.page.keyboard.type(" along");
    expect([await player.typed(), await gm.cards().count()]).toEqual(["I creep along", 1]);
  });

  test("a popped-out card, with what was typed in it", async ({ gm, player }) => {
    const card = await declared(gm);
    await (await player.cardWithId(card).resist()).roll([4, 4]);
    await gm.run(() => ui.sidebar.collapse());
    await (await gm.reminders()).root.getByRole("button", { name: "To be softened" }).click();
    const name = gm.page.locator(".chat-popout").getByLabel("Name of the Harm");
    await name.fill("Winded");
    await gm.window("fg-reminders").closed();
    await gm.page.reload();
    await expect.poll(() => name.inputValue()).toBe("Winded");
  });
});
