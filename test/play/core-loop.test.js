import { describe } from "vitest";
import { expect, expectActor, GENERATIONS, testWith } from "./support/fixtures.js";
import { playReferenceScene } from "./support/reference-scene.js";

describe.each(GENERATIONS)("generation %i", (generation) => {
  const test = testWith({ generation });

  test("C6, C7: the reference scene", async ({ gm, player }) => {
    expect(await playReferenceScene(gm, player)).toMatchObject({ grit: 0, harm: ["Level 1 Harm: Winded"] });
    await expectActor(gm, "Elsie", { grit: 0, harm: ["1 Winded"] });
    expect(await (await gm.card("Winded")).buttons()).toEqual(["Keep as a thread", "Undo"]);
  });

  test("C1, C3, C4: fail, Accept, gain Grit", async ({ gm, player }) => {
    const save = await player.throwWith("Exert", { as: "Elsie", dice: [1, 3] });
    expect(await save.text()).toMatch(/Failure Outcome −2/);
    expect(await save.buttons()).toEqual([]);

    const card = await player.sees(
      await gm.posting(async () => (await gm.sees(save)).declare("2 Broken Ribs")),
    );
    expect(await card.text()).toMatch(/^Level 2 Harm: Broken Ribs Elsie To answer/);
    expect(await card.buttons()).toEqual(["Accept (+1 Grit)", "Resist (1 Grit)"]);
    await card.click("Accept (+1 Grit)");
    await card.shows("Elsie gained 1 Grit.");

    const sheet = await player.sheet("Elsie");
    expect([await sheet.grit(), await sheet.harm()]).toEqual([2, ["Level 2 Harm: Broken Ribs"]]);
    await sheet.unfold("Recent Grit");
    expect(await sheet.parts()).toEqual(["+1 Gained for accepting: Broken Ribs now 2"]);
  });

  test("C8: a failed Resist lands the original, and the GM escalates once", async ({ gm, player }) => {
    const declared = await gm.declare("2 Broken Ribs", { on: "Elsie" });
    await (await (await player.sees(declared)).resist()).roll([1, 2]);
    await declared.shows("The Resist fails.");
    await expectActor(player, "Elsie", { grit: 0, harm: ["2 Broken Ribs"] });

    const escalation = await gm.posting(async () => {
      await declared.click("Escalate…");
      const form = await gm.declareWindow();
      await form.type("The last rope frays");
      await form.submit();
    });
    expect(await escalation.text()).toMatch(/Escalation.*The last rope frays After a failed Resist/i);
    await expect.poll(() => declared.buttons()).toEqual(["Undo"]);
    await (await player.sees(escalation)).click("Accept");
    await escalation.shows("Landed");
    await expectActor(gm, "Elsie", { grit: 0 });
  });

  test("C6: no Resist at 0 Grit, until there is some", async ({ gm, second }) => {
    const card = await second.sees(await gm.declare("The lantern gutters", { on: "Bram" }));
    expect(await card.buttons()).toEqual(["Accept"]);
    await card.shows("Bram has no Grit to spend.");
    await card.click("Resist (1 Grit)", { force: true });
    await second.notice("Bram has no Grit to spend.");

    await (await gm.sheet("Bram")).click("1 more Grit for Bram");
    await expect.poll(() => card.buttons()).toEqual(["Accept", "Resist (1 Grit)"]);
  });

  test("C5: a Long Rest says how much Grit will go, and takes it", async ({ gm, player }) => {
    const sheet = await player.sheet("Elsie");
    await sheet.add("Add Harm", "1 Bruised");
    await sheet.click("Long Rest");
    await player.window("fg-confirm").shows("Elsie will lose 1 Grit.");
    await player.confirm("Long Rest");
    await expect.poll(() => sheet.grit()).toBe(0);
    await expectActor(gm, "Elsie", { grit: 0, harm: ["1 Bruised"] });
  });
});
