import { readFileSync } from "node:fs";
import { describe, expect } from "vitest";
import { chronicleOf } from "../play/support/chronicle.js";
import { GENERATIONS } from "../play/support/fixtures.js";
import { inProject } from "../play/support/table.js";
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
const RIBS = ["# The Old Bridge", "Elsie failed at Exert. Elsie took Level 2 Harm: Broken Ribs."];

const reads = (seat, pages) => expect.poll(() => chronicleOf(seat)).toEqual(pages);
const isChronicling = ({ kind, documentName, payload }) =>
  kind === "write" && (documentName?.startsWith("Journal") || JSON.stringify(payload).includes("stories"));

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
    // The first telling has three writes: the journal, its page, and how far it has got. Later ones have two.
    for (const [nth, fault] of [
      [1, "cut"],
      [1, "cut"],
      [2, "cut"],
      [1, "fail"],
      [2, "fail"],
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

    await other.run(() => void game.system.api.chronicle().sheet.render({ force: true }));
    await other.window("journal-sheet").click("Edit the lines");
    const lines = other.window("fg-lines-window");
    await lines.field("Add a line of your own").first().fill("It <i>rained</i>.");
    await must(player, accepting(late));
    const hurt = "Elsie took Level 1 Harm: <b>[[1d6]]</b> @UUID[x].";
    await reads(player, [[...RIBS, hurt]]);
    await lines.field("Add a line of your own").first().press("Enter");
    await reads(player, [[...RIBS, hurt, "It <i>rained</i>."]]);
    await lines.field("A line of the chronicle").first().fill("Elsie fell.");
    await lines.field("A line of the chronicle").first().press("Enter");
    await must(gm, { action: "undo", card: late });
    await reads(player, [[RIBS[0], "Elsie fell.", "It <i>rained</i>."]]);
    await lines.click("Restore this line");
    await reads(player, [[...RIBS, "It <i>rained</i>."]]);
    await lines.root.getByLabel("Remove this line").first().click();
    await reads(player, [[RIBS[0], "It <i>rained</i>."]]);

    await gm.run(() =>
      game.system.api
        .chronicle()
        .delete()
        .then(() => null),
    );
    await sees(gm, await rolled(player, [6, 6]));
    await must(gm, END);
    await reads(player, [[RIBS[0], "Elsie triumphed at Exert."]]);
  });
});

testOn(14, { seed: { ...crowdedWorld(), settings: [] } })(
  "the chronicle tells nothing private or hidden, nor what happened while it was off",
  async ({ table, gm, player }) => {
    const second = await table.join("Player 2");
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
    const told = [`${RIBS[0]}, until the rest`, "Elsie triumphed at Exert."];
    await reads(second, [told]);
    await reads(player, [[...told, "# Long Rest", "(Secret: Elsie recovered from “Poison”.)"]]);
  },
);

const text = (lines) => `<h2>The Inn</h2><ul>${lines.map((it) => `<li><p>${it}</p></li>`).join("")}</ul>`;
const AS_LEFT_BY_02 = {
  ...JSON.parse(readFileSync(inProject("test/worlds/format-2.json"), "utf8")),
  messages: [],
  journal: [
    {
      ...{ _id: "fgChronicle00000", name: "Chronicle", ownership: { default: 2 } },
      pages: [
        {
          ...{ _id: "oldPage000000000", name: "Part 1", sort: 1, text: { content: text(["Bram sang."]) } },
          flags: { "facts-and-grit": { edits: ["made"] } },
        },
      ],
    },
  ],
};
const edit = (id, heading, line) => ({
  id,
  page: "oldPage000000000",
  add: [{ heading, lines: [line] }],
  strike: [],
});
AS_LEFT_BY_02.settings.push({
  key: "facts-and-grit.chronicled",
  value: JSON.stringify({
    ...{ since: 100, open: [], stories: [], page: "oldPage000000000" },
    due: [edit("made", "The Inn", "Bram sang."), edit("unmade", "The Road", "Bram limped.")],
    kept: [{ id: "deletedCard00000", time: 101, sentences: [{ key: "k", text: "Elsie fell." }] }],
  }),
});

testOn(13, { seed: AS_LEFT_BY_02 })(
  "a page of release 0.2 stays as it is, and what that release had not told is told once",
  async ({ table, gm, player }) => {
    await until(() => gm.run(() => game.settings.get("facts-and-grit", "format") === 4));
    await must(gm, END);
    await gm.page.close();
    const again = await table.secondTab(gm);
    await must(again, END);
    await expect
      .poll(async () =>
        (await chronicleOf(player))
          .flat()
          .filter((it) => it[0] !== "#")
          .slice(0, 3),
      )
      .toEqual(["Bram sang.", "Bram limped.", "Elsie fell."]);
    const told = (await chronicleOf(player)).flat();
    expect(told.filter((it) => /sang|limped|fell\./.test(it))).toHaveLength(3);
    expect(
      await player.run(() => game.system.api.chronicle().pages.get("oldPage000000000").text.content),
    ).toBe(text(["Bram sang."]));
  },
);
