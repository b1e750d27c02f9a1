// Players know an npc by the face that they were shown, and old cards keep what has become a secret.
import { describe } from "vitest";
import { expect, GENERATIONS, test, testWith } from "./support/fixtures.js";
import { caughtUp, placeNpc } from "./support/hiding.js";
import { rollFor, withApi } from "./support/scenes.js";

const withoutKeeper = (gm) =>
  withApi(gm, async ({ keeper }) => void (await keeper.update({ "system.inPlay": false })));

const deleteToken = (gm, id) =>
  gm.run(async (it) => void (await game.scenes.active.tokens.get(it).delete()), id);

test("X1: deleting a token, copying and ending the scene show no more of an npc", async ({ gm, player }) => {
  await withoutKeeper(gm);
  const table = await player.tableWindow();
  const duke = await placeNpc(gm, { name: "Malvo", fact: "Limps", token: { name: "Beggar" } });
  const assassin = await placeNpc(gm, {
    name: "Assassin",
    fact: "Poisoner",
    token: { hidden: true, actorLink: true },
  });
  await expect.poll(() => table.names("foes")).toEqual(["Beggar"]);
  await gm.run(async (uuid) => {
    const actor = fromUuidSync(uuid);
    await game.system.api.openSave({ actor, facts: [{ item: actor.itemTypes.fact[0] }] });
  }, assassin.uuid);
  for (const { token } of [duke, assassin]) await deleteToken(gm, token);
  const own = await gm.tableWindow();
  for (const name of ["Beggar", "Assassin"]) await own.tool(`${name}`, `Bring in a copy of ${name}`);
  await expect.poll(() => own.names("foes")).toEqual(["Assassin", "Assassin 2", "Beggar", "Beggar 2"]);
  await caughtUp(gm, [player]);
  expect(await table.names("foes")).toEqual(["Beggar", "Beggar 2"]);
  expect(await player.source()).not.toMatch(/Malvo|Assassin|Poisoner/);
  await withApi(gm, ({ api }) => api.endScene());
  await caughtUp(gm, [player]);
  expect(await player.source()).not.toMatch(/Malvo|Assassin|Poisoner/);
});

describe.each(GENERATIONS)("generation %i", (generation) => {
  testWith({ generation })(
    "X1: an npc comes in hidden and disguised with no map, and the eye shows it",
    async ({ gm, player }) => {
      await withoutKeeper(gm);
      await gm.run(async () => void (await Actor.create({ name: "Malvo", type: "npc" })));
      const sheet = await gm.sheet("Malvo");
      await sheet.field("Players know it as").fill("Beggar");
      await sheet.field("Players know it as").press("Enter");
      await gm.until(() => game.actors.getName("Malvo").prototypeToken.name === "Beggar");
      await sheet.close();
      const [own, table] = [await gm.tableWindow(), await player.tableWindow()];
      await own.bringing();
      for (const name of ["Malvo", "Toll Keeper"]) await own.click(`Bring in ${name} hidden`);
      await (await own.member("Toll Keeper (2)")).shows("hidden");
      await caughtUp(gm, [player]);
      expect(await table.names("foes")).toEqual([]);
      for (const name of ["Beggar", "Toll Keeper (2)"]) await own.click(`Reveal ${name}`);
      await expect.poll(() => table.names("foes")).toEqual(["Beggar", "Toll Keeper (2)"]);
      expect(await player.source()).not.toContain("Malvo");
    },
  );
});

test("X1: a token keeps its number when a namesake is shown or deleted, and shares its numbers with copies", async ({
  gm,
  player,
}) => {
  await withoutKeeper(gm);
  const [first, second] = await gm.run(async () => {
    const { id: actorId } = await Actor.create({ name: "Guard", type: "npc", system: { inPlay: true } });
    const tokens = [true, false].map((hidden) => ({ name: "Guard", actorId, hidden }));
    return (await game.scenes.active.createEmbeddedDocuments("Token", tokens)).map(({ id }) => id);
  });
  const [own, table] = [await gm.tableWindow(), await player.tableWindow()];
  await own.row("Guard").tool("Bring in a copy of Guard");
  await expect.poll(() => table.names("foes")).toEqual(["Guard", "Guard 2"]);
  await gm.run(async (id) => void (await game.scenes.active.tokens.get(id).update({ hidden: false })), first);
  expect(await (await table.member("Guard (3)")).root.getAttribute("data-holder")).toContain(first);
  await deleteToken(gm, second);
  await expect.poll(() => table.names("foes")).toEqual(["Guard (3)", "Guard 2"]);
});

test("S2: a Fact that is made secret leaves the old cards, and deleting it does not bring it back", async ({
  gm,
  player,
  third,
}) => {
  const card = await rollFor(player, [4, 4], { hinders: "Afraid of Heights" });
  await third.cardWithId(card).shows("Afraid of Heights");
  await withApi(player, ({ elsie, own }) =>
    own(elsie, "Afraid of Heights")
      .update({ "system.secret": true })
      .then(() => null),
  );
  await third.cardWithId(card).shows("a hidden Fact");
  await gm.until(() => Object.keys(game.settings.get("facts-and-grit", "madeSecret")).length);
  await withApi(player, ({ elsie, own }) =>
    own(elsie, "Afraid of Heights")
      .delete()
      .then(() => null),
  );
  await third.page.reload();
  await third.cardWithId(card).root.waitFor({ state: "attached" });
  expect(await third.source()).not.toContain("Afraid of Heights");
  await player.cardWithId(card).shows("Afraid of Heights");
});

test("a macro publishes no private Save unless it says so", async ({ gm, player, third }) => {
  await player.chooseMode("gm");
  const failure = await rollFor(player, [1, 2], { attempt: "Rob Bram" });
  const seven = await rollFor(player, [3, 4], { attempt: "Rob Odile", hinders: "Afraid of Heights" });
  const refused = await withApi(
    player,
    async ({ api, elsie, message }, id) => {
      await api.openSave({ actor: elsie, attempt: "Rob the keeper" });
      return api.propose(message(id), { name: "Rob All" }).catch(({ reason }) => reason);
    },
    seven,
  );
  await withApi(
    gm,
    async ({ api, elsie, message }, id) => {
      await api.declare({ targets: elsie, text: "Robbed back", cause: message(id) });
      await api.declare({ targets: elsie, text: "Robbed blind", inPrivate: true });
    },
    failure,
  );
  await caughtUp(gm, [third]);
  expect([refused, (await third.source()).match(/Rob\w* \w+/g)]).toEqual(["voteIsPublic", null]);
  await withApi(
    player,
    async ({ api, elsie }) => void (await api.openSave({ actor: elsie, attempt: "Wave", mode: "public" })),
  );
  await expect.poll(() => third.source()).toContain("Wave");
});

test("X1: an npc stays hidden from the other players although a player owns it, as a former GM does", async ({
  gm,
  player,
  third,
}) => {
  await withoutKeeper(gm);
  await gm.run(async () => {
    const ownership = { [game.users.getName("Player 3").id]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER };
    await Actor.create({ name: "Assassin", type: "npc", ownership, system: { inPlay: true, hidden: true } });
  });
  await caughtUp(gm, [player, third]);
  expect(await (await third.tableWindow()).names("foes")).toEqual(["Assassin"]);
  expect(await (await player.tableWindow()).names("foes")).toEqual([]);
});

test("X4: a Fact that is typed on the row of an npc's only token outlasts that token", async ({ gm }) => {
  const { token } = await placeNpc(gm, { name: "Warden", fact: "Limps", token: {} });
  const table = await gm.tableWindow();
  await table.tool("Warden", "Write on Warden");
  await table.row("Warden").add("Add a Fact, Harm or a clock", "Carries the key");
  await table.row("Warden").shows("Carries the key");
  await deleteToken(gm, token);
  expect((await gm.actor("Warden")).facts).toEqual(["Limps", "Carries the key"]);
});
