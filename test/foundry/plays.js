// What the host can only imitate, played as people would play it. Each throws with its cause if it fails.
import assert from "node:assert/strict";
import { Card } from "../play/support/pages.js";
import { playReferenceScene } from "../play/support/reference-scene.js";
import { editNotes } from "./notes.js";
import { makeActor, makeTokens, markedId, read, update } from "./props.js";
import { reloading, reseat } from "./seats.js";
import { becomes } from "./waiting.js";

const RIBS = ["2 Broken Ribs"];

/** Resolves to the id of a new consequence. */
const declareHarm = (gm, uuid, { cause, harm = { level: 2, name: "Broken Ribs" } } = {}) =>
  gm.run(
    async ([uuid, cause, harm]) => {
      const options = { targets: [fromUuidSync(uuid)], harm, cause: game.messages.get(cause) };
      return (await game.system.api.declare(options)).id;
    },
    [uuid, cause, harm],
  );

async function bothSee({ gm, player }, uuid, field, expected) {
  for (const seat of [gm, player])
    await becomes(
      `${uuid}'s ${field}, for ${seat.name}`,
      async () => (await seat.actor(uuid))[field],
      expected,
    );
}

async function referenceScene(table) {
  const { name } = await makeActor(table, { system: { grit: 1 } });
  await playReferenceScene(table.gm, table.player, name);
}

/** Harm lands on one of an npc's two tokens and on nothing else, and is undone after `meanwhile` has changed it. */
const harmAndUndo = (given, meanwhile) => async (table) => {
  const npc = await makeActor(table, { type: "npc", level: "NONE" });
  const [token, twin] = await makeTokens(table, npc, given, {});
  const card = table.gm.cardWithId(await declareHarm(table.gm, token.actor));
  await card.shows(`On ${given.name ?? npc.name}`);
  await bothSee(table, token.actor, "harm", RIBS);
  for (const other of [twin.actor, npc.uuid]) await bothSee(table, other, "harm", []);
  if (meanwhile) await update(table.gm, token.uuid, meanwhile);
  await card.click("Undo");
  await card.shows("“Level 2 Harm: Broken Ribs” was taken off");
  await bothSee(table, token.actor, "harm", []);
};

/** The icons follow an unlinked token's own Harm, hidden or not, and its deletion takes nothing from its twin. */
async function tokenIcons(table) {
  const { gm, player } = table;
  const npc = await makeActor(table, { type: "npc", level: "NONE" });
  const [token, twin] = await makeTokens(table, npc, { hidden: true }, {});
  const statuses = (uuid) => () => player.run((it) => [...fromUuidSync(it).statuses].sort(), uuid);
  const defeated = await gm.run(() => CONFIG.specialStatusEffects.DEFEATED);
  const card = gm.cardWithId(await declareHarm(gm, token.actor, { harm: { level: 4, name: "Felled" } }));
  await declareHarm(gm, twin.actor);
  await becomes("The hidden token's statuses", statuses(token.actor), [defeated, "fg-harm-4"].sort());
  await becomes("Its npc's statuses", statuses(npc.uuid), []);
  await card.click("Undo");
  await becomes("The hidden token's statuses", statuses(token.actor), []);
  await gm.run(async (uuid) => void (await fromUuidSync(uuid).delete()), token.uuid);
  await becomes("Its twin's statuses", statuses(twin.actor), ["fg-harm-2"]);
}

async function revealSecret(table) {
  const actor = await makeActor(table, {
    system: { notes: '<section class="secret" id="secret-1"><p>A spy.</p></section>' },
  });
  const sheet = await table.gm.sheet(actor.name);
  await sheet.unfold("Notes");
  await sheet.root.locator("secret-block button").click();
  await sheet.root.locator("section.secret.revealed").waitFor();
  await sheet.close();
  assert.match(await read(table.gm, actor.uuid, "system.notes"), /revealed/);
}

/** Foundry must ask the data model, leave its caption out, and call `onEmbed`, without which the block is not live. */
async function embed(table) {
  const npc = await makeActor(table, { type: "npc" });
  const block = await table.player.page.evaluateHandle(async (uuid) => {
    const innerHTML = await foundry.applications.ux.TextEditor.implementation.enrichHTML(`@Embed[${uuid}]`);
    // An embed follows changes only while it is in sight.
    const style = "position: fixed; top: 0";
    return document.body.appendChild(Object.assign(document.createElement("div"), { innerHTML, style }));
  }, npc.uuid);
  await update(table.gm, npc.uuid, { "system.modifier": 3 });
  const seen = () =>
    block.evaluate((it) => [it.textContent.includes("+3"), it.querySelectorAll("figcaption").length]);
  await becomes("The embed's modifier and captions", seen, [true, 0]).finally(() =>
    block.evaluate((it) => it.remove()),
  );
}

async function keys({ player }) {
  const clashes = await player.run(() => {
    const keysOf = (prefix) =>
      [...game.keybindings.actions]
        .filter(([id]) => id.startsWith(prefix))
        .flatMap(([, { editable = [], uneditable = [] }]) => [...editable, ...uneditable])
        .filter(({ modifiers = [] }) => !modifiers.length)
        .map(({ key }) => key);
    return keysOf("facts-and-grit.").filter((key) => keysOf("core.").includes(key));
  });
  assert.deepEqual(clashes, []);
  await player.run(() => void document.activeElement.blur());
  await player.page.keyboard.press("b");
  await becomes(
    "Foundry's keys being off in the Table",
    () => player.run(() => game.keyboard.hasFocus),
    true,
  );
  await player.page.keyboard.down("Shift");
  const isShift = await player.run(() => game.keyboard.isModifierActive("SHIFT"));
  await player.page.keyboard.up("Shift");
  assert.ok(isShift, "Shift is not seen as held.");
  await player.page.keyboard.press("Escape");
  await player.window("fg-table-window").closed();
}

/** Foundry migrates the partial data of an update too, which must not be taken for a whole, old clock. */
async function renamedClock(table) {
  const system = { size: 4, start: 1, value: 3, pressure: true, secret: true };
  const { uuid } = await makeActor(table, {
    type: "situation",
    items: [{ name: "Alarm", type: "clock", system }],
  });
  const clock = await table.gm.run((it) => fromUuidSync(it).items.getName("Alarm").uuid, uuid);
  const before = await read(table.gm, clock, "system");
  await update(table.gm, clock, { name: "Uproar", "system.size": 6 });
  await reseat(table.gm);
  assert.equal(await read(table.gm, clock, "name"), "Uproar");
  assert.deepEqual(await read(table.gm, clock, "system"), { ...before, ...system, size: 6 });
}

/** Notes give their documents the same ids each time, so a second paste must update them and make none twice. */
async function pastedTwice({ gm }) {
  const mark = markedId();
  const notes = `# Notes ${mark}\n\n## Scene: Ford ${mark}\n\n- Loose Shale\n- danger: Flood 0/4\n`;
  const paste = (text) =>
    gm.run(
      async ([text, mark]) => {
        await game.system.api.importNotes(text);
        const made = (all) => all.filter(({ name }) => name.includes(mark));
        return {
          items: made(game.actors).map(({ items }) => items.map(({ name }) => name).sort()),
          pages: made(game.journal).map(({ pages }) => pages.size),
        };
      },
      [text, mark],
    );
  const first = await paste(notes);
  assert.deepEqual([first.items, first.pages.length], [[["Flood", "Loose Shale"]], 1]);
  assert.deepEqual(await paste(notes), first);
  assert.deepEqual(await paste(`${notes}- Noon\n`), { ...first, items: [["Flood", "Loose Shale", "Noon"]] });
}

async function closeWithNotesOpen(table) {
  const actor = await makeActor(table);
  const { sheet, text } = await editNotes(table.player, actor);
  await text.pressSequentially("Owes the ferryman.");
  await sheet.close();
  const notes = async () => (await read(table.gm, actor.uuid, "system.notes")).replace(/<.*?>/g, "");
  await becomes("The stored notes", notes, "Owes the ferryman.");
}

async function changeOwnership(table) {
  const { gm, player } = table;
  const actor = await makeActor(table);
  const sheet = await player.sheet(actor.name);
  const user = await player.run(() => game.user.id);
  const grant = async (level, expected) => {
    const value = await gm.run((level) => CONST.DOCUMENT_OWNERSHIP_LEVELS[level], level);
    await update(gm, actor.uuid, { [`ownership.${user}`]: value });
    const look = async () => ({
      skills: (await sheet.text()).includes("Exert"),
      fields: (await sheet.root.locator(".fg-body input:enabled").count()) > 0,
    });
    await becomes(`The open sheet, at ${level}`, look, expected);
  };
  await grant("OBSERVER", { skills: true, fields: false });
  await grant("LIMITED", { skills: false, fields: false });
  await grant("OWNER", { skills: true, fields: true });
  await sheet.add("Add a Fact", "Light Sleeper");
  await bothSee(table, actor.uuid, "facts", ["Light Sleeper"]);
}

async function refusedLine({ gm }) {
  await gm.say("/harm 7 Doom");
  await gm.notice("Harm needs a level");
  await becomes("The chat input", () => gm.typed(), "/harm 7 Doom");
  // An editor might show the line and not hold it. So it is corrected from where the caret was left, and sent.
  for (let count = "7 Doom".length; count > 0; count -= 1) await gm.page.keyboard.press("Backspace");
  await gm.page.keyboard.type("2 Dread");
  await gm.page.keyboard.press("Enter");
  const form = await gm.declareWindow();
  assert.equal(await form.field("What happens").inputValue(), "Dread");
  await becomes("The chat input", () => gm.typed(), "");
}

async function poppedOutCard(table) {
  const { gm, player } = table;
  const actor = await makeActor(table);
  const id = await declareHarm(gm, actor.uuid);
  await player.cardWithId(id).root.waitFor();
  const popout = await player.run(async (id) => {
    const app = new foundry.applications.sidebar.apps.ChatPopout({ message: game.messages.get(id) });
    await app.render({ force: true });
    return app.element.id;
  }, id);
  const card = new Card(player, player.page.locator(`[id="${popout}"] .fg-card`));
  await card.click("Accept");
  await card.shows("Landed");
  await bothSee(table, actor.uuid, "harm", RIBS);
  await gm.cardWithId(id).click("Undo");
  await card.shows("Undone");
}

/** The player Accepts Harm after a failed Throw, and `cut`, in the tab of `who`, closes its connection meanwhile. */
const cutAccept = (who, cut) => async (table) => {
  const { gm, player } = table;
  const { uuid } = await makeActor(table);
  await gm.fixDice([1, 2]);
  const cause = await gm.run(async (uuid) => {
    const actor = fromUuidSync(uuid);
    return (await game.system.api.rollSave({ actor, skill: actor.items.getName("Exert"), opposed: false }))
      .id;
  }, uuid);
  const card = player.cardWithId(await declareHarm(gm, uuid, { cause }));
  await table[who].run(cut);
  await reloading(table[who], () => card.click("Accept (+1 Grit)"));
  await card.shows("Landed");

  // A tab's commands keep their order. So any second landing of the first Accept would come before this one.
  const later = player.cardWithId(await declareHarm(gm, uuid, { harm: { level: 1, name: "Winded" } }));
  await later.click("Accept");
  await later.shows("Landed");
  await bothSee(table, uuid, "harm", [...RIBS, "1 Winded"]);
  await bothSee(table, uuid, "grit", 1);
};

function cutOnceSent() {
  game.socket.onAnyOutgoing((_event, packet) => {
    if (packet?.command?.action === "accept") queueMicrotask(() => game.socket.io.engine.close());
  });
}

function cutWhileWriting() {
  Hooks.once("preCreateItem", () => void setTimeout(() => game.socket.io.engine.close()));
}

export const PLAYS = Object.entries({
  "The reference scene": referenceScene,
  "Harm and undo on an unlinked token": harmAndUndo({}),
  "Harm and undo on a hidden token": harmAndUndo({ hidden: true }),
  "Harm and undo on a renamed token": harmAndUndo({ name: "Left Guard" }, { name: "Captain" }),
  "Icons on unlinked, hidden and deleted tokens": tokenIcons,
  "Reveal on a secret block": revealSecret,
  "An embedded npc": embed,
  "The keys": keys,
  "A clock whose name and size change together": renamedClock,
  "Notes that are pasted twice": pastedTwice,
  "Closing a sheet with its notes editor open": closeWithNotesOpen,
  "A change of ownership with a sheet open": changeOwnership,
  "A refused line put back into the chat input": refusedLine,
  "A popped-out card": poppedOutCard,
  "The player reconnects during an Accept": cutAccept("player", cutOnceSent),
  "The GM reconnects during an Accept": cutAccept("gm", cutWhileWriting),
}).map(([name, run]) => ({ name, run }));
