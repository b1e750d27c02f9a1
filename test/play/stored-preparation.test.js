// A world that release 0.2 played and stored, with all that it could not tell apart from play.
import { readFileSync } from "node:fs";
import { describe } from "vitest";
import { expect, expectActor, GENERATIONS, testWith } from "./support/fixtures.js";
import { caughtUp } from "./support/hiding.js";
import { inProject } from "./support/table.js";

const seed = JSON.parse(readFileSync(inProject("test/worlds/prepared/format-2.json"), "utf8"));

describe.each(GENERATIONS)("generation %i", (generation) => {
  testWith({ generation, seed })(
    "what its GM wrote outlasts a scene and a reset, and what was hidden stays so",
    async ({ gm, player }) => {
      await gm.until(() => game.settings.get("facts-and-grit", "format") === 4);
      await gm.page.reload();
      await gm.ready();
      await gm.run(async () => void (await game.scenes.active.tokens.getName("Assassin").delete()));
      const table = await player.tableWindow();
      await caughtUp(gm, [player]);
      expect(await table.names("foes")).toEqual(["Bandit", "Captain", "Rat", "Rat 2", "Rat 3"]);
      expect(await player.source()).not.toMatch(/Assassin|Trapdoor/);

      const after = await gm.run(async () => {
        const [{ api }, named] = [game.system, (name) => game.actors.getName(name)];
        await api.endScene();
        for (const name of ["The Crypt", "Bandit"]) await api.reset(named(name));
        await api.undo(game.messages.find(({ system }) => system.declared?.harm?.name === "Cut"));
        return {
          rats: game.actors.filter(({ name }) => name.startsWith("Rat")).map(({ name }) => name),
          rage: named("Bandit").items.getName("Rage").system.value,
          healed: Object.values(named("Elsie").system.healed).filter(Boolean),
        };
      });
      expect({ ...after, rats: after.rats.sort() }).toEqual({ rats: ["Rat", "Rat 3"], rage: 2, healed: [] });
      await expectActor(player, "The Crypt", { facts: ["Pitch Dark", "Cold Draught", "Trapdoor"] });
      await expectActor(player, "Bandit", { harm: ["2 Old Arrow"] });
    },
  );
});
