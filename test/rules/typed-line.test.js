import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { searchable } from "../../module/rules/basics/names.ts";
import { refusalOf } from "../../module/rules/basics/refusal.ts";
import { parseLine } from "../../module/text/chat-line.ts";
import { parseConsequence, parseHarm, readConsequence } from "../../module/text/consequence.ts";
import { findByName } from "../../module/text/finding.ts";
import { parseChange, parseNumber } from "../../module/text/numbers.ts";
import { readStart } from "../../module/text/start-line.ts";
import { refusal } from "./table.js";
import { labelsWith, typedInto } from "./written.js";

const plain = { subject: "", facts: [], bonuses: [], attempt: "" };
const bonus = (value, label = "") => ({ label, value });
const helps = (name) => ({ name, as: "bonus" });
const hinders = (name) => ({ name, as: "penalty" });

describe("chat lines", () => {
  test.each([
    ["/save", {}],
    ["/save +1", { bonuses: [bonus(1)] }],
    ["/save+1-2", { bonuses: [bonus(1), bonus(-2)] }],
    ["/SAVE −2 binary", { bonuses: [bonus(-2)], binary: true }],
    ["/save + 1 High Ground, - 0", { bonuses: [bonus(1, "High Ground"), bonus(0)] }],
    ["/save ＋２", { bonuses: [bonus(2)] }],
    ["/save Falling off a Horse 2", { subject: "Falling off a Horse", bonuses: [bonus(2)] }],
    ["/save binary, against the GM", { binary: true, opposed: true }],
    ["/save , unopposed", { opposed: false }],
    ['/save +"Binary" -"7"', { facts: [helps("Binary"), hinders("7")] }],
    ["/save +Sure-footed -Keeper’s Curse", { facts: [helps("Sure-footed"), hinders("Keeper’s Curse")] }],
    ["/save +'Keeper's Eye' vs. GM", { facts: [helps("Keeper's Eye")], opposed: true }],
    ['/save -1 # Leap -2 "far', { bonuses: [bonus(-1)], attempt: 'Leap -2 "far' }],
  ])("%s", (line, meaning) => {
    expect(parseLine(line)).toEqual({ command: "save", ...plain, ...meaning });
  });

  test.each([
    ["/throw Exert", { command: "throw", ...plain, subject: "Exert" }],
    [
      '/throw exert +Steady Hands -"Afraid of Heights"',
      {
        command: "throw",
        ...plain,
        subject: "exert",
        facts: [helps("Steady Hands"), hinders("Afraid of Heights")],
      },
    ],
    ["/harm 2 Broken Ribs", { command: "harm", words: "2 Broken Ribs" }],
    ["/harm Level 2 Harm: Broken Ribs", { command: "harm", words: "Level 2 Harm: Broken Ribs" }],
    ["/consequence", { command: "consequence", words: "" }],
    ["/rest", { command: "rest", names: [] }],
    ["/rest Elsie, “Bram”,", { command: "rest", names: ["Elsie", "Bram"] }],
  ])("%s", (line, meaning) => {
    expect(parseLine(line)).toEqual(meaning);
  });

  test.each([
    "/saveall",
    "/resting",
    "/r 2d6",
    "/harmony",
    "/save-game",
    "/rest2",
    "save",
    "I /save",
    "//save",
    "",
  ])("%j is not ours", (line) => {
    expect(parseLine(line)).toBeNull();
  });

  test.each([
    ['/save +"Steady Hands', "openQuote"],
    ["/save +", "loneSign"],
    ["/save +1 -", "loneSign"],
    ['/save -""', "loneSign"],
    ["/save +, binary", "loneSign"],
  ])("%s is refused as %s", (line, reason) => {
    expect(refusal(() => parseLine(line))).toBe(reason);
  });

  test("letter case, spaces, curly quotes and the Unicode minus change nothing", () => {
    const name = fc.constantFrom("Strong", "Steady Hands", "Sure-footed", "Keeper's Eye", "Épée", "强壮");
    const term = fc.oneof(
      fc.tuple(name, fc.constantFrom("+", "-"), fc.constantFrom("", '"')).map(([it, sign, quote]) => ({
        text: sign + quote + it + quote,
        fact: (sign === "+" ? helps : hinders)(it),
      })),
      fc
        .integer({ min: -99, max: 99 })
        .map((it) => ({ text: it < 0 ? `${it}` : `+${it}`, bonus: bonus(it) })),
    );
    const spellings = {
      " ": [" ", "   ", "\u00a0", "\t", "\u202f", "\u3000", "\u200b "],
      "-": ["-", "−", "–"],
      '"': ['"', "“", "”"],
      "'": ["'", "’"],
    };
    const folded = (line) => JSON.stringify(line, (_, it) => (typeof it === "string" ? searchable(it) : it));
    fc.assert(
      fc.property(
        name,
        fc.array(term),
        fc.boolean(),
        fc.infiniteStream(fc.nat()),
        (subject, terms, binary, luck) => {
          const line = ` /throw ${subject} ${terms.map((it) => it.text).join(" ")} ${binary ? "binary" : ""} `;
          const typed = line.replace(/./g, (letter) => {
            const ways = spellings[letter] ?? [letter.toLowerCase(), letter.toUpperCase()];
            return ways[luck.next().value % ways.length];
          });
          const facts = terms.flatMap((it) => it.fact ?? []);
          const bonuses = terms.flatMap((it) => it.bonus ?? []);
          const meaning = {
            command: "throw",
            subject,
            facts,
            bonuses,
            attempt: "",
            ...(binary && { binary }),
          };
          expect(folded(parseLine(typed))).toBe(folded(meaning));
        },
      ),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe("Harm and consequences", () => {
  test.each([
    "2 Broken Ribs",
    "Level 2 Harm: Broken Ribs",
    "LEVEL\u00a02  harm : Broken Ribs",
    "Level 2 Harm – Broken Ribs",
    "Level 2 Harm—Broken Ribs",
    "Level two: Broken Ribs",
    "Level two Broken Ribs",
    "Level Two Harm – Broken Ribs",
    "Broken Ribs (level two)",
    "Harm 2, Broken Ribs",
    "lvl. 2 “Broken Ribs”",
    "L2 Broken Ribs",
    "2) Broken Ribs",
    "2. Broken Ribs",
    "(2) Broken Ribs",
    "Broken Ribs (level 2)",
    "Broken Ribs, Level 2",
    "Broken Ribs – lvl 2",
    "\ufeff２：Broken Ribs",
  ])("C3: %j is level 2 Broken Ribs", (typed) => {
    expect(parseHarm(typed)).toEqual({ level: 2, name: "Broken Ribs" });
  });

  test.each([
    ["2 Harmful Fumes", "Harmful Fumes"],
    ["2 Harm-Ridden", "Harm-Ridden"],
    ["2, 3 Broken Ribs", "3 Broken Ribs"],
    ["Level two: Fell from level one", "Fell from level one"],
    ["2 Fell from level two", "Fell from level two"],
    ["Level 2 -", ""],
    ["Level 2 Harm", ""],
  ])("C3: the name in %j is %j", (typed, name) => {
    expect(parseHarm(typed)).toEqual({ level: 2, name });
  });

  test.each([
    "Broken Ribs",
    "They flee to level two",
    "Level 2 of the tower burns",
    "2nd wave",
    "2-headed ogre",
    "1.5 hours lost",
    "1,000 rats pour in",
    "3:00 strikes",
    "",
  ])("C3: %j is not Harm", (typed) => {
    expect(parseHarm(typed)).toBeNull();
  });

  test.each([
    ["Severe 3 Crushed", { severity: "severe", kind: "harm", level: 3, text: "Crushed" }],
    [
      "minor, enemy ADVANTAGE: They close in.",
      { severity: "minor", kind: "advantage", text: "They close in." },
    ],
    ["advantage “They close in.”", { kind: "advantage", text: "They close in." }],
    ["advantage severe Seen", { severity: "severe", kind: "advantage", text: "Seen" }],
    ["5 guards arrive", { text: "5 guards arrive" }],
    ["advantage 3 archers", { kind: "advantage", text: "3 archers" }],
    ["Severed rope", { text: "Severed rope" }],
  ])("C2: %j", (typed, declaration) => {
    expect(parseConsequence(typed, { advantage: ["Enemy advantage"] })).toEqual(declaration);
  });
});

describe("numbers", () => {
  test.each([
    ["2", 2],
    [" +2 ", 2],
    ["− 2", -2],
    ["–２", -2],
    ["-0", 0],
  ])("%j is %i", (typed, value) => {
    expect(parseNumber(typed)).toBe(value);
  });

  test.each(["+", "1.5", "1,000", "1e3", "0x10", "1 2", "--1", "two"])(
    "%j is not a whole number",
    (typed) => {
      expect(refusal(() => parseNumber(typed))).toBe("notANumber");
    },
  );

  test("an empty field asks for a number", () => {
    expect(refusal(() => parseNumber(" "))).toBe("needsNumber");
  });

  test("a sign changes a count, and a bare number sets it", () => {
    expect(["4", "+1", "− 1"].map(parseChange)).toEqual([{ to: 4 }, { by: 1 }, { by: -1 }]);
  });
});

describe("names", () => {
  const things = ["Steady", "Steady Hands", "Strong", "Keeper’s Épée", "Afraid of Heights", "STRONG"].map(
    (name) => ({ name }),
  );

  test.each([
    ["steady", "Steady"],
    ["steady h", "Steady Hands"],
    ["str", "Strong"],
    ["keeper's epee", "Keeper’s Épée"],
    ["heights", "Afraid of Heights"],
  ])("%j finds %j", (typed, name) => {
    expect(findByName(typed, things).name).toBe(name);
  });

  test("an ambiguous or unknown name is refused with the candidates", () => {
    const finding = (typed, among) => refusalOf(() => findByName(typed, among));
    const details = { candidates: "Steady, Steady Hands" };
    expect(finding("stea", things)).toMatchObject({ reason: "ambiguousName", details });
    expect(finding("eady", things.slice(0, 2))).toMatchObject({ reason: "unknownName", details });
    expect(finding("steady", []).reason).toBe("noCandidates");
    const crowd = Array.from({ length: 21 }, (_, index) => ({ name: `Fact ${index}` }));
    expect(finding("fact", crowd).details.candidates).toMatch(/Fact 19, …$/);
  });
});

describe("any input", () => {
  const readers = [
    ...["save", "throw", "harm", "rest"].map((command) => (text) => parseLine(`/${command} ${text}`)),
    ...[parseLine, parseHarm, parseConsequence, parseNumber, readConsequence],
    (text) => readStart(text, labelsWith()),
    ...["skill", "fact", "harm", "gear", "clock", "threat", "member"].map(
      (type) => (text) => typedInto(type, text),
    ),
    (text) => findByName(text, [{ name: "Strong" }]),
  ];
  const readAll = (text) => () => readers.forEach((reader) => refusalOf(() => reader(text)));
  const PIECES = [..."+-−\"'“,#:(*1/ a\n", " +1", "'a ", "binary ", "vs gm ", "level ", "harm", "\ud83c"];

  test("is read or refused", () => {
    const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: fc.constantFrom(...PIECES) }));
    fc.assert(
      fc.property(text, (typed) => void expect(readAll(typed)).not.toThrow()),
      { seed: 1, numRuns: 2000 },
    );
  });

  test("a line takes 1,000 characters after its command, and no more", () => {
    expect(parseLine(`/save #${"a".repeat(999)}`).attempt).toHaveLength(999);
    expect(refusal(() => parseLine(`/save #${"a".repeat(1000)}`))).toBe("tooLong");
    expect(parseLine(`/roll ${"a".repeat(2000)}`)).toBeNull();
  });

  // At this length a pattern that backtracks would not finish, and recursion would run out of stack.
  test.each(PIECES)("%j repeated to 200,000 characters is read or refused", (piece) => {
    expect(readAll(`${piece.repeat(200_000 / piece.length)}x`)).not.toThrow();
  });
});
