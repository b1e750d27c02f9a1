import { readdirSync, readFileSync } from "node:fs";
import { describe } from "vitest";
import { ELSIE, held as itemOf } from "../faults/support/world.js";
import { expect, expectActor, GENERATIONS, testWith } from "./support/fixtures.js";
import { withApi } from "./support/scenes.js";
import { inProject } from "./support/table.js";

const stored = (file) => JSON.parse(readFileSync(inProject(`test/worlds/${file}`), "utf8"));
const FILES = readdirSync(inProject("test/worlds")).filter((file) => file.endsWith(".json"));

const kindsIn = (documents) =>
  [...new Set(documents.map(({ type, system }) => [type, system.status].filter(Boolean).join(" ")))].sort();

describe.each(FILES.flatMap((file) => GENERATIONS.map((generation) => [file, generation])))(
  "%s under generation %i",
  (file, generation) => {
    // A Save that was stored as locked is open again.
    const world = JSON.parse(
      JSON.stringify(stored(file))
        .replaceAll('"locked"', '"open"')
        .replace(/"roller":"\w*",/g, ""),
    );
    const test = testWith(() => ({ generation, seed: stored(file) }));

    test("opens whole, with every document type and card state, and can be played on", async ({
      gm,
      player,
    }) => {
      const held = await gm.run(() => {
        const items = [...game.items, ...game.actors.contents.flatMap((actor) => actor.items.contents)];
        const models = [CONFIG.Actor, CONFIG.Item, CONFIG.ChatMessage].map(({ dataModels }, index) =>
          Object.entries(dataModels)
            .flatMap(
              ([type, model]) =>
                (index === 2 && model.schema.fields.status?.choices.map((status) => `${type} ${status}`)) ||
                type,
            )
            .sort(),
        );
        const sources = (documents) => documents.map((it) => it.toObject());
        return {
          actors: sources(game.actors.contents),
          items: sources(items),
          messages: sources(game.messages.contents),
          models,
        };
      });
      const items = [...world.items, ...world.actors.flatMap((actor) => actor.items)];
      const kinds = [world.actors, items, world.messages].map(kindsIn);
      // Only the latest format has them all.
      expect(held.models).toEqual(
        file === FILES.at(-1) ? kinds : kinds.map((some) => expect.arrayContaining(some)),
      );
      const essence = (documents) =>
        documents.map(({ _id, name, type, system }) => ({ _id, name, type, system }));
      const sorted = (documents) =>
        essence(documents).sort((a, b) =>
          JSON.stringify([a._id, a.name]).localeCompare(JSON.stringify([b._id, b.name])),
        );
      // The keeper may already have noted which Resist each Grit was spent on, which format 1 left blank.
      const actors = structuredClone(world.actors);
      for (const line of actors.flatMap(({ system }) => system.history ?? []))
        if (!line.save) delete line.save;
      // Format 4 hashes a copy in another way, and lets no old Seven start to wait.
      const messages = structuredClone(world.messages);
      for (const { system } of file === FILES.at(-1) ? [] : [...actors, ...messages]) {
        delete system.fingerprint;
        delete system.waitsForGM;
      }
      expect(sorted(held.actors)).toMatchObject(sorted(actors));
      expect(sorted(held.messages)).toMatchObject(sorted(messages));
      // Until format 3, a Fact that was typed on a situation's sheet was stored as passing, and yet it stayed.
      const typed = items.find(({ name }) => name === "Gusting Wind");
      typed.system.lasting = true;
      expect(sorted(held.items)).toMatchObject(sorted(items));
      await expectActor(gm, "Scene.fgSceneBridge000.Token.fgTokenKeeper002.Actor.fgActorKeeper000", {
        harm: ["2 Black Eye"],
      });

      await expect.poll(() => gm.cards().count()).toBe(world.messages.length);
      expect(
        (await gm.cards().allInnerTexts()).filter((text) => /no effect|FG\.|undefined/.test(text)),
      ).toEqual([]);
      const hiddenBelow = () =>
        player.page
          .locator("#chat .chat-scroll")
          .evaluate((log) => log.scrollHeight - log.scrollTop - log.clientHeight);
      await player.page.locator(".fg-panel").waitFor();
      await expect.poll(hiddenBelow).toBeLessThan(5);
      // An older world is read-only until the GM's tab has brought it up to date.
      await expect
        .poll(() => player.run(() => game.settings.get("facts-and-grit", "format")))
        .toBe(FILES.length);
      const waitingSevens = await gm.run(
        () => game.messages.filter(({ system }) => system.result === "seven" && system.waitsForGM).length,
      );
      expect(waitingSevens > 0).toBe(file === FILES.at(-1));
      const { grit } = await player.actor("Elsie");
      await (await player.card("Accept (+1 Grit)")).click("Accept (+1 Grit)");
      await expectActor(gm, "Elsie", { grit: grit + 1 });
    });
  },
);

const ROPE = itemOf(ELSIE, "Climbing Rope");

/** A Resist that had been rolled, whose writes the keeper had planned and not made. Such a plan holds no Rolls. */
function halfDone() {
  const world = stored("format-1.json");
  const { _id: id, system } = world.messages.find((it) => it.system.status === "resisting");
  const resist = {
    ...system.resist,
    status: "rolled",
    dice: [4, 5],
    against: null,
    correction: 0,
    doubled: false,
  };
  const steps = [
    { do: "setBroken", ...ROPE, broken: true },
    { do: "grit", actor: resist.thrower.uuid, change: { by: -1 }, why: "spent", what: "" },
    {
      do: "update",
      events: ["resistRolled"],
      card: { id, type: "consequence", state: { ...system, status: "resisted", resist } },
    },
  ];
  const plan = { id: "plannedResist000", steps };
  world.settings.find((it) => it.key === "facts-and-grit.journal").value = JSON.stringify({ plan, done: [] });
  return { world, id };
}

describe.each(GENERATIONS)("what format 1 left half done, under generation %i", (generation) => {
  const { world, id } = halfDone();

  testWith({ generation, seed: world })(
    "a plan is finished, and a locked Save keeps its dice",
    async ({ gm, player }) => {
      await gm.cardWithId(id).shows("The Resist succeeds.");
      await expectActor(gm, "Elsie", { grit: world.actors[0].system.grit - 1, broken: ["Climbing Rope"] });
      expect(await gm.run((card) => game.messages.get(card).rolls[0].faces, id)).toEqual([4, 5]);

      const locked = world.messages.find((it) => it.system.status === "locked")._id;
      await player.run(async (card) => {
        const key = `${game.world.id}|${game.user.id}|${card}|Actor|fgActorElsie0000`;
        await game.settings.set("facts-and-grit", "unsent", { [key]: { dice: [2, 3], against: null } });
      }, locked);
      await player.fixDice([6, 6]);
      await player.cardWithId(locked).click("Roll");
      await gm.cardWithId(locked).shows("+0 = 5");
    },
  );
});

function newerWorld() {
  const world = stored("format-1.json");
  world.settings.find((it) => it.key === "facts-and-grit.format").value = "999";
  return world;
}

testWith(() => ({ generation: 14, seed: newerWorld() }))(
  "a world from a newer version gets a warning and is left untouched",
  async ({ table, gm, player }) => {
    for (const seat of [gm, player]) {
      await seat.notice("stored by a newer version");
      const reasons = await withApi(seat, ({ api, elsie }) =>
        Promise.all(
          [api.rollSave({ actor: elsie }), api.longRest([elsie])].map((it) =>
            it.catch((error) => error.reason),
          ),
        ),
      );
      expect(reasons).toEqual(["newerWorld", "newerWorld"]);
      const sheet = await seat.sheet("Elsie");
      expect(await sheet.root.locator(".fg-body :is(input, button):enabled").count()).toBe(0);
    }
    expect(table.host.wire.log.filter((it) => it.kind !== "read")).toEqual([]);
  },
);
