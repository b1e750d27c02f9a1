// For each switch of the host's "Where nobody knows", a probe. It resolves to one of the switch's ways, or else to
// what it saw. Where the system hides the difference between the ways, the probe goes past the system.
import { setTimeout as pause } from "node:timers/promises";
import { UNKNOWNS } from "../../tools/host/common/unknowns.ts";
import { openEditor } from "./notes.js";
import { makeActor, markedId, read, update } from "./props.js";
import { becomes, shown } from "./waiting.js";

/** How long to watch for something that may rightly never happen. */
const WATCH = 1000;

const answerTo = (seat, actor, changes) =>
  seat.run(
    ([uuid, changes]) => {
      const actor = fromUuidSync(uuid);
      return actor.update(changes).then(
        (result) => (result === actor ? "document" : (JSON.stringify(result) ?? "undefined")),
        () => "rejects",
      );
    },
    [actor.uuid, changes],
  );

/** Updates an npc whose model has, for that while, a `validateJoint` that notes what it is given and may throw. */
async function validatedUpdate(table, { throws }) {
  const npc = await makeActor(table, { type: "npc" });
  const given = await table.gm.run(
    async ([uuid, throws]) => {
      const given = [];
      CONFIG.Actor.dataModels.npc.validateJoint = (data) => {
        if (data.modifier !== 3) return;
        given.push(Object.keys(data));
        if (throws) throw new Error("This update is meant to be invalid.");
      };
      await Promise.allSettled([fromUuidSync(uuid).update({ "system.modifier": 3 })]);
      delete CONFIG.Actor.dataModels.npc.validateJoint;
      return given;
    },
    [npc.uuid, throws],
  );
  return { npc, given };
}

/** A sheet with none of the system's behaviour: a field, a button and an editor. */
async function openBareSheet(seat, actor) {
  await seat.run(async (uuid) => {
    class BareSheet extends foundry.applications.api.DocumentSheetV2 {
      static DEFAULT_OPTIONS = { classes: ["bare-sheet"], position: { width: 600 } };
      async _renderHTML() {
        return `<input type="text" name="name"><button type="button" name="plain">Plain</button>
          <prose-mirror name="system.notes" value="" toggled style="height: 240px"></prose-mirror>`;
      }
      _replaceHTML(html, content) {
        content.innerHTML = html;
      }
    }
    await new BareSheet({ document: fromUuidSync(uuid) }).render({ force: true });
  }, actor.uuid);
  return seat.window("bare-sheet");
}

const PROBES = {
  async unchangedUpdate(table) {
    const actor = await makeActor(table);
    return answerTo(table.gm, actor, { name: actor.name });
  },

  async invalidUpdate(table) {
    const line = { id: "line", why: "no such reason", what: "", by: 0, to: 0, save: "" };
    return answerTo(table.gm, await makeActor(table), { "system.history": [line] });
  },

  refusedUpdate: async (table) =>
    answerTo(table.player, await makeActor(table, { level: "OBSERVER" }), { name: "Mine" }),

  async secondCreate(table) {
    const twice = (holder) =>
      table.gm.run(
        async ([_id, holder]) => {
          const parent = holder && fromUuidSync(holder);
          const create = (name) => Item.create({ _id, name, type: "fact" }, { keepId: true, parent });
          await create("First");
          const [second] = await Promise.allSettled([create("Second")]);
          const { name } = (parent ?? game).items.get(_id);
          if (name === "Second") return second.status === "fulfilled" ? "replaces" : "replaces and rejects";
          return second.status === "rejected" ? "rejects" : "resolves and keeps the first";
        },
        [markedId(), holder],
      );
    const [world, embedded] = [await twice(null), await twice((await makeActor(table)).uuid)];
    if (world === embedded) return world;
    return world === "replaces" && embedded === "rejects" ? "mixed" : shown({ world, embedded });
  },

  async jointData(table) {
    const { given } = await validatedUpdate(table, { throws: false });
    if (!given.length) return "validateJoint was not given the update";
    return given.every((keys) => keys.includes("concept")) ? "whole" : "changes";
  },

  async jointFailure(table) {
    const { npc, given } = await validatedUpdate(table, { throws: true });
    if (!given.length) return "validateJoint was not given the update";
    // The player's tab, whose model never throws, has the first update by the time that it has a later one.
    await update(table.gm, npc.uuid, { name: "Later" });
    await becomes("The npc's name", () => read(table.player, npc.uuid, "name"), "Later");
    return (await read(table.player, npc.uuid, "system.modifier")) === 3 ? "saves" : "stops";
  },

  stoppedBatch: ({ gm }) =>
    gm.run(
      async (ids) => {
        const hook = Hooks.on("preCreateItem", (item) => item.name !== ids[0]);
        const operations = ids.map((_id) => ({
          action: "create",
          documentName: "Item",
          data: [{ _id, name: _id, type: "fact" }],
          keepId: true,
        }));
        await Promise.allSettled([foundry.documents.modifyBatch(operations)]);
        Hooks.off("preCreateItem", hook);
        const [cancelled, other] = ids.map((id) => game.items.has(id));
        if (cancelled) return "the cancelled Item was made";
        if (other) return "alone";
        // Nothing was made, which tells something only if the other operation works by itself.
        await foundry.documents.modifyBatch([operations[1]]);
        return game.items.has(ids[1]) ? "all" : "a batch with nothing cancelled made nothing";
      },
      [markedId(), markedId()],
    ),

  missingPart: async (table) =>
    table.gm.run(
      async (uuid) => {
        const { api, sheets } = foundry.applications;
        const actor = fromUuidSync(uuid);
        const sheet = await actor.sheet.render({ force: true });
        class Forgetful extends api.HandlebarsApplicationMixin(sheets.ActorSheetV2) {
          static PARTS = sheet.constructor.PARTS;
          _prepareContext(options) {
            return sheet._prepareContext(options);
          }
          _replaceHTML(parts, content, options) {
            super._replaceHTML(options.isFirstRender ? parts : {}, content, options);
          }
        }
        const app = await new Forgetful({ document: actor }).render({ force: true });
        const hasPart = () => app.element.querySelector("[data-application-part=body]") !== null;
        if (!hasPart()) return "the part was never drawn";
        await app.render();
        return hasPart() ? "kept" : "removed";
      },
      (await makeActor(table)).uuid,
    ),

  chatInputKey: ({ gm }) =>
    gm.run(
      () =>
        new Promise((resolve) => {
          Hooks.once("renderChatInput", (_log, elements) =>
            resolve(elements["#chat-message"] ? "given" : "missing"),
          );
          setTimeout(resolve, 5000, "renderChatInput was not called when the sidebar collapsed");
          ui.sidebar.collapse();
        }),
    ),

  async cancelledChat({ gm }) {
    const line = `Hush ${markedId()}`;
    const heard = await gm.page.evaluateHandle(() => {
      const heard = [];
      Hooks.once("chatMessage", (_log, message) => {
        heard.push(message);
        return false;
      });
      return heard;
    });
    await gm.say(line);
    await becomes("Calls of the chatMessage hook", () => heard.evaluate((it) => it.length), 1);
    await pause(WATCH);
    const typed = (await gm.typed()).trim();
    await gm.chatInput().fill("");
    return { "": "cleared", [line]: "kept" }[typed] ?? `the input holds ${shown(typed)}`;
  },

  async readOnlyButtons(table) {
    const { root } = await openBareSheet(table.player, await makeActor(table, { level: "OBSERVER" }));
    if (await root.locator("input[name=name]").isEnabled()) return "not even a field is disabled";
    return (await root.locator("button[name=plain]").isDisabled()) ? "disabled" : "enabled";
  },

  async editorOpen(table) {
    const editor = (await openBareSheet(table.gm, await makeActor(table))).root.locator("prose-mirror");
    await openEditor(editor);
    return editor.evaluate((it) => {
      if (it.hasAttribute("open")) return "attribute";
      return it.open ? "property" : `neither, and its classes are "${it.className}"`;
    });
  },

  async editorRemoved(table) {
    const sheet = await openBareSheet(table.gm, await makeActor(table));
    const editor = sheet.root.locator("prose-mirror");
    await (await openEditor(editor)).pressSequentially("Unsaved");
    const changes = await editor.evaluateHandle((it) => {
      const values = [];
      it.addEventListener("change", () => values.push(it.value));
      return values;
    });
    await sheet.root.locator(".window-header [data-action=close]").click();
    await sheet.closed();
    await pause(WATCH);
    const value = (await changes.jsonValue()).at(-1);
    if (value === undefined) return "dropped";
    return value.includes("Unsaved") ? "saved" : `it changed to ${shown(value)}`;
  },
};

const ONLY_ON = { jointFailure: 14, stoppedBatch: 14, editorOpen: 13 };

export const SWITCHES = Object.entries(UNKNOWNS).map(([name, ways]) => ({
  name,
  ways,
  generation: ONLY_ON[name],
  run: PROBES[name],
}));
