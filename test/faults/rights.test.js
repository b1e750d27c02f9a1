import { describe, expect } from "vitest";
import { LIMITS } from "../../module/rules/basics/limits.ts";
import { CHANNEL, emit, must, newId, press, roundTrip } from "./support/commands.js";
import { testOn } from "./support/fixtures.js";
import { recording } from "./support/wire.js";
import {
  ACCEPTED,
  accepting,
  afterFailure,
  BRAM,
  declared,
  ELSIE,
  held,
  opened,
  proposed,
  rolled,
  rolling,
  seven,
  UNTOUCHED,
} from "./support/world.js";

const test = testOn(14);

/** Sends each command past the sender's own checks, and expects its reason and no write at all. */
async function expectRefused(table, seat, refusals) {
  const before = await table.agreed();
  const writes = recording(table.host);
  for (const [reason, command] of refusals)
    expect(await emit(seat, command), JSON.stringify(command)).toBe(reason);
  expect(writes()).toEqual([]);
  expect(await table.agreed()).toEqual(before);
}

const each = (reason, commands) => commands.map((command) => [reason, command]);

describe("the keeper refuses", () => {
  test("a command for a character that the sender does not own", async ({ table, gm, player, second }) => {
    const [card, claimed, save, lesson, proposal] = [
      await declared(gm),
      await declared(gm),
      await opened(player),
      await seven(player),
      await proposed(player),
    ];
    await must(player, { action: "resist", card: claimed, draft: { actor: ELSIE } });
    await expectRefused(
      table,
      second,
      each("notOwner", [
        accepting(card),
        { ...accepting(card), sender: "fgUserGamemaster", user: "fgUserPlayer0001" },
        { action: "resist", card, draft: { actor: ELSIE } },
        { action: "releaseResist", card: claimed },
        { action: "openSave", saves: [{ card: newId(), draft: { actor: ELSIE } }] },
        { action: "invoke", card: save, fact: { ...held(ELSIE, "Steady Hands"), as: "bonus" } },
        { action: "adjustSave", card: save, binary: true },
        rolling(save),
        { action: "propose", card: newId(), save: lesson, name: "Can Fly" },
        { action: "retract", card: proposal },
        { action: "changeGrit", actor: ELSIE, by: 1 },
        { action: "longRest", actors: [BRAM, ELSIE] },
      ]),
    );
    expect(await press(second, accepting(card))).toBe("notOwner");
  });

  test("a GM's command from a player", async ({ table, gm, player }) => {
    const [card, save, proposal] = [await declared(gm), await rolled(player, [1, 3]), await proposed(player)];
    await expectRefused(
      table,
      player,
      each("gmOnly", [
        ...["land", "withdraw", "undo"].map((action) => ({ action, card })),
        { action: "voidSave", card: save },
        { action: "soften", card, edits: { avoid: true } },
        { action: "declare", targets: [BRAM], causes: [], blows: [{ card: newId(), kind: "complication" }] },
        { action: "settleSave", card: save, as: "trivial", because: "" },
        { action: "correctSave", card: save, mod: 9 },
        { action: "doubleSave", card: save, doubled: true },
        { action: "payOwedGrit", saves: [save] },
        { action: "closeVote", card: proposal },
        { action: "endScene", facts: [] },
      ]),
    );
  });

  test("a vote from the proposer, a latecomer, or a seat that has voted", async ({
    table,
    gm,
    player,
    second,
    third,
  }) => {
    await third.page.close();
    await expect.poll(() => gm.run(() => game.users.getName("Player 3").active)).toBe(false);
    const vote = { action: "vote", card: await proposed(player), consents: false };
    await expectRefused(table, player, [["notAVoter", vote]]);
    await expectRefused(table, await table.secondTab(third), [["notAVoter", vote]]);
    await must(second, vote);
    await expectRefused(table, second, [["alreadyVoted", vote]]);
  });

  test("a malformed payload", async ({ table, host, gm, player }) => {
    const card = await declared(gm);
    const grit = { action: "changeGrit", actor: ELSIE };
    await expectRefused(table, player, [
      ...each("malformed", [
        undefined,
        null,
        7,
        "accept",
        [],
        { action: "accept" },
        accepting(7),
        accepting("short"),
        accepting(card, { uuid: ELSIE }),
        { ...grit, by: "1" },
        { action: "longRest", actors: ELSIE },
        rolling(card, [6]),
      ]),
      ...each("notAChoice", [
        {},
        { action: "constructor" },
        { action: "__proto__" },
        { ...accepting(card), grit: "yes" },
      ]),
      ...each("outOfRange", [{ ...grit, by: 0.5 }, { ...grit, by: 1e9 }, rolling(card, [7, 7])]),
      ["tooSmall", { ...grit, to: -1 }],
      ...each(
        "actorGone",
        ["Actor.nobody", "ChatMessage." + card, `${ELSIE}.Nothing.here`].map((actor) => ({
          ...grit,
          actor,
          by: 1,
        })),
      ),
      ["tooLong", { action: "addBonus", card, bonus: { label: "x".repeat(LIMITS.name + 1), value: 1 } }],
      ["tooMany", { action: "longRest", actors: Array(LIMITS.listed + 1).fill(ELSIE) }],
      ["cardGone", accepting(newId())],
    ]);
    const writes = recording(host);
    expect(await emit(player, accepting(card), "")).toBe("malformed");
    await player.run((channel) => {
      for (const noise of [null, 7, [], {}, { kind: "command" }, { kind: "command", id: {} }])
        game.socket.emit(channel, noise);
    }, CHANNEL);
    await roundTrip(player);
    expect(writes()).toEqual([]);
  });

  test("a new card whose id is taken", async ({ table, gm, player }) => {
    const [taken, save, twice] = [await declared(gm), await seven(player), newId()];
    const opening = (...cards) => ({
      action: "openSave",
      saves: cards.map((card) => ({ card, draft: { actor: ELSIE } })),
    });
    await expectRefused(table, player, [
      ...each("alreadyPosted", [
        opening(taken),
        opening(newId(), save),
        { action: "propose", card: taken, save, name: "Can Fly" },
      ]),
      ["malformed", opening(twice, twice)],
    ]);
  });
});

describe("what a player writes", () => {
  /** The player posts a copy of a card, with changes. */
  const forged = (player, original, changes = {}) =>
    player.run(
      async ([id, more]) => {
        const { type, system } = game.messages.get(id).toObject();
        return (await ChatMessage.create({ type, system: { ...system, ...more } })).id;
      },
      [original, changes],
    );

  const listening = (seat) =>
    seat.run(() => {
      globalThis.heard = [];
      for (const name of ["consequenceDeclared", "consequenceLanded", "factGained"])
        Hooks.on(`factsAndGrit.${name}`, () => globalThis.heard.push(name));
    });

  test("a card of their own causes no effect, whoever presses it", async ({ table, host, gm, player }) => {
    const originals = [await afterFailure(gm, player), await proposed(player), await opened(player)];
    await listening(gm);
    const [card, proposal, save] = await Promise.all(originals.map((id) => forged(player, id)));
    await gm.cardWithId(card).shows("This card has no effect");
    expect(await gm.cardWithId(card).buttons()).toEqual([]);
    const commands = [accepting(card), { action: "resist", card, draft: { actor: ELSIE } }, rolling(save)];
    await expectRefused(table, player, each("cardGone", commands));
    const writes = recording(host);
    expect(await press(gm, { action: "land", card })).toBe("cardGone");
    expect(await press(gm, { action: "closeVote", card: proposal })).toBe("cardGone");
    expect(writes()).toEqual([]);

    // Nor does the copy hold back the Grit of the real one.
    await must(player, accepting(originals[0]));
    await player.run(async (id) => void (await game.messages.get(id).delete()), card);
    await roundTrip(player);
    expect((await table.agreed()).actors.Elsie).toMatchObject(ACCEPTED);
    expect(await gm.run(() => globalThis.heard)).toEqual(["consequenceLanded"]);
  });

  test("an edit of their own Save changes no consequence and fires no hook of one", async ({
    table,
    gm,
    player,
  }) => {
    const save = await rolled(player, [1, 3]);
    const card = await declared(gm, { causes: [save] });
    await listening(gm);
    const edit = (id, system) =>
      player.run(
        ([it, changes]) =>
          game.messages
            .get(it)
            .update({ system: changes })
            .then(
              () => "stored",
              () => "refused",
            ),
        [id, system],
      );
    expect(await edit(card, { status: "withdrawn" })).toBe("refused");
    expect(await edit(save, { seen: [newId()], events: ["consequenceLanded", "factGained"] })).toBe("stored");
    expect(await edit(save, { thrower: { uuid: BRAM, name: "Bram" } })).toBe("stored");
    await gm.cardWithId(save).shows("does not own Bram now");
    expect(await gm.run(() => globalThis.heard)).toEqual([]);
    const blows = [{ card: newId(), kind: "complication" }];
    expect(await press(gm, { action: "declare", targets: [BRAM], causes: [save], blows })).toBe("cardGone");
    await must(player, accepting(card));
    expect((await table.agreed()).actors).toMatchObject({ Elsie: ACCEPTED, Bram: UNTOUCHED });
  });
});
