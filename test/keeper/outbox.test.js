import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { LIFETIME } from "../../module/keeper/packets.ts";
import { LIMITS } from "../../module/rules/basics/limits.ts";
import { Network, outcomeOf, pass } from "./network.js";
import { ACCEPTED, ELSIE, grit, isWriteOf, seatEach, UNTOUCHED } from "./seats.js";

const dropping = (kind) => (packet) => packet.kind === kind && "drop";
const changesOf = ({ history }) => history.map(({ by }) => by);

describe.each([13, 14])("on %i", (generation) => {
  const table = seatEach(generation);

  test("a command that is lost is sent again, and is not overtaken by the next", async () => {
    const { net, ann, elsie } = table;
    net.onPacket = ({ command }) => command?.by === 1 && "drop";
    const outcomes = Promise.all([ann.send(grit(1)), ann.send(grit(2))]);
    await pass(6000);
    expect([net.writes, ann.tab.outbox.unlanded().length]).toEqual([[], 2]);
    net.onPacket = () => undefined;
    expect([await outcomeOf(outcomes), changesOf(elsie)]).toEqual([
      ["done", "done"],
      [1, 2],
    ]);
  });

  test("a refusal that is lost is given again, though the command would now be taken", async () => {
    const { net, gm, ann, elsie } = table;
    await outcomeOf(ann.send(grit(-1)));
    net.onPacket = dropping("answer");
    const outcome = ann.send(grit(-1));
    await pass(1000);
    await outcomeOf(gm.send(grit(5)));
    net.onPacket = () => undefined;
    expect([await outcomeOf(outcome), elsie.grit]).toEqual(["noGrit", 5]);
  });

  test("a sender learns that its command landed, though no answer ever comes", async () => {
    const { net, ann, accept, elsie } = table;
    net.onPacket = dropping("answer");
    expect([await outcomeOf(ann.send(accept)), elsie]).toMatchObject(["done", ACCEPTED]);
  });

  test("what waited for a sleeping keeper lands in order if it wakes in time", async () => {
    const { gm, ann, elsie } = table;
    setTimeout(gm.down.hold(), LIFETIME - 1000);
    await outcomeOf(Promise.all([1, 2, 3].map((by) => ann.send(grit(by)))));
    expect(changesOf(elsie)).toEqual([1, 2, 3]);
  });

  test("a command lapses if the keeper sleeps on, and then never lands", async () => {
    const { gm, ann, accept, elsie } = table;
    const wake = gm.down.hold();
    expect(await outcomeOf(ann.send(accept))).toBe("lapsed");
    wake();
    await pass(5000);
    expect(elsie).toMatchObject(UNTOUCHED);
    expect(await outcomeOf(ann.send(accept))).toBe("done");
  });

  test.for([
    ["keeper", "gm", "up"],
    ["sender", "ann", "down"],
  ])(
    "a command that lapsed while the %s's connection had stalled is reported as done after all",
    async ([, seat, wire]) => {
      const { ann, accept, elsie } = table;
      const release = table[seat][wire].hold();
      expect(await outcomeOf(ann.send(accept))).toBe("lapsed");
      release();
      await pass(5000);
      expect([elsie, ann.doneLate]).toMatchObject([ACCEPTED, [accept]]);
    },
  );

  test("a click that is made while the GM reloads waits, and lands when they are back", async () => {
    const { net, gm, ann, accept, elsie } = table;
    gm.close();
    await pass(5000);
    const outcome = ann.send(accept);
    await pass(5000);
    net.open("GM");
    await pass(2000);
    expect([elsie, await outcomeOf(outcome)]).toMatchObject([ACCEPTED, "done"]);
  });

  test("once the GM has been gone for a while, a command is refused at once, and an owner changes Grit alone", async () => {
    const { net, gm, ann, accept, elsie } = table;
    gm.close();
    await pass(LIFETIME + 100);
    const sent = net.packets.length;
    expect([await ann.send(accept), await outcomeOf(ann.send(grit(2)))]).toEqual(["noGM", "done"]);
    expect([elsie.grit, net.packets.length]).toEqual([3, sent]);
  });

  test("Grit of a half-finished command is not gained again after many changes by hand", async () => {
    const { net, gm, ann, accept, elsie } = table;
    net.onStored = (change) => isWriteOf("Actor")(change) && gm.isOpen && gm.close();
    const outcome = ann.send(accept);
    await pass(1000);
    for (let count = 0; count < 40; count += 1) await outcomeOf(ann.send(grit(1)));
    await net.join("GM");
    expect([await outcomeOf(outcome), elsie.grit]).toEqual(["done", 42]);
  });

  test("a command outlasts a restart of the server, and a packet from before that is ignored", async () => {
    const { net, gm, ann, accept, elsie } = table;
    await pass(3_600_000);
    net.onPacket = dropping("command");
    void ann.send(accept);
    void ann.send(grit(50));
    await pass(1000);
    const [[{ id, timeLeft }], old] = [ann.tab.outbox.toResend(), net.packets.at(-1)];
    for (const client of [gm, ann]) client.close();
    Object.assign(net, { launchedAt: Date.now(), onPacket: () => undefined });
    await net.join("GM");
    const again = await net.join("Ann");
    expect(await outcomeOf(again.send(accept, id, timeLeft))).toBe("done");
    again.emit(old);
    await pass(1000);
    expect(elsie).toMatchObject(ACCEPTED);
  });
});

describe("a sender", () => {
  const table = seatEach(14);
  const LIMIT = LIMITS.commandsAtOnce;
  const envelope = (id, command) => ({
    kind: "command",
    id,
    command,
    expires: Date.now() - table.net.launchedAt + LIFETIME,
  });

  test("is refused at once past the limit, and all up to it lands", async () => {
    const outcomes = Array.from({ length: LIMIT + 50 }, () => table.ann.send(grit(1)));
    expect(await Promise.all(outcomes.slice(LIMIT))).toEqual(Array(50).fill("tooFast"));
    expect(await outcomeOf(Promise.all(outcomes.slice(0, LIMIT)))).toEqual(Array(LIMIT).fill("done"));
    expect(table.elsie.grit).toBe(1 + LIMIT);
  });

  test("who goes round their outbox meets the same limit at the keeper, and holds up nobody else for good", async () => {
    const { net, ann, elsie } = table;
    const ben = await net.join("Ben");
    for (let count = 0; count < LIMIT + 20; count += 1) ann.emit(envelope(net.newId(), grit(1)));
    expect(await outcomeOf(ben.send(grit(1, "Actor.Bram")))).toBe("done");
    expect(net.packets.filter(({ refusal }) => refusal?.reason === "tooFast")).toHaveLength(20);
    expect(elsie.grit).toBe(1 + LIMIT);
  });

  test("does not believe an answer from a player", async () => {
    const { net, gm, ann, accept } = table;
    const ben = await net.join("Ben");
    setTimeout(gm.down.hold(), 1000);
    const outcome = ann.send(accept);
    const [{ id }] = ann.tab.outbox.unanswered();
    ben.emit({ kind: "answer", id, to: ann.id, refusal: { reason: "gmOnly", details: {} } });
    expect(await outcomeOf(outcome)).toBe("done");
  });

  test("is not passed over because another has used its command's id", async () => {
    const { net, ann, accept, elsie } = table;
    const [ben, id] = [await net.join("Ben"), net.newId()];
    expect(await outcomeOf(ben.send(grit(1, "Actor.Bram"), id))).toBe("done");
    expect([await outcomeOf(ann.send(accept, id)), elsie]).toMatchObject(["done", ACCEPTED]);
  });

  test("whose claim of a Resist is refused changes nobody else's", async () => {
    const {
      net,
      gm,
      ann,
      accept: { card },
    } = table;
    setTimeout(ann.up.hold(), 1000);
    const claim = { action: "resist", card, draft: { actor: ELSIE } };
    const outcomes = [
      ann.send(claim),
      ann.send({ action: "addBonus", card, bonus: { value: -2 } }),
      gm.send(claim),
    ];
    expect(await outcomeOf(Promise.all(outcomes))).toEqual(["beingResisted", "cancelled", "done"]);
    expect(net.table.save(card).entries).toEqual([]);
  });
});

/** Each takes the table and a seeded number. */
const EVENTS = {
  click: (table) => table.click(),
  clickAgain: (table) => table.click(),
  wait: (_table, number) => pass(number),
  blink: (_table, number) => pass(number % 100),
  losePacket({ net }) {
    net.onPacket = ({ kind }) => {
      if (kind !== "command" && kind !== "answer") return undefined;
      net.onPacket = () => undefined;
      return "drop";
    };
  },
  reload(table, number) {
    const seat = number % 2 ? "gm" : "assistant";
    table[seat].close();
    table[seat] = table.net.open(table[seat].name);
  },
  sleep: ({ gm }, number) => void setTimeout(gm.down.hold(), 4 * number),
};

test("through any losses, reloads and sleeps, what is reported done has landed once and in order, and nothing else has", async () => {
  const events = fc.array(fc.tuple(fc.constantFrom(...Object.keys(EVENTS)), fc.nat(6000)), {
    maxLength: 25,
    size: "max",
  });
  vi.useFakeTimers();
  const property = fc.asyncProperty(fc.constantFrom(13, 14), events, async (generation, script) => {
    vi.clearAllTimers();
    const net = new Network(generation);
    const table = { net, gm: await net.join("GM"), assistant: await net.join("Assistant") };
    const [ann, outcomes] = [await net.join("Ann"), []];
    table.click = () => void outcomes.push(ann.send(grit(outcomes.length + 1)));
    for (const [name, number] of script) await EVENTS[name](table, number);
    const done = (await outcomeOf(Promise.all(outcomes))).flatMap((it, index) =>
      it === "done" ? index + 1 : [],
    );
    await pass(LIFETIME);
    expect(changesOf(net.table.actors.get(ELSIE))).toEqual(done);
  });
  await fc.assert(property, { seed: 18, numRuns: 150 });
});
