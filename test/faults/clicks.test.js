import { expect } from "vitest";
import { roundTrip } from "./support/commands.js";
import { ACCEPT_WRITES, describeOn } from "./support/fixtures.js";
import { hold, packet, recording, together, writeOf } from "./support/wire.js";
import {
  ACCEPT,
  ACCEPTED,
  afterFailure,
  BRAM,
  cardsIn,
  declared,
  ELSIE,
  opened,
  rolled,
  seven,
} from "./support/world.js";

/** A double click, and then a third, separate click while the first is still on its way. */
async function impatiently(host, matches, button, options) {
  const gate = hold(host, "request", matches);
  await button.dblclick(options);
  await gate.reached;
  await button.click(options);
  gate.release();
}

describeOn(13, "a double click", (test, generation) => {
  test("on Accept lands it once", async ({ table, host, gm, player }) => {
    const card = player.cardWithId(await afterFailure(gm, player));
    const writes = recording(host);
    await impatiently(host, packet("command"), card.button(ACCEPT));
    await card.shows("Elsie gained 1 Grit.");
    await roundTrip(player);
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
    expect(writes()).toHaveLength(ACCEPT_WRITES[generation]);
    expect(await player.settledNotices()).toEqual([]);
  });

  test("on Roll, or with shift on a Skill, is one Throw in one write", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const writes = recording(host);
    const sheet = await player.sheet("Elsie");
    await player.fixDice([1, 3, 2, 4]);
    await impatiently(host, writeOf("ChatMessage"), sheet.button("Exert"), { modifiers: ["Shift"] });
    await gm.card("Failure");
    const window = await sheet.start("Exert");
    await impatiently(host, writeOf("ChatMessage"), window.button("Roll"));
    await window.closed();
    await roundTrip(player);
    expect(cardsIn(await table.agreed(), "save").map(({ dice }) => dice.join())).toEqual(["1,3", "2,4"]);
    expect(writes()).toHaveLength(2);
  });

  test("on the Roll of a shared Save casts one pair of dice", async ({ table, host, gm, player }) => {
    const id = await opened(gm);
    const sent = recording(host, packet("command", "sendDice"));
    await player.fixDice([1, 3, 6, 6]);
    await impatiently(host, packet("command"), player.cardWithId(id).button("Roll"));
    await player.cardWithId(id).shows("Failure");
    await roundTrip(player);
    expect((await table.agreed()).cards[id].dice).toEqual([1, 3]);
    expect(new Set(sent().map(({ payload }) => payload.id)).size).toBe(1);
  });

  test("on Declare or As narrated declares one consequence", async ({ table, host, gm, player }) => {
    const typed = gm.cardWithId(await rolled(player, [1, 3]));
    await typed.field("What happens").fill("2 Broken Ribs");
    await impatiently(host, writeOf("ChatMessage"), typed.button("Declare"));
    await roundTrip(gm);
    const narrated = gm.cardWithId(await rolled(player, [1, 3]));
    await impatiently(host, writeOf("ChatMessage"), narrated.button("As narrated"));
    await roundTrip(gm);
    await gm.panel("Consequence");
    const form = await gm.declareWindow();
    await form.target("Bram");
    await form.type("1 Bruised");
    await impatiently(host, writeOf("ChatMessage"), form.button("Declare"));
    await form.closed();
    await roundTrip(gm);
    const harm = cardsIn(await table.agreed(), "consequence").map((card) => card.declared.harm?.name);
    expect(harm).toEqual(["Broken Ribs", undefined, "Bruised"]);
  });

  test("on Propose starts one vote", async ({ table, host, gm, player }) => {
    const save = player.cardWithId(await seven(player));
    await save.field("Write a new Fact").fill("Never Looks Down");
    await impatiently(host, packet("command"), save.button("Propose"));
    await gm.card("Never Looks Down");
    await roundTrip(player);
    expect(cardsIn(await table.agreed(), "proposal")).toHaveLength(1);
    expect(await player.settledNotices()).toEqual([]);
  });
});

describeOn(14, "at the same moment", (test) => {
  const clicking = (seat, card, label) => [seat, () => seat.cardWithId(card).click(label)];
  const refused = (seats, text) => Promise.any(seats.map((seat) => seat.notice(text)));

  test("two owners Accept for one character", async ({ table, host, gm, player, third }) => {
    const card = await afterFailure(gm, player);
    await together(host, [clicking(player, card, ACCEPT), clicking(third, card, ACCEPT)]);
    await refused([player, third], "That consequence is no longer open.");
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
  });

  test("two owners roll one Save", async ({ table, host, gm, player, third }) => {
    const card = await opened(gm);
    const sent = recording(host, packet("command", "sendDice"));
    await together(host, [clicking(player, card, "Roll"), clicking(third, card, "Roll")]);
    await third.notice("That Save is no longer open.");
    await gm.cardWithId(card).shows("Outcome");
    expect((await table.agreed()).cards[card].dice).toEqual(
      sent().find(({ user }) => user === player.name).payload.command.dice,
    );
  });

  test("two owners each add 1 Grit", async ({ table, host, gm, player, third }) => {
    const adding = async (seat) => (await seat.sheet("Elsie")).click("1 more Grit for Elsie");
    await together(
      host,
      [player, third].map((seat) => [seat, () => adding(seat)]),
    );
    for (const seat of [player, third, gm]) await roundTrip(seat);
    expect((await table.agreed()).actors.Elsie).toMatchObject({ grit: 3, history: ["hand 1", "hand 1"] });
  });

  test("Accept arrives just before Resist", async ({ table, host, gm, player, third }) => {
    const card = await afterFailure(gm, player);
    await together(host, [clicking(player, card, ACCEPT), clicking(third, card, "Resist (1 Grit)")]);
    await third.notice("That consequence is no longer open.");
    expect(await table.agreed()).toMatchObject({
      actors: { Elsie: ACCEPTED },
      cards: { [card]: { resist: null } },
    });
  });

  test("Resist arrives just before Accept", async ({ table, host, gm, player, third }) => {
    const card = await afterFailure(gm, player);
    await together(host, [clicking(third, card, "Resist (1 Grit)"), clicking(player, card, ACCEPT)]);
    await player.notice("Elsie is already Resisting it.");
    await (await third.saveWindow()).roll([1, 2]);
    await roundTrip(third);
    expect((await table.agreed()).actors.Elsie).toMatchObject({
      history: ["spent -1"],
      harm: ["2 Broken Ribs"],
    });
  });

  test("two targets claim a group's Resist", async ({ table, host, gm, player, second }) => {
    const card = await declared(gm, { targets: [ELSIE, BRAM] });
    await together(
      host,
      [second, player].map((seat) => clicking(seat, card, "Resist (1 Grit)")),
    );
    await player.notice("Bram is already Resisting it.");
    await (await second.saveWindow()).roll([4, 4]);
    await roundTrip(second);
    expect((await table.agreed()).actors).toMatchObject({ Elsie: { grit: 1 }, Bram: { grit: 0 } });
  });

  test("one last Grit is put on two consequences", async ({ table, host, gm, player, third }) => {
    const [first, second] = [await declared(gm), await declared(gm)];
    await together(host, [
      clicking(player, first, "Resist (1 Grit)"),
      clicking(third, second, "Resist (1 Grit)"),
    ]);
    await third.notice("Elsie's Grit is promised to another Resist.");
    await (await player.saveWindow()).roll([4, 4]);
    await roundTrip(player);
    expect(await table.agreed()).toMatchObject({
      actors: { Elsie: { grit: 0, history: ["spent -1"] } },
      cards: { [first]: { status: "resisted" }, [second]: { status: "open" } },
    });
  });
});
