// What the host can only imitate, played as people would play it. Each throws with its cause if it fails.
import assert from "node:assert/strict";
import { Card } from "../play/support/pages.js";
import { playReferenceScene } from "../play/support/reference-scene.js";
import { editNotes } from "./notes.js";
import { makeActor, makeTokens, read, update } from "./props.js";
import { reloading } from "./seats.js";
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
  "Closing a sheet with its notes editor open": closeWithNotesOpen,
  "A change of ownership with a sheet open": changeOwnership,
  "A refused line put back into the chat input": refusedLine,
  "A popped-out card": poppedOutCard,
  "The player reconnects during an Accept": cutAccept("player", cutOnceSent),
  "The GM reconnects during an Accept": cutAccept("gm", cutWhileWriting),
}).map(([name, run]) => ({ name, run }));
