import { describe, expect, test } from "vitest";
import { eventually, seated } from "./fixtures/seats.js";
import { id } from "./fixtures/table.js";

const rename = (who, name) => ({
  action: "update",
  documentName: "Actor",
  updates: [{ _id: id(who), name }],
});
const say = (content) => ({ action: "create", documentName: "ChatMessage", data: [{ content }] });
const batch = (page, operations) =>
  page.evaluate(
    async (operations) => (await foundry.documents.modifyBatch(operations)).map(({ length }) => length),
    operations,
  );

describe("modifyBatch on 14", () => {
  const at = seated({ generation: 14 }, "GM", "Ann");

  test("is one request and one broadcast, made in order, with tokens' actors and settings", async () => {
    await at.gm.evaluate(() => game.settings.set("tiny", "hard", false));
    await at.ann.evaluate(() => {
      globalThis.heard = [];
      for (const hook of ["updateActor", "createItem", "deleteItem", "updateSetting"])
        Hooks.on(hook, () => globalThis.heard.push(hook));
    });
    const delivered = [];
    const stop = at.wire.intercept(
      ({ phase, action }) => void (phase === "deliver" && delivered.push(action)),
    );
    at.wire.log.length = 0;
    const names = await at.gm.evaluate(async () => {
      const { actor } = canvas.scene.tokens.getName("Rat a");
      const setting = game.settings.storage.get("world").getSetting("tiny.hard");
      const results = await foundry.documents.modifyBatch([
        {
          action: "update",
          documentName: "Actor",
          parent: actor.parent,
          updates: [{ _id: actor.id, name: "King" }],
        },
        { action: "create", documentName: "Item", parent: actor, data: [{ name: "Crown", type: "thing" }] },
        { action: "delete", documentName: "Item", parent: actor, ids: [actor.items.getName("Tail").id] },
        { action: "update", documentName: "Setting", updates: [{ _id: setting.id, value: "true" }] },
      ]);
      return results.map(([{ name, key }]) => name ?? key);
    });
    expect(names).toEqual(["King", "Crown", "Tail", "tiny.hard"]);
    await eventually(at.ann, () => globalThis.heard).toEqual([
      "updateActor",
      "createItem",
      "deleteItem",
      "updateSetting",
    ]);
    stop();
    expect(delivered).toEqual(["batch"]);
    expect(at.wire.log).toMatchObject([{ kind: "write", action: "batch", documentName: undefined }]);
    expect(at.wire.log[0].payload.operations[3]).toMatchObject({
      action: "update",
      documentName: "Setting",
      parentUuid: null,
      data: [{ value: "true" }],
      options: {},
    });

    const late = await at.table.join("Bob");
    const rats = () =>
      canvas.scene.tokens.map(({ actor }) => [actor.name, ...actor.items.map(({ name }) => name)]);
    expect(await late.evaluate(rats)).toEqual([
      ["King", "Crown"],
      ["Rat", "Tail"],
    ]);
    expect(await late.evaluate(() => game.settings.get("tiny", "hard"))).toBe(true);
    await late.close();
  });

  test("makes nothing if one operation is cancelled, invalid or refused", async () => {
    const before = await at.table.host.dump();
    await at.ann.evaluate(() => Hooks.once("preCreateChatMessage", () => false));
    expect(await batch(at.ann, [rename("hero", "Other"), say("cancelled")])).toEqual([]);
    expect(await batch(at.ann, [say("valid"), rename("hero", "")])).toEqual([]);
    await expect(batch(at.ann, [say("allowed"), rename("rat", "Mine")])).rejects.toThrow("lacks permission");
    expect(await at.table.host.dump()).toEqual(before);
  });

  test("lets no operation use another's result", async () => {
    const create = {
      action: "create",
      documentName: "Actor",
      keepId: true,
      data: [{ _id: id("new"), name: "New", type: "hero" }],
    };
    await expect(batch(at.gm, [create, rename("new", "Newer")])).rejects.toThrow("does not exist");
    const replace = at.gm.evaluate(() => {
      const parent = game.actors.getName("Rat");
      const tail = parent.items.getName("Tail").toObject();
      return foundry.documents.modifyBatch([
        { action: "delete", documentName: "Item", parent, ids: [tail._id] },
        { action: "create", documentName: "Item", parent, data: [tail], keepId: true },
      ]);
    });
    await expect(replace).rejects.toThrow("already exists");
    expect(await batch(at.gm, [rename("hero", "There"), rename("hero", "Hero")])).toEqual([1, 0]);
    await eventually(at.ann, (id) => game.actors.get(id).name, id("hero")).toBe("There");
  });
});

describe("modifyBatch on 13", () => {
  const at = seated({ generation: 13 }, "GM");

  test("does not exist", async () => {
    expect(await at.gm.evaluate(() => typeof foundry.documents.modifyBatch)).toBe("undefined");
  });
});
