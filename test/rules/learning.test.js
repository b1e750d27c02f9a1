import { beforeEach, describe, expect, test } from "vitest";
import { DICE, refusal, scene } from "./table.js";

let table, gm, ann, ben, cy, elsie, bram, troll;
beforeEach(() => void ({ table, gm, ann, ben, cy, elsie, bram, troll } = scene()));

const afraid = () => ({ facts: [elsie.hinders("Afraid of Heights")] });
const lesson = (terms) => ann.throws(elsie, [4, 4], { ...afraid(), ...terms });
const proposing = (save, name = "Wary") => refusal(() => ann.propose(save, name));
const seats = (card) => table.state(card).voters.map((it) => it.name || it.seat);

describe("what teaches", () => {
  test("S6: a Seven with one's own Fact as a penalty teaches a lasting Fact that remembers its Save", () => {
    const save = lesson();
    const card = ann.propose(save, "Never Looks Down");
    ben.consent(card);
    expect(elsie.facts).not.toContain("Never Looks Down");
    gm.consent(card);
    expect(elsie.item("Never Looks Down")).toMatchObject({ lasting: true, learned: { save } });
  });

  test("S6: Seven means the Result, not the dice", () => {
    for (const dice of [DICE.seven, DICE.pass, DICE.crit, DICE.fumble])
      expect(proposing(ann.throws(elsie, dice, afraid()))).toBe("teachesNothing");
  });

  test("S6: binary Saves, Throws and Resist Throws teach too", () => {
    elsie.grit = 1;
    const resisted = gm.declare("2 Broken Ribs", { on: elsie });
    ann.resist(resisted, elsie, [4, 4], afraid());
    const saves = [lesson({ binary: true }), lesson({ skill: "Sneak" }), resisted];
    expect(saves.map((save) => proposing(save))).toEqual([null, null, null]);
  });

  test.each(["withdraw", "undo"])("S6: after the GM's %s, a Resist's card teaches nothing", (action) => {
    elsie.grit = 1;
    const card = gm.declare("2 Broken Ribs", { on: elsie });
    ann.resist(card, elsie, [4, 4], afraid());
    if (action === "undo") gm.soften(card);
    gm.send(action, { card });
    expect(proposing(card)).toBe("consequenceClosed");
  });

  test("S6: another's Fact, a number, gear, a Fact of weight 0, an ignored Fact and a bonus do not qualify", () => {
    elsie.add("fact", "Freckled", { weight: 0 });
    elsie.add("gear", "Anvil", { bonus: -1 });
    const rows = { crit: "", pass: "", seven: "", failure: "", fumble: "" };
    const saves = [
      lesson({ facts: [bram.hinders("Strong")] }),
      lesson({ facts: [], bonuses: [{ label: "Afraid of Heights", value: -1 }] }),
      lesson({ facts: [elsie.hinders("Anvil")] }),
      ann.throws(elsie, DICE.seven, { facts: [elsie.hinders("Freckled")] }),
      ann.throws(elsie, DICE.seven, {
        ...afraid(),
        table: { name: "Luck", binary: false, factsCount: false, rows },
      }),
      ann.throws(elsie, [3, 3], { facts: [elsie.helps("Strong")] }),
    ];
    for (const save of saves)
      expect([table.reading(save).result, proposing(save)]).toEqual(["seven", "teachesNothing"]);
  });

  test("S6, C3: the character's own Harm qualifies", () => {
    elsie.add("harm", "Winded", { level: 3 });
    expect(proposing(lesson({ facts: [elsie.hinders("Winded")] }))).toBeNull();
  });

  test("S6: only a character learns, and only by its owner's word", () => {
    const save = gm.throws(troll, [4, 4], { facts: [troll.hinders("Slow")] });
    expect(refusal(() => gm.propose(save, "Wary"))).toBe("onlyCharacters");
    expect(refusal(() => ben.propose(lesson(), "Wary"))).toBe("notOwner");
  });

  test("S6: the Fact needs a name that the character does not have", () => {
    expect(proposing(lesson(), " ")).toBe("factName");
    expect(proposing(lesson(), "steady  HANDS")).toBe("alreadyKnown");
  });
});

describe("the voters", () => {
  test("S6: each other connected player has one seat, and all GMs share one", () => {
    const assistant = table.seat("Assistant", { isGM: true });
    table.actor("Dog", "character", { owners: [ben] });
    const card = ann.propose(lesson(), "Wary");
    expect(seats(card)).toEqual(["Ben", "Cy", "gm"]);
    assistant.consent(card);
    expect(refusal(() => gm.consent(card))).toBe("alreadyVoted");
  });

  test("S6: the voters are fixed when the Fact is proposed", () => {
    cy.connected = false;
    const card = ann.propose(lesson(), "Wary");
    [cy.connected, ben.connected] = [true, false];
    expect(seats(card)).toEqual(["Ben", "gm"]);
    for (const user of [ann, cy]) expect(refusal(() => user.consent(card))).toBe("notAVoter");
  });

  test("S6: when a GM proposes, neither the GMs nor the learner's player have a seat", () => {
    const card = gm.propose(lesson(), "Wary");
    expect(seats(card)).toEqual(["Ben", "Cy"]);
    expect(refusal(() => gm.consent(card))).toBe("notAVoter");
  });

  test("S6: with no voter the Fact is gained at once", () => {
    const save = lesson();
    for (const user of [ann, ben, cy]) user.connected = false;
    expect(table.status(gm.propose(save, "Wary"))).toBe("gained");
    expect(elsie.facts).toContain("Wary");
  });

  test("S6: proposing needs a GM connected, and the offer stays until then", () => {
    const save = lesson();
    gm.connected = false;
    expect(proposing(save)).toBe("noGM");
    gm.connected = true;
    expect(proposing(save)).toBeNull();
  });

  test("S6: a vote cannot be changed", () => {
    const card = ann.propose(lesson(), "Wary");
    ben.object(card);
    expect(refusal(() => ben.consent(card))).toBe("alreadyVoted");
  });
});

describe("the count", () => {
  test.each([
    [1, "y", "gained"],
    [1, "n", "refused"],
    [2, "y", "gained"],
    [2, "ny", "gained"],
    [2, "nn", "refused"],
    [3, "yny", "gained"],
    [3, "ynn", "refused"],
    [4, "nnyy", "gained"],
    [4, "nnn", "refused"],
    [5, "nnyyy", "gained"],
    [5, "yynnn", "refused"],
  ])("S6: with %i voters, the last of the votes %s makes it %s", (count, votes, status) => {
    const voters = [gm, ben, cy, table.seat("Di"), table.seat("Ed")];
    for (const user of voters.slice(count)) user.connected = false;
    const card = ann.propose(lesson(), "Wary");
    [...votes].forEach((vote, index) => {
      expect(table.status(card)).toBe("open");
      voters[index].send("vote", { card, consents: vote === "y" });
    });
    expect([table.status(card), elsie.facts.includes("Wary")]).toEqual([status, status === "gained"]);
    expect(refusal(() => gm.consent(card))).toBe("voteOver");
  });

  test("S6: when the GM closes the vote, silence is no objection", () => {
    const card = ann.propose(lesson(), "Wary");
    ben.object(card);
    gm.send("closeVote", { card });
    expect(elsie.facts).toContain("Wary");
  });

  test("S6: a refused Fact is reworded, and then the Save teaches no other", () => {
    const save = lesson();
    const first = ann.propose(save, "Can Fly");
    expect(proposing(save)).toBe("voteUnderWay");
    for (const user of [ben, cy]) user.object(first);
    const second = ann.propose(save, "Wary");
    gm.send("closeVote", { card: second });
    expect(elsie.facts.slice(3)).toEqual(["Wary"]);
    expect(proposing(save, "Brave")).toBe("alreadyTaught");
  });

  test.each([
    ["the card", (card) => table.deleteCard(card)],
    ["the Fact", () => elsie.remove(elsie.item("Wary"))],
  ])("S6: deleting %s does not let the Save teach again", (_, remove) => {
    const save = lesson();
    const card = ann.propose(save, "Wary");
    gm.send("closeVote", { card });
    remove(card);
    expect(proposing(save, "Brave")).toBe("alreadyTaught");
  });

  test("S6: a Fact that the character came by during the vote is not gained twice", () => {
    const save = lesson();
    const card = ann.propose(save, "Wary");
    elsie.add("fact", "WARY");
    gm.send("closeVote", { card });
    expect([table.status(card), elsie.facts.slice(3)]).toEqual(["known", ["WARY"]]);
    expect(proposing(save, "Brave")).toBeNull();
  });

  test("S6: the learner's player retracts a proposal, which frees its Save", () => {
    const save = lesson();
    const card = ann.propose(save, "Wary");
    expect(refusal(() => gm.send("voidSave", { card: save }))).toBe("saveFollowed");
    expect(refusal(() => ben.send("retract", { card }))).toBe("notOwner");
    ann.send("retract", { card });
    expect(proposing(save)).toBeNull();
  });

  test("S6: a vote for a deleted character ends without a Fact", () => {
    const card = ann.propose(lesson(), "Wary");
    table.deleteActor(elsie);
    expect(table.status(card)).toBe("retracted");
  });
});
