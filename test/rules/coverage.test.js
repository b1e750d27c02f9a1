import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const ROOT = new URL("../../", import.meta.url);
const textOf = (path) => readFileSync(new URL(path, ROOT), "utf8");

/** The rule numbers that open a title, as in `test("C4, C9: …"` or after the rows of `test.each`. */
const TITLE = /(?:^\s*test|\))\(\s*["`]((?:[A-Z]\d+, )*[A-Z]\d+): /gm;

test("every numbered rule on the rules page has a test that names it, and no test names another", () => {
  const rules = [...textOf("docs/rules.md").matchAll(/^#+ ([A-Z]\d+)\b/gm)].map(([, rule]) => rule);
  const named = readdirSync(new URL("test", ROOT), { recursive: true })
    .filter((file) => file.endsWith(".test.js"))
    .flatMap((file) => [...textOf(`test/${file}`).matchAll(TITLE)])
    .flatMap(([, numbers]) => numbers.split(", "));
  expect(rules).toContain("S1");
  expect([...new Set(named)].sort()).toEqual(rules.sort());
});
