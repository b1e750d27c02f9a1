import { describe, expect, test } from "vitest";
import { outcomeOf, pass } from "./network.js";
import { ACCEPTED, grit, isWriteOf, seatEach, UNTOUCHED } from "./seats.js";

const writersOf = ({ writes }) => [...new Set(writes.map(({ from }) => from))];
const keepersOf = ({ clients }) => [...clients].filter(({ tab }) => tab.election.isKeeper());

describe.each([13, 14])("on %i", (generation) => {
  const table = seatEach(generation);

  test("of a GM's two tabs and an assistant, one writes", async () => {
    const { net, gm, ann, accept, elsie } = table;
    const others = [await net.join("Assistant"), await net.join("GM")];
    const outcomes = [ann.send(accept), ...others.map((it) => it.send(accept))];
    expect((await outcomeOf(Promise.all(outcomes))).sort()).toEqual([
      "consequenceClosed",
      "consequenceClosed",
      "done",
    ]);
    expect(elsie).toMatchObject(ACCEPTED);
    expect(keepersOf(net)).toEqual([gm]);
  });

  test("a GM's other tab finishes what the closed one began, with its sender gone", async () => {
    const { net, gm, accept, elsie } = table;
    await net.join("GM");
    net.onStored = (change) => isWriteOf("Item")(change) && gm.isOpen && gm.close();
    void gm.send(accept);
    await pass(10_000);
    expect([elsie, net.table.plans]).toMatchObject([ACCEPTED, { plan: null }]);
  });

  test("a GM's other tab asks again before it takes over from a slow one", async () => {
    const { net, gm, ann, accept, elsie } = table;
    await net.join("GM");
    setTimeout(gm.down.hold(), 2000);
    expect(await outcomeOf(ann.send(accept))).toBe("done");
    expect(elsie).toMatchObject(ACCEPTED);
    expect(keepersOf(net)).toEqual([gm]);
  });

  test("an assistant stands in for a GM who is asleep, who writes nothing on waking", async () => {
    const { net, gm, ann, accept, elsie } = table;
    const assistant = await net.join("Assistant");
    const wake = gm.down.hold();
    expect(await outcomeOf(Promise.all([ann.send(accept), ann.send(grit(10))]))).toEqual(["done", "done"]);
    wake();
    await pass(5000);
    expect([elsie.grit, writersOf(net), keepersOf(net)]).toEqual([12, ["Assistant"], [assistant]]);

    assistant.close();
    expect(await outcomeOf(ann.send(grit(1)))).toBe("done");
    expect([elsie.grit, keepersOf(net)]).toEqual([13, [gm]]);
  });

  test("a GM who joins in the middle of a command waits for the assistant's write", async () => {
    const { net, gm, ann, elsie } = table;
    const assistant = await net.join("Assistant");
    gm.close();
    await pass(2000);
    const release = assistant.up.hold();
    const first = ann.send(grit(1));
    await pass(100);
    const second = net.open("GM").send(grit(10));
    await pass(4000);
    expect(net.writes).toEqual([]);
    release();
    expect(await outcomeOf(Promise.all([first, second]))).toEqual(["done", "done"]);
    expect(elsie.history.map(({ by }) => by)).toEqual([1, 10]);
  });

  test("an assistant who may not change settings refuses what needs a plan, and no more", async () => {
    const { net, gm, ann, accept, elsie } = table;
    gm.close();
    await net.join("Assistant", { mayStorePlans: false });
    expect(await outcomeOf(ann.send(accept))).toBe(generation === 13 ? "cannotKeep" : "done");
    expect(elsie).toMatchObject(generation === 13 ? UNTOUCHED : ACCEPTED);
    expect(await outcomeOf(ann.send(grit(1)))).toBe("done");
  });

  test("an assistant who may not change settings leaves another's plan unfinished, and not doubled", async () => {
    const { net, gm, ann, accept, elsie } = table;
    await net.join("Assistant", { mayStorePlans: false });
    net.onStored = (change) => isWriteOf("Item")(change) && gm.isOpen && gm.close();
    const outcome = ann.send(accept);
    await pass(10_000);
    expect(elsie).toMatchObject(ACCEPTED);
    await net.join("GM");
    expect(await outcomeOf(outcome)).toBe("done");
    expect([elsie, net.table.plans]).toMatchObject([ACCEPTED, { plan: null }]);
  });

  test("an idle table sends nothing", async () => {
    const { net, ann, accept } = table;
    await net.join("Assistant");
    await outcomeOf(ann.send(accept));
    const traffic = () => net.packets.length + net.writes.length;
    const before = traffic();
    await pass(600_000);
    expect(traffic()).toBe(before);
  });
});

describe("a write of a plan that keeps failing", () => {
  const table = seatEach(13);

  async function stuck({ net, gm, ann, accept }) {
    net.onWrite = (change) => change.operations?.[0].data?.[0].name === "Ribs" && "fail";
    const outcome = ann.send(accept);
    await pass(60_000);
    expect(gm.tab.keeper.isStuck()).toBe(true);
    return { outcome };
  }

  test("holds up other commands, does not lapse, and is finished once the write works", async () => {
    const { net, gm, ann, elsie } = table;
    const { outcome } = await stuck(table);
    expect(await outcomeOf(ann.send(grit(5)))).toBe("stuck");
    net.onWrite = () => undefined;
    expect(await outcomeOf(outcome)).toBe("done");
    expect([elsie, gm.tab.keeper.isStuck()]).toMatchObject([ACCEPTED, false]);
  });

  test("can be skipped by the GM", async () => {
    const { outcome } = await stuck(table);
    void table.gm.tab.takeOverIfNeeded({ skipping: true });
    expect(await outcomeOf(outcome)).toBe("done");
    expect(table.elsie).toMatchObject({ ...ACCEPTED, harm: [] });
  });
});
