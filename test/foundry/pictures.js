// A picture of each window and card, in both themes. Each is a check of its own, so one that fails costs no other.
import { makeActor, makeChronicle, markedId } from "./props.js";

const THEMES = ["light", "dark"];

/** A client setting, so it goes with this run's browser. */
const setTheme = (seat, theme) =>
  seat.run(async (it) => {
    const config = game.settings.get("core", "uiConfig");
    await game.settings.set("core", "uiConfig", {
      ...config,
      colorScheme: { applications: it, interface: it },
    });
  }, theme);

async function inBothThemes({ report }, seat, name, subject) {
  for (const theme of THEMES) {
    await setTheme(seat, theme);
    await report.picture(`${name} ${theme}`, subject);
  }
}

const ITEMS = [
  { name: "Exert", type: "skill", system: { rating: 1 } },
  { name: "Steady Hands", type: "fact" },
  { name: "Winded", type: "harm", system: { level: 1 } },
  { name: "Rope", type: "gear" },
];

const SCENERY = [
  { name: "Loose Shale", type: "fact" },
  { name: "Flood", type: "clock", system: { size: 4, value: 3, pressure: true } },
  { name: "Swept away", type: "threat", system: { text: "The current takes you" } },
];

const CAST = {
  character: { items: ITEMS, system: { grit: 1 } },
  npc: { items: ITEMS },
  situation: { items: SCENERY },
};

const make = async (table, type, more) => (await makeActor(table, { type, ...CAST[type], ...more })).uuid;

/** Runs `script(api, actor)` in a tab, for a new actor of this type. */
async function withNew(table, seat, type, script) {
  const uuid = await make(table, type);
  return seat.run(`(async () => (await (${script})(game.system.api, fromUuidSync("${uuid}")))?.id)()`);
}

const actorSheet = (type) => async (table) => (await table.gm.sheetAt(await make(table, type))).root;

const itemSheet =
  (item) =>
  async ({ gm }) => {
    const data = { ...item, _id: markedId() };
    await gm.run(async (it) => void (await Item.create(it, { keepId: true })), data);
    return (await gm.sheetAt(`Item.${data._id}`)).root;
  };

const opened = (className, open) => async (table) => {
  await open(table);
  return table.gm.window(className).root;
};

const press =
  (selector) =>
  ({ gm }) =>
    gm.page.locator(selector).last().click();

const onWelcome = (action) => press(`#chat [data-action=${action}]`);

const onChroniclePage = (action) => async (table) => {
  const { root } = await table.gm.sheetAt((await makeChronicle(table)).journal);
  await root.locator(`[data-action=${action}]`).click();
};

async function tableInPlay(table) {
  const system = { inPlay: true, hidden: false };
  for (const type of ["situation", "npc"]) await make(table, type, { system });
  await press(".fg-panel [data-action=openTable]")(table);
}

/** Each opens a window on the GM's screen, and gives its element. */
const WINDOWS = {
  ...Object.fromEntries(Object.keys(CAST).map((type) => [`${type} sheet`, actorSheet(type)])),
  ...Object.fromEntries([...ITEMS, ...SCENERY].map((item) => [`${item.type} sheet`, itemSheet(item)])),
  "effect table sheet": itemSheet({ name: "Digging for Water", type: "save" }),
  "handout window": opened("fg-handout-window", onWelcome("handOut")),
  "skills window": opened("fg-skills-window", onWelcome("ownSetting")),
  "notes window": opened("fg-notes-window", async (table) => {
    await onWelcome("pasteNotes")(table);
    await press(".fg-notes-window [data-action=example]")(table);
    await table.gm.page.locator(".fg-note").first().waitFor();
  }),
  "Save window": opened("fg-save-window", (table) =>
    withNew(table, table.gm, "character", (api, actor) => api.useItem(actor.items.getName("Exert"))),
  ),
  "call window": opened("fg-call-window", press(".fg-panel [data-action=startSave]")),
  "consequence window": opened("fg-declare-window", ({ gm }) => gm.panel("Consequence")),
  "rest window": opened("fg-rest-window", ({ gm }) => gm.say("/rest")),
  "end of a scene window": opened("fg-confirm", ({ gm }) => gm.say("/endscene")),
  "Table window": opened("fg-table-window", tableInPlay),
  "chronicle journal": async (table) => (await table.gm.sheetAt((await makeChronicle(table)).journal)).root,
  "chronicle page's Edit window": async (table) =>
    (await table.gm.sheetAt((await makeChronicle(table)).page)).root,
  "chronicle lines window": opened("fg-lines-window", onChroniclePage("editLines")),
  "copy window": opened("fg-copy-window", onChroniclePage("copyPage")),
};

const posted =
  (type, script, dice = [1, 2]) =>
  (table) =>
    table.gm.posting(async () => {
      await table.gm.fixDice(dice);
      await withNew(table, table.gm, type, script);
    });

/** Each gives a card in the GM's chat. A rest and a scene's end are left out, since they write to the world's chronicle. */
const CARDS = {
  "welcome card": ({ gm }) => gm.card("Welcome"),
  "open Save card": posted("character", (api, actor) => api.openSave({ actor })),
  "failed Save card": posted("character", (api, actor) => api.rollSave({ actor, opposed: false })),
  "consequence card": posted("character", (api, actor) =>
    api.declare({ targets: [actor], harm: { level: 2, name: "Broken Ribs" } }),
  ),
  "proposal card": posted(
    "character",
    async (api, actor) => {
      const facts = [{ item: actor.items.getName("Steady Hands"), as: "penalty" }];
      await api.propose(await api.rollSave({ actor, facts, opposed: false }), { name: "Wary of Heights" });
    },
    [4, 4],
  ),
  async "call card"(table) {
    const uuids = [await make(table, "character"), await make(table, "character")];
    const id = await table.gm.run(async (all) => {
      const [first] = await game.system.api.callSave({
        actors: all.map((it) => fromUuidSync(it)),
        skill: "Exert",
      });
      return first.id;
    }, uuids);
    return table.gm.cardWithId(id);
  },
  "full clock card": posted("situation", (api, actor) => api.tick(actor.items.getName("Flood"))),
};

const windowPicture = ([name, open]) => ({
  name: `The ${name}`,
  run: async (table) => inBothThemes(table, table.gm, name, await open(table)),
});

const cardPicture = ([name, post]) => ({
  name: `The ${name}`,
  async run(table) {
    const card = await post(table);
    await card.open();
    await inBothThemes(table, table.gm, name, card.root);
  },
});

async function playersScreen(table) {
  const { player } = table;
  await (await player.sheetAt(await make(table, "character"))).start("Exert");
  await inBothThemes(table, player, "whole screen of a player", player.page);
}

export const PICTURES = [
  ...Object.entries(WINDOWS).map(windowPicture),
  ...Object.entries(CARDS).map(cardPicture),
  { name: "A player's whole screen", run: playersScreen },
];
