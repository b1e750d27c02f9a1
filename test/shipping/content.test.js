import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { KINDS } from "../../module/rules/model/consequence.ts";
import { parseLine } from "../../module/text/chat-line.ts";
import { PACKS } from "../../tools/packs/index.ts";
import { named } from "../../tools/packs/source.ts";
import { ROOT } from "../../tools/project.ts";
import { readText } from "./programs.js";

const packs = Object.fromEntries(PACKS.map((pack) => [pack.name, pack.read()]));
const mentions = (pattern) => [...JSON.stringify(packs).matchAll(pattern)].map(([, ...parts]) => parts);
const characters = packs.actors.filter(({ type }) => type === "character");

test.for(characters)("$name follows the advice on making a character", ({ items, system }) => {
  const ratings = items.filter(({ type }) => type === "skill").map((skill) => skill.system.rating);
  expect(ratings.sort().reverse()).toEqual([2, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
  expect(items.filter(({ type }) => type === "fact")).toHaveLength(3);
  expect(system.grit).toBe(0);
});

test("each picture that a pack names exists", () => {
  const pictures = mentions(/"systems\/facts-and-grit\/([^"]+)"/g).flat();
  expect(pictures).not.toEqual([]);
  expect(pictures.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

test("each link to a pack entry leads to one", () => {
  const links = mentions(/@UUID\[Compendium\.facts-and-grit\.(\w+)\.\w+\.(\w+)\]/g);
  expect(links).not.toEqual([]);
  expect(links.filter(([pack, id]) => !packs[pack].some(({ _id }) => _id === id))).toEqual([]);
});

test("each Throw in the packs names a starter Skill", () => {
  const thrown = mentions(/\[\[\/throw (\w+)/g).flat();
  expect(thrown).not.toEqual([]);
  expect(packs.skills.map(({ name }) => name)).toEqual(expect.arrayContaining(thrown));
});

test("the rules journal has each rule of the rules page, and a reason for each ruling", () => {
  const source = readText(ROOT, "docs", "rules.md");
  const { pages } = packs.journals.find(({ _id }) => _id === "fgRulesJournal00");
  const html = pages.map(({ text }) => text.content).join("");
  expect(html.match(/(?<=<h2>)[STC]\d/g)).toEqual(source.match(/(?<=^### )[STC]\d/gm));

  const rulings = html.match(/<li><strong>Ruling:[^]*?<\/li>/g);
  expect(rulings).toHaveLength(source.match(/\*\*Ruling:/g).length);
  expect(rulings.filter((ruling) => !ruling.includes("Why:"))).toEqual([]);
});

test("each link of the adventure names only what its scene has brought in", () => {
  const scenes = packs.adventure[0].pages
    .slice(1)
    .map(({ text }) =>
      [...text.content.matchAll(/\[\[(\/[^\]]+)\]\]/g)].map(([, line]) =>
        parseLine(line.replaceAll("&#39;", "'")),
      ),
    );
  expect(scenes).toHaveLength(5);
  for (const [{ names }, ...lines] of scenes) {
    const cast = names.map((name) => named(packs.cast, name.replace(/ x\d$/, "")));
    const held = (type) => cast.flatMap(({ items }) => items.filter((item) => item.type === type));
    expect(cast.map(({ name }) => name)).toEqual(
      expect.arrayContaining(lines.flatMap(({ foes = [] }) => foes)),
    );
    expect(held("threat").map(({ name }) => name)).toEqual(
      expect.arrayContaining(lines.flatMap(({ stakes = [] }) => stakes)),
    );
    expect(held("clock").map(({ name }) => name)).toEqual(
      expect.arrayContaining(held("threat").flatMap(({ system }) => system.tick?.clock ?? [])),
    );
  }
});

test("the ready threats cover every kind", () => {
  expect([...new Set(packs.threats.map(({ system }) => system.kind))]).toEqual(KINDS);
});
