// Random play with a marker in every secret name, private attempt and hidden token. After each step, no marker is in
// the page of a player who may not know it.
import { describe } from "vitest";
import { must } from "../faults/support/commands.js";
import { expect, GENERATIONS, testWith } from "../play/support/fixtures.js";
import { callElsie, caughtUp, placeNpc, rollCard, setRights } from "../play/support/hiding.js";
import { rollFor, withApi } from "../play/support/scenes.js";
import { chanceFrom } from "../soak/chance.js";
import { seed, times } from "./length.js";

const HOLDERS = ["Actor.fgActorElsie0000", "Actor.fgActorKeeper000", "Actor.fgActorBridge000"];

/** `mark(...seats)` gives a new marker that only those players may know. `player` plays Elsie, and `third` looks on. */
const MOVES = {
  async "a secret Fact is typed, and invoked"({ gm, player, chance, mark }) {
    const holder = chance.oneOf(HOLDERS);
    const name = holder === HOLDERS[0] ? mark(player) : mark();
    const sheet = await gm.sheetAt(holder);
    await sheet.add("Add a Fact", `${name} (secret)`);
    await expect.poll(async () => String(await sheet.facts())).toContain(name);
    await sheet.close();
    return withApi(
      gm,
      async ({ api, elsie }, at) => {
        const item = foundry.utils.fromUuidSync(at).items.contents.at(-1);
        return (await api.openSave({ actor: elsie, facts: [{ item, as: "penalty" }], mode: "public" })).id;
      },
      holder,
    );
  },

  async "a hidden or disguised npc is faced, harmed and rolled for"({ gm, chance, mark }) {
    const token = chance.oneOf([
      { hidden: true },
      { hidden: true, actorLink: true },
      { name: "Stranger", actorLink: true },
    ]);
    const npc = await placeNpc(gm, { name: mark(), fact: token.hidden ? mark() : "Limps", token });
    await gm.chooseMode("public");
    await gm.target(npc.token);
    const card = await (await callElsie(gm, "Look around")).id();
    await gm.posting(() => gm.say("/harm 1 Nicked"));
    await gm.target(npc.token);
    await withApi(
      gm,
      async ({ api }, uuid) => {
        const actor = foundry.utils.fromUuidSync(uuid);
        await api.rollSave({ actor, facts: [{ item: actor.itemTypes.fact[0] }] });
      },
      npc.uuid,
    );
    return card;
  },

  async "the GM calls for a Save in private"({ gm, player, chance, mark }) {
    await gm.chooseMode(chance.oneOf(["gm", "blind", "self"]));
    const card = await player.sees(await callElsie(gm, mark(player)));
    await rollCard(player, await card.id(), chance.dice());
  },

  async "a private failure gets a private consequence"({ gm, player, chance, mark }) {
    const mode = chance.oneOf(["gm", "blind"]);
    await gm.chooseMode("public");
    await player.chooseMode(mode);
    const save = gm.cardWithId(
      await rollFor(player, [1, 2], { attempt: mode === "gm" ? mark(player) : mark() }),
    );
    await save.declare(mark(player));
    const card = await player.sees(await gm.posting(() => gm.confirm("Declare in private")));
    await card.click("Accept (+1 Grit)");
    await card.shows("Landed");
  },

  async "a public failure gets a private consequence"({ gm, player, chance, mark }) {
    await player.chooseMode("public");
    await gm.chooseMode("gm");
    const save = gm.cardWithId(await rollFor(player, [1, 2]));
    const card = await gm.posting(() => save.declare(mark(player)));
    if (chance.odds(0.5)) await card.click("Land it now");
  },

  async "a player shares a Save in private"({ player, chance, mark }) {
    await player.chooseMode(chance.oneOf(["gm", "blind", "self"]));
    await withApi(player, ({ api, elsie, own }) => api.useItem(own(elsie, "Sneak")));
    const window = await player.saveWindow();
    await window.field("What is attempted").fill(mark(player));
    await window.root.locator("[data-action=share]").click();
    await window.closed();
  },

  async "an owner with open sheets loses their rights"({ gm, third, chance, mark }) {
    const [actor, fact] = await gm.run(async (name) => {
      const made = await Actor.create({
        name: "Vault",
        type: "situation",
        items: [{ name, type: "fact", system: { secret: true } }],
      });
      return [made.uuid, made.items.contents[0].uuid];
    }, mark());
    await setRights(gm, actor, "Player 3", 3);
    await caughtUp(gm, [third]);
    for (const uuid of [actor, fact]) await third.sheetAt(uuid);
    await setRights(gm, actor, "Player 3", chance.oneOf([0, 1, 2]));
  },

  async "a secret clock is filled by a consequence, which is undone"({ gm, chance, mark }) {
    await withApi(
      gm,
      async ({ api, elsie }, [at, name]) => {
        const data = { name, type: "clock", system: { secret: true, size: 2 } };
        const [clock] = await foundry.utils.fromUuidSync(at).createEmbeddedDocuments("Item", [data]);
        const card = await api.declare({ targets: elsie, tick: { clock, by: 2 } });
        await api.land(card);
        await api.undo(card);
      },
      [chance.oneOf(HOLDERS.slice(1)), mark()],
    );
  },

  async "a threat is a call's hidden stakes"({ gm, chance, mark }) {
    const [holder, name] = [HOLDERS[2], mark()];
    await must(gm, { action: "arrange", actor: HOLDERS[0], place: "" });
    await gm.run(
      ([at, text]) =>
        foundry.utils
          .fromUuidSync(at)
          .createEmbeddedDocuments("Item", [{ name: text, type: "threat", system: { text } }])
          .then(() => null),
      [holder, name],
    );
    await gm.chooseMode(chance.oneOf(["public", "gm"]));
    await gm.posting(async () => {
      await gm.panel("Save");
      const call = await gm.callWindow();
      await call.target("Elsie");
      await call.field(name).check();
      await call.field("Hide the stakes").check();
      await call.click("Call for a Save");
      await call.closed();
    });
  },

  async "a hidden place has a difficulty, and someone is put there"({ gm, mark }) {
    await must(gm, { action: "startSituation", name: mark(), hidden: true });
    const place = await gm.run(() => game.actors.contents.at(-1).uuid);
    await must(gm, { action: "arrange", actor: place, difficulty: -1 });
    await must(gm, { action: "arrange", actor: HOLDERS[0], place });
    await must(gm, { action: "markTurn", actor: HOLDERS[0] });
    return withApi(gm, async ({ api, elsie }) => (await api.openSave({ actor: elsie, mode: "public" })).id);
  },

  async "a Fact is about a hidden standing thing"({ gm, mark }) {
    await must(gm, { action: "startSituation", name: mark(), hidden: true });
    const about = await gm.run(() => game.actors.contents.at(-1).uuid);
    await must(gm, { action: "arrange", actor: about, standing: true });
    await withApi(
      gm,
      async ({ elsie }, uuid) => void (await elsie.itemTypes.fact[0].update({ "system.about": uuid })),
      about,
    );
  },

  async "a private contest is rolled, and ended when its other side is deleted"({
    gm,
    player,
    chance,
    mark,
  }) {
    const [own, other] = await withApi(
      gm,
      async ({ api, elsie, bram }, attempt) =>
        (await api.callSave({ actors: [elsie, bram], contest: true, attempt, mode: "gm" })).map(
          ({ id }) => id,
        ),
      mark(player),
    );
    await gm.fixDice(chance.dice());
    await withApi(gm, async ({ api, message }, id) => void (await api.rollSave(message(id))), own);
    await gm.run(async (id) => void (await game.messages.get(id).delete()), other);
    await must(gm, { action: "endContest", card: own });
  },

  async "a secret Item is put in the directory"({ gm, mark }) {
    await gm.run(
      (name) =>
        Item.create({ name, type: "fact", system: { secret: true }, ownership: { default: 2 } }).then(
          () => null,
        ),
      mark(),
    );
  },
};

describe.each(GENERATIONS)("generation %i", (generation) => {
  testWith({ generation })(
    "no marker reaches a player who may not know it",
    async ({ gm, player, third }) => {
      const chance = chanceFrom(seed + generation);
      const players = [player, third];
      const markers = new Map();
      const mark = (...seats) => [...markers.set(`Mark${markers.size}x`, seats).keys()].at(-1);
      for (const uuid of HOLDERS) await setRights(gm, uuid, "Player 3", 2);
      await caughtUp(gm, players);
      for (const uuid of HOLDERS) await third.sheetAt(uuid);
      for (const seat of players) await seat.tableWindow();
      for (const seat of players) for (const tab of ["items", "chat"]) await seat.tab(tab);

      const names = Object.keys(MOVES);
      const first = names
        .map((name) => [chance.upTo(1000), name])
        .sort(([a], [b]) => a - b)
        .map(([, name]) => name);
      for (const move of [...first, ...Array.from({ length: 4 * times }, () => chance.oneOf(names))]) {
        const openSave = await MOVES[move]({ gm, player, third, chance, mark });
        for (const seat of openSave ? players : []) {
          await seat.cardWithId(openSave).root.locator("[data-action=join]").dispatchEvent("click");
          await seat.saveWindow();
        }
        await caughtUp(gm, players);
        for (const seat of players) {
          const found = new Set((await seat.source()).match(/mark\d+x/gi)?.map((it) => `M${it.slice(1)}`));
          expect(
            [...found].filter((it) => !markers.get(it).includes(seat)),
            `${seat.name}, after ${move}`,
          ).toEqual([]);
          if (openSave)
            await (await seat.saveWindow()).root.locator("[data-action=close]").dispatchEvent("click");
          await seat.window("fg-save-window").closed();
        }
      }
      expect(await player.source(), "a player's own secrets are there to be found").toMatch(/Mark\d+x/);
    },
    120_000 * times,
  );
});
