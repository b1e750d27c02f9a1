// `npm run test:foundry`: the reference scene, on a Foundry of your own, with the page objects of the host tests.
import { parseArgs } from "node:util";
import { launchChromium } from "../../tools/chromium.ts";
import { Seat } from "../play/support/pages.js";
import { playReferenceScene } from "../play/support/reference-scene.js";

const USAGE = `This plays the reference scene on a Foundry that you run, and needs its address:

    npm run test:foundry -- --url ADDRESS [--gm NAME] [--player NAME] [--show]

At that address, launch a spare world that uses Facts & Grit, in English, with a GM (default "Gamemaster")
and a player (default "Player 1") who are both logged out. Passwords, if any, are read from
FOUNDRY_GM_PASSWORD and FOUNDRY_PLAYER_PASSWORD. The run adds one character and one card, and removes both.`;

const CHARACTER = "Elsie of the reference scene";

function readArguments() {
  const text = (fallback) => ({ type: "string", default: fallback });
  const options = {
    url: text(""),
    gm: text("Gamemaster"),
    player: text("Player 1"),
    show: { type: "boolean" },
  };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const url = values.url || positionals[0];
  if (!url) throw new Error(USAGE);
  if (!/^https?:\/\//.test(url) || !URL.canParse(url))
    throw new Error(`"${url}" is not an address that starts with http:// or https://.`);
  return { ...values, url: url.replace(/\/(join|game)?\/?$/, "") };
}

async function logIn(browser, url, name, password = "") {
  const page = await browser.newPage({ viewport: { width: 1600, height: 1000 } });
  await page.goto(`${url}/join`);
  const users = page.locator("select[name=userid]");
  await users
    .waitFor()
    .catch(() => Promise.reject(new Error(`${url} shows no login form. Is a world launched there?`)));
  const names = await users.locator("option:enabled").allTextContents();
  if (!names.some((it) => it.trim() === name))
    throw new Error(
      `"${name}" cannot log in. Those who can: ${names
        .map((it) => it.trim())
        .filter(Boolean)
        .join(", ")}.`,
    );
  await users.selectOption({ label: name });
  await page.locator("input[name=password]").fill(password);
  await page.locator("button[name=join]").click();
  await page
    .waitForURL(/\/game/)
    .catch(() => Promise.reject(new Error(`"${name}" was not let in. Is the password right?`)));
  const seat = new Seat(page, name);
  await seat.ready();
  const system = await seat.run(() => game.system.id);
  if (system !== "facts-and-grit")
    throw new Error(`That world uses the system "${system}", not Facts & Grit.`);
  // Foundry greets a player who has no character with a window, and starts with its sidebar folded.
  await seat.run(() =>
    Promise.all(
      [...foundry.applications.instances.values()].filter((app) => app.hasFrame).map((app) => app.close()),
    ).then(() => null),
  );
  await seat.tab("chat");
  return seat;
}

async function play(gm, player) {
  const id = await gm.run(
    async ([name, owner]) => {
      const items = [{ name: "Exert", type: "skill", system: { rating: 1 } }];
      const ownership = { [game.users.getName(owner).id]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER };
      return (await Actor.create({ name, type: "character", system: { grit: 1 }, items, ownership })).id;
    },
    [CHARACTER, player.name],
  );
  try {
    await playReferenceScene(gm, player, CHARACTER);
  } finally {
    await gm.run(async (actor) => {
      const cards = game.messages.filter((it) =>
        it.system.declared?.targets.some(({ uuid }) => uuid === `Actor.${actor}`),
      );
      await ChatMessage.deleteDocuments(cards.map((card) => card.id));
      await game.actors.get(actor).delete();
    }, id);
  }
}

let browser;
try {
  const options = readArguments();
  browser = await launchChromium({ headless: !options.show });
  const gm = await logIn(browser, options.url, options.gm, process.env.FOUNDRY_GM_PASSWORD);
  const player = await logIn(browser, options.url, options.player, process.env.FOUNDRY_PLAYER_PASSWORD);
  await play(gm, player);
  console.log(
    `The reference scene played through at ${options.url}, generation ${await gm.run(() => game.release.generation)}.`,
  );
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  await browser?.close();
}
