import { rm } from "node:fs/promises";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { id, openTable, prepare } from "./fixtures/table.js";
import { startHost } from "../../tools/host/server/index.ts";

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

  test("latency holds packets side by side and in order, and a delay adds to it", async () => {
    const timed = (count) =>
      ann.evaluate(async (count) => {
        const start = performance.now();
        const order = [];
        const trip = (_, index) =>
          new Promise((resolve) => game.socket.emit("system.tiny", index, () => resolve(order.push(index))));
        await Promise.all(Array.from({ length: count }, trip));
        return { ms: performance.now() - start, order };
      }, count);
    onTestFinished(() => wire.latency(0));
    wire.latency(1000);
    const { ms, order } = await timed(8);
    expect(order).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
    expect(ms).toBeGreaterThan(990);
    expect(ms).toBeLessThan(1900);
    const stop = wire.intercept(({ phase }) => (phase === "reply" ? { delay: 500 } : undefined));
    expect((await timed(1)).ms).toBeGreaterThan(1490);
    stop();
    wire.latency(0);
    expect((await timed(8)).ms).toBeLessThan(900);
  });

  const connected = (page) => expect.poll(() => page.evaluate(() => game.socket.connected));

  test("a page that was offline is sent nothing that it missed, and sends what it held", async () => {
    await ann.evaluate(() => (globalThis.samePage = true));
    const { tab } = wire.log.findLast(({ user }) => user === "Ann");
    const back = wire.offline("Ann");
    await connected(ann).toBe(false);
    await expect.poll(() => gm.evaluate(() => game.users.getName("Ann").active)).toBe(false);
    const held = post(ann, "held");
    await post(gm, "missed");
    await new Promise((resolve) => setTimeout(resolve, 1500));
    await connected(ann).toBe(false);
    back();
    await held;
    await post(gm, "heard");
    await latest(gm, 3).toEqual(["missed", "held", "heard"]);
    await latest(ann, 3).toEqual(["two", "held", "heard"]);
    expect(wire.log.findLast(({ user }) => user === "Ann").tab).toBe(tab);
    expect(await gm.evaluate(() => game.users.getName("Ann").active)).toBe(true);
    expect(await ann.evaluate(() => globalThis.samePage)).toBe(true);
  });

  /** Resolves when what `cut` does has cut Ann's connection, and she has made another. */
  async function reconnecting(cut) {
    await ann.evaluate(
      () => void (globalThis.again = new Promise((resolve) => game.socket.once("connect", resolve))),
    );
    await cut();
    await ann.evaluate(() => globalThis.again);
  }

  test("a broadcast on which the connection is cut never arrives", async () => {
    once("deliver", "disconnect");
    await reconnecting(() => post(gm, "lost"));
    await post(gm, "next");
    await latest(ann, 2).toEqual(["heard", "next"]);
  });

  test("a write whose reply is lost has landed, unknown to its sender", async () => {
    once("reply", "disconnect");
    await reconnecting(() => ann.evaluate(() => void ChatMessage.create({ content: "unconfirmed" })));
    await latest(gm, 1).toEqual(["unconfirmed"]);
    await latest(ann, 1).toEqual(["next"]);
  });

  test("a page outlasts a restart, and hears what follows", async () => {
    await reconnecting(() => table.host.restart());
    await post(gm, "restarted");
    await latest(ann, 2).toEqual(["next", "restarted"]);
    expect(await ann.evaluate(() => globalThis.samePage)).toBe(true);
  });

  test("a reload catches up, here in a module's language", async () => {
    await ann.evaluate(() => game.settings.set("core", "language", "fr"));
    await ann.reload();
    await ann.waitForFunction(() => globalThis.game?.ready);
    await latest(ann, 2).toEqual(["unconfirmed", "restarted"]);
    expect(await ann.evaluate(() => game.i18n.localize("TINY.Luck"))).toBe("Chance");
  });
});
