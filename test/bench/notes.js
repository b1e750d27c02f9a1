import { readFileSync } from "node:fs";
import { documentsOf } from "../../module/notes/documents.ts";
import { readNotes } from "../../module/notes/reading.ts";
import { inProject } from "../play/support/table.js";

const EXAMPLE = readFileSync(inProject("assets/example-notes.md"), "utf8");

/** Times the reading, in Node, of this many copies of the example notes, each with names of its own. */
export function readingNotes(copies) {
  const text = Array.from({ length: copies }, (_, index) =>
    EXAMPLE.replace(/^(#+ \w+: )/gm, `$1${"abcdefghij"[index % 10]}${"abcdefghij"[Math.floor(index / 10)]} `),
  ).join("\n\n");
  return async () => {
    const start = performance.now();
    documentsOf(readNotes(text), () => undefined, { untitled: "", setScene: "", bringIn: "" });
    return { time: performance.now() - start };
  };
}
