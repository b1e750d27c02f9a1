// The migration runner, in a build of the system that has a made-up migration.
import { cp, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, describe } from "vitest";
import { expect, GENERATIONS, testWith } from "../play/support/fixtures.js";
import { inProject } from "../play/support/table.js";
import { until } from "./support/agreement.js";
import { inOldFormat } from "./support/made-up-migration.js";
import { hold, once, packet, recording } from "./support/wire.js";
import { ELSIE, unexpected } from "./support/world.js";

const system = await mkdtemp(join(tmpdir(), "facts-and-grit-migrating-"));
const recorded = JSON.parse(await readFile(inProject("test/worlds/format-1.json"), "utf8"));
const TOKEN = "Scene.fgSceneBridge000.Token.fgTokenKeeper002.Actor.fgActorKeeper000";

beforeAll(async () => {
  await cp(inProject("dist"), system, { recursive: true });
  const alias = [
    { find: /.*\/migration-steps\.ts$/, replacement: inProject("test/faults/support/made-up-migration.js") },
  ];
  await build({
    configFile: inProject("vite.config.ts"),
    logLevel: "warn",
    resolve: { alias },
    build: { outDir: system },
  });
});
afterAll(() => rm(system, { recursive: true }));

const withOldItems = (actor) => ({ ...actor, items: actor.items?.map((item) => inOldFormat("Item", item)) });
const oldCard = ({ id, type, state }) => ({
  id,
  type,
  state: inOldFormat("ChatMessage", { system: state }).system,
});
const waiting = recorded.messages.find(
  ({ type, system: { status } }) => type === "consequence" && status === "open",
);

/** The recorded world with the old names, a token that has its own concept, and an Accept that is not written yet. */
function oldWorld() {
  const world = structuredClone(recorded);
  world.actors = world.actors.map((actor) => withOldItems(inOldFormat("Actor", actor)));
  world.messages = world.messages.map((message) => inOldFormat("ChatMessage", message));
  const token = world.scenes[0].tokens.find(({ _id }) => TOKEN.includes(_id));
  token.delta = { ...withOldItems(token.delta), system: { motto: "The other one" } };
  const harm = inOldFormat("Item", {
    type: "harm",
    id: "plannedHarm00000",
    name: "Planned",
    system: { level: 3, cause: "" },
  });
  const steps = [
    { do: "addItem", actor: ELSIE, item: harm },
    { do: "gainGrit", actor: ELSIE, change: { to: 40 }, why: "gained", what: "" },
    {
      do: "update",
      events: [],
      card: oldCard({ id: waiting._id, type: "consequence", state: { ...waiting.system, status: "landed" } }),
    },
  ];
  world.settings.find(({ key }) => key.endsWith(".journal")).value = JSON.stringify({
    plan: { id: "plannedAccept000", steps },
    done: [],
  });
  return world;
}

const migrated = (seat) =>
  until(() =>
    seat.run(
      () =>
        game.settings.get("facts-and-grit", "format") === 3 &&
        !game.settings.get("facts-and-grit", "journal").plan,
    ),
  );

async function expectWhole(host, gm) {
  await migrated(gm);
  const { actors, messages, scenes } = await host.dump();
  expect(JSON.stringify({ actors, messages, scenes })).not.toMatch(/"(motto|depth|stage)"/);
  const systems = (documents) => Object.fromEntries(documents.map(({ _id, system: data }) => [_id, data]));
  const itemsOf = (all) =>
    all.flatMap((actor) => actor.items.map((item) => ({ ...item, _id: actor._id + item._id })));
  expect(actors.map((actor) => actor.system.concept)).toEqual(
    recorded.actors.map((actor) => actor.system.concept),
  );
  const levelsOf = (all) =>
    itemsOf(all)
      .filter(({ type }) => type === "harm")
      .map(({ _id, system: data }) => [_id, data.level]);
  expect(levelsOf(actors)).toEqual(expect.arrayContaining(levelsOf(recorded.actors)));
  expect(systems(messages)).toMatchObject({
    ...Object.fromEntries(
      recorded.messages.map(({ _id, system: { status } }) => [
        _id,
        status ? { status: status.replace("locked", "open") } : {},
      ]),
    ),
    [waiting._id]: { status: "landed" },
  });
  expect(scenes[0].tokens.find(({ _id }) => TOKEN.includes(_id)).delta.system).toEqual({
    concept: "The other one",
  });
  expect((await gm.actor(TOKEN)).harm).toEqual(["2 Black Eye"]);
  const { grit, harm } = await gm.actor("Elsie");
  expect([grit, harm.filter((it) => it.includes("Planned"))]).toEqual([40, ["3 Planned"]]);
}

const isMigrating = ({ kind, payload }) =>
  kind === "write" && (payload.options?.migration || payload.data?.[0].value === "3");

describe.each(GENERATIONS)("under generation %i", (generation) => {
  testWith(() => ({ generation, system, seed: oldWorld() }))(
    "one GM stores the whole world anew, once, while others can only read it",
    async ({ table, player }) => {
      const { host } = table;
      await player.run(() => {
        globalThis.heard = [];
        for (const name of ["saveRolled", "consequenceDeclared"])
          Hooks.on(`factsAndGrit.${name}`, () => globalThis.heard.push(name));
      });
      const sheet = await player.sheet("Elsie");
      await sheet.shows(recorded.actors[0].system.concept);
      expect(await sheet.root.locator(".fg-body input:enabled").count()).toBe(0);
      await player.say("/throw exert");
      await player.notice("once a GM has opened it");

      const writes = recording(host, isMigrating);
      const gate = hold(host, "request", isMigrating, 2);
      const gm = await table.join("Gamemaster");
      await gate.reached;
      await gm.notice("Bringing this world up to date");
      expect(await gm.page.locator("#notifications progress").evaluate((bar) => bar.value)).toBeGreaterThan(
        0,
      );
      // The keeper's answer to a second tab is held up too, and that tab takes over if it waits for long.
      const released = once(host, "request", packet("ping")).then(() => gate.release());
      await Promise.all([table.secondTab(gm), released.then(() => gm.notice("This world is up to date."))]);
      await expectWhole(host, gm);
      await sheet.field("Concept").waitFor();
      expect(await player.run(() => globalThis.heard)).toEqual([]);

      const made = writes().map(({ payload }) => JSON.stringify([payload.parentUuid, payload.data[0]._id]));
      expect(new Set(made).size).toBe(made.length);
      await gm.page.reload();
      await gm.ready();
      await gm.run((uuid) => game.system.api.longRest([fromUuidSync(uuid)]), ELSIE);
      expect(writes()).toHaveLength(made.length);
    },
  );
});

describe("a made-up migration", () => {
  const test = testWith(() => ({ generation: 14, system, seed: oldWorld() }));

  test("is cut off at each write in turn, and ends whole", async ({ table }) => {
    const { host } = table;
    let cuts = 0;
    let gm;
    for (let last = false; !last; cuts += 1) {
      const gate = hold(host, "reply", isMigrating, cuts + 1);
      gm = await table.join("Gamemaster");
      last = (await gate.reached).documentName === "Setting";
      await gm.page.close();
      gate.release("drop");
    }
    expect(cuts).toBeGreaterThan(6);
    await expectWhole(host, await table.secondTab(gm));
  });

  test("that fails says so, and is finished after a reload", async ({ table }) => {
    void once(table.host, "request", isMigrating, "fail", 3);
    const gm = await table.join("Gamemaster");
    await gm.notice("could not be brought up to date");
    await gm.page.reload();
    await expectWhole(table.host, gm);
    expect(unexpected(table.errors.splice(0))).toEqual([]);
  });

  test("reaches unsent dice, and what is imported later", async ({ table, player }) => {
    const { system: save } = recorded.messages.find(
      ({ type, system: { status, against } }) => type === "save" && status === "rolled" && !against,
    );
    const posting = { id: "unsentSave000000", save: oldCard({ state: save }).state, mode: "public" };
    await player.run(
      (kept) =>
        game.settings.set("facts-and-grit", "unsent", {
          [`${game.world.id}|${game.user.id}|alone|Actor|fgActorElsie0000`]: kept,
        }),
      { dice: save.dice, against: null, posting },
    );
    await player.page.reload();
    await player.cardWithId(posting.id).shows("Outcome");
    expect(await player.run((id) => game.messages.get(id).rolls[0].faces, posting.id)).toEqual(save.dice);

    const gm = await table.join("Gamemaster");
    await migrated(gm);
    const exported = withOldItems(
      inOldFormat("Actor", {
        name: "Wren",
        type: "npc",
        system: { concept: "From a file" },
        items: [{ name: "Cut", type: "harm", system: { level: 3 } }],
      }),
    );
    await gm.run(async (data) => void (await Actor.create(data)), exported);
    expect((await table.host.dump()).actors.at(-1)).toMatchObject({
      system: { concept: "From a file" },
      items: [{ system: { level: 3 } }],
    });
  });
});

function withoutPlan() {
  const world = oldWorld();
  return { ...world, settings: world.settings.filter(({ key }) => !key.endsWith(".journal")) };
}

testWith(() => ({ generation: 14, system, seed: withoutPlan() }))(
  "no sheet or card is prepared again for the documents that a migration stores",
  async ({ table, player }) => {
    await player.sheet("Elsie");
    const first = hold(table.host, "request", isMigrating);
    const cards = hold(table.host, "request", (it) => isMigrating(it) && it.documentName === "ChatMessage");
    // The answer to a write comes after all that the server has sent before it.
    const catchUp = () =>
      player.run(async () => {
        await game.user.setFlag("world", "seen", foundry.utils.randomID());
        await new Promise((resolve) => setTimeout(resolve));
      });
    const gm = await table.join("Gamemaster");
    await first.reached;
    await catchUp();
    await player.run(() => {
      const { i18n } = game;
      const localize = i18n.localize.bind(i18n);
      globalThis.keys = [];
      i18n.localize = (key, ...rest) => globalThis.keys.push(key) && localize(key, ...rest);
    });
    first.release();
    await cards.reached;
    await catchUp();
    expect(await player.run(() => globalThis.keys.filter((key) => key.startsWith("FG.")))).toEqual([]);
    cards.release();
    await migrated(gm);
  },
);
