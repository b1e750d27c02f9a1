import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { consequenceCard } from "../../module/chat/cards/consequence.ts";
import { proposalCard } from "../../module/chat/cards/proposal.ts";
import { restCard } from "../../module/chat/cards/rest.ts";
import { saveCard } from "../../module/chat/cards/save.ts";
import { objectionTo } from "../../module/rules/decide.ts";
import { saveOn } from "../../module/rules/model/cards.ts";
import { readCommand } from "../../module/rules/model/commands.ts";
import { rollingCommand } from "../../module/rules/model/save.ts";
import { games, randomTable } from "./random-play.js";
import { scene } from "./table.js";

vi.mock("../../module/foundry/words.ts", () => {
  const t = (key) => key;
  return { t, plural: t, listed: String, signed: String, percent: String };
});
vi.mock("../../module/foundry/notices.ts", () => ({ explain: ({ reason }) => reason }));
vi.mock("../../module/foundry/starter-skills.ts", () => ({ skillName: ({ name }) => name }));
vi.mock("../../module/chat/input/links.ts", () => ({ withLinks: async (text) => text }));
// test/rules/prompts.test.js has the same property for prompts.
vi.mock("../../module/views/prompts.ts", () => ({ promptsView: () => undefined }));
// A GM is there, so no answer is kept, and nobody enters real dice.
vi.mock("../../module/commands/forecast.ts", () => ({ keptOn: () => undefined }));
vi.mock("../../module/commands/by-post.ts", () => ({ objectionByPost: () => null }));
vi.mock("../../module/dice/entered.ts", () => ({ mayEnterDice: () => false }));
// Only the cards' actions use these, and they cannot be loaded without Foundry.
vi.mock("../../module/world/seen.ts", () => ({}));
vi.mock("../../module/commands/sending.ts", () => ({}));
vi.mock("../../module/ui/drafts.ts", () => ({}));
vi.mock("../../module/world/stakes.ts", () => ({}));
vi.mock("../../module/commands/shown.ts", () => ({}));
vi.mock("../../module/commands/typed-save.ts", () => ({}));
vi.mock("../../module/apps/declare/window.ts", () => ({}));
vi.mock("../../module/apps/declare/dropped.ts", () => ({}));
vi.mock("../../module/chat/cards/handlers.ts", () => ({ inForm: String, onCard: String }));
vi.mock("../../module/world/rolling.ts", () => ({ isRolling: () => false }));
vi.mock("../../module/commands/this-tab.ts", () => ({ unlanded: () => [] }));
vi.stubGlobal("foundry", { utils: { escapeHTML: String } });

const VIEWS = { save: saveCard, consequence: consequenceCard, proposal: proposalCard, rest: restCard };
const proposing = (save) => ({
  action: "propose",
  card: "0000000000000000",
  save,
  name: "Something New",
  inPrivate: false,
});

/** The command behind each button and form in a view, with the reason if it is disabled. */
function controlsIn(view, card) {
  if (typeof view !== "object" || view === null) return [];
  if (view.command) return [{ command: JSON.parse(view.command), why: view.why }];
  const forms = [
    view.softening && { action: "soften", card, edits: {} },
    view.lesson && proposing(view.lesson.save),
    view.rulings?.mod && { action: "correctSave", card, mod: 9 },
    view.strike && { action: "strike", card, key: view.strike },
  ];
  return [
    ...forms.filter(Boolean).map((command) => ({ command })),
    ...Object.values(view).flatMap((part) => controlsIn(part, card)),
  ];
}

/** All that someone might want to do on a card. */
function wishesFor(shown, table) {
  const card = shown.id;
  const save = saveOn(shown);
  const plain = "land withdraw undo releaseResist voidSave closeVote retract undoRest".split(" ");
  return [
    ...plain.map((action) => ({ action, card })),
    ...[...table.actors.keys()].flatMap((actor) => [
      { action: "accept", card, actor, grit: true },
      { action: "resist", card, draft: { actor } },
    ]),
    ...[true, false].map((consents) => ({ action: "vote", card, consents })),
    ...(save?.entries ?? []).map(({ key }) => ({ action: "strike", card, key })),
    { action: "addBonus", card, bonus: { value: 1 } },
    ...(save ? [rollingCommand(card, save)] : []),
    { action: "correctSave", card, mod: 9 },
    { action: "doubleSave", card, doubled: !save?.doubled },
    { action: "soften", card, edits: {} },
    proposing(card),
  ];
}

async function checkCard(card, user, table, reached) {
  const { snapshot, seen } = user;
  // Such a card is not drawn at all, or has no controls.
  if (snapshot.sight(card.id) === "hidden" || !VIEWS[card.type]) return;
  const objection = (command) => objectionTo(readCommand(command), snapshot)?.reason;
  const controls = controlsIn(await VIEWS[card.type](card.id, seen.card(card.id).state, seen), card.id);
  const where = `${user.name} on a ${card.type} that is ${card.state.status}`;

  const mismatched = controls.filter(({ command, why }) => objection(command) !== why);
  const offered = controls.filter(({ why }) => !why).map(({ command }) => JSON.stringify(command));
  const missing = wishesFor(card, table).filter(
    (it) => !objection(it) && !offered.includes(JSON.stringify(it)),
  );
  expect({ mismatched, missing }, where).toEqual({ mismatched: [], missing: [] });
  for (const { command, why } of controls) reached.add(why ? `${command.action} disabled` : command.action);
}

test("a button is offered, from what its user sees, exactly when its command would be taken", async () => {
  const reached = new Set();
  await fc.assert(
    fc.asyncProperty(games(120), async ({ house, moves }) => {
      const { table, play } = randomTable(house);
      for (const move of moves) {
        const before = new Set(table.cards.values());
        if (play(move)) continue;
        // The cards that changed, and one other, whose buttons may depend on them.
        const cards = [...table.cards.values()];
        const other = cards.at(-1 - (move % 6));
        for (const card of cards.filter((it) => it === other || !before.has(it)))
          for (const user of table.users) await checkCard(card, user, table, reached);
      }
    }),
    { seed: 1, numRuns: 25 },
  );
  const wanted = [
    ..."accept resist land withdraw undo soften releaseResist declare vote closeVote retract propose".split(
      " ",
    ),
    ..."addBonus strike sendDice correctSave doubleSave voidSave".split(" "),
    "resist disabled",
  ];
  expect(wanted.filter((it) => !reached.has(it))).toEqual([]);
});

test("C6: a Resist whose Grit is gone shows its Roll button disabled", async () => {
  const { table, gm, ann, elsie } = scene();
  elsie.grit = 1;
  const card = gm.declare("2 Broken Ribs", { on: elsie });
  ann.claim(card, elsie);
  ann.rest(elsie);
  const reached = new Set();
  await checkCard(table.cards.get(card), ann, table, reached);
  expect(reached).toEqual(new Set(["addBonus", "sendDice disabled", "releaseResist"]));
});
