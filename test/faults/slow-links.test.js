// Nothing here is timed. Traffic is held, and what is on screen or on the wire meanwhile is looked at.
import { describe, expect } from "vitest";
import { until } from "./support/agreement.js";
import { must, press, roundTrip } from "./support/commands.js";
import { describeBoth, testOn } from "./support/fixtures.js";
import { hold, isWrite, operationsIn, packet, recording, writeOf } from "./support/wire.js";
import { ACCEPT, accepting, afterFailure, BRAM, declared, ELSIE, opened, rolled } from "./support/world.js";

const test = testOn(14);

/** Holds back all that this user sends from now on. */
const cutOff = (host, seat) => hold(host, "request", ({ user }) => user === seat.name);

/** Clicks, and gives what `read` finds in the page when the next frame is about to be drawn. */
const inNextFrame = (control, read) =>
  control.evaluate(
    (element, script) =>
      new Promise((resolve) => {
        requestAnimationFrame(() => resolve((0, eval)(script)(element)));
        element.click();
      }),
    String(read),
  );

describeBoth("few round trips", (test, generation) => {
  const documentsIn = (traffic) =>
    operationsIn(traffic)
      .map(({ documentName }) => documentName)
      .join();

  test("the last Accept of a group is one batch, or else a plan, all its effects at once and the card", async ({
    table,
    host,
    gm,
    player,
    second,
  }) => {
    const causes = [await rolled(player, [1, 2]), await rolled(second, [1, 2], { actor: BRAM })];
    const card = await declared(gm, { targets: [ELSIE, BRAM], causes });
    await must(second, accepting(card, BRAM));
    const writes = recording(host);
    const gate = hold(host, "request", writeOf("Item"));
    const outcome = press(player, accepting(card));
    await gate.reached;
    const together =
      generation === 14
        ? ["Item,Item,Actor,Actor,ChatMessage"]
        : ["Setting", "Item", "Item", "Actor", "Actor"];
    await expect.poll(() => writes().map(documentsIn)).toEqual(together);
    gate.release();
    expect(await outcome).toBe("done");
    expect(writes().map(documentsIn).slice(together.length)).toEqual(
      generation === 14 ? [] : ["ChatMessage", "Setting"],
    );
    expect((await table.agreed()).actors).toMatchObject({ Elsie: { grit: 2 }, Bram: { grit: 2 } });
  });

  test("a called Save is rolled with one command and one write", async ({ host, gm, player }) => {
    const card = player.cardWithId(await opened(gm));
    const [commands, writes] = [recording(host, packet("command")), recording(host)];
    await card.click("Roll");
    await card.shows("Outcome");
    expect([new Set(commands().map(({ payload }) => payload.id)).size, writes().length]).toEqual([1, 1]);
  });

  test("two changes of one character's Grit in one command are both stored, and both told", async ({
    table,
    gm,
    player,
  }) => {
    const causes = [await rolled(player, [1, 2]), await rolled(player, [1, 2])];
    await gm.run(
      () => void Hooks.on("factsAndGrit.gritChanged", (_actor, { to }) => (globalThis.told ??= []).push(to)),
    );
    await must(player, accepting(await declared(gm, { causes })));
    expect((await table.agreed()).actors.Elsie).toMatchObject({ grit: 3, history: ["gained 1", "gained 1"] });
    expect(await gm.run(() => globalThis.told)).toEqual([2, 3]);
  });

  test("receipts are dropped once their Throw and its consequences have left the log", async ({
    gm,
    player,
  }) => {
    const receipts = () => gm.run((uuid) => Object.keys(fromUuidSync(uuid).system.receipts), ELSIE);
    const remove = (id) => gm.run(async (it) => void (await game.messages.get(it).delete()), id);
    const [gone, undoable, undone] = [
      await rolled(player, [1, 2]),
      await rolled(player, [1, 2]),
      await rolled(player, [1, 2]),
    ];
    const cards = [];
    for (const save of [gone, undoable, undone]) {
      cards.push(await declared(gm, { causes: [save] }));
      await must(player, accepting(cards.at(-1)));
    }
    for (const id of [gone, cards[0], undoable]) await remove(id);
    await must(gm, { action: "undo", card: cards[2] });
    expect(await receipts()).toEqual([undoable]);
  });
});

describe("before the keeper has heard of it", () => {
  test("a Resist's window opens and is used, and the roll follows its marks", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const id = await declared(gm);
    const gate = cutOff(host, player);
    const resist = player.cardWithId(id).button("Resist (1 Grit)");
    expect(
      await inNextFrame(resist, () => Boolean(document.querySelector(".fg-save-window [data-action=roll]"))),
    ).toBe(true);
    const window = await player.saveWindow();
    await window.choose("Exert");
    await window.mark("Steady Hands", "Helps");
    await player.fixDice([2, 3]);
    await window.click("Roll");
    gate.release();
    await window.closed();
    expect((await table.agreed()).cards[id]).toMatchObject({ status: "resisted", resist: { dice: [2, 3] } });
    expect(await player.settledNotices()).toEqual([]);
  });

  test("what is marked for a Resist that someone else got to first does not go on theirs", async ({
    table,
    host,
    gm,
    player,
    second,
  }) => {
    const id = await declared(gm, { targets: [ELSIE, BRAM] });
    const gate = cutOff(host, player);
    const window = await player.cardWithId(id).resist();
    await window.click("−2");
    await second.cardWithId(id).resist();
    await window.closed();
    gate.release();
    await player.notice("Bram is already Resisting it.");
    await roundTrip(player);
    expect((await table.agreed()).cards[id].resist).toMatchObject({ thrower: { name: "Bram" }, entries: [] });
  });

  test("each click in a shared Save shows, marked as pending, and each counts", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const card = player.cardWithId(await opened(gm));
    await card.click("Invoke Facts");
    const window = await player.saveWindow();
    const gate = cutOff(host, player);

    const helps = window.root
      .getByRole("group", { name: "Steady Hands" })
      .getByRole("button", { name: "Helps" });
    await window.mark("Steady Hands", "Hinders");
    expect(await inNextFrame(helps, (it) => [it.ariaPressed, Boolean(it.closest(".fg-pending"))])).toEqual([
      "true",
      true,
    ]);
    await window.button("+1").dblclick();
    await window.field("Other bonus or penalty").fill("Rain");
    await window.click("−2");
    await window.click("−1");
    await window.field("What is attempted").fill("Cross");
    await window.field("What is attempted").press("Tab");
    await must(gm, { action: "changeGrit", actor: ELSIE, by: 1 });
    const parts = ["+1 Exert", "+1 Steady Hands", "+1 Bonus", "+1 Bonus", "−2 Rain", "−1 Penalty"].map((it) =>
      expect.stringContaining(it),
    );
    expect([await window.parts(), await window.field("What is attempted").inputValue()]).toEqual([
      parts,
      "Cross",
    ]);

    await player.fixDice([3, 3]);
    await card.click("Roll");
    gate.release();
    await card.shows("Outcome");
    expect(await card.parts()).toEqual(parts);
    expect((await table.agreed()).cards[await card.id()]).toMatchObject({ attempt: "Cross", dice: [3, 3] });
    expect(await player.settledNotices()).toEqual([]);
  });

  test("a field does not snap back, until it is refused with a reason", async ({ host, gm, player }) => {
    const id = await opened(player);
    await player.cardWithId(id).click("Invoke Facts");
    const window = await player.saveWindow();
    const gate = cutOff(host, player);
    await window.unfold("Other terms");
    await window.field("Binary").check();
    await must(gm, { action: "addBonus", card: id, bonus: { label: "Rain", value: -1 } });
    await window.shows("Rain");
    expect(await window.field("Binary").isChecked()).toBe(true);
    await must(gm, { action: "adjustSave", card: id, binary: false });
    gate.release();
    await player.notice("The GM has set that for this Save.");
    expect(await window.field("Binary").isChecked()).toBe(false);
  });

  test("a sheet shows each click on Grit, Harm and gear", async ({ table, host, gm, player }) => {
    await must(gm, { action: "land", card: await declared(gm, { harm: { level: 3, name: "Cut" } }) });
    const sheet = await player.sheet("Elsie");
    const gate = cutOff(host, player);
    const more = sheet.button("1 more Grit for Elsie");
    const grit = (button) => button.form.querySelector(".fg-count.fg-pending")?.value;
    expect([await inNextFrame(more, grit), await inNextFrame(more, grit)]).toEqual(["2", "3"]);
    const heal = sheet.button("Heal Cut by one level");
    const level = (button) => button.closest(".fg-pending")?.querySelector(".fg-level").textContent;
    expect([await inNextFrame(heal, level), await inNextFrame(heal, level)]).toEqual(["2", "1"]);
    const rope = sheet.button("Break or mend Climbing Rope");
    const pressed = (button) => button.ariaPressed;
    expect([await inNextFrame(rope, pressed), await inNextFrame(rope, pressed)]).toEqual(["true", "false"]);
    gate.release();
    await roundTrip(player);
    expect((await table.agreed()).actors.Elsie).toMatchObject({ grit: 3, harm: ["1 Cut"], broken: [] });
    await expect.poll(() => sheet.root.locator(".fg-pending").count()).toBe(0);
  });

  test("the Table shows each click on Grit and on a clock, marked as pending", async ({ host, gm }) => {
    await must(gm, { action: "addToScene", actor: ELSIE, items: [{ name: "Debt", size: 4 }] });
    const window = await gm.tableWindow();
    const gate = cutOff(host, gm);
    const pending = (button) => button.closest("[data-holder]").querySelectorAll(".fg-pending").length;
    const [more, tick] = [
      (await window.row("Elsie").menu()).button("1 more Grit for Elsie"),
      window.row("Elsie").root.locator("[data-action=tickClock][data-by='1']"),
    ];
    expect([await inNextFrame(more, pending), await inNextFrame(tick, pending)]).toEqual([1, 2]);
    expect(await window.row("Elsie").text()).toMatch(/Grit 2.*Debt.*1\/4/i);
    gate.release();
    await expect.poll(() => window.root.locator(".fg-pending").count()).toBe(0);
  });

  test("an Accept is shown as pressed, also when its card is drawn again, and not as landed", async ({
    host,
    gm,
    player,
    second,
  }) => {
    const id = await declared(gm, { targets: [ELSIE, BRAM] });
    const card = player.cardWithId(id);
    const gate = cutOff(host, player);
    await card.click("Accept");
    await player.chatInput().focus();
    await must(second, accepting(id, BRAM));
    await card.party("Bram").shows("Accepted");
    expect(await card.root.locator("button.fg-pending").innerText()).toBe("Accept");
    expect(await card.text()).not.toContain("Landed");
    gate.release();
    await card.shows("Landed");
  });
});

describe("a command that waits", () => {
  const accept = (player, card) =>
    player.run(
      ([id, uuid]) =>
        game.system.api
          .accept(game.messages.get(id), { actor: fromUuidSync(uuid) })
          .catch(({ reason, message }) => [reason, message]),
      [card, ELSIE],
    );

  test("lapses while the GM's tab sleeps, with word of that, and never lands", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const card = await afterFailure(gm, player);
    const sleep = hold(host, "deliver", ({ user }) => user === gm.name);
    const outcome = accept(player, card);
    await (await player.outbox()).shows("lapses after 30 seconds");
    for (const seat of [gm, player]) await seat.skipTime(35_000);
    expect(await outcome).toEqual([
      "lapsed",
      expect.stringMatching(/^Not done.* 30 seconds: Accept \(Elsie/),
    ]);
    sleep.release();
    await roundTrip(player);
    expect((await table.agreed()).actors.Elsie).toMatchObject({ grit: 1, harm: [] });
    await player.cardWithId(card).click(ACCEPT);
    await player.cardWithId(card).shows("Landed");
  });

  test("is owned up to, if it lapsed while the keeper's own connection had stalled", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const card = await afterFailure(gm, player);
    const stalled = hold(host, "request", isWrite);
    const outcome = accept(player, card);
    await stalled.reached;
    await player.skipTime(35_000);
    await outcome;
    stalled.release();
    await player.notice("Done after all, since the GM's browser had already begun it: Accept (Elsie");
    expect((await table.agreed()).actors.Elsie.grit).toBe(2);
  });

  test("for a GM who is reloading lands when they are back", async ({ table, gm, player }) => {
    const card = player.cardWithId(await afterFailure(gm, player));
    await table.leave(gm);
    await until(() => player.run(() => !game.users.activeGM));
    await card.click(ACCEPT);
    await card.shows("Answered, and waiting for the GM.");
    await player.run(() => ui.notifications.clear());
    await table.join("Gamemaster");
    await card.shows("Landed");
    expect(await player.settledNotices()).toEqual([]);
  });
});

test("a change draws only the waiting cards that it can alter", async ({ gm, player }) => {
  const cards = [];
  for (let count = 0; count < 5; count += 1) cards.push(await declared(gm));
  const brams = await declared(gm, { targets: [BRAM] });
  await player.cardWithId(brams).root.waitFor();
  await player.run(() => void Hooks.on("factsAndGrit.renderCard", ({ id }) => globalThis.drawn?.add(id)));
  async function drawnAfter(command) {
    await player.run(() => void (globalThis.drawn = new Set()));
    await must(gm, command);
    await roundTrip(player);
    return player.run(
      () =>
        new Promise((done) =>
          setTimeout(() =>
            done([...globalThis.drawn].filter((id) => game.messages.get(id)?.type === "consequence")),
          ),
        ),
    );
  }
  expect(await drawnAfter({ action: "withdraw", card: cards[0] })).toEqual([cards[0]]);
  expect(await drawnAfter({ action: "changeGrit", actor: ELSIE, by: 1 })).toEqual([]);
  expect(await drawnAfter({ action: "longRest", actors: [BRAM] })).toEqual([brams]);
  expect(await drawnAfter({ action: "longRest", actors: [ELSIE] })).toEqual(cards.slice(1));
  expect(await player.cardWithId(cards[1]).buttons()).toEqual(["Accept"]);
});
