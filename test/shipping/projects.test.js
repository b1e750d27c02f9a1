import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { ROOT } from "../../tools/project.ts";
import { filesIn } from "../../tools/system-files.ts";

const read = (file) => ts.getParsedCommandLineOfConfigFile(file, {}, ts.sys);
const projects = read(join(ROOT, "tsconfig.json")).projectReferences.map((reference) =>
  read(ts.resolveProjectReferencePath(reference)),
);

test("the root tsconfig.json reaches every TypeScript file", () => {
  const reached = projects.flatMap(({ fileNames }) => fileNames.map((file) => join(file)));
  const sources = ["module", "test", "tools", "types"]
    .flatMap((folder) => filesIn(ROOT, folder))
    .filter((path) => path.endsWith(".ts"));
  expect(sources).toContain("module/facts-and-grit.ts");
  expect(sources.filter((path) => !reached.includes(join(ROOT, path)))).toEqual([]);
});

test("each project lists the files that it imports, or `tsc -b` would miss a change in them", () => {
  const unlisted = projects.flatMap(({ fileNames }) => {
    const listed = new Set(fileNames.map((file) => join(file)));
    return fileNames.flatMap((file) =>
      ts
        .preProcessFile(ts.sys.readFile(file))
        .importedFiles.filter(({ fileName }) => /^\..*\.(ts|json)$/.test(fileName))
        .map(({ fileName }) => join(file, "..", fileName))
        .filter((path) => !listed.has(path)),
    );
  });
  expect(unlisted).toEqual([]);
});
