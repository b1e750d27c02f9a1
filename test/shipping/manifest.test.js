import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKS } from "../../tools/packs/index.ts";
import { packageVersion, ROOT } from "../../tools/project.ts";
import { readJson } from "./programs.js";

const manifest = readJson(ROOT, "system.json");

test("the manifest asks for a build of 13, and does not say that anyone has verified it", () => {
  expect(manifest.compatibility).toEqual({ minimum: expect.stringMatching(/^13\.\d{3}$/), maximum: "14" });
});

test("a new token shows Grit, and a new scene has no grid", () => {
  expect(manifest.primaryTokenAttribute).toBe("grit");
  expect(manifest.grid).toMatchObject({ type: 0, distance: 1 });
});

test("the background is a small picture among the assets", () => {
  const [, path] = manifest.background.match(/^systems\/facts-and-grit\/(assets\/.+)$/);
  expect(statSync(join(ROOT, path)).size).toBeLessThan(10_000);
});

test.for(PACKS)("each document of $name, embedded ones too, is stamped with the minimum build", (pack) => {
  const documents = pack.read().flatMap((source) => [source, ...(source[pack.embedded] ?? [])]);
  expect(documents).not.toEqual([]);
  for (const { name, _stats } of documents) {
    expect(_stats, name).toEqual({
      coreVersion: manifest.compatibility.minimum,
      systemId: manifest.id,
      systemVersion: packageVersion(),
    });
  }
});
