// Writes actors and Items as notes, from the same tables that read them.
import type { ActorSource, PlainActor } from "../rules/model/actors.ts";
import type { ItemSource } from "../rules/model/items.ts";
import { type Result, RESULTS } from "../rules/model/result.ts";
import { printItem } from "../text/items.ts";
import { asMarkdown } from "../text/markdown.ts";
import { type Person, printName, printPerson } from "../text/person.ts";
import { markdownAt, typedItemOf, valueAt, type Writer } from "../text/stored.ts";
import type { HolderRole } from "./holders.ts";
import { notesPathOf, printTrait, TRAITS, type Traits, traitsOfType } from "./traits.ts";

/** An actor as it was prepared, or an Item, without anything that the reader may not know. */
export type Source = ActorSource | ItemSource;

export const paragraphs = (...all: (string | false | undefined)[]) => all.filter(Boolean).join("\n\n");

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** What an actor's or a table's heading says. */
export function holderOf({ name, type, system }: Source): { role: HolderRole; person: Person } {
  const { side = "foe", modifier = 0, outAt, hidden, standing } = system as Partial<PlainActor>;
  if (type === "npc") return { role: side, person: { name, modifier, outAt, hidden } };
  if (type === "situation") return { role: standing ? "standing" : "scene", person: { name, hidden } };
  return { role: type === "save" ? "table" : "character", person: { name } };
}

export const printHolder = ({ role, person }: { role: HolderRole; person: Person }) =>
  `${capitalised(role)}: ${printPerson(person)}`;

export function traitsOf(source: Source, writer: Writer): Traits {
  const values = traitsOfType(source.type).map((key) => [
    key,
    valueAt(source, TRAITS[key].path) ?? undefined,
  ]);
  const traits: Traits = {
    ...Object.fromEntries(values),
    notes: markdownAt(source, notesPathOf(source.type), writer),
  };
  if (traits.knownAs === source.name) delete traits.knownAs;
  if (traits.picture && writer.isUsual(traits.picture)) delete traits.picture;
  return traits;
}

export const printRows = (rows: Partial<Record<Result, string>>) =>
  RESULTS.flatMap((result) => {
    const lines = rows[result]?.split(/\n+/).filter(Boolean).map(asMarkdown) ?? [];
    return lines.length ? `- ${capitalised(result)}: ${lines.join("\n  - ")}` : [];
  }).join("\n");

export const rowsOf = (table: Source) => valueAt(table, "system.rows") as Record<Result, string>;

export const printItems = (items: readonly ItemSource[], writer: Writer, isMarked = false) =>
  items
    .flatMap((it) => typedItemOf(it, writer) ?? [])
    .map((it) => `- ${printItem(it, isMarked)}`)
    .join("\n");

/** Skills that need no quotes and have no description share one line. */
function printSkillLine(skills: readonly ItemSource[], writer: Writer): string | undefined {
  const lines = printItems(skills, writer).split("\n");
  const isBrief = skills.length === lines.length && skills.every(({ name }) => printName(name) === name);
  const line = `Skills: ${lines.map((it) => it.replace("- skill: ", "")).join(", ")}`;
  return isBrief && line.length < 500 ? line : undefined;
}

/** An actor or an effect table, under a heading of this level. */
export function printSource(source: Source, level: number, writer: Writer): string {
  const items = "items" in source ? source.items : [];
  const traits = traitsOf(source, writer);
  const skills = items.filter(({ type }) => type === "skill");
  const skillLine = printSkillLine(skills, writer);
  const lines = [...traitsOfType(source.type).map((key) => printTrait(key, traits)), skillLine];
  return paragraphs(
    `${"#".repeat(Math.min(6, level))} ${printHolder(holderOf(source))}`,
    lines.filter(Boolean).join("\n"),
    source.type === "save" && printRows(rowsOf(source)),
    printItems(skillLine ? items.filter((it) => !skills.includes(it)) : items, writer),
    printTrait("notes", traits),
    ...items.filter(({ type }) => type === "save").map((it) => printSource(it, level + 1, writer)),
  );
}

/** Actors and Items that no journal gives a place to. An Item that no actor holds is a line that a sheet's field takes. */
export function printSources(sources: readonly Source[], writer: Writer): string {
  const isHolder = (it: Source) => "items" in it || it.type === "save";
  const items = sources.filter((it): it is ItemSource => !isHolder(it));
  const skills = items.filter(({ type }) => type === "skill");
  return paragraphs(
    printItems(
      items.filter((it) => !skills.includes(it)),
      writer,
    ),
    ...sources.filter(isHolder).map((it) => printSource(it, 2, writer)),
    skills.length > 0 &&
      `## Skills\n\n${printItems(skills, writer).replace(/^- skill: ([\p{L} ]+) \+0$/gmu, "- $1")}`,
  );
}
