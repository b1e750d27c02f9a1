// Where nobody knows what Foundry does, the system must work whichever way it goes.
import { describe } from "vitest";
import { UNKNOWNS } from "../../tools/host/server/index.ts";
import { expect, expectActor, GENERATIONS, testWith } from "./support/fixtures.js";
import { playReferenceScene } from "./support/reference-scene.js";
import { withApi } from "./support/scenes.js";

/** Every other test runs with each switch on its first way. These runs cover all the other ways. */
const OTHER_WAYS = Array.from(
  { length: Math.max(...Object.values(UNKNOWNS).map((ways) => ways.length)) - 1 },
  (_, index) =>
    Object.fromEntries(Object.entries(UNKNOWNS).map(([name, ways]) => [name, ways[index + 1] ?? ways[0]])),
);

describe.each(
  GENERATIONS.flatMap((generation) => OTHER_WAYS.map((unknowns, index) => [generation, index + 2, unknowns])),
)("on %i, with each switch on its way number %i", (generation, _number, unknowns) => {
  testWith({ generation, unknowns })("the core loop is played", async ({ gm, player, second }) => {
    await playReferenceScene(gm, player);

    const save = await player.posting(() => player.say("/throw exert", [1, 2]));
    expect(await player.typed()).toBe("");
    const declared = await gm.posting(async () => (await gm.sees(save)).declare("The rope frays"));
    await (await player.sees(declared)).click("Accept (+1 Grit)");
    await expectActor(gm, "Elsie", { grit: 1 });
    await declared.click("Undo");
    await expectActor(gm, "Elsie", { grit: 0 });

    await player.say("/throw juggle");
    await player.notice("Nothing is called");
    await expect.poll(() => player.typed()).toBe("/throw juggle");

    const sheet = await player.sheet("Elsie");
    await sheet.add("Add a Fact", "Light Sleeper");
    await expect.poll(() => sheet.facts()).toContain("Light Sleeper");
    await withApi(gm, async ({ elsie }) => void (await elsie.update({ "ownership.default": 2 })));
    const observed = await second.sheet("Elsie");
    expect(await observed.root.locator(".fg-body :is(input, textarea, button:not(.fg-read))").count()).toBe(
      0,
    );
  });
});
