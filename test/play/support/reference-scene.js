import assert from "node:assert/strict";

/**
 * The reference scene of the rules, by clicks alone. `name` is a character of `player`, with 1 Grit, no Harm
 * and Exert at +1. It asserts with Node's own module, since it also runs outside Vitest.
 */
export async function playReferenceScene(gm, player, name = "Elsie") {
  const declared = await gm.declare("Level 2 Harm: Broken Ribs", { on: name });
  const card = await player.sees(declared);
  await card.shows("Level 2 Harm: Broken Ribs");

  const resist = await card.resist();
  await resist.choose("Exert");
  await resist.oppose();
  await resist.roll([4, 5, 3, 4]);
  await card.shows("The Resist succeeds.");
  assert.equal(await card.root.locator(".fg-outcome b").innerText(), "+3");

  await declared.field("Name of the Harm").fill("Winded");
  await declared.field("What happens instead (optional)").fill("She hangs from the cliff by one arm.");
  await declared.click("Confirm");
  await card.shows("Softened, and landed");
  await card.shows("She hangs from the cliff by one arm.");

  const sheet = await player.sheet(name);
  const ending = { grit: await sheet.grit(), harm: await sheet.harm(), buttons: await card.buttons() };
  assert.deepEqual(ending, { grit: 0, harm: ["Level 1 Harm: Winded"], buttons: [] });
  await sheet.close();
  return ending;
}
