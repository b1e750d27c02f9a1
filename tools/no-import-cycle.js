// An ESLint rule. The published ones pass over `import type`, and a cycle of types tangles files just as much.
import { existsSync, readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import ts from "typescript";

const known = new Map();

function importsOf(file) {
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  if (known.get(file)?.text !== text) {
    const names = ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
    known.set(file, {
      text,
      files: names.filter((name) => /^\..*\.ts$/.test(name)).map((name) => resolve(dirname(file), name)),
    });
  }
  return known.get(file).files;
}

/** A chain of imports that leads from one file to another, or undefined. */
function chainBetween(from, to, visited) {
  if (from === to) return [to];
  if (visited.has(from)) return undefined;
  visited.add(from);
  for (const next of importsOf(from)) {
    const rest = chainBetween(next, to, visited);
    if (rest) return [from, ...rest];
  }
  return undefined;
}

export default {
  meta: { type: "problem", messages: { cycle: "This import closes a cycle: {{chain}}" } },
  create(context) {
    const visited = new Set();
    return {
      ":matches(ImportDeclaration, ExportNamedDeclaration, ExportAllDeclaration) > Literal.source"(node) {
        if (!node.value.startsWith(".")) return;
        const chain = chainBetween(resolve(dirname(context.filename), node.value), context.filename, visited);
        const names = chain?.map((file) => relative(context.cwd, file));
        if (names) context.report({ node, messageId: "cycle", data: { chain: names.join(" → ") } });
      },
    };
  },
};
