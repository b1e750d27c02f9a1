// What the same Save and the same consequence cost their sender's page, by each way in, in a small and a tenfold world.
import { ELSIE } from "../faults/support/world.js";
import { openTable, settled } from "../play/support/table.js";
import { closeAll, compare } from "./measuring.js";
import { busyDuring, watchWork } from "./work.js";
import { campaign } from "./worlds.js";

const SAVE = "/throw Exert +Gusting Wind @Toll Keeper";
const CALL = "/throw Exert @Toll Keeper stakes: A plank gives way";
const HARM = "/harm 2 Broken Ribs";

const WAYS = {
  saveInWindow: "A Save in its window",
  saveInChat: "A Save by a chat line",
  saveByLink: "A Save by a link",
  saveByApi: "A Save by the API",
  callByLink: "A call with stakes by a link",
  harmInWindow: "A consequence in its window",
  harmInChat: "A consequence by a chat line",
  harmByLink: "A consequence by a link",
  harmByApi: "A consequence by the API",
};

const idOf = (prefix, number) => prefix + String(number).padStart(16 - prefix.length, "0");
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** For each unit of `scale`: 300 messages, 100 npcs off stage, 30 effect tables, and 10 other maps with 10 tokens each. */
function worldOf(scale) {
  const world = campaign({ messages: 300 * scale, actors: 0 });
  const keeper = world.actors.find(({ type }) => type === "npc");
  const npcs = times(100 * scale, (index) => ({
    ...keeper,
    _id: idOf("npc", index),
    name: `Villager ${index}`,
    prototypeToken: { ...keeper.prototypeToken, name: `Villager ${index}` },
    system: { ...keeper.system, inPlay: false },
  }));
  const maps = times(10 * scale, (index) => ({
    _id: idOf("map", index),
    name: `Map ${index}`,
    tokens: npcs.slice(10 * index, 10 * index + 10).map(({ _id, prototypeToken }) => ({
      ...prototypeToken,
      _id,
      actorId: _id,
    })),
  }));
  const items = times(30 * scale, (index) => ({
    _id: idOf("table", index),
    name: `Table ${index}`,
    type: "save",
    ownership: { default: 2 },
  }));
  const content = [SAVE, CALL, HARM].map((line) => `<p>[[${line}]]</p>`).join("");
  const page = { _id: idOf("page", 0), name: "Links", type: "text", text: { content } };
  const links = { _id: idOf("links", 0), name: "Links", ownership: { default: 2 }, pages: [page] };
  return {
    ...world,
    actors: [...world.actors, ...npcs],
    scenes: [...world.scenes, ...maps],
    items,
    journal: [links],
  };
}

/** Runs in the page. It acts from within, since Playwright's own clicks cost the page more than these actions do. */
function installHands() {
  const find = (selector) =>
    new Promise((found) => {
      const look = () =>
        document.querySelector(selector) ? found(document.querySelector(selector)) : setTimeout(look, 20);
      look();
    });
  globalThis.hands = {
    click: async (selector) => (await find(selector)).click(),
    async type(selector, text) {
      const field = await find(selector);
      field.value = text;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    },
    async say(line) {
      await globalThis.hands.type("#chat-message", line);
      const enter = new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true });
      document.querySelector("#chat-message").dispatchEvent(enter);
    },
  };
}

async function seat(table, name) {
  const user = await table.join(name);
  await user.run(installHands);
  await user.run(async () => void (await game.journal.getName("Links").sheet.render({ force: true })));
  return { user, work: await watchWork(user) };
}

const link = (line) => ["click", `.fg-link[data-line="${line}"]`];

async function waysAt(browser, scale) {
  const table = await openTable(browser, { drawn: true, generation: 13, seed: worldOf(scale) });
  const gm = await seat(table, "Gamemaster");
  await settled(gm.user);
  const player = await seat(table, "Player 1");
  await player.user.sheet("Elsie");
  await gm.user.tableWindow();
  await gm.user.run(() =>
    document.querySelector("[data-token-id=fgTokenElsie0000] [data-action=target]").click(),
  );
  const skill = await player.user.run(() => game.user.character.items.getName("Exert").id);

  /** Measures from the start of `act` until its card is posted, and deletes the card, so that none is left waiting. */
  const posting =
    ({ user, work }, act) =>
    async () => {
      await user.run(
        () => void (globalThis.posted = new Promise((done) => Hooks.once("createChatMessage", done))),
      );
      const taken = await busyDuring(work, async () => {
        await act(user);
        await user.run(async () => void (await globalThis.posted));
      });
      await user.run(async () => void (await (await globalThis.posted).delete()));
      return taken;
    };
  const byHand = (who, ...moves) =>
    posting(who, (user) =>
      user.run(async (all) => {
        for (const [move, ...details] of all) await globalThis.hands[move](...details);
      }, moves),
    );
  const byApi = (who, script) => posting(who, (user) => user.run(script, ELSIE));
  const roll = ["click", ".fg-save-window [data-action=roll]"];
  const declare = ["click", ".fg-declare-window [data-action=declare]"];

  return {
    table,
    saveInWindow: byHand(player, ["click", `[data-item-id="${skill}"] [data-action=throwSkill]`], roll),
    saveInChat: byHand(player, ["say", SAVE]),
    saveByLink: byHand(player, link(SAVE), roll),
    saveByApi: byApi(player, async (uuid) => {
      const actor = fromUuidSync(uuid);
      await game.system.api.rollSave({ actor, skill: actor.items.getName("Exert") });
    }),
    callByLink: byHand(gm, link(CALL), ["click", ".fg-call-window [type=submit]"]),
    harmInWindow: byHand(
      gm,
      ["click", ".fg-table-window [data-action=declare]"],
      ["type", ".fg-declare-window [name=text]", "2 Broken Ribs"],
      declare,
    ),
    harmInChat: byHand(gm, ["say", HARM]),
    harmByLink: byHand(gm, link(HARM), declare),
    harmByApi: byApi(gm, async (uuid) => {
      await game.system.api.declare({ targets: fromUuidSync(uuid), harm: { level: 2, name: "Broken Ribs" } });
    }),
  };
}

export async function measureWaysIn(browser) {
  const [small, large] = [await waysAt(browser, 1), await waysAt(browser, 10)];
  const worlds = { small, large, sizes: "tenfold world / small", limit: 1.2 };
  const rows = await compare(WAYS, worlds, { rounds: 7, warmUp: 2 });
  await closeAll(small.table, large.table);
  return rows;
}
