// Reads notes and typed lines as the system does, with English's labels, and says in brief what they make.
import { readFileSync } from "node:fs";
import { documentsOf } from "../../module/notes/documents.ts";
import { journalOf } from "../../module/notes/journal.ts";
import { readNotes } from "../../module/notes/reading.ts";
import { labelsFrom, shippedLabels } from "../../module/text/labels.ts";
import { readField } from "../../module/text/typed.ts";

export const fileText = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

const SHIPPED = shippedLabels(JSON.parse(fileText("lang/en.json")).FGLabels);
const WORDS = { untitled: "Notes", setScene: "Set", bringIn: "Bring", open: "Open" };

/** `taught` gives the meaning of each of the world's own labels. */
export const labelsWith = (taught = {}) =>
  labelsFrom([...SHIPPED, ...Object.entries(taught).map(([label, means]) => ({ label, means }))]);

export function make(text, { taught, ...given } = {}) {
  const world = { actors: [], pages: new Set(), joins: true, ...given };
  const notes = readNotes(text, labelsWith(taught));
  const documents = documentsOf(notes, world);
  return { ...documents, notes, journal: journalOf(notes, documents, world, WORDS) };
}

/** A wanted document as Foundry would hold it. */
export function sourceOf({ id, type, fields, children }) {
  const source = { _id: id, type, system: {} };
  if (["npc", "situation", "character"].includes(type)) source.items = children.map(sourceOf);
  for (const [path, value] of Object.entries(fields)) {
    const keys = path.split(".");
    keys.slice(0, -1).reduce((it, key) => (it[key] ??= {}), source)[keys.at(-1)] = value;
  }
  return source;
}

export function brief({ name, type, secret, pressure }) {
  const clock = pressure ? "danger" : "progress";
  return [secret && "secret", type === "clock" ? clock : type, name].filter(Boolean).join(" ");
}

/** Each holder as "role Name", followed by its Items. */
export const madeBy = (text, options) =>
  make(text, options).notes.holders.flatMap(({ role, person, items }) => [
    `${person.hidden ? "hidden " : ""}${role} ${person.name}`,
    ...items.map(({ item }) => brief(item)),
  ]);

export const problemsIn = (text, options) =>
  [...make(text, options).notes.problems].map(([line, { reason }]) => `${reason}: ${line.text}`);

/** The Items that Enter makes of what is typed in a field. */
export const typedInto = (field, text, taught) =>
  readField(text, field, labelsWith(taught)).flatMap(({ makes }) => makes);
