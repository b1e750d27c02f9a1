// `npm run screenshots`: plays a short scene in the host, and stores the pictures that the docs show.
import { readFileSync, writeFileSync } from "node:fs";
import { launchChromium } from "../../tools/chromium.ts";
import { demoWorld } from "../../tools/demo-world.ts";
import { rollFor, withApi } from "../play/support/scenes.js";
import { skyshipWorld } from "../play/support/skyship.js";
import { inProject, openTable, settled } from "../play/support/table.js";

const withoutMap = (world) => ({ ...world, scenes: [] });

const browser = await launchChromium();
const table = await openTable(browser, {
  drawn: true,
  generation: 14,
  seed: withoutMap(demoWorld()),
});

async function shoot(seat, name, subject = seat.page) {
  await seat.page.mouse.move(0, 0);
  await seat.run(
    () => (document.activeElement.blur(), ui.notifications.clear(), document.fonts.ready.then(() => null)),
  );
  await subject.screenshot({ path: inProject(`docs/images/${name}.png`), animations: "disabled" });
  console.log(`Wrote docs/images/${name}.png.`);
}

const place = (region, position) =>
  region.root.evaluate(
    (it, where) => void foundry.applications.instances.get(it.id).setPosition(where),
    position,
  );
const lighten = (seat) =>
  seat.run(() =>
    game.settings.set("core", "uiConfig", { colorScheme: { applications: "light" } }).then(() => null),
  );

async function shootNotes() {
  const blank = await openTable(browser, {
    drawn: true,
    generation: 14,
    seed: { ...withoutMap(demoWorld()), actors: demoWorld().actors.slice(0, 2) },
  });
  const gm = await blank.join("Gamemaster", { viewport: { width: 1366, height: 768 } });
  await settled(gm);
  await lighten(gm);
  await (await gm.card("Welcome")).click("Paste notes");
  const window = gm.window("fg-notes-window");
  await window.field("Your notes").fill(readFileSync(inProject("test/notes/first-evening.md"), "utf8"));
  await window.root.locator("button.fg-words", { hasText: "Aspects:" }).first().click();
  await window.root.getByRole("button", { name: "Always read" }).click();
  await window.button("Facts").waitFor();
  await window.root.locator(".fg-preview").evaluate((pane) => pane.scrollBy(0, 130));
  await shoot(gm, "notes", window.root);
  await window.field("Your notes").fill("");
  await window.click("Show me an example");
  await window.shows("Comes in with");
  await gm.run(
    (text) => game.system.api.importNotes(text).then(() => null),
    await window.field("Your notes").inputValue(),
  );
  await gm.run(
    async () =>
      void (await (
        await foundry.utils.fromUuid(game.journal.contents[0].uuid)
      ).sheet.render({ force: true })),
  );
  await gm.window("journal-sheet").button("Set the scene").first().click();
  const overview = gm.window("fg-table-window");
  await overview.shows("Dust Rider ×3");
  await gm.window("journal-sheet").close();
  await gm.page.addStyleTag({
    content: ".fg-notes-window :is(.fg-highlighter, .fg-foot) { display: none; }",
  });
  await place(window, { left: 0, top: 0, width: 560, height: 560 });
  await place(overview, { left: 568, top: 0, height: 560 });
  await shoot(gm, "notes-table", {
    screenshot: (options) =>
      gm.page.screenshot({ ...options, clip: { x: 0, y: 0, width: 968, height: 560 } }),
  });
  await blank.close();
}

/** An SVG that shows these PNG frames in turn, each for two seconds. A README can show it as it does any picture. */
function animation(frames, { width, height }) {
  const share = 100 / frames.length;
  const style = `image{opacity:0;animation:show ${2 * frames.length}s step-end infinite}@keyframes show{0%{opacity:1}${share}%,to{opacity:0}}`;
  const images = frames.map(
    (png, index) =>
      `<image width="${width}" height="${height}" style="animation-delay:${2 * index}s" href="data:image/png;base64,${png.toString("base64")}"/>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><style>${style}</style>${images.join("")}</svg>\n`;
}

/** The README's pictures: what opens for a player on a laptop, and a failure, a prompt and an Accept. */
async function shootReadme() {
  const world = withoutMap(demoWorld());
  const actors = world.actors.map((it) => ({
    ...it,
    items: it.items.filter(({ type }) => type !== "threat"),
  }));
  const evening = await openTable(browser, { drawn: true, generation: 14, seed: { ...world, actors } });
  const laptop = { viewport: { width: 1366, height: 768 } };
  const gm = await evening.join("Gamemaster", laptop);
  await settled(gm);
  const player = await evening.join("Player 1", laptop);
  await Promise.all([gm, player].map(lighten));

  const frames = [];
  const size = { width: 300, height: 620 };
  async function frame(seat, pointedAt) {
    await (pointedAt ? pointedAt.hover() : seat.page.mouse.move(0, 0));
    const { x, y, height } = await seat.page.locator("#chat .chat-log").locator("..").boundingBox();
    frames.push(
      await seat.page.screenshot({
        clip: { x, y: Math.max(0, y + height - size.height), ...size },
        animations: "disabled",
      }),
    );
  }
  await gm.run(() => ChatMessage.implementation.deleteDocuments([], { deleteAll: true }).then(() => null));
  const id = await rollFor(player, [2, 3], { hinders: "Afraid of Heights", attempt: "Cross the bridge" });
  await player.cardWithId(id).shows("Failure");
  await frame(player);
  const prompt = gm.cardWithId(id).root.locator(".fg-prompt > .fg-button").first();
  await frame(gm, prompt);
  const consequence = await player.sees(await gm.posting(() => prompt.click()));
  await frame(player, consequence.button("Accept (+1 Grit)"));
  await consequence.click("Accept (+1 Grit)");
  await consequence.root.locator("[data-key=record]").waitFor();
  await frame(player);
  writeFileSync(inProject("docs/images/loop.svg"), animation(frames, size));

  const sheet = await player.sheet("Elsie");
  const window = await sheet.start("Notice");
  await window.mark("Steady Hands", "Helps");
  await window.field("What is attempted").fill("Find a sound plank");
  await sheet.close();
  await player.tableWindow();
  await shoot(player, "table");
  await evening.close();
}

async function shootPlaces() {
  const campaign = await openTable(browser, { drawn: true, generation: 14, seed: skyshipWorld() });
  const gm = await campaign.join("Gamemaster", { viewport: { width: 1366, height: 768 } });
  await settled(gm);
  await lighten(gm);
  await gm.say("/bring The Magpie, The Admiralty, The Ball, Governor Ash, Lady Orrery, The Vault, Marine x4");
  const overview = await gm.tableWindow();
  await overview.row("Marine ×4").root.waitFor();
  await place(overview, { top: 10, left: 10, width: 820, height: 590 });
  await gm.fixDice([4, 4]);
  await gm.run(async () => {
    const [{ api }, named] = [game.system, (name) => game.actors.getName(name)];
    for (const name of ["The Magpie", "The Admiralty"]) await named(name).update({ "system.standing": true });
    for (const [name, where] of Object.entries({
      Ysolde: "The Ball",
      Ketch: "The Ball",
      Pip: "The Vault",
      Tamsin: "The Vault",
    }))
      await named(name).update({ "system.place": named(where).id });
    await named("Lady Orrery").update({ "system.side": "ally" });
    await named("The Vault").update({ "system.difficulty": -1 });
    await api.tick(named("The Ball").items.getName("Win the Permit"), 3);
    await api.tick(named("The Vault").items.getName("Alarm"));
    for (const level of [1, 2])
      await api.declare({ targets: named(`Marine ${level + 1}`), harm: { level, name: "Coshed" } });
    for (const name of ["Ysolde", "Ketch", "Tamsin"])
      await api.rollSave({ actor: named(name), bonuses: [{ value: 9 }] });
  });
  await overview.shows("waited longest");
  await shoot(gm, "places", overview.root);
  await campaign.close();
}

try {
  const gm = await table.join("Gamemaster");
  await settled(gm);
  const player = await table.join("Player 1", { viewport: { width: 1880, height: 830 } });
  await table.join("Player 2");
  await Promise.all([gm, player].map(lighten));
  await player.page.addStyleTag({ content: "#board { visibility: hidden; }" });

  const failure = gm.cardWithId(
    await rollFor(player, [2, 3], { hinders: "Afraid of Heights", attempt: "Cross the bridge" }),
  );
  await failure.field("What happens").fill("2 Broken Ribs");
  await shoot(gm, "failed-save", failure.root);
  const declared = await gm.posting(() => failure.click("Declare"));
  const consequence = await player.sees(declared);
  await shoot(player, "consequence", consequence.root);

  const phone = await table.join("Player 1", {
    viewport: { width: 390, height: 760 },
    hasTouch: true,
    collapsed: true,
  });
  await lighten(phone);
  await (await phone.sheetAt("Actor.fgActorElsie0000")).shows("Accept or Resist");
  await shoot(phone, "phone");
  await phone.page.close();

  const sheet = await player.sheet("Elsie");
  await place(sheet, { left: 14, top: 14, height: 802 });
  const window = await sheet.start("Notice");
  await window.mark("Steady Hands", "Helps");
  await window.mark("Gusting Wind", "Hinders");
  await window.field("What is attempted").fill("Find a sound plank");
  await place(window, { left: 686, top: 14 });
  const seen = await player.tableWindow();
  await place(seen, { left: 1158, top: 14, height: 802 });
  await shoot(player, "save-window", window.root);
  await window.roll([5, 4]);

  await gm.run(() =>
    game.actors
      .getName("Bram")
      .createEmbeddedDocuments("Item", [{ name: "Rope Burn", type: "harm" }])
      .then(() => null),
  );
  const overview = await gm.tableWindow();
  await overview.click("Tick The Ropes Fray");
  await overview.click("Tick Win Him Over");
  await overview.shows("1/3");
  await place(overview, { top: 10, height: 660 });
  await shoot(gm, "table-window", overview.root);
  await place(seen, { top: 10, height: 600 });
  await shoot(player, "table-player", seen.root);
  await seen.root.locator("[data-action=close]").click();

  await overview.click("Long Rest");
  const rest = gm.window("fg-rest-window");
  await rest.field("Heal").check();
  await shoot(gm, "rest", rest.root);
  await rest.root.locator("[data-action=close]").click();

  await (await consequence.resist()).roll([4, 4]);
  await declared.field("Name of the Harm").fill("Winded");
  await shoot(gm, "softening", declared.root);

  const seven = player.cardWithId(
    await rollFor(player, [3, 4], { hinders: "Afraid of Heights", attempt: "Climb back up" }),
  );
  await shoot(
    gm,
    "vote",
    (await gm.sees(await player.posting(() => seven.propose("Never Looks Down")))).root,
  );

  await gm.say("/consequence severe exposure The keeper saw you");
  const form = await gm.declareWindow();
  await form.root.getByRole("checkbox", { name: "Elsie", exact: true }).check();
  await shoot(gm, "declare", form.root);
  await form.root.locator("[data-action=close]").click();

  await gm.fixDice([1, 2, 5, 4]);
  const [lead] = await withApi(gm, async ({ api, elsie, bram, bridge, own }) => {
    const stakes = own(bridge, "A plank gives way");
    const saves = await api.callSave({
      actors: [elsie, bram],
      skill: "Exert",
      attempt: "Cross the bridge",
      stakes,
    });
    await api.rollSave(saves[0]);
    return saves.map(({ id }) => id);
  });
  await gm.cardWithId(lead).shows("Failed: Elsie");
  await shoot(gm, "call", gm.cardWithId(lead).root);
  await shootReadme();
  await shootPlaces();
  await shootNotes();
} finally {
  await table.close();
  await browser.close();
}
