import { expect } from "vitest";
import { must, newId, press, roundTrip } from "./support/commands.js";
import { ACCEPT_WRITES, describeBoth, describeOn } from "./support/fixtures.js";
import { always, hold, isWrite, packet, writeOf } from "./support/wire.js";
import {
  ACCEPT,
  ACCEPTED,
  accepting,
  afterFailure,
  BRAM,
  cardsIn,
  clearLog,
  declared,
  ELSIE,
  held,
  opened,
  proposed,
  rolled,
  rolling,
  UNTOUCHED,
} from "./support/world.js";

const TOKEN = "Scene.fgSceneBridge000.Token.fgTokenKeeper001";

const remove = (seat, uuid) => seat.run(async (it) => void (await fromUuidSync(it).delete()), uuid);
const itemUuid = ({ actor, item }) => `${actor}.Item.${item}`;

describeOn(14, "deleted while a card refers to it", (test) => {
  test("an actor: the card keeps the name, and lands on the others", async ({ table, gm, player }) => {
    const card = await declared(gm, { targets: [ELSIE, BRAM] });
    await remove(gm, BRAM);
    expect(await press(gm, accepting(card, BRAM))).toBe("actorGone");
    await player.cardWithId(card).click("Accept");
    await player.cardWithId(card).shows("Landed");
    expect(await player.cardWithId(card).text()).toContain("Bram");
    expect((await table.agreed()).actors.Elsie.harm).toEqual(["2 Broken Ribs"]);
    await gm.cardWithId(card).click("Undo");
    await roundTrip(gm);
    expect((await table.agreed()).actors.Elsie).toMatchObject(UNTOUCHED);
  });

  test("an actor who is Resisting, throwing and learning", async ({ table, gm, player }) => {
    const [card, save, proposal] = [
      await declared(gm, { targets: [ELSIE, BRAM] }),
      await opened(player),
      await proposed(player),
    ];
    const window = await player.cardWithId(card).resist();
    await roundTrip(player);
    await remove(gm, ELSIE);
    expect(await press(player, rolling(card))).toBe("saveClosed");
    expect(await window.buttons()).not.toContain("Roll");
    await gm.cardWithId(save).shows("This Save is void");
    expect(await gm.cardWithId(proposal).buttons()).toEqual([]);
    await gm.cardWithId(card).click("Land it now");
    await roundTrip(gm);
    expect(await table.agreed()).toMatchObject({
      actors: { Bram: { harm: ["2 Broken Ribs"] } },
      cards: { [card]: { status: "landed" } },
    });
  });

  test("a token: its twin is not touched", async ({ table, host, gm }) => {
    const card = await declared(gm, { targets: [ELSIE, `${TOKEN}.Actor.fgActorKeeper000`] });
    await remove(gm, TOKEN);
    await gm.cardWithId(card).click("Land it now");
    await gm.cardWithId(card).shows("Landed");
    const { actors } = await table.agreed();
    expect([actors.Elsie.harm, actors["Toll Keeper"].harm]).toEqual([["2 Broken Ribs"], []]);
    expect(JSON.stringify((await host.dump()).scenes)).not.toContain("Broken Ribs");
  });

  test("a Skill, a Fact and gear: the Save is rolled without them", async ({ table, gm, player }) => {
    const save = await opened(player);
    const [skill, fact, gear] = ["Exert", "Steady Hands", "Climbing Rope"].map((name) => held(ELSIE, name));
    const invoking = { action: "invoke", card: save, fact: { ...fact, as: "bonus" } };
    await must(player, invoking);
    const card = await declared(gm, { gear: [gear] });
    for (const item of [skill, fact, gear]) await remove(player, itemUuid(item));
    expect(await press(player, invoking)).toBe("itemGone");
    expect(await press(player, { action: "resist", card, draft: { actor: ELSIE, skill: skill.item } })).toBe(
      "skillGone",
    );
    await player.fixDice([3, 3]);
    await player.cardWithId(save).click("Roll");
    await player.cardWithId(save).shows("Failure");
    expect(await player.cardWithId(save).parts()).toEqual(["+0 Exert Skill"]);
    await must(player, accepting(card));
    expect((await table.agreed()).actors.Elsie).toMatchObject({ harm: ["2 Broken Ribs"], broken: [] });
  });

  test("a user: the cards of a former keeper and a former player still count", async ({
    table,
    player,
    second,
    third,
  }) => {
    const assistant = await table.join("Assistant");
    const card = await afterFailure(assistant, player);
    const proposal = await proposed(player);
    for (const seat of [assistant, player, second]) await seat.page.close();
    const gm = await table.join("Gamemaster");
    for (const user of ["fgUserAssistant0", "fgUserPlayer0001", "fgUserPlayer0002"])
      await remove(gm, `User.${user}`);
    await third.cardWithId(card).click(ACCEPT);
    await gm.cardWithId(proposal).click("Close the vote");
    for (const seat of [third, gm]) await roundTrip(seat);
    const { Elsie } = (await table.agreed()).actors;
    expect(Elsie).toMatchObject(ACCEPTED);
    expect(Elsie.facts).toContain("Never Looks Down");
  });

  test("the Save: its consequence still gives the Grit", async ({ table, gm, player }) => {
    const save = await rolled(player, [1, 3]);
    const card = await declared(gm, { causes: [save] });
    await remove(player, `ChatMessage.${save}`);
    await player.cardWithId(card).click(ACCEPT);
    await roundTrip(player);
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
  });
});

describeBoth("deleted while a command is under way", (test) => {
  test("the consequence, with a click on its way", async ({ table, host, gm, player }) => {
    const card = await afterFailure(gm, player);
    const gate = hold(host, "request", packet("command"));
    await player.cardWithId(card).click(ACCEPT);
    await gate.reached;
    await remove(gm, `ChatMessage.${card}`);
    gate.release();
    await player.notice("That card has been deleted");
    expect((await table.agreed()).actors.Elsie).toMatchObject(UNTOUCHED);
  });

  test("one of a Throw's two consequences, while the other lands: the Grit is gained", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const other = await table.join("Assistant");
    const causes = [await rolled(player, [1, 3])];
    const [card, dropped] = [await declared(gm, { causes }), await declared(gm, { causes })];
    const gate = hold(host, "request", writeOf("Item"));
    await player.cardWithId(card).click("Accept");
    await gate.reached;
    await remove(other, `ChatMessage.${dropped}`);
    gate.release();
    await player.cardWithId(card).shows("Elsie gained 1 Grit.");
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
  });

  test("an actor, with the keeper's write to it on its way", async ({ table, host, gm, player }) => {
    const other = await table.join("Assistant");
    const card = await declared(gm, { targets: [BRAM, ELSIE] });
    const gate = hold(host, "request", writeOf("Item"));
    await gm.cardWithId(card).click("Land it now");
    await gate.reached;
    await remove(other, BRAM);
    await gm.run(() => {
      globalThis.alarms = [];
      const notify = ui.notifications.notify.bind(ui.notifications);
      ui.notifications.notify = (text, type, options) => (
        options?.permanent && type === "error" && globalThis.alarms.push(text),
        notify(text, type, options)
      );
    });
    gate.release();
    await player.cardWithId(card).shows("Landed");
    expect((await table.agreed()).actors.Elsie.harm).toEqual(["2 Broken Ribs"]);
    expect(await gm.run(() => globalThis.alarms)).toEqual([]);
  });
});

describeBoth("a cleared chat log", (test, generation) => {
  test("leaves the sheets alone, and frees the Grit that a Resist was promised", async ({
    table,
    gm,
    player,
  }) => {
    await must(player, accepting(await declared(gm)));
    const window = await player.cardWithId(await declared(gm)).resist();
    await roundTrip(player);
    await clearLog(gm);
    await window.closed();
    await (await player.cardWithId(await declared(gm)).resist()).roll([4, 4]);
    await roundTrip(player);
    const state = await table.agreed();
    expect(state.actors.Elsie).toMatchObject({ grit: 0, history: ["spent -1"], harm: ["2 Broken Ribs"] });
    expect(Object.keys(state.cards)).toHaveLength(1);
  });

  test("at each write of an Accept lets it land whole", async ({ table, host, gm, player }) => {
    const other = await table.join("Assistant");
    for (const nth of [1, 2, 3, 4, 5].slice(0, ACCEPT_WRITES[generation])) {
      const card = await afterFailure(gm, player);
      await table.agreed();
      const gate = hold(host, "request", (it) => isWrite(it) && it.user === gm.name, nth);
      const outcome = press(player, accepting(card));
      await gate.reached;
      await clearLog(other);
      gate.release();
      expect(await outcome).toBe("done");
      const { actors, cards } = await table.agreed();
      expect([actors.Elsie.grit, actors.Elsie.harm.length, cards]).toEqual([1 + nth, nth, {}]);
    }
  });

  test("does not bring back a card whose keeper left without answering", async ({
    table,
    host,
    gm,
    player,
  }) => {
    const mend = always(host, "request", packet("answer"), "drop");
    const gate = hold(host, "reply", isWrite);
    const outcome = press(player, {
      action: "openSave",
      saves: [{ card: newId(), draft: { actor: ELSIE } }],
    });
    await gate.reached;
    await gm.page.close();
    const returned = await table.secondTab(gm);
    await clearLog(returned);
    mend();
    expect(await outcome).toBe("done");
    await roundTrip(player);
    expect(cardsIn(await table.agreed(), "save")).toEqual([]);
  });
});
