// What the users do. `plan` gives nothing when the ledger has no occasion for the action. Otherwise it gives:
//   by        the user who acts
//   act       does it, and resolves to "done" or a refusal's reason
//   expected  what `act` must resolve to, if not "done"
//   enter     writes it in the ledger
//   again     for dice: what the user does when the roll did not go through
import { newId, press, roundTrip } from "../faults/support/commands.js";
import { clearLog } from "../faults/support/world.js";
import { failed, pending, resultOf } from "./ledger.js";

const EXERT = 1;
const OGRE = "Actor.fgActorOgre00000";
const ALARM = { actor: OGRE, item: "fgClockAlarm0000" };
const TROUBLE = "Afraid of Heights";

/** Calls the API with documents in place of `{ document: uuid }`. */
const call = (seat, action, ...args) =>
  seat.run(
    ([name, json]) => {
      const given = JSON.parse(json, (_key, value) =>
        value?.document ? fromUuidSync(value.document) : value,
      );
      return game.system.api[name](...given).then(
        () => "done",
        (error) => error.reason ?? String(error),
      );
    },
    [action, JSON.stringify(args)],
  );

const actorOf = ({ uuid }) => ({ document: uuid });
const messageOf = ({ id }) => ({ document: `ChatMessage.${id}` });
const itemOf = ({ uuid, itemIds }, name) => ({ document: `${uuid}.Item.${itemIds[name]}` });

const pressing = (by, command, enter, offered = true) => ({
  by,
  act: () => press(by, command, { offered }),
  enter,
});
const sending = (by, command, enter) => pressing(by, command, enter, false);

/** A second try is given other dice, which must not be used. */
function rolling(by, dice, roll, enter) {
  const withDice = async (faces) => {
    await by.fixDice([...faces]);
    return roll();
  };
  return {
    by,
    enter,
    act: () => withDice(dice),
    again: () => withDice(dice.map((face) => 7 - face)),
  };
}

async function deleting(gm, card) {
  await gm.run(async (id) => void (await game.messages.get(id).delete()), card.id);
  await roundTrip(gm);
  return "done";
}

function answering({ ledger, chance }, statuses) {
  const consequence = chance.oneOf(ledger.consequences.filter((it) => statuses.includes(it.status)));
  const claimant = consequence?.status === "claimed" && consequence.claimant;
  const character = consequence && chance.oneOf([...consequence.waiting].filter((it) => it !== claimant));
  return character ? { consequence, character, by: chance.oneOf(character.owners) } : {};
}

/** A GM's ruling on a consequence, by its button or through the API. */
const ruling = (weight, action, applies) => ({
  weight,
  plan({ ledger, chance, gm }) {
    const consequence = chance.oneOf(ledger.consequences.filter(applies));
    if (!consequence) return undefined;
    const enter = () => ledger[action](consequence);
    return action === "soften" || chance.odds(0.5)
      ? { by: gm, act: () => call(gm, action, messageOf(consequence)), enter }
      : pressing(gm, { action, card: consequence.id }, enter);
  },
});

export const ACTIONS = {
  throw: {
    weight: 16,
    plan({ ledger, chance }) {
      const thrower = chance.oneOf(ledger.characters);
      const [by, dice, hindered] = [chance.oneOf(thrower.owners), chance.dice(), chance.odds(0.7)];
      const facts = hindered ? [{ item: itemOf(thrower, TROUBLE), as: "penalty" }] : [];
      const value = chance.oneOf([0, 0, -1, -2]);
      const options = {
        actor: actorOf(thrower),
        skill: itemOf(thrower, "Exert"),
        facts,
        bonuses: [{ value }],
      };
      const result = resultOf(dice, EXERT - Number(hindered) + value);
      const enter = (id) =>
        ledger.saves.push({ id, thrower, result, teaches: hindered && result === "seven" });
      return { ...rolling(by, dice, () => call(by, "rollSave", options), enter), alone: true };
    },
  },
  share: {
    weight: 3,
    plan({ ledger, chance, gm }) {
      const thrower = chance.oneOf(ledger.characters);
      const by = chance.oneOf([gm, ...thrower.owners]);
      const enter = (id) => ledger.saves.push({ id, thrower, open: true, mod: 0, isCalled: by === gm });
      return { by, act: () => call(by, "openSave", { actor: actorOf(thrower) }), enter };
    },
  },
  addBonus: {
    weight: 4,
    plan({ ledger, chance, players }) {
      const save = chance.oneOf(ledger.saves.filter((it) => it.open));
      const value = chance.oneOf([-2, -1, 1]);
      return (
        save &&
        sending(
          chance.oneOf(players),
          { action: "addBonus", card: save.id, bonus: { value } },
          () => (save.mod += value),
        )
      );
    },
  },
  rollShared: {
    weight: 5,
    plan({ ledger, chance }) {
      const save = chance.oneOf(ledger.saves.filter((it) => it.open));
      if (!save) return undefined;
      const [by, dice] = [chance.oneOf(save.thrower.owners), chance.dice()];
      return rolling(
        by,
        dice,
        () => call(by, "rollSave", messageOf(save)),
        () => Object.assign(save, { open: false, result: resultOf(dice, save.mod) }),
      );
    },
  },
  declare: {
    weight: 14,
    plan({ ledger, chance, gm, name }) {
      const save =
        chance.odds(0.85) && chance.oneOf(ledger.saves.filter((it) => failed(it) && !it.paid).slice(-3));
      const some = () => chance.oneOf(ledger.characters);
      const targets = [
        ...new Set([
          save && chance.odds(0.8) ? save.thrower : some(),
          ...(chance.odds(0.25) ? [some()] : []),
        ]),
      ];
      const blow = {
        severity: chance.oneOf(["minor", "severe"]),
        harm: chance.odds(0.7) ? { level: chance.upTo(4), name: name("Wound") } : undefined,
        fact: chance.odds(0.3) ? { name: name("Mark"), lasting: chance.odds(0.2) } : undefined,
      };
      const by = chance.oneOf([0, 0, 1, 3]);
      const [written, meant] = chance.odds(0.2)
        ? [
            { threat: { document: `${OGRE}.Item.fgThreatClub0000` } },
            { harm: { level: 1, name: "Clubbed" }, by: 1 },
          ]
        : [
            { ...blow, tick: { clock: { document: `${OGRE}.Item.${ALARM.item}` }, by } },
            { ...blow, by },
          ];
      const options = {
        ...written,
        targets: targets.map(actorOf),
        cause: save ? messageOf(save) : undefined,
      };
      return {
        by: gm,
        act: () => call(gm, "declare", options),
        enter: (id) => ledger.declare({ ...meant, id, targets, save: save || undefined }),
      };
    },
  },

  tick: {
    weight: 3,
    plan({ ledger, chance, gm }) {
      const by = chance.oneOf([-4, -1, 1]);
      return sending(gm, { action: "tick", clock: ALARM, by }, () =>
        ledger.ticks.push({ by: ledger.alarm(by) - ledger.alarm() }),
      );
    },
  },

  arrange: {
    weight: 2,
    plan({ ledger, chance, gm }) {
      const side = chance.oneOf(["foe", "ally", "bystander"]);
      return (
        !ledger.copies && sending(gm, { action: "arrange", actor: OGRE, side }, () => (ledger.side = side))
      );
    },
  },

  markTurn: {
    weight: 2,
    plan({ ledger, chance, gm }) {
      const character = chance.oneOf(ledger.characters);
      return sending(
        gm,
        { action: "markTurn", actor: character.uuid },
        () => (character.turns = Math.min(20, character.turns + 1)),
      );
    },
  },

  contest: {
    weight: 2,
    plan({ ledger, chance, gm }) {
      const first = chance.oneOf(ledger.characters);
      const sides = [first, chance.oneOf(ledger.characters.filter((it) => it !== first))].map((thrower) => ({
        id: newId(),
        thrower,
      }));
      const saves = sides.map(({ id, thrower }) => ({ card: id, draft: { actor: thrower.uuid } }));
      return sending(gm, { action: "openSave", saves, contest: true }, () =>
        ledger.contests.push({ toRoll: sides }),
      );
    },
  },

  rollContest: {
    weight: 5,
    plan({ ledger, chance }) {
      const contest = chance.oneOf(ledger.contests.filter(({ toRoll }) => toRoll.length));
      if (!contest) return undefined;
      const [side] = contest.toRoll;
      const by = chance.oneOf(side.thrower.owners);
      return rolling(
        by,
        chance.dice(),
        () => call(by, "rollSave", messageOf(side)),
        () => (contest.rolled = contest.toRoll.shift()),
      );
    },
  },

  deleteRival: {
    weight: 3,
    calm: true,
    plan({ ledger, chance, gm }) {
      const contest = chance.oneOf(ledger.contests.filter(({ toRoll }) => toRoll.length === 1));
      return (
        contest && {
          by: gm,
          act: () => deleting(gm, contest.toRoll[0]),
          enter: () => Object.assign(contest, { toRoll: [], isLeft: true }),
        }
      );
    },
  },

  endContest: {
    weight: 8,
    plan({ ledger, chance }) {
      const contest = chance.oneOf(ledger.contests.filter(({ isLeft }) => isLeft));
      if (!contest) return undefined;
      const { id, thrower } = contest.rolled;
      return sending(
        chance.oneOf(thrower.owners),
        { action: "endContest", card: id },
        () => (contest.isLeft = false),
      );
    },
  },

  bringCopy: {
    weight: 2,
    plan: ({ ledger, gm }) => sending(gm, { action: "bringCopy", actor: OGRE }, () => (ledger.copies += 1)),
  },

  accept: {
    weight: 16,
    plan(table) {
      const { consequence, character, by } = answering(table, ["open", "claimed"]);
      if (!by) return undefined;
      const grit = table.chance.odds(0.9);
      const enter = () => table.ledger.accept(consequence, character, grit);
      return grit && table.chance.odds(0.6)
        ? pressing(by, { action: "accept", card: consequence.id, actor: character.uuid, grit }, enter)
        : {
            by,
            act: () => call(by, "accept", messageOf(consequence), { actor: actorOf(character), grit }),
            enter,
          };
    },
  },
  acceptTwice: {
    weight: 3,
    calm: true,
    plan(table) {
      const { consequence, character, by } = answering(table, ["open"]);
      if (!by) return undefined;
      const command = { action: "accept", card: consequence.id, actor: character.uuid, grit: true };
      const act = async () => {
        const outcomes = await Promise.all([by, table.gm].map((seat) => press(seat, command)));
        return outcomes.filter((it) => it === "done").join();
      };
      return { by, act, enter: () => table.ledger.accept(consequence, character, true) };
    },
  },
  claimResist: {
    weight: 10,
    plan(table) {
      const { consequence, character, by } = answering(table, ["open"]);
      if (!by || !consequence.targets.includes(character)) return undefined;
      const draft = { actor: character.uuid, skill: character.itemIds.Exert };
      const enter = () => Object.assign(consequence, { status: "claimed", claimant: character });
      const expected = !character.grit
        ? "noGrit"
        : table.ledger.spareGrit(character) < 1
          ? "gritPromised"
          : "done";
      return { ...sending(by, { action: "resist", card: consequence.id, draft }, enter), expected };
    },
  },
  rollResist: {
    weight: 14,
    plan({ ledger, chance }) {
      const consequence = chance.oneOf(
        ledger.consequences.filter((it) => it.status === "claimed" && it.claimant.grit),
      );
      if (!consequence) return undefined;
      const [by, dice] = [chance.oneOf(consequence.claimant.owners), chance.dice()];
      return rolling(
        by,
        dice,
        () => call(by, "rollSave", messageOf(consequence)),
        () => ledger.resist(consequence, resultOf(dice, EXERT)),
      );
    },
  },
  releaseResist: {
    weight: 2,
    plan({ ledger, chance, gm }) {
      const consequence = chance.oneOf(ledger.consequences.filter((it) => it.status === "claimed"));
      return (
        consequence &&
        pressing(
          chance.oneOf([gm, ...consequence.claimant.owners]),
          { action: "releaseResist", card: consequence.id },
          () => (consequence.status = "open"),
        )
      );
    },
  },
  soften: ruling(12, "soften", (it) => it.status === "resisted"),
  land: ruling(2, "land", pending),
  withdraw: ruling(2, "withdraw", pending),
  undo: ruling(3, "undo", (it) => it.status === "landed" || it.status === "avoided"),
  propose: {
    weight: 8,
    plan({ ledger, chance, gm, players, name }) {
      const save = chance.oneOf(ledger.saves.filter((it) => it.teaches));
      if (!save) return undefined;
      const [by, lesson] = [chance.oneOf(save.thrower.owners), name("Lesson")];
      const voters = new Set([gm, ...players.filter((it) => it !== by)]);
      const enter = (id) => {
        save.teaches = false;
        ledger.proposals.push({
          id,
          save,
          name: lesson,
          voters,
          seats: voters.size,
          consents: 0,
          objections: 0,
        });
      };
      return { by, act: () => call(by, "propose", messageOf(save), { name: lesson }), enter };
    },
  },
  vote: {
    weight: 14,
    plan({ ledger, chance }) {
      const proposal = chance.oneOf(ledger.proposals);
      if (!proposal) return undefined;
      const [by, consents] = [chance.oneOf(proposal.voters), chance.odds(0.65)];
      return pressing(by, { action: "vote", card: proposal.id, consents }, () => {
        proposal.voters.delete(by);
        proposal[consents ? "consents" : "objections"] += 1;
        ledger.count(proposal);
      });
    },
  },
  closeVote: {
    weight: 1,
    plan({ ledger, chance, gm }) {
      const proposal = chance.oneOf(ledger.proposals);
      return (
        proposal &&
        pressing(gm, { action: "closeVote", card: proposal.id }, () => ledger.count(proposal, true))
      );
    },
  },
  changeGrit: {
    weight: 4,
    plan({ ledger, chance, gm }) {
      const character = chance.oneOf(ledger.characters);
      const by = chance.oneOf([-1, 1, 1, 2]);
      const action = sending(
        chance.oneOf([gm, ...character.owners]),
        { action: "changeGrit", actor: character.uuid, by },
        () => ledger.changeGrit(character, { by }),
      );
      return { ...action, expected: character.grit + by < 0 ? "noGrit" : "done" };
    },
  },
  longRest: {
    weight: 1,
    plan({ ledger, chance, gm }) {
      const resting = ledger.characters.filter(() => chance.odds(0.5));
      return {
        by: gm,
        act: () => call(gm, "longRest", resting.map(actorOf)),
        enter: () => resting.forEach((it) => ledger.rest(it)),
      };
    },
  },
  endScene: {
    weight: 1,
    plan({ ledger, gm }) {
      const all = () =>
        game.actors.contents.flatMap((actor) =>
          actor.itemTypes.fact.map(({ id }) => ({ actor: actor.uuid, item: id })),
        );
      return {
        by: gm,
        act: async () =>
          press(gm, {
            action: "endScene",
            facts: await gm.run(all),
            actors: await gm.run(() => game.actors.map(({ uuid }) => uuid)),
          }),
        enter() {
          Object.assign(ledger, {
            copies: 0,
            contests: [],
            saves: ledger.saves.filter((it) => !(it.open && it.isCalled)),
          });
          for (const it of ledger.characters) it.turns = 0;
          for (const it of ledger.characters) it.facts = it.facts.filter(({ passing }) => !passing);
        },
      };
    },
  },
  heal: {
    weight: 4,
    calm: true,
    plan({ ledger, chance }) {
      const character = chance.oneOf(ledger.characters);
      // Those of a threat share a name, and could not be told apart.
      const [by, harm] = [
        chance.oneOf(character.owners),
        chance.oneOf(character.harm.filter((it) => it.name.includes("Wound"))),
      ];
      const healing = ([uuid, name]) =>
        fromUuidSync(uuid)
          .items.getName(name)
          .delete()
          .then(() => "done");
      return (
        harm && {
          by,
          act: () => by.run(healing, [character.uuid, harm.name.slice(2)]),
          enter: () => (character.harm = character.harm.filter((it) => it !== harm)),
        }
      );
    },
  },
  overstep: {
    weight: 2,
    plan({ ledger, chance, players }) {
      const character = chance.oneOf(ledger.characters);
      const by = chance.oneOf(players.filter((it) => !character.owners.includes(it)));
      const blows = [{ card: newId(), kind: "harm", harm: { level: 4, name: "Spite" } }];
      return chance.odds(0.5)
        ? { ...sending(by, { action: "changeGrit", actor: character.uuid, by: 1 }), expected: "notOwner" }
        : {
            ...sending(by, { action: "declare", targets: [character.uuid], causes: [], blows }),
            expected: "gmOnly",
          };
    },
  },
  deleteCard: {
    weight: 1,
    calm: true,
    plan({ ledger, chance, gm }) {
      const consequence = chance.oneOf(ledger.consequences.filter(pending));
      return (
        consequence && {
          by: gm,
          act: () => deleting(gm, consequence),
          enter: () => ledger.deleteCard(consequence),
        }
      );
    },
  },
  clearLog: {
    weight: 4,
    calm: true,
    plan: ({ ledger, gm }) =>
      ledger.saves.length + ledger.consequences.length > 40 && {
        by: gm,
        act: () => clearLog(gm).then(() => "done"),
        enter: () => ledger.clearLog(),
      },
  },
};
