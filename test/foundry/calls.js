// One probe for each row of the host's "Calls that could not be confirmed". Its `ways` are those that the system is
// written for. It resolves to one of them, or else to what it saw.
import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { editNotes } from "./notes.js";
import { makeActor, makeTokens, markedId, read, update } from "./props.js";
import { reseat } from "./seats.js";
import { becomes, shown } from "./waiting.js";

/** Replaces one field whole, in the way that the migration does on this generation. */
const replace = (seat, uuid, field, value) =>
  seat.run(
    async ([uuid, field, value]) => {
      const is13 = game.release.generation < 14;
      const changes = { [field]: is13 ? value : globalThis._replace(value) };
      const written = await fromUuidSync(uuid).update(changes, { diff: false, recursive: !is13 });
      if (!written) throw new Error("The update was dropped.");
    },
    [uuid, field, value],
  );

/** `way` if what was seen is what the system counts on, or else what was seen. */
const wayIf = (way, seen, expected) => (isDeepStrictEqual(seen, expected) ? way : shown(seen));

async function chatEditor({ gm }) {
  const line = `Written back ${markedId()}`;
  const heard = await gm.chatInput().evaluateHandle((editor, textContent) => {
    const heard = [];
    Hooks.once("chatMessage", (_log, message) => {
      heard.push(new DOMParser().parseFromString(message, "text/html").body.textContent);
      return false;
    });
    editor.replaceChildren(Object.assign(document.createElement("p"), { textContent }));
    return heard;
  }, line);
  await gm.chatInput().press("Enter");
  await pause(1000);
  await gm.chatInput().fill("");
  return wayIf("taken", { sent: await heard.jsonValue() }, { sent: [line] });
}

/** The system reloads a tab that reconnects, which would hide what Foundry does. Its listeners are in its script. */
const deafenSystem = (seat) =>
  seat.run(async () => {
    const route = foundry.utils.getRoute("systems/facts-and-grit/facts-and-grit.js");
    const script = await (await fetch(route)).text();
    const own = game.socket.listeners("disconnect").filter((listener) => script.includes(String(listener)));
    if (!own.length) throw new Error("The system's listener for a disconnection was not found.");
    for (const listener of own) game.socket.off("disconnect", listener);
  });

async function reconnection(table) {
  const { gm, player } = table;
  const actor = await makeActor(table);
  await deafenSystem(player);
  let reloaded = false;
  player.page.once("framenavigated", () => (reloaded = true));
  /** A tab that is being reloaded cannot be asked. */
  const ask = (question) =>
    question.catch((error) => pause(1000).then(() => reloaded || Promise.reject(error)));
  const connected = () => ask(player.run(() => game.socket.connected));

  await player.run(() => {
    // Long enough for the GM's write, which this tab is to miss.
    game.socket.io.reconnectionDelay(4000).reconnectionDelayMax(4000).randomizationFactor(0);
    game.socket.io.engine.close();
  });
  await update(gm, actor.uuid, { name: "Missed" });
  if ((await connected()) && !reloaded) throw new Error("The tab was back before it had missed anything.");
  await becomes("Connected again", async () => reloaded || connected(), true);
  await pause(3000);
  const name = await ask(read(player, actor.uuid, "name"));
  const way = reloaded ? "reloads" : name === "Missed" ? "replays" : "neither";
  await reseat(player);
  return way;
}

/** Both tabs run on this computer, so its clock shows how far apart their server times are. */
async function serverTime({ gm, player }) {
  const offsetOf = (seat) => seat.run(() => game.time.serverTime - Date.now());
  const apart = Math.abs((await offsetOf(gm)) - (await offsetOf(player)));
  return apart < 2000 ? "shared" : shown({ apart });
}

async function tokenBatch(table) {
  const base = await makeActor(table);
  const [token] = await makeTokens(table, base, {});
  await table.gm.run(async (uuid) => {
    const actor = fromUuidSync(uuid);
    const updates = [{ _id: actor.id, system: { grit: 2 } }];
    const data = [{ name: "Cut", type: "harm", system: { level: 1 } }];
    await foundry.documents.modifyBatch([
      { action: "create", documentName: "Item", parent: actor, data },
      { action: "update", documentName: "Actor", parent: actor.parent, updates },
    ]);
  }, token.actor);
  await reseat(table.player);
  const stored = async (uuid) => {
    const { grit, harm } = await table.player.actor(uuid);
    return { grit, harm };
  };
  return wayIf(
    "stored",
    { token: await stored(token.actor), base: await stored(base.uuid) },
    { token: { grit: 2, harm: ["1 Cut"] }, base: { grit: 0, harm: [] } },
  );
}

async function deletionInBatch(table) {
  const { uuid } = await makeActor(table, { system: { receipts: { old: true, kept: true } } });
  await table.gm.run(async (uuid) => {
    const actor = fromUuidSync(uuid);
    const updates = [{ _id: actor.id, system: { receipts: { old: globalThis._del, fresh: true } } }];
    await foundry.documents.modifyBatch([
      { action: "create", documentName: "Item", parent: actor, data: [{ name: "Soaked", type: "fact" }] },
      { action: "update", documentName: "Actor", parent: actor.parent, updates },
    ]);
  }, uuid);
  await reseat(table.player);
  return wayIf("deleted", await read(table.player, uuid, "system.receipts"), { kept: true, fresh: true });
}

async function replacedSystem(table) {
  const { uuid } = await makeActor(table, { system: { grit: 2, receipts: { old: true } } });
  const system = { ...(await read(table.gm, uuid, "system")), receipts: { fresh: true } };
  await replace(table.gm, uuid, "system", system);
  // A migration writes what its tab already holds.
  await replace(table.gm, uuid, "system", system);
  await reseat(table.player);
  return wayIf("replaced", await read(table.player, uuid, "system"), system);
}

async function replacedDelta(table) {
  const [token] = await makeTokens(table, await makeActor(table), {});
  await update(table.gm, token.actor, { system: { grit: 2, receipts: { old: true } } });
  const delta = await table.gm.run(async (uuid) => {
    const token = fromUuidSync(uuid);
    await token.actor.createEmbeddedDocuments("Item", [{ name: "Soaked", type: "fact" }]);
    return token._source.delta;
  }, token.uuid);
  delta.system.receipts = { fresh: true };
  await replace(table.gm, token.uuid, "delta", delta);
  await replace(table.gm, token.uuid, "delta", delta);
  await reseat(table.player);
  const { system, items } = await table.player.run((uuid) => fromUuidSync(uuid).toObject(), token.actor);
  return wayIf(
    "replaced",
    { grit: system.grit, receipts: system.receipts, items: items.map(({ name }) => name).sort() },
    { grit: 2, receipts: { fresh: true }, items: ["Exert", "Soaked"] },
  );
}

async function sharedEditor(table) {
  const actor = await makeActor(table);
  const [saver, writer] = [await editNotes(table.gm, actor), await editNotes(table.player, actor)];
  await saver.text.pressSequentially("Watched.");
  await writer.sheet.shows("Watched.");
  await writer.text.press("Control+End");
  await writer.text.pressSequentially(" In debt.");
  await saver.element.locator("[data-action=save]").click();
  const saved = async () => (await read(table.player, actor.uuid, "system.notes")).includes("Watched.");
  await becomes("The notes are saved", saved, true);
  await pause(1000);
  const seen = {
    open: (await writer.text.count()) === 1,
    text: (await writer.element.locator(".editor-content").innerText()).replace(/\s+/g, " ").trim(),
  };
  return wayIf("stays open", seen, { open: true, text: "Watched. In debt." });
}

async function manualDice(table) {
  const { gm } = table;
  const actor = await makeActor(table);
  // A client setting, so it goes with this run's browser.
  const configure = (dice) =>
    gm.run(async (dice) => void (await game.settings.set("core", "diceConfiguration", dice)), dice);
  await configure({ d6: "manual" });
  try {
    await gm.fixDice([1, 1]);
    const rolling = gm.run(async (uuid) => {
      const card = await game.system.api.rollSave({ actor: fromUuidSync(uuid), opposed: false });
      return card.system.dice;
    }, actor.uuid);
    const entering = async () => {
      await gm.until(() =>
        [...foundry.applications.instances.values()].some(
          (app) => app instanceof foundry.applications.dice.RollResolver && app.rendered,
        ),
      );
      await gm.run(() => [2, 5].forEach((face) => Roll.registerResult("manual", "d6", face)));
    };
    const [dice] = await Promise.all([rolling, entering()]);
    return wayIf("entered", { dice }, { dice: [2, 5] });
  } finally {
    await configure({});
  }
}

export const CALLS = [
  { name: "chatEditor", ways: ["taken"], generation: 14, run: chatEditor },
  { name: "reconnection", ways: ["neither", "replays", "reloads"], run: reconnection },
  { name: "serverTime", ways: ["shared"], run: serverTime },
  { name: "tokenBatch", ways: ["stored"], generation: 14, run: tokenBatch },
  { name: "deletionInBatch", ways: ["deleted"], generation: 14, run: deletionInBatch },
  { name: "replacedSystem", ways: ["replaced"], run: replacedSystem },
  { name: "replacedDelta", ways: ["replaced"], run: replacedDelta },
  { name: "sharedEditor", ways: ["stays open"], run: sharedEditor },
  { name: "manualDice", ways: ["entered"], setting: "core.diceConfiguration", run: manualDice },
];
