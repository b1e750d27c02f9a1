// Random typing, clicking, closing and other people's edits over every field of every sheet and window. After each
// step, a field shows what is stored, or else exactly what its user has typed and not yet stored.
import { expect, test } from "../play/support/fixtures.js";
import { caughtUp } from "../play/support/hiding.js";
import { withApi } from "../play/support/scenes.js";
import { chanceFrom } from "../soak/chance.js";
import { seed, times } from "./length.js";

// How players know an npc, and whether they do, also follows its name and its token: see test/play/faces.test.js.
const FIELDS =
  ":is(input[type=text]:not([name^=prototypeToken]), input[type=checkbox][name^=system]:not([name$=hidden], [name$=standing]), select[name^=system]:not([name$=about]), textarea):visible";
const NUMBER = /\.(rating|bonus|weight|quantity|modifier|difficulty|grit)$/;

/** Each field under `root`: a selector for it, and the document and path that it stores, if it does. */
const fieldsIn = (root, uuid) =>
  root.locator(FIELDS).evaluateAll(
    (fields, owner) =>
      fields.map(({ dataset, name, type }, index) => {
        const id = fields[index].closest("[data-item-id]")?.dataset.itemId;
        if (dataset.add) return { at: `[data-add=${dataset.add}]`, type };
        if ("grit" in dataset) return { at: "[data-grit]", type, uuid: owner, path: "system.grit" };
        if (!id) return { at: `[name="${name}"]`, type, ...(owner && { uuid: owner, path: name }) };
        const at = `[data-item-id="${id}"] [data-item-field="${dataset.itemField}"]`;
        return { at, type, uuid: `${owner}.Item.${id}`, path: dataset.itemField };
      }),
    uuid,
  );

const storeOf = (seat, fields) =>
  seat.run(
    (all) =>
      all.map(({ uuid, path }) =>
        uuid ? String(foundry.utils.getProperty(foundry.utils.fromUuidSync(uuid), path)) : "",
      ),
    fields,
  );

/** A stored number is drawn with its sign. */
const screenOf = (root, fields) =>
  root.evaluate(
    (element, all) =>
      all.map(({ at, type }) => {
        const field = element.querySelector(at);
        const text =
          type === "checkbox"
            ? String(field.checked)
            : field.value.replace(/^\+(?=\d+$)/, "").replace(/^−/, "-");
        return field.ariaInvalid ? `refused: ${text}` : text;
      }),
    fields,
  );

async function sweep({ typist, other, open, uuid }, chance, steps) {
  let root = await open();
  const fields = await fieldsIn(root, uuid);
  const store = await storeOf(other, fields);
  /** By a field's index, what it must show in place of the store. */
  const unstored = new Map();
  let count = 0;
  const valueFor = ({ type, path = "" }, index) => {
    if (type === "checkbox") return String(store[index] !== "true");
    if (path === "system.side") return chance.oneOf(["foe", "ally", "bystander"]);
    if (type === "select-one") return String(chance.upTo(4));
    if (NUMBER.test(path)) return String(10 + ((count += 1) % 80));
    return `Text ${(count += 1)}${path.includes(".rows.") ? "\nand more" : ""}`;
  };

  async function edit(index) {
    const { uuid: at, path } = fields[index];
    if (!at)
      return withApi(
        other,
        ({ elsie }, name) => elsie.setFlag("world", "edit", name).then(() => null),
        `Edit ${(count += 1)}`,
      );
    store[index] = valueFor(fields[index], index);
    const value = fields[index].type === "checkbox" ? store[index] === "true" : store[index];
    return other.run(
      ([id, changes]) =>
        foundry.utils
          .fromUuidSync(id)
          .update(changes)
          .then(() => null),
      [at, { [path]: value }],
    );
  }

  async function reopen() {
    await root.locator("[data-action=close]").click();
    await root.waitFor({ state: "detached" });
    await caughtUp(typist, [typist]);
    root = await open();
  }

  async function type(index) {
    const { at, type: kind, path } = fields[index];
    const field = root.locator(at);
    const isRefused = NUMBER.test(path ?? "") && chance.odds(0.3);
    const text = isRefused ? `${(count += 1)} or so` : valueFor(fields[index], index);
    if (kind === "checkbox") await field.click();
    else if (kind === "select-one") await field.selectOption(text);
    else {
      await field.click();
      if (!NUMBER.test(path ?? "") || unstored.has(index)) await field.press("ControlOrMeta+A");
      await typist.page.keyboard.insertText(text);
      if (chance.odds(0.4)) {
        await edit(chance.oneOf([index, chance.upTo(fields.length) - 1]));
        await caughtUp(other, [typist]);
      }
      const ending = chance.oneOf([
        "Tab",
        "click",
        "close",
        ...(path && !text.includes("\n") ? ["Enter", "Enter"] : []),
      ]);
      if (ending === "close") await reopen();
      else
        await (ending === "click"
          ? root
              .locator(".window-title")
              .click()
              .then(() => field.blur())
          : field.press(ending));
    }
    if (!path || isRefused) unstored.set(index, isRefused ? `refused: ${text}` : text);
    else {
      unstored.delete(index);
      store[index] = text;
    }
  }

  async function check(what) {
    await expect.poll(() => storeOf(other, fields), { message: `the store after ${what}` }).toEqual(store);
    await expect
      .poll(() => screenOf(root, fields), { message: `the screen after ${what}` })
      .toEqual(store.map((value, index) => unstored.get(index) ?? value));
  }

  // Each field is typed in once, and then some at random. Of a sheet's many like rows, one stands for all.
  const kinds = new Map(
    fields.map(({ at, path }, index) => [path ? `${path} ${at.includes("item-id")}` : at, index]),
  );
  const order = [...kinds.values(), ...Array.from({ length: steps }, () => chance.upTo(fields.length) - 1)];
  for (const index of order) {
    await type(index);
    await check(`typing in ${fields[index].at}`);
    if (!chance.odds(0.4)) continue;
    await edit(chance.oneOf([index, chance.upTo(fields.length) - 1]));
    await check("another's edit");
  }
  await reopen();
  await check("closing");
  await root.locator("[data-action=close]").click();
  await root.waitFor({ state: "detached" });
  return order.length;
}

const LONG = 120_000 * times;

test(
  "every sheet shows the store, and loses no typing",
  async ({ table, gm }) => {
    const other = await table.secondTab(gm);
    const chance = chanceFrom(seed);
    const uuids = await withApi(gm, async ({ elsie, keeper, bridge, own }) => {
      const added = await elsie.createEmbeddedDocuments(
        "Item",
        ["harm", "save"].map((type) => ({ name: type, type })),
      );
      const items = ["Exert", "Steady Hands", "Climbing Rope"].map((name) => own(elsie, name));
      return [elsie, keeper, bridge, ...items, ...added].map(({ uuid }) => uuid);
    });
    for (const uuid of uuids) {
      const open = async () => (await gm.sheetAt(uuid)).root;
      expect(await sweep({ typist: gm, other, open, uuid }, chance, 3 * times)).toBeGreaterThan(3);
    }
  },
  LONG,
);

test(
  "every window keeps what is typed in it",
  async ({ gm, player }) => {
    const chance = chanceFrom(seed);
    const windows = [
      async () => {
        await gm.say("/harm");
        const form = await gm.declareWindow();
        await form.unfold("Leave a Fact behind");
        return form.root;
      },
      async () => (await gm.panel("Save"), (await gm.callWindow()).root),
      async () => (
        await withApi(gm, ({ api, elsie, own }) => api.useItem(own(elsie, "Exert"))),
        (await gm.saveWindow()).root
      ),
    ];
    for (const open of windows)
      expect(await sweep({ typist: gm, other: player, open }, chance, 3 * times)).toBeGreaterThan(3);
  },
  LONG,
);
