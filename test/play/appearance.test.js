import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { expect, expectActor, test, testWith } from "./support/fixtures.js";
import { playEveryState, visitWindows, withApi } from "./support/scenes.js";
import { inProject, openTable, settled } from "./support/table.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const LONG = 300_000;

/** The first test that needs a card in every state plays them, and the others open the world that it has left. */
let played;

async function everyState(browser) {
  if (played) return played.world;
  const table = await openTable(browser, { generation: 14 });
  const gm = await table.join("Gamemaster");
  await settled(gm);
  const ids = await playEveryState(gm, await table.join("Player 1"));
  const world = await table.host.dump();
  expect(table.errors, "console errors").toEqual([]);
  await table.close();
  played = { ids, world };
  return world;
}

const testWithCards = (options) =>
  testWith(async (browser) => ({ generation: 14, seed: await everyState(browser), ...options }));

const setTheme = (seat, theme) =>
  seat.run(
    (it) => game.settings.set("core", "uiConfig", { colorScheme: { applications: it } }).then(() => null),
    theme,
  );
const unfoldAll = (root) =>
  root.evaluateAll((all) =>
    all.forEach((it) => it.querySelectorAll("details").forEach((fold) => (fold.open = true))),
  );

async function violationsIn(root) {
  await unfoldAll(root);
  return root.evaluateAll(async (elements) => {
    const { violations } = await globalThis.axe.run(elements, { resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html.slice(0, 160)} ${node.any[0]?.message ?? ""}`),
    );
  });
}

/** What sticks out of its card or window sideways, or is cut off by its own box. */
/** The note on a folded card is meant to end in an ellipsis. */
async function spillsIn(root) {
  await unfoldAll(root);
  return root.evaluateAll((roots) =>
    roots.flatMap((outer) => {
      const box = outer.getBoundingClientRect();
      const inside = outer.querySelectorAll(outer.matches(".fg-card") ? "*" : ".window-content *");
      const spills = [...inside].filter((it) => {
        const { left, right, width } = it.getBoundingClientRect();
        const clipped =
          !it.matches("input, select, textarea") && it.clientWidth > 0 && it.scrollWidth > it.clientWidth + 2;
        return (
          width > 0 &&
          (left < box.left - 1 || right > box.right + 1 || (clipped && !it.matches("i, .fg-gist small")))
        );
      });
      return spills.map((it) => it.outerHTML.slice(0, 160));
    }),
  );
}

testWithCards()(
  "axe-core finds no violation on any sheet, window or card, in either theme",
  { timeout: LONG },
  async ({ gm, player }) => {
    const { ids } = played;
    for (const seat of [gm, player]) await seat.run(AXE);
    for (const theme of ["light", "dark"]) {
      for (const seat of [gm, player]) {
        await setTheme(seat, theme);
        await seat.page
          .locator("#chat .themed")
          .evaluateAll(
            (all, name) =>
              all.forEach((it) => (it.className = it.className.replace(/theme-\w+/, `theme-${name}`))),
            theme,
          );
        expect(
          await violationsIn(seat.page.locator("#chat .fg-card, .fg-panel")),
          `${theme} cards of ${seat.name}`,
        ).toEqual([]);
      }
      await visitWindows(gm, ids, async (name, { root }) =>
        expect(await violationsIn(root), `${theme} ${name}`).toEqual([]),
      );
    }
  },
);

test("axe-core finds no violation in the reminders or in what is not confirmed yet", async ({
  table,
  gm,
}) => {
  const player = await table.join("Player 1", { collapsed: true });
  await player.run(AXE);
  await withApi(gm, async ({ api, elsie }) => void (await api.openSave({ actor: elsie })));
  const reminders = await player.reminders();
  table.host.wire.intercept(({ kind }) => kind === "socket" && "drop");
  await withApi(player, ({ api, elsie }) => void api.longRest([elsie]).catch(() => null));
  const outbox = await player.outbox();
  await outbox.shows("On its way");
  for (const theme of ["light", "dark"]) {
    await setTheme(player, theme);
    for (const { root } of [reminders, outbox])
      expect([...(await violationsIn(root)), ...(await spillsIn(root))], theme).toEqual([]);
  }
});

const pseudo = mkdtempSync(join(tmpdir(), "pseudo-language-"));
afterAll(() => rmSync(pseudo, { recursive: true }));

/** Each word grows by two fifths, and each text is marked. */
function stretched(value) {
  if (typeof value !== "string")
    return Object.fromEntries(Object.entries(value).map(([key, it]) => [key, stretched(it)]));
  return `⟦${value.replace(/\{\w+\}|\p{L}+/gu, (word) => (word[0] === "{" ? word : word + "ö".repeat(Math.ceil(word.length * 0.4))))}⟧`;
}
writeFileSync(
  join(pseudo, "de.json"),
  JSON.stringify(stretched(JSON.parse(readFileSync(inProject("lang/en.json"), "utf8")))),
);
writeFileSync(
  join(pseudo, "module.json"),
  JSON.stringify({ id: "pseudo", languages: [{ lang: "de", name: "Pseudo", path: "de.json" }] }),
);

testWithCards({ modules: [pseudo] })(
  "a language 40% longer breaks no layout, and no button is left in English",
  { timeout: LONG },
  async ({ gm, player }) => {
    const { ids } = played;
    const untranslated = (root) =>
      root
        .locator(
          ".fg-button:not(.fg-pick, .fg-offered *, [draggable]), h2:not(.fg-chronicle *), legend, .fg-kicker, .fg-hint",
        )
        .evaluateAll((all) =>
          all.map((it) => it.textContent.trim()).filter((text) => /\p{L}/u.test(text) && !text.includes("⟦")),
        );
    for (const seat of [gm, player]) {
      await seat.speak("de");
      await seat.cardWithId(ids.voting).shows("⟦");
      expect(await spillsIn(seat.cards()), seat.name).toEqual([]);
      expect(await untranslated(seat.cards()), seat.name).toEqual([]);
    }
    await visitWindows(gm, ids, async (name, { root }) => {
      expect(await spillsIn(root), name).toEqual([]);
      expect(await untranslated(root), name).toEqual([]);
    });
  },
);

testWithCards()(
  "no text is clipped in any of the system's languages",
  { timeout: LONG },
  async ({ gm, player }) => {
    const { ids } = played;
    const [, ...languages] = JSON.parse(readFileSync(inProject("system.json"), "utf8")).languages;
    for (const { lang } of languages) {
      for (const seat of [gm, player]) {
        await seat.speak(lang);
        await seat.cardWithId(ids.voting).root.waitFor();
        expect(await spillsIn(seat.cards()), `${lang}, ${seat.name}`).toEqual([]);
      }
      await visitWindows(gm, ids, async (name, { root }) =>
        expect(await spillsIn(root), `${lang}, ${name}`).toEqual([]),
      );
    }
  },
);

const TEXTS = {
  markup: `<img src=x class="hostile" onerror="window.hostile=1"> "a' &amp; {{this}} {name} [[1d6]] @UUID[Actor.x] $& 🎲 שלום`,
  "200 characters": "W".repeat(198),
};

testWithCards().for(Object.keys(TEXTS))(
  "a name of %s stays text, and breaks no layout",
  { timeout: LONG },
  async (label, { table, gm, player }) => {
    const text = TEXTS[label];
    const { ids } = played;
    await withApi(
      gm,
      async ({ elsie, bram, keeper, bridge }, name) => {
        await game.users.getName("Player 1").update({ name });
        for (const actor of [elsie, bram, keeper, bridge]) {
          await actor.update({ name, "system.concept": name });
          await actor.updateEmbeddedDocuments(
            "Item",
            actor.items.map((item, index) => ({ _id: item.id, name: name + index })),
          );
        }
      },
      text,
    );
    await withApi(
      gm,
      async ({ api, elsie, bram, bridge }, name) => {
        const of = (actor, type) => actor.items.find((item) => item.type === type);
        const rows = { crit: name, pass: name, seven: name, failure: name, fumble: name };
        const facts = [elsie, bram].map((actor) => ({ item: of(actor, "fact"), as: "penalty" }));
        const options = {
          actor: elsie,
          skill: of(elsie, "skill"),
          attempt: name,
          facts,
          bonuses: [{ label: name, value: 2 }],
        };
        await api.openSave(options);
        await api.rollSave({
          ...options,
          table: await Item.create({ name, type: "save", system: { rows } }),
        });
        const blow = {
          targets: [elsie, bram],
          kind: "harm",
          harm: { level: 2, name },
          text: name,
          gear: of(elsie, "gear"),
          fact: { name, on: bridge },
        };
        for (const actions of [[], ["land"], ["land", "undo"]]) {
          const card = await api.declare(blow);
          for (const action of actions) await api[action](card);
        }
      },
      text,
    );
    await player.posting(() => player.cardWithId(ids.seven).propose(text));
    await player.say("/throw zebra");
    await player.notice("Choose from");
    expect((await player.notices()).join()).toContain(text);

    const check = async (name, root, seat) => {
      expect(await spillsIn(root), name).toEqual([]);
      expect(
        await seat.page
          .locator(".hostile, .inline-roll, .content-link:not(.fg-meaning *, .fg-chronicle *)")
          .count(),
        name,
      ).toBe(0);
    };
    for (const seat of [gm, player]) {
      await check(seat.name, seat.cards(), seat);
      expect(await seat.cards().last().locator(".fg-title").textContent()).toBe(text);
    }
    await visitWindows(gm, ids, async (name, { root }) => {
      await check(name, root, gm);
      if (name !== "elsie") return;
      await root.locator("[data-action=rest]").hover();
      await expect.poll(() => gm.page.locator("#tooltip").textContent()).toContain(text);
    });
    const summaries = await gm.run(() =>
      Promise.all(
        game.messages.map((it) => foundry.applications.ux.TextEditor.implementation.enrichHTML(it.content)),
      ),
    );
    expect(summaries.filter((html) => !/^<p>[^<]*<\/p>$/.test(html))).toEqual([]);
    expect([
      await gm.run(() => globalThis.hostile),
      await player.run(() => globalThis.hostile),
      table.errors,
    ]).toEqual([undefined, undefined, []]);
  },
);

test("the core loop can be played from the keyboard alone, with the focus always in sight", async ({
  gm,
  player,
}) => {
  /** Tabs on from wherever the focus is, until it is on this control. */
  async function tabTo(seat, control, key = "Tab") {
    await control.waitFor();
    for (let presses = 0; !(await control.evaluate((it) => it.matches(":focus"))); presses += 1) {
      expect(presses).toBeLessThan(150);
      await seat.page.keyboard.press(key);
    }
    expect(await control.evaluate((it) => getComputedStyle(it).outlineStyle)).toBe("solid");
  }
  const { keyboard } = player.page;
  const sheet = await player.sheet("Elsie");
  await tabTo(player, sheet.button("Exert"));
  await keyboard.press("Enter");
  const window = await player.saveWindow();
  await tabTo(
    player,
    window.root.getByRole("group", { name: "Steady Hands" }).getByRole("button", { name: "Hinders" }),
    "Shift+Tab",
  );
  await keyboard.press("Space");
  await tabTo(player, window.button("Roll"));
  await player.fixDice([1, 3]);
  const save = await gm.sees(await player.posting(() => keyboard.press("Enter")));

  await tabTo(gm, save.field("What happens"));
  await gm.page.keyboard.type("2 Broken Ribs");
  const card = await player.sees(await gm.posting(() => gm.page.keyboard.press("Enter")));
  await tabTo(player, card.button("Accept (+1 Grit)"));
  await keyboard.press("Enter");
  await expectActor(gm, "Elsie", { grit: 2, harm: ["2 Broken Ribs"] });
  await card.shows("Landed");
  expect(await card.root.evaluate((it) => it.matches(":focus-within"))).toBe(true);
});
