import { describe, expect } from "vitest";
import { chronicleOf } from "../play/support/chronicle.js";
import { GENERATIONS } from "../play/support/fixtures.js";
import { until } from "./support/agreement.js";
import { must, roundTrip } from "./support/commands.js";
import { testOn } from "./support/fixtures.js";
import { hold, once } from "./support/wire.js";
import {
  accepting,
  afterFailure,
  clearLog,
  crowdedWorld,
  declared,
  ELSIE,
  rolled,
  sees,
} from "./support/world.js";

const END = { action: "endScene", facts: [] };
const RIBS = ["# The Old Bridge", "Elsie failed at “Exert”.", "Elsie took Level 2 Harm: Broken Ribs."];

const reads = (seat, pages) => expect.poll(() => chronicleOf(seat)).toEqual(pages);
const isIdle = (gm) =>
  until(() => gm.run(() => !game.settings.get("facts-and-grit", "chronicled").due.length));
const isChronicling = ({ kind, documentName, payload }) =>
  kind === "write" && (documentName?.startsWith("Journal") || JSON.stringify(payload).includes("closedBy"));

describe.each(GENERATIONS)("the chronicle, on %i", (generation) => {
  const test = testOn(generation, { seed: { ...crowdedWorld(), settings: [] } });

  test("tells a thing once, whichever of its writes is cut off or fails", async ({
    table,
    host,
    gm,
    player,
  }) => {
    let keeper = gm;
    const told = [];
    // The first telling has four writes: what is due, the journal, its page, and that nothing is due.
    for (const [nth, fault] of [
      [2, "cut"],
      [1, "cut"],
      [2, "cut"],
      [3, "cut"],
      [1, "fail"],
      [2, "fail"],
      [3, "fail"],
    ]) {
      await must(player, accepting(await afterFailure(keeper, player)));
      told.push(...RIBS);
      if (fault === "fail") {
        const failed = once(host, "request", isChronicling, "fail", nth);
        await must(keeper, END);
        await failed;
      } else {
        const reply = hold(host, "reply", isChronicling, nth);
        const ending = must(keeper, END).catch(() => "closed");
        await reply.reached;
        await keeper.page.close();
        reply.release("drop");
        await ending;
        keeper = await table.secondTab(keeper);
      }
      await must(keeper, END);
      await reads(player, [told]);
      await isIdle(keeper);
    }
  });

  test("outlives the log, keeps a GM's edits, strikes what is undone, and begins anew when deleted", async ({
    table,
    gm,
    player,
  }) => {
    const other = await table.join("Second GM");
    await must(player, accepting(await afterFailure(gm, player)));
    await table.agreed();
    await clearLog(other);
    const late = await declared(gm, { harm: { level: 1, name: "<b>[[1d6]]</b> @UUID[x]" } });
    await Promise.all([gm, other].map((seat) => must(seat, END)));
    await reads(player, [RIBS]);

    await other.run(async () => {
      const [page] = game.system.api.chronicle().pages;
      await page.update({ "text.content": `${page.text.content}<p>It rained.</p>` });
    });
    await must(player, accepting(late));
    await must(gm, { action: "longRest", actors: [ELSIE] });
    await reads(player, [
      [...RIBS, "It rained.", RIBS[0], "Elsie took Level 1 Harm: <b>[[1d6]]</b> @UUID[x]."],
    ]);
    await must(gm, { action: "undo", card: late });
    await reads(player, [[...RIBS, "It rained."]]);

    await gm.run(() =>
      game.system.api
        .chronicle()
        .delete()
        .then(() => null),
    );
    await sees(gm, await rolled(player, [6, 6]));
    await must(gm, END);
    await reads(player, [[RIBS[0], "Elsie triumphed at “Exert”."]]);
  });
});

testOn(14, { seed: { ...crowdedWorld(), settings: [] } })(
  "the chronicle tells nothing private or hidden, nor what happened while it was off",
  async ({ gm, player }) => {
    const turn = (on) =>
      gm.run((it) => game.settings.set("facts-and-grit", "chronicle", it).then(() => null), on);
    await turn(false);
    await sees(gm, await rolled(player, [1, 1]));
    await must(gm, END);
    await turn(true);
    await until(() => gm.run(() => game.settings.get("facts-and-grit", "chronicled").since > 0));
    expect(await gm.run(() => game.system.api.chronicle())).toBeNull();

    for (const mode of ["gm", "blind", "self"]) {
      await player.chooseMode(mode);
      await rolled(player, [1, 2]);
    }
    const card = "privateHarm00000";
    await must(gm, {
      action: "declare",
      targets: [ELSIE],
      causes: [],
      inPrivate: true,
      blows: [{ card, kind: "harm", harm: { level: 1, name: "Poison" } }],
    });
    await must(player, accepting(card));
    const [item, targets] = await gm.run(async (uuid) => {
      const token = game.scenes.active.tokens.get("fgTokenKeeper001");
      await token.update({ hidden: true });
      return [fromUuidSync(uuid).itemTypes.harm[0].id, [token.actor.uuid]];
    }, ELSIE);
    await declared(gm, { targets, harm: { level: 4, name: "Felled" } });
    await player.chooseMode("public");
    await sees(gm, await rolled(player, [6, 6]));
    await must(gm, { action: "longRest", actors: [ELSIE], heal: [{ actor: ELSIE, item }] });
    await roundTrip(gm);
    await reads(player, [[RIBS[0], "Elsie triumphed at “Exert”."]]);
  },
);

testOn(13, { seed: { ...crowdedWorld(), settings: [] } })(
  "the chronicle's new lines wait for an open editor, whose save would overwrite them",
  async ({ gm, player }) => {
    const toldUpTo = () => gm.run(() => game.settings.get("facts-and-grit", "chronicled").since);
    await must(player, accepting(await afterFailure(gm, player)));
    await must(gm, END);
    await reads(player, [RIBS]);
    await gm.run(async () => {
      const [page] = game.system.api.chronicle().pages;
      class Editor extends foundry.applications.api.DocumentSheetV2 {
        text = `${page.text.content}<p>It rained.</p>`;
        _renderHTML() {}
        _replaceHTML() {}
      }
      globalThis.editor = await new Editor({ document: page }).render({ force: true });
    });

    const before = await toldUpTo();
    await sees(gm, await rolled(player, [6, 6]));
    await must(gm, END);
    await until(async () => (await toldUpTo()) > before);
    await gm.run(async () => {
      const { editor } = globalThis;
      await editor.document.update({ "text.content": editor.text });
      await editor.close();
    });
    await reads(player, [[...RIBS, "It rained.", RIBS[0], "Elsie triumphed at “Exert”."]]);
  },
);
