// Seeded play, undoing, correcting, hiding and clearing of the log, against a plain list of what stands.
import fc from "fast-check";
import { describe, expect } from "vitest";
import { must } from "../faults/support/commands.js";
import { testOn } from "../faults/support/fixtures.js";
import { accepting, clearLog, crowdedWorld, declared, ELSIE, rolled, sees } from "../faults/support/world.js";
import { chronicleOf } from "../play/support/chronicle.js";

const MOVES = [
  "fail",
  "fail",
  "harm",
  "harm",
  "harm",
  "accept",
  "accept",
  "accept",
  "undo",
  "correct",
  "hide",
  "hide",
  "end",
  "rest",
  "clear",
];

describe.each([
  [13, 1],
  [14, 2],
  [14, 3],
])("on %i with seed %i", (generation, seed) => {
  testOn(generation, { seed: { ...crowdedWorld(), settings: [] } })(
    "each viewer's chronicle is the one that is worked out afresh from what stands",
    async ({ table, gm, player }) => {
      const other = await table.join("Player 2");
      const events = [];
      const setSecret = (name, secret) =>
        gm.run(
          async ([uuid, ...it]) =>
            void (await fromUuidSync(uuid).items.getName(it[0]).update({ "system.secret": it[1] })),
          [ELSIE, name, secret],
        );
      const inLog = (status) => events.filter((it) => it.status === status && !it.isCleared);
      const moves = {
        async fail() {
          const card = await rolled(player, [2, 3]);
          await sees(gm, card);
          events.push({ card, status: "failed", line: "Elsie failed at Exert." });
        },
        async harm() {
          const name = `Cut ${events.length}`;
          const card = await declared(gm, { harm: { level: 1, name } });
          events.push({ card, name, status: "open", line: `Elsie took Level 1 Harm: ${name}.` });
        },
        accept: (pick) =>
          pick(inLog("open"), "landed", ({ card }) => must(player, { ...accepting(card), grit: false })),
        undo: (pick) => pick(inLog("landed"), "undone", ({ card }) => must(gm, { action: "undo", card })),
        correct: (pick) =>
          pick(inLog("failed"), "passed", ({ card }) => must(gm, { action: "correctSave", card, mod: 4 })),
        hide: (pick) =>
          pick(
            events.filter((it) => it.status === "landed"),
            "landed",
            (it) => setSecret(it.name, (it.secret = !it.secret)),
          ),
        end: () => must(gm, { action: "endScene", facts: [] }),
        rest: () => must(gm, { action: "longRest", actors: [ELSIE] }),
        clear: () => (events.forEach((it) => (it.isCleared = true)), clearLog(gm)),
      };
      const steps = fc.sample(fc.noBias(fc.tuple(fc.constantFrom(...MOVES), fc.nat())), {
        seed,
        numRuns: 60,
      });
      for (const [move, number] of [...steps, ["end"]]) {
        await moves[move](async (some, status, act) => {
          const event = some[number % some.length];
          if (event) await act(Object.assign(event, { status }));
        });
      }
      const standing = events.filter(({ status }) => status === "failed" || status === "landed");
      expect(standing.length).toBeGreaterThan(5);
      for (const [reader, knowsSecrets] of [
        [gm, true],
        [player, true],
        [other, false],
      ]) {
        const lines = async () => (await chronicleOf(reader)).flat().filter((it) => it[0] !== "#");
        await expect
          .poll(lines)
          .toEqual(
            standing
              .filter(({ secret }) => knowsSecrets || !secret)
              .map(({ line, secret }) => (secret ? `(Secret: ${line})` : line)),
          );
      }
    },
    120_000,
  );
});
