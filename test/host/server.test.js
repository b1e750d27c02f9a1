import { rm } from "node:fs/promises";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { id, openTable, prepare } from "./fixtures/table.js";
import { startHost } from "./server/index.ts";

const SLOW = { timeout: 60_000 };

describe("starting", SLOW, () => {
  async function start(more) {
    const { folder, options } = await prepare();
    const host = await startHost({ ...options, ...more });
    onTestFinished(async () => {
      await host.close();
      await rm(folder, { recursive: true });
    });
    return { host, folder, options };
  }

  test("says what is in the way", async () => {
    const { host, folder, options } = await start();
    const port = Number(new URL(host.url).port);
    await expect(startHost(options)).rejects.toThrow("is locked");
    await expect(startHost({ ...options, data: join(folder, "other"), port })).rejects.toThrow(
      `Port ${port} is already in use`,
    );
    await expect(startHost({ ...options, system: folder })).rejects.toThrow("no system.json");
  });

  test("answers its own pages only, and serves nothing outside a package", async () => {
    const { host } = await start();
    const status = (path, headers) =>
      new Promise((resolve) =>
        request(host.url + path, { headers }, (response) => resolve(response.resume().statusCode)).end(),
      );
    expect(await status("/systems/tiny/system.json")).toBe(200);
    expect(await status("/", { origin: "http://other.invalid" })).toBe(403);
    expect(await status("/", { host: "other.invalid" })).toBe(403);
    expect(await status("/systems/tiny/..%2Fdata/world/CURRENT")).toBe(404);
  });

  test("a dump is a seed, and a world outlasts a restart", async () => {
    const world = await (await start()).host.dump();
    const { host } = await start({ seed: world });
    await host.restart();
    expect(await host.dump()).toEqual(world);
  });
});

describe("the wire", SLOW, () => {
  let table, wire, gm, ann;
  beforeAll(async () => {
    const messages = Array.from({ length: 1000 }, (_, index) => ({
      content: `old ${index}`,
      author: id("gm"),
    }));
    const users = [{ _id: id("gm"), name: "GM", role: 4 }, { name: "Ann" }];
    const actors = [{ _id: id("bad"), name: "Bad", type: "hero", system: { mood: "odd" } }];
    table = await openTable({ seed: { users, messages, actors } });
    wire = table.host.wire;
    [gm, ann] = await Promise.all(["GM", "Ann"].map(table.join));
  }, SLOW.timeout);
  afterAll(() => table?.close(), SLOW.timeout);

  const post = (page, content) =>
    page.evaluate(async (content) => void (await ChatMessage.create({ content })), content);
  const latest = (page, count) =>
    expect.poll(
      () =>
        page.evaluate((count) => game.messages.contents.slice(-count).map(({ content }) => content), count),
      { timeout: 10_000 },
    );
  function once(phase, verdict) {
    const remove = wire.intercept((traffic) => {
      if (traffic.phase !== phase || traffic.kind !== "write") return undefined;
      remove();
      return verdict;
    });
  }

  test("a page draws only the latest messages, and sets invalid documents aside", async () => {
    expect(await gm.locator(".chat-message").count()).toBe(100);
    expect(await gm.evaluate(() => [...game.actors.invalidDocumentIds])).toEqual([id("bad")]);
  });

  test("logs each request, and fails one on demand", async () => {
    wire.log.length = 0;
    once("request", "fail");
    await expect(post(ann, "refused")).rejects.toThrow("failed");
    expect(wire.log).toMatchObject([
      { user: "Ann", kind: "write", action: "create", documentName: "ChatMessage" },
    ]);
  });

  test("a delay keeps the order", async () => {
    once("request", { delay: 200 });
    await ann.evaluate(() => ["one", "two"].forEach((content) => ChatMessage.create({ content })));
    await latest(gm, 2).toEqual(["one", "two"]);
  });

  test("a short drop is recovered, with what was missed", async () => {
    await ann.evaluate(() => (globalThis.samePage = true));
    wire.disconnect("Ann");
    await post(gm, "missed");
    await latest(ann, 1).toEqual(["missed"]);
    once("deliver", "disconnect");
    await post(gm, "missed too");
    await latest(ann, 2).toEqual(["missed", "missed too"]);
    expect(await ann.evaluate(() => globalThis.samePage)).toBe(true);
  });

  test("a write whose reply is lost has landed, unknown to its sender", async () => {
    once("reply", "disconnect");
    await ann.evaluate(() => void ChatMessage.create({ content: "unconfirmed" }));
    await latest(gm, 1).toEqual(["unconfirmed"]);
    await latest(ann, 1).toEqual(["missed too"]);
  });

  test("a restart reloads the page, here in a module's language", async () => {
    await ann.evaluate(() => game.settings.set("core", "language", "fr"));
    const reloaded = ann.waitForEvent("load");
    await table.host.restart();
    await reloaded;
    await ann.waitForFunction(() => globalThis.game?.ready);
    await latest(ann, 1).toEqual(["unconfirmed"]);
    expect(await ann.evaluate(() => game.i18n.localize("TINY.Luck"))).toBe("Chance");
  });
});
