// Where the system meets Foundry's own windows, styles and modules. Each throws with its cause if it fails.
import assert from "node:assert/strict";
import { makeActor, makeChronicle, makeTokens } from "./props.js";
import { reseat } from "./seats.js";
import { becomes } from "./waiting.js";

const FIRST_LINE = "It rained on day 1.";

async function editWindowScrolls(table) {
  const { page } = await makeChronicle(table);
  const { root } = await table.gm.sheetAt(page);
  await root.getByText("It rained on day 2.").hover();

  const isInside = () =>
    root.evaluate(
      (it) =>
        it.querySelector(".fg-page-tools").getBoundingClientRect().bottom <=
        it.getBoundingClientRect().bottom,
    );
  // The wheel is turned until the end is reached, as a user would. A turn before the window is painted does nothing.
  const scrolled = () => table.gm.page.mouse.wheel(0, 400).then(isInside);
  await becomes("The page's buttons being scrolled into its window", scrolled, true);
}

async function observerCopies(table) {
  const { journal } = await makeChronicle(table);
  const disabled = await table.player.run(async (uuid) => {
    const { element } = await fromUuidSync(uuid).sheet.render({ force: true });
    return [...element.querySelectorAll(".fg-page button:disabled")].map((it) => it.textContent.trim());
  }, journal);
  assert.deepEqual(disabled, []);
  const { root } = await table.player.sheetAt(journal);
  await root.locator("[data-action=copyPage]").click();
  const text = table.player.window("fg-copy-window").root.locator("textarea");
  assert.ok((await text.inputValue()).includes(FIRST_LINE), "The copy lacks the page's first line.");
}

async function headingAndContents(table) {
  const { journal, page } = await makeChronicle(table);
  const { root } = await table.gm.sheetAt(journal);
  await root.getByText(FIRST_LINE).waitFor();
  assert.deepEqual(await root.locator("header.journal-page-header h2").allTextContents(), ["A wet spring"]);
  const contents = () =>
    table.gm.run((uuid) => {
      const { id, parent } = fromUuidSync(uuid);
      return Object.keys(parent.sheet.getPageSheet(id).toc).length;
    }, page);
  await becomes("The headings that the page adds to the contents", contents, 1);
}

/** Selects the text by three clicks, as a user would. */
async function assertSelectable(root, text) {
  const line = root.getByText(text);
  await line.click({ clickCount: 3 });
  const selected = await line.evaluate((it) => it.ownerDocument.getSelection().toString());
  assert.equal(selected.trim(), text);
}

async function selectableText(table) {
  const actor = await makeActor(table, { level: "OBSERVER", system: { notes: "<p>Owes the ferryman.</p>" } });
  const sheet = await table.player.sheetAt(actor.uuid);
  await sheet.unfold("Notes");
  await assertSelectable(sheet.root, "Owes the ferryman.");
  const journal = await table.player.sheetAt((await makeChronicle(table)).journal);
  await assertSelectable(journal.root, FIRST_LINE);
}

/** The question is only asked, so no scene ends. */
async function summaryLimit({ gm }) {
  await gm.say("/endscene");
  const summary = gm.window("fg-confirm").root.locator("[name=typed]");
  assert.equal(await summary.getAttribute("maxlength"), "1000");
}

async function detachedHeight(table) {
  const { player } = table;
  const facts = Array.from({ length: 8 }, (_, at) => ({ name: `Habit ${at}`, type: "fact" }));
  const { uuid } = await makeActor(table, { items: [{ name: "Exert", type: "skill" }, ...facts] });
  const id = await (await (await player.sheetAt(uuid)).start("Exert")).root.getAttribute("id");
  const [popup] = await Promise.all([
    player.page.waitForEvent("popup"),
    player.run(async (id) => void (await foundry.applications.instances.get(id).detachWindow()), id),
  ]);
  await popup.setViewportSize({ width: 460, height: 500 });
  const spare = () =>
    popup
      .locator(".fg-save-window .fg-foot")
      .evaluate((it) => innerHeight - it.getBoundingClientRect().bottom);
  await becomes("The Save window filling its own", async () => Math.abs(await spare()) < 8, true);
  await popup.setViewportSize({ width: 460, height: 900 });
  await becomes("The Save window filling a taller one", async () => Math.abs(await spare()) < 8, true);
}

async function replacedStatuses(table) {
  const { gm } = table;
  const [token] = await makeTokens(table, await makeActor(table, { type: "npc" }), {});
  await gm.run(async (uuid) => {
    CONFIG.statusEffects = [{ id: "dazed", name: "Dazed", img: "icons/svg/daze.svg" }];
    await fromUuidSync(uuid).createEmbeddedDocuments("Item", [
      { name: "Felled", type: "harm", system: { level: 4 } },
    ]);
  }, token.actor);
  const effects = () =>
    gm.run(
      (uuid) =>
        fromUuidSync(uuid).effects.map(({ name, img, statuses }) => [
          statuses.has(name),
          img?.split("/").at(-1),
        ]),
      token.actor,
    );
  const named = async () => (await effects()).map(([isBareId, icon]) => (isBareId ? "no name" : icon)).sort();
  await becomes("The token's icons", named, ["harm-4.svg", "skull.svg"]);
  await reseat(gm);
}

const AT_ONCE = ["dice-so-nice", "immediatelyDisplayChatMessages"];

export async function cardsAtOnce(table) {
  const { gm } = table;
  const { uuid } = await makeActor(table);
  const choose = (value) => gm.run(async (it) => void (await game.settings.set(...it)), [...AT_ONCE, value]);
  const before = await gm.run((it) => game.settings.get(...it), AT_ONCE);
  await choose(true);
  try {
    const drawn = await gm.page.evaluateHandle(() => {
      const drawn = [];
      Hooks.on("factsAndGrit.renderCard", (_message, element) => void drawn.push(element.textContent));
      return drawn;
    });
    const id = await gm.run(
      async (it) => (await game.system.api.rollSave({ actor: fromUuidSync(it), opposed: false })).id,
      uuid,
    );
    await gm.cardWithId(id).root.waitFor();
    assert.doesNotMatch((await drawn.jsonValue()).join(" "), /The dice are being rolled/);
  } finally {
    await choose(before);
  }
}

export const FITTINGS = [
  { name: "A chronicle page's Edit window scrolls", run: editWindowScrolls },
  { name: "An Observer copies a chronicle page", run: observerCopies },
  { name: "A chronicle page's heading and contents", run: headingAndContents },
  { name: "Read-only text can be selected", run: selectableText },
  { name: "The limit on a scene's summary", run: summaryLimit },
  { name: "A detached window is filled", generation: 14, run: detachedHeight },
  { name: "Harm's icon with the statuses replaced", run: replacedStatuses },
  { name: "Dice So Nice shows cards at once", setting: AT_ONCE.join("."), run: cardsAtOnce },
];
