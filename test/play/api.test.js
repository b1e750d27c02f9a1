import { readFileSync } from "node:fs";
import { refusalOf } from "../../module/rules/basics/refusal.ts";
import { readCommand } from "../../module/rules/model/commands.ts";
import { CARD_EVENTS } from "../../module/rules/model/steps.ts";
import { expect, expectActor, test, testWith } from "./support/fixtures.js";
import { rollFor, withApi } from "./support/scenes.js";
import { inProject, requestsAt } from "./support/table.js";

const manual = readFileSync(inProject("docs/api.md"), "utf8");
const declarations = readFileSync(inProject("types/api.d.ts"), "utf8");

test("the manual's examples give the values in their comments", async ({ gm }) => {
  const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);
  expect(examples.length).toBeGreaterThan(3);
  for (const example of examples) {
    const claims = [];
    const script = example.replace(
      /^(.+); \/\/ (.+)$/gm,
      (_, code, value) => (claims.push(JSON.parse(value)), `seen.push(${code});`),
    );
    expect(claims, example).not.toEqual([]);
    expect(await gm.run(`(async () => { const seen = [];\n${script}\nreturn seen; })()`), example).toEqual(
      claims,
    );
  }
});

test("each member of the API and each hook is in the manual and in the declarations", async ({ gm }) => {
  const actions = refusalOf(() => readCommand({})).details.choices.split(", ");
  const hooked = actions
    .filter((it) => !["payOwedGrit", "recount", "nameShown", "tellOfSettled"].includes(it))
    .map((it) => (it === "sendDice" ? "RollSave" : it[0].toUpperCase() + it.slice(1)));
  const names = [...(await gm.run(() => Object.keys(game.system.api))), ...hooked, ...CARD_EVENTS];
  for (const text of [manual, declarations])
    expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(text))).toEqual([]);
});

test("C6, C7: the reference scene through the API, with each hook heard once by each client", async ({
  gm,
  player,
}) => {
  const events = [
    "consequenceDeclared",
    "resistClaimed",
    "resistRolled",
    "consequenceSoftened",
    "consequenceLanded",
  ];
  for (const seat of [gm, player]) {
    await seat.run((names) => {
      globalThis.heard = [];
      for (const name of names) Hooks.on(`factsAndGrit.${name}`, () => void globalThis.heard.push(name));
    }, CARD_EVENTS);
  }
  const id = await withApi(
    gm,
    async ({ api, elsie }) =>
      (await api.declare({ targets: elsie, kind: "Harm", harm: { level: 2, name: "Broken Ribs" } })).id,
  );
  await player.cardWithId(id).root.waitFor();
  await player.fixDice([4, 5, 3, 4]);
  await withApi(
    player,
    ({ api, elsie, own, message }, card) =>
      api.resist(message(card), { actor: elsie, skill: own(elsie, "Exert"), opposed: true }),
    id,
  );
  expect(await player.actor("Elsie")).toMatchObject({ grit: 0, harm: [] });
  await withApi(gm, ({ api, message }, card) => api.soften(message(card), { harm: { name: "Winded" } }), id);
  expect(await gm.actor("Elsie")).toMatchObject({ grit: 0, harm: ["1 Winded"] });
  for (const seat of [gm, player]) await expect.poll(() => seat.run(() => globalThis.heard)).toEqual(events);
});

test("a wrong argument is rejected with its cause, and nothing is written", async ({ table, gm }) => {
  const requests = requestsAt(table);
  const messages = await withApi(gm, ({ api, elsie, bram, own }) => {
    const calls = [
      () => api.rollSave(),
      () => api.rollSave({ actor: "Elsie" }),
      () => api.rollSave({ actor: elsie, skill: own(bram, "Exert") }),
      () => api.rollSave({ actor: elsie, bonuses: [{ value: 1.5 }] }),
      () => api.rollSave({ actor: elsie, bonuses: Array(51).fill({ value: 1 }) }),
      () => api.rollSave({ actor: elsie, facts: [{ item: own(elsie, "Steady Hands"), as: "help" }] }),
      () => api.rollSave({ actor: elsie, table: own(elsie, "Exert") }),
      () => api.declare({ targets: [], kind: "exposure" }),
      () => api.declare({ targets: [elsie], kind: "doom" }),
      () => api.declare({ targets: [elsie], kind: "harm" }),
      () => api.accept(null, { actor: elsie }),
      () => api.land(game.messages.contents[0]),
    ];
    return Promise.all(
      calls.map((call) =>
        call().then(
          () => "taken",
          (error) => error instanceof Error && error.message,
        ),
      ),
    );
  });
  expect(messages).toEqual(
    [
      "“actor” must be a document",
      "“actor” must be a document",
      "Elsie does not have that Skill",
      "1.5 will not do",
      "a list of 51",
      "“as” must be one of: bonus, penalty",
      "not an effect table",
      "Choose who",
      "no kind of consequence called “doom”",
      "Harm needs a level",
      "“consequence” must be a document",
      "That card",
    ].map((text) => expect.stringContaining(text)),
  );
  expect(requests()).toEqual([]);
});

testWith({ generation: 14, modules: [inProject("examples/omens")] })(
  "the example module adds a bonus and a ninth kind",
  async ({ gm, player }) => {
    expect(await player.cardWithId(await rollFor(player, [3, 3])).parts()).not.toContain("+1 Unshakable");
    await withApi(player, ({ elsie }) => elsie.update({ "system.grit": 3 }).then(() => null));
    const save = await player.throwWith("Exert", { as: "Elsie", dice: [1, 2] });
    expect(await save.parts()).toEqual(["+1 Exert Skill", "+1 Unshakable"]);

    await (await gm.sees(save)).click("More…");
    const form = await gm.declareWindow();
    expect(await form.root.locator("[name=kind]").count()).toBe(9);
    await form.kind("Ill omen");
    const card = await player.sees(await gm.posting(() => form.submit()));
    expect(await card.root.locator(".fg-emblem .fa-crow").count()).toBe(1);
    await card.click("Accept (+1 Grit)");
    await expectActor(player, "Elsie", { grit: 4 });
    await card.shows("Landed");
    expect(await card.root.getByText("A crow watches").count()).toBe(1);
    await expect
      .poll(() => withApi(player, ({ elsie }) => elsie.getFlag("facts-and-grit-omens", "marked")))
      .toBe(true);
  },
);

testWith({ modules: [inProject("test/host/fixtures/module")], prefix: "vtt" })(
  "a dice module is shown each roll once, and a blind one is never entered by hand",
  async ({ gm, player }) => {
    await player.run(() => {
      const { prototype } = game.system.api.SaveRoll;
      const { evaluate } = prototype;
      globalThis.byHand = [];
      prototype.evaluate = function (options) {
        globalThis.byHand.push(options.allowInteractive);
        return evaluate.call(this, options);
      };
    });
    const save = await gm.sees(player.cardWithId(await rollFor(player, [1, 2, 3, 4], { opposed: true })));
    await save.unfold("Correct or void");
    await save.field("Mod").fill("0");
    await save.click("Correct the Mod");
    await save.shows("Corrected by the GM");
    const declared = await gm.posting(() => save.declare("2 Broken Ribs"));
    await (await (await player.sees(declared)).resist()).roll([4, 4]);
    await declared.click("Confirm");
    await declared.shows("Softened, and landed");
    expect(await gm.run(() => game.modules.get("dice-watcher").shown.length)).toBe(3);

    await player.page.locator("[data-roll-mode=blindroll]").click();
    await rollFor(player, [1, 2]);
    expect(await player.run(() => globalThis.byHand)).toEqual([true, true, false]);
  },
);

test("an unknown option is named in the console, and the action goes on without it", async ({ gm }) => {
  const warnings = await withApi(gm, async ({ api, elsie }) => {
    const seen = [];
    const { warn } = console;
    console.warn = (text) => seen.push(text.split(": ").at(-1));
    try {
      await api.rollSave({ actor: elsie, attempt: "Leap", fact: [] });
      const card = await api.declare({ targets: elsie, text: "A fall", harms: {}, facts: {} });
      await api.accept(card, { actor: elsie, grit: false, Grit: true });
      await api.declare({ targets: elsie, harm: { level: 1, name: "Cut" }, severity: "minor" });
    } finally {
      console.warn = warn;
    }
    return seen;
  });
  expect(warnings).toEqual(["fact", "harms, facts", "Grit"]);
});

test("a macro's update of a clock changes only what it names, and a new clock starts where it is made", async ({
  gm,
}) => {
  const seen = await gm.run(async () => {
    const items = [
      { name: "Tide", type: "clock", system: { size: 6, value: 2 } },
      { name: "Fog", type: "clock", system: { start: 1 } },
    ];
    const read = ({ system }) => [system.start, system.value, system.size];
    const marsh = await Actor.create({ name: "Marsh", type: "situation", items });
    const added = await marsh.createEmbeddedDocuments("Item", items);
    const made = [...marsh.items].map(read);
    await game.system.api.tick(added[0], 1);
    await added[0].update({ name: "Flood", "system.size": 8 });
    return { made, updated: read(added[0]) };
  });
  const made = [
    [2, 2, 6],
    [1, 1, 4],
  ];
  expect(seen).toEqual({ made: [...made, ...made], updated: [2, 3, 8] });
});
