import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseLine } from "../../module/text/chat-line.ts";
import { parseConsequence } from "../../module/text/consequence.ts";
import { labelKey, shippedLabels } from "../../module/text/labels.ts";
import { learnWords } from "../../module/text/vocabulary.ts";
import { typedInto } from "./written.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const flatten = (value, path) =>
  typeof value === "string"
    ? [[path, value]]
    : Object.entries(value).flatMap(([key, it]) => flatten(it, `${path}.${key}`));
const placeholdersIn = (words) =>
  Object.fromEntries(flatten(words, "").map(([key, text]) => [key, (text.match(/\{\w+\}/g) ?? []).sort()]));
const first = (type, typed) => typedInto(type, typed)[0];

const [english, ...others] = JSON.parse(read("system.json")).languages.map(({ lang, path }) => ({
  lang,
  words: JSON.parse(read(path)),
}));

describe.each(others)("$lang", ({ lang, words }) => {
  const { FG } = words;

  test("has English's keys and placeholders", () => {
    expect(placeholdersIn(words)).toEqual(placeholdersIn(english.words));
  });

  test("uses the terms of its glossary, and has twelve different Skills", () => {
    const terms = Object.fromEntries(
      [...read(`docs/glossary/${lang}.md`).matchAll(/^\| (.+?) +\| (.+?) +\|$/gm)].map(([, ...row]) => row),
    );
    expect(terms).toMatchObject({
      ...{
        Save: FG.Save.Save,
        Throw: FG.Link.throw,
        Fact: words.TYPES.Item.fact,
        Grit: FG.Grit.Grit,
        Harm: FG.Kind.harm,
      },
      ...{
        Skill: words.TYPES.Item.skill,
        Seven: FG.Result.seven,
        Clock: words.TYPES.Item.clock,
        "Long Rest": FG.Rest.Title,
      },
    });
    expect(new Set(Object.values(FG.Starter).map(({ Name }) => Name)).size).toBe(12);
  });

  test("gives each of its labels one meaning", () => {
    const keys = shippedLabels(words.FGLabels).map(({ label }) => labelKey(label));
    expect(keys).toEqual([...new Set(keys)]);
  });

  test("reads what its own interface writes, and English too", () => {
    learnWords((meaning) => FG.Typed[meaning]);
    const level = FG.Harm.LevelOnly.replace("{level}", 2);
    for (const typed of [
      `${level} Xx Yy`,
      `Xx Yy (${level})`,
      FG.Harm.Title.replace("{level}", 2).replace("{name}", "Xx Yy"),
      `${FG.Harm.LevelOnly.replace("{level}", FG.Typed.two)}: Xx Yy`,
      "Level 2 Xx Yy",
      `${FG.Kind.harm} de ${level}: Xx Yy`,
    ])
      expect(first("harm", typed), typed).toEqual({ type: "harm", level: 2, name: "Xx Yy" });
    expect(first("fact", `${FG.Fact.Secret}: Xx`)).toEqual({ type: "fact", name: "Xx", secret: true });
    expect(parseConsequence(`${FG.Severity.severe} Xx`)).toMatchObject({ severity: "severe", text: "Xx" });
    expect(parseLine(`/throw Xx ${FG.Save.Binary} ${FG.Save.Opposed}`)).toMatchObject({
      subject: "Xx",
      binary: true,
      opposed: true,
    });
  });
});

test("German Harm is read as it is typed", () => {
  learnWords((meaning) => others[0].words.FG.Typed[meaning]);
  expect(first("harm", "Stufe 2 Gebrochene Rippen")).toEqual({
    type: "harm",
    level: 2,
    name: "Gebrochene Rippen",
  });
});
