// Writes actors and Items as notes. A name is put in quotes only if it would otherwise be read as something else.
import type { ActorSource, ItemSource, PlainActor } from "../rules/actors.ts";
import { HARM_LEVELS, LIMITS } from "../rules/limits.ts";
import { RESULTS, type Result } from "../rules/result.ts";
import { secrecyIn, type TypedItem } from "../text/item-line.ts";
import { readBlock, typeMade } from "../text/items.ts";
import { ITSELF } from "../text/making.ts";
import { asMarkdown } from "../text/markdown.ts";
import { hintsAtSecret, speaksOfSecret, type ItemType } from "../text/marks.ts";
import { outline } from "../text/outline.ts";
import { readPerson, type NamedPerson } from "../text/person.ts";
import { HOLDER, kindOfThreat, type Threat } from "../rules/threats/state.ts";
import { readNotes } from "./reading.ts";

export interface Writer {
  /** The name of the actor or the clock with this UUID, if the reader may know it. */
  nameOf(uuid: string): string | undefined;
  markdownOf(html: string): string;
  /** Whether a description or a picture is the one that the thing would get anyway. */
  isUsual(text: string): boolean;
}

/** All the prepared fields that an Item of any type may have. */
type System = Partial<Omit<Threat, "name">> &
  Omit<TypedItem, "name" | "lasting" | "about" | "kind" | "severity" | "text" | "resistWith"> & {
    lasting?: boolean;
    about?: string | null;
    start?: number;
  };

const withSign = (value: number) => (value < 0 ? String(value) : `+${value}`);

const quotation = (markdown: string, indent = "") =>
  markdown.replace(/^/gm, `${indent}> `).replace(/ +$/gm, (spaces) => (spaces.length > 1 ? spaces : ""));

/** The first of these lines that is read as this one Item, with no doubt. Otherwise the last. */
function firstThatReads(lines: readonly string[], wanted: Partial<TypedItem> & { type: string }): string {
  const reads = (line: string) => {
    const [block] = outline(`- ${line}`);
    const { readings = [], inDoubt = true } = block?.kind === "item" ? readBlock("member", block) : {};
    const [item, other] = readings[0] ?? [];
    const isSame = ([key, value]: [string, unknown]) => (Reflect.get(item ?? {}, key) ?? undefined) === value;
    const { type, ...fields } = wanted;
    const isPlain =
      line.includes(":") ||
      (/^\p{Lu}[\p{L}' -]{0,40}\p{L}$/u.test(line) && line.split(" ").length < 8 && !hintsAtSecret(line));
    return (
      item &&
      !other &&
      !inDoubt &&
      isPlain &&
      typeMade("member", item) === type &&
      Object.entries(fields).every(isSame)
    );
  };
  return lines.find(reads) ?? lines.at(-1) ?? "";
}

function threatDetails(
  threat: Threat,
  clock: string,
  isInLine: { harm: boolean; clock: boolean },
  writer: Writer,
) {
  const { severity, text, harm, gear, fact, tick, resistWith } = threat;
  const kind = kindOfThreat(threat);
  return [
    ["deals", kind === "harm" && !isInLine.harm && `${harm.level} ${harm.name}`.trim()],
    ["kind", kind !== "harm" && kind !== "complication" && kind],
    ["severity", severity],
    ["says", text],
    ["ticks", !isInLine.clock && clock],
    ["ticks by", tick.by > 0 && String(tick.by)],
    ["resist with", resistWith],
    ...gear.map((name) => ["breaks", name]),
    [fact.lasting ? "leaves for good" : "leaves", fact.name],
    ...fact.on.map((uuid) => ["leaves it on", uuid === HOLDER ? ITSELF : writer.nameOf(uuid)]),
  ];
}

/** An Item's line without its bullet, and the details that go under it. */
function spelled({ name, type, system }: ItemSource, writer: Writer): { line: string; details: unknown[][] } {
  const it = system as System;
  const [bare, quoted] = [asMarkdown(name), `"${asMarkdown(name)}"`];
  const marks = [it.secret && "secret", it.lasting === false && "passing"].filter(Boolean).join(" ");
  const as = (word: string) => `${marks} ${word}: `.trimStart();
  const wanted = { name, type: type as ItemType, secret: it.secret || undefined };
  if (type === "threat") {
    const threat = { ...it, name } as Threat;
    const clock = writer.nameOf(threat.tick.clock) ?? threat.tick.clock;
    const harm = kindOfThreat(threat) === "harm" && !threat.harm.name;
    const plain = `threat: ${harm ? `${threat.harm.level} ` : ""}${bare}${clock && ` -> ${asMarkdown(clock)}`}`;
    const fields = {
      clock: clock || undefined,
      kind: harm ? "harm" : "complication",
      level: harm ? threat.harm.level : undefined,
      severity: undefined,
      by: undefined,
    };
    const line = firstThatReads([plain, `threat: ${quoted}`], { ...wanted, ...fields });
    return {
      line,
      details: threatDetails(threat, clock, { harm: harm && line === plain, clock: line === plain }, writer),
    };
  }
  const both = (line: (name: string) => string, fields: Partial<TypedItem>) =>
    firstThatReads([bare, quoted].map(line), { ...wanted, ...fields });
  const { rating = 0, bonus = 0, quantity = 1, level = 1, start = 0, size, weight = 1 } = it;
  switch (type) {
    case "skill":
      return { line: both((text) => `skill: ${text} ${withSign(rating)}`, { rating }), details: [] };
    case "harm":
      return {
        line: firstThatReads([`${as("harm")}${level} ${bare}`, `${as("harm")}${quoted} ${level}`], {
          ...wanted,
          level,
        }),
        details: [["cause", it.cause]],
      };
    case "gear":
      return {
        line: both(
          (text) =>
            `gear: ${text}${quantity === 1 ? "" : ` x${quantity}`}${bonus ? ` ${withSign(bonus)}` : ""}`,
          { bonus: bonus || undefined, quantity: quantity === 1 ? undefined : quantity },
        ),
        details: [["broken", it.broken]],
      };
    case "clock":
      return {
        line: both((text) => `${as(it.pressure ? "danger" : "progress")}${text} ${start}/${size}`, {
          value: start,
          size,
        }),
        details: [],
      };
    default: {
      const lines = [marks ? `${marks}: ${bare}` : bare, as("fact") + bare, as("fact") + quoted];
      return {
        line: firstThatReads(!marks && bare.includes(":") ? lines.slice(1) : lines, {
          ...wanted,
          lasting: it.lasting === false ? false : undefined,
        }),
        details: [
          ["about", it.about && writer.nameOf(it.about)],
          ["weight", weight !== 1 && String(weight)],
          ["retired", it.retired],
        ],
      };
    }
  }
}

function descriptionOf({ system }: Pick<ItemSource, "system">, writer: Writer, key = "description"): string {
  const html = String(Reflect.get(system, key) ?? "");
  return writer.isUsual(html) ? "" : writer.markdownOf(html);
}

function itemAsText(item: ItemSource, writer: Writer): string {
  const { line, details } = spelled(item, writer);
  const description = descriptionOf(item, writer);
  return [
    `- ${line}`,
    ...details.flatMap(([key, value]) =>
      value ? `  - ${key}${value === true ? "" : `: ${asMarkdown(String(value))}`}` : [],
    ),
    ...(description ? [quotation(description, "  ")] : []),
  ].join("\n");
}

/** A name with its traits, in quotes if the traits would otherwise take a part of it. */
function personAsText(name: string, traits = "", isNpc = true): string {
  const isPlain =
    readPerson(name, isNpc).name === name &&
    readPerson(name + traits, isNpc).name === name &&
    !secrecyIn(name).secret;
  return (isPlain && !(isNpc && /\d/.test(name)) ? asMarkdown(name) : `"${asMarkdown(name)}"`) + traits;
}

const paragraphs = (...all: (string | false | undefined)[]) => all.filter(Boolean).join("\n\n");

const notesLines = (markdown: string) => markdown && `Notes:\n${quotation(markdown)}`;

export function tableAsText(table: ItemSource, level: number, writer: Writer, prose = ""): string {
  const { binary, factsCount, rows } = table.system as {
    binary: boolean;
    factsCount: boolean;
    rows: Record<Result, string>;
  };
  const row = (result: Result) =>
    `- ${result.replace(/^./, (it) => it.toUpperCase())}: ${rows[result].split(/\n+/).map(asMarkdown).join("\n  - ")}`;
  return paragraphs(
    `${"#".repeat(level)} Table: ${personAsText(table.name, "", false)}`,
    [binary && "Binary: yes", !factsCount && "Facts count: no"].filter(Boolean).join("\n"),
    RESULTS.filter((result) => rows[result])
      .map(row)
      .join("\n"),
    notesLines(descriptionOf(table, writer)),
    prose,
  );
}

const skillsAsText = (skills: readonly ItemSource[], writer: Writer) =>
  paragraphs(
    "## Skills",
    skills.map((it) => itemAsText(it, writer).replace(/^- skill: ([\p{L} ]+) \+0$/mu, "- $1")).join("\n"),
  );

/** What an actor's place in a journal adds to it. */
export interface Placing {
  level: number;
  count?: number;
  /** The npcs who are brought in with a scene, and do not stand under it. */
  cast?: readonly NamedPerson[];
  prose?: string;
}

/** `source` is the actor as it was prepared, without anything that the reader may not know. */
export function actorAsText(
  source: ActorSource,
  { level, count = 1, cast = [], prose }: Placing,
  writer: Writer,
): string {
  const { name, type, img, items, prototypeToken } = source;
  const system = source.system as Partial<PlainActor> & { concept?: string };
  const { side = "foe", modifier = 0, outAt = HARM_LEVELS.length, difficulty, grit, concept } = system;
  const role = type === "npc" ? side : type === "character" ? type : system.standing ? "standing" : "scene";
  const numbers =
    type === "npc"
      ? `${count > 1 ? ` x${count}` : ""}, ${withSign(modifier)}${outAt < HARM_LEVELS.length ? `, out at ${outAt}` : ""}`
      : "";
  const heading = personAsText(name, numbers + (system.hidden ? ", hidden" : ""), type === "npc");
  const isBrief = (it: ItemSource) =>
    it.type === "skill" &&
    /^\p{Lu}[\p{L} ]*$/u.test(it.name) &&
    !speaksOfSecret(it.name) &&
    !descriptionOf(it, writer);
  const skills = items.filter((it) => it.type === "skill");
  const brief = skills.every(isBrief) && skills.length < LIMITS.entries ? skills : [];
  const traits = [
    ["Concept", concept],
    ["Known as", type !== "character" && prototypeToken?.name !== name && prototypeToken?.name],
    ["Picture", img && !writer.isUsual(img) && img],
    ["Difficulty", difficulty && withSign(difficulty)],
    ["Grit", grit],
    ["Skills", brief.map((it) => `${it.name} ${withSign((it.system as System).rating ?? 0)}`).join(", ")],
  ].flatMap(([key, value]) => (value ? `${key}: ${asMarkdown(String(value))}` : []));
  const companions = cast.map(
    (it) => `With: ${personAsText(it.name, (it.count ?? 1) > 1 ? ` x${it.count}` : "")}`,
  );
  return paragraphs(
    `${"#".repeat(level)} ${role.replace(/^./, (it) => it.toUpperCase())}: ${heading}`,
    [...traits, ...companions].join("\n"),
    items
      .filter((it) => it.type !== "save" && !brief.includes(it))
      .map((it) => itemAsText(it, writer))
      .join("\n"),
    prose && (makesNothing(`# Scene: X\n\n${prose}`) ? prose : quotation(prose)),
    notesLines(descriptionOf(source, writer, "notes")),
    ...items.filter((it) => it.type === "save").map((it) => tableAsText(it, level + 1, writer)),
  );
}

/** Actors and Items that no journal gives a place to. An Item that no actor holds is a line that a sheet's field takes. */
export function looseAsText(sources: readonly (ActorSource | ItemSource)[], writer: Writer): string[] {
  const items = sources.filter((it): it is ItemSource => !("items" in it));
  const [skills, others] = [
    items.filter(({ type }) => type === "skill"),
    items.filter(({ type }) => type !== "skill" && type !== "save"),
  ];
  return [
    others.map((it) => itemAsText(it, writer)).join("\n"),
    ...sources.filter((it) => "items" in it).map((it) => actorAsText(it, { level: 2 }, writer)),
    ...items.filter(({ type }) => type === "save").map((it) => tableAsText(it, 2, writer)),
    skills.length ? skillsAsText(skills, writer) : "",
  ].filter(Boolean);
}

/** Whether these notes are only prose, apart from what their first heading is. */
function makesNothing(text: string): boolean {
  const [first, ...others] = readNotes(text).parts;
  const isEmpty = !first?.lines.some(({ items }) => items.length) && !Object.keys(first?.traits ?? {}).length;
  return isEmpty && !first?.cast.length && others.every(({ role }) => role === "text");
}
