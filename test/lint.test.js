import { ESLint } from "eslint";
import { expect, test } from "vitest";

const eslint = new ESLint();

async function faultsIn(filePath, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  return messages.map(({ ruleId }) => ruleId);
}

test.for([
  [
    "an import that points upwards",
    "module/documents/new.ts",
    'export { Outbox } from "../keeper/outbox.ts";',
    "no-restricted-imports",
  ],
  [
    "a cycle, even of types",
    "module/rules/model/save.ts",
    'export type { Card } from "./cards.ts";',
    "local/no-import-cycle",
  ],
  [
    "Foundry in the keeper",
    "module/keeper/new.ts",
    "export const user = game.user;",
    "no-restricted-globals",
  ],
  [
    "a document in the keeper",
    "module/keeper/new.ts",
    'export { party } from "../world/actors.ts";',
    "no-restricted-imports",
  ],
  [
    "the whole game in a window",
    "module/apps/new.ts",
    'export { snapshotFor } from "../world/snapshot.ts";',
    "no-restricted-imports",
  ],
  [
    "a view that takes the whole game",
    "module/views/new.ts",
    'export type { Snapshot } from "../rules/model/snapshot.ts";',
    "no-restricted-imports",
  ],
  [
    "a room that imports a later one",
    "module/rules/save/new.ts",
    'export { declare } from "../consequence/declaring.ts";',
    "no-restricted-imports",
  ],
  ["Foundry in a rule", "module/rules/new.ts", "export const user = game.user;", "no-restricted-globals"],
  [
    "the global document",
    "module/apps/new.ts",
    "export const page = document.body;",
    "no-restricted-globals",
  ],
  [
    "instanceof with a DOM class",
    "module/apps/new.ts",
    "export const is = (it: unknown) => it instanceof HTMLInputElement;",
    "no-restricted-syntax",
  ],
])("ESLint refuses %s", async ([, file, code, rule]) => {
  expect(await faultsIn(file, code)).toEqual([rule]);
});
