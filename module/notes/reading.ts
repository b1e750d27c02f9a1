// Reads notes into what they would make. Whatever is not understood is kept as prose.
import * as shape from "../rules/shape.ts";
import { canHold } from "../rules/actors.ts";
import { LIMITS } from "../rules/limits.ts";
import { ensure, Refusal, refusalOf, unlessRefused } from "../rules/refusal.ts";
import { RESULTS, type Result } from "../rules/result.ts";
import { takeDetails } from "../text/details.ts";
import type { TypedItem } from "../text/item-line.ts";
import { ensureSound, marksOf, readBlock, typeMade } from "../text/items.ts";
import { asMarkdown, plainOf } from "../text/markdown.ts";
import { hintsAtSecret, leadingMarks, marksIn, roleIn, type ItemType, type Role } from "../text/marks.ts";
import { normalise } from "../rules/names.ts";
import { parseNumber } from "../text/numbers.ts";
import { isNotesLabel, unquotedLines, type Block } from "../text/outline.ts";
import { ensurePerson, factsIn, hasNumbers, personIn, readPerson, type NamedPerson } from "../text/person.ts";
import { spoken } from "../text/vocabulary.ts";
import { actorTypeOf, isNpc, sectionsOf, type Choices, type Section } from "./sections.ts";

/** Why the preview points a line out. A refused line has the rules' own reason. */
export type Doubt =
  "unclear" | "prose" | "noClock" | "noHolder" | "secretName" | "looksSecret" | "guessed" | Refusal;

export interface NoteLine {
  key: string;
  text: string;
  /** Empty for a line that is kept as prose. */
  items: (TypedItem & { type: ItemType })[];
  doubt?: Doubt;
  /** The line could be read either as prose or as Items, and the GM may choose. */
  isOptional?: boolean;
}

/** The fields that a line such as "Difficulty: -1" gives. `notes` is Markdown. */
export interface Traits {
  difficulty?: number;
  grit?: number;
  concept?: string;
  picture?: string;
  knownAs?: string;
  notes?: string;
  binary?: boolean;
  factsCount?: boolean;
}

/** One heading of the notes, or one npc of a list, with all that is under it. */
export interface Part extends Omit<Section, "blocks" | "parent" | "holder"> {
  traits: Traits;
  lines: NoteLine[];
  rows: Partial<Record<Result, string>>;
  /** For a scene: the npcs who are brought in with it. */
  cast: NamedPerson[];
  /** The id of an actor that these notes made under another name, and that has since been given this one. */
  renamed?: string;
  /** For a table: the npc or character who holds it. */
  owner?: Part;
  /** It is a subheading such as "Threats", whose lines went to the actor above. */
  isLabel: boolean;
  /** Markdown. */
  prose: string;
  doubt?: Doubt;
}

export interface Notes {
  title: string;
  parts: Part[];
}

const MOST_WORDS = 8;
const TITLE_LENGTH = 60;
const TITLE_WITHIN = 20_000;

/** Whether a bullet with no mark is short enough to be a name, and is not a sentence or a "topic: remark". */
const isNameLike = (text: string) =>
  text.split(" ").length <= MOST_WORDS && !/[:：] |[.?!…:]$|\[\[/.test(text);

const whole = (value: string) => unlessRefused(() => shape.number(parseNumber(value), "number"));
const isYes = (value: string) => ({ yes: true, no: false })[value.toLowerCase()];

/** What a line such as "Concept: A courier" sets on this part, if that suits it. */
function traitIn(text: string, role: Role): Traits | undefined {
  const [, word = "", value = ""] = /^([^:：]{1,30}?) ?[:：] ?(.+)$/.exec(text) ?? [];
  const isActor = actorTypeOf(role) !== undefined;
  const traits: [boolean, Traits][] = [
    [actorTypeOf(role) === "situation" && spoken`^${"difficulty"}$`.test(word), { difficulty: whole(value) }],
    [role === "character" && /^grit$/i.test(word), { grit: /^\d+$/.test(value) ? Number(value) : undefined }],
    [isActor && /^concept$/i.test(word), { concept: value }],
    [
      isActor && /^picture$/i.test(word),
      { picture: /\.(?:a?png|avif|gif|jpe?g|svg|webp)$/i.test(value) ? value : undefined },
    ],
    [isActor && role !== "character" && /^known as$/i.test(word), { knownAs: value.slice(0, LIMITS.name) }],
    [role === "table" && spoken`^${"binary"}$`.test(word), { binary: isYes(value) }],
    [role === "table" && /^facts count$/i.test(word), { factsCount: isYes(value) }],
  ];
  return traits.find(([isMeant, trait]) => isMeant && Object.values(trait)[0] !== undefined)?.[1];
}

/** The Items of a line under an actor or a list of Skills, or undefined if the line is plainly prose. */
function lineOf(block: Block, part: Part, choices: Choices): NoteLine | undefined {
  const usual =
    part.role === "skills" ? "skill" : actorTypeOf(part.role) === "situation" ? "scene" : "member";
  const { marks, rest } = marksOf(usual, block);
  const own = leadingMarks(block.text).marks;
  const isQuoted = block.source.type === "blockquote";
  const isListed =
    block.kind === "item" ||
    own.type !== undefined ||
    (own.secret === true && isNameLike(rest)) ||
    (block.scope.label === "known" &&
      (/\d ?\/ ?\d/.test(rest) || (block.source.raw.trim().includes("\n") && isNameLike(rest))));
  if (!isListed || (isQuoted && !marks.secret) || block.text.length > LIMITS.text) return undefined;
  const { readings, inDoubt } = readBlock(usual, block);
  const key = `${part.key}\n${block.text}`;
  const { isText, ...flipped } = choices[key] ?? {};
  const looksSecret = !marks.secret && !Object.keys(own).length && hintsAtSecret(block.text);
  // A bare number at the end is a clock only where the notes say that it is one.
  const reading =
    readings.find(
      ([it]) => marks.type !== undefined || it?.size === undefined || it.value !== undefined || !inDoubt,
    ) ?? [];
  const items = reading.map((item) => {
    const type = typeMade(usual, item);
    const name =
      type === "clock" && !/\p{L}|\d/u.test(item.name) && !rest.startsWith('"')
        ? part.person.name
        : item.name;
    return {
      ...item,
      type,
      name,
      ...(type === "clock" && { pressure: marks.pressure }),
      ...(looksSecret && { secret: true }),
      ...flipped,
    };
  });
  const holder = { type: actorTypeOf(part.role) ?? "npc", standing: part.role === "standing" };
  const refusal = refusalOf(() => {
    for (const item of items) {
      ensureSound(item, item.type);
      ensure(canHold(holder, item.type), "situationCannot", { name: part.person.name });
    }
  });
  if (refusal) return { key, text: block.text, items: [], doubt: refusal };
  const isUnderFact =
    block.parent?.kind === "item" && block.scope.type !== undefined && block.scope.type !== "fact";
  const isSure =
    own.type !== undefined || (marks.type !== undefined && block.scope.label !== "unknown" && !isUnderFact);
  const isLikely =
    isSure ||
    Object.keys(own).length > 0 ||
    (block.scope.label !== "unknown" && !isUnderFact && items.every(({ name }) => isNameLike(name)));
  const isKept = isText ?? !isLikely;
  const doubt = isKept ? "prose" : looksSecret ? "looksSecret" : inDoubt ? "unclear" : undefined;
  if (!isKept && !part.isStated && !isSure && !own.secret) part.doubt ??= "guessed";
  return { key, text: block.text, items: isKept ? [] : items, doubt, isOptional: doubt !== undefined };
}

/** The prose of a section: each paragraph or list as it was written, less the lines that were understood. */
function proseOf(blocks: readonly Block[], used: ReadonlySet<Block>): string {
  const touched = new Set([...used].map(({ source }) => source));
  const kept = new Map<Block["source"], string[]>();
  for (const block of blocks) {
    const lines = kept.get(block.source) ?? [];
    if (!touched.has(block.source)) lines[0] = block.source.raw.trimEnd();
    else lines.push(...(used.has(block) ? block.comments : [block.markdown]));
    kept.set(block.source, lines);
  }
  return [...kept.values()]
    .map((lines) => lines.join("\n"))
    .filter(Boolean)
    .join("\n\n");
}

const partOf = ({
  key,
  heading,
  level,
  role,
  isStated,
  secret,
  person,
  holder,
}: Omit<Section, "blocks">): Part => ({
  key,
  heading,
  level,
  role,
  isStated,
  secret,
  person,
  traits: {},
  lines: [],
  rows: {},
  cast: [],
  isLabel: holder !== undefined,
  prose: "",
});

/** A bullet under "NPCs" is an npc. Its Facts follow a colon only if it has a modifier: other words there are prose. */
function listedPart(block: Block, section: Section, choices: Choices): Part | undefined {
  const { group } = block.scope;
  if (!group || block.kind !== "item" || block.parent?.kind === "item") return undefined;
  const { person, rest } = personIn(block.text);
  const key = `${section.key}\n${block.text}`;
  const role = choices[key]?.role ?? group;
  if (!isNameLike(person.name) || person.name.split(" ").length > MOST_WORDS / 2 + 1) return undefined;
  const part = partOf({
    key,
    role,
    person,
    heading: block.text,
    level: section.level + 1,
    isStated: hasNumbers(person),
    secret: block.scope.secret === true,
  });
  const items = hasNumbers(person)
    ? factsIn(rest).map((it) => ({ ...it, type: "fact" as const, ...(part.secret && { secret: true }) }))
    : [];
  part.lines = items.map((item) => ({
    key: `${key}\n${item.name}`,
    text: item.name,
    items: [{ ...item, ...choices[`${key}\n${item.name}`] }],
  }));
  part.prose = [items.length ? "" : asMarkdown(rest), block.description, ...block.details]
    .filter(Boolean)
    .join("\n\n");
  return part;
}

/** S4: a row of an effect table, or a further line of the row above it. */
function takeRow({ rows }: Part, { text, description, parent }: Block): boolean {
  const resultOf = (line = "") => RESULTS.find((it) => new RegExp(`^${it}(?: ?:|$)`, "i").test(line));
  const [own, above] = [resultOf(text), resultOf(parent?.text)];
  const result = above ?? own;
  if (!result || (!above && rows[result] !== undefined)) return false;
  const said = above
    ? `${rows[result] ?? ""}\n${text}`
    : text.replace(/^\w+ ?:? ?/, "") || plainOf(description).text;
  if (said.length <= LIMITS.text) rows[result] = said;
  return said.length <= LIMITS.text;
}

/** Gives a block to the part that it is about. Returns whether it was understood. */
function take(block: Block, part: Part, choices: Choices): boolean {
  if (part.role === "text" || block.kind === "other") return false;
  if (block.scope.label === "notes" && block.source.type === "blockquote" && part.role !== "skills") {
    const [{ notes = "" }, quoted] = [part.traits, unquotedLines(block.source.raw)];
    if (!notes.endsWith(quoted)) part.traits.notes = `${notes}\n\n${quoted}`.trim();
    return true;
  }
  if (block.kind === "label")
    return (
      block.source.type !== "blockquote" && (isNotesLabel(block.text) || marksIn(block.text) !== undefined)
    );
  const text =
    block.description && !block.parent ? `${block.text}: ${plainOf(block.description).text}` : block.text;
  const isOpen = (part.secret || !block.scope.secret) && block.source.type !== "blockquote";
  const trait = isOpen && traitIn(text, part.role);
  if (trait)
    return (
      Object.keys(trait).every((key) => !(key in part.traits)) && Boolean(Object.assign(part.traits, trait))
    );
  if (part.role === "table") return isOpen && takeRow(part, block);
  const [, companion] = (part.role === "scene" && block.kind === "line" && /^with: (.+)$/i.exec(text)) || [];
  if (companion) return part.cast.push(readPerson(companion)) > 0;
  const line = lineOf(block, part, choices);
  if (line) part.lines.push(line);
  return (
    Boolean(line?.items.length) &&
    block.details.every((it) => line?.items.every(({ type }) => !takeDetails(type, "", [it]).unread.length))
  );
}

/** X2: a clock with no mark is danger, except in a scene where no threat ticks it. */
function settleClocks(parts: readonly Part[]): void {
  const items = parts.flatMap(({ lines }) => lines.flatMap((line) => line.items));
  const ticked = new Set(items.flatMap(({ clock }) => (clock ? normalise(clock) : [])));
  const clocks = new Set(items.flatMap(({ type, name }) => (type === "clock" ? normalise(name) : [])));
  for (const { role, lines } of parts) {
    for (const line of lines) {
      for (const item of line.items) {
        if (item.type === "clock") item.pressure ??= role !== "scene" || ticked.has(normalise(item.name));
        if (item.clock && !clocks.has(normalise(item.clock))) line.doubt = "noClock";
      }
    }
  }
}

function doubtAbout(section: Section): Doubt | undefined {
  const { role, heading, person, holder } = section;
  if (section.secret && !section.parent?.secret && !roleIn(heading) && !marksIn(heading) && !holder)
    return "secretName";
  if (role === "text")
    return !holder && marksIn(heading)?.type && section.blocks.length ? "noHolder" : undefined;
  const isUnsure = person.isUnsure ?? (isNpc(role) && /\d/.test(person.name) && !heading.includes('"'));
  return refusalOf(() => ensurePerson(person)) ?? (isUnsure ? "unclear" : undefined);
}

/**
 * The title by which notes are known when they are pasted again. Many GMs start every evening with the same small heading,
 * so without a large one the front matter's title or date is used, then the first scene or npc, and then the first line.
 */
export function titleOf(text: string): string {
  const [opening, first, ...later] = sectionsOf(text.slice(0, TITLE_WITHIN), {});
  const matter = ["title", "date"].map(
    (key) => new RegExp(`^${key}: *"?(.+?)"?$`, "m").exec(opening?.blocks[0]?.markdown ?? "")?.[1],
  );
  const actor = [first, ...later].find((it) => it && actorTypeOf(it.role));
  const title = [
    first?.level === 1 && first.person.name,
    ...matter,
    actor?.person.name,
    first?.person.name,
    opening?.blocks
      .find(({ kind }) => kind !== "other")
      ?.text.slice(0, TITLE_LENGTH)
      .trim(),
  ].find(Boolean);
  return (title || "").slice(0, LIMITS.name);
}

export function readNotes(text: string, choices: Choices = {}, title = titleOf(text)): Notes {
  ensure(text.length <= LIMITS.notes, "notesTooLong");
  const parts: Part[] = [];
  const made = new Map<Section | undefined, Part>();
  function add(part: Part, above: Section | undefined): void {
    parts.push(part);
    let scene = above;
    while (scene && !actorTypeOf(scene.role)) scene = scene.parent;
    if (part.role === "table" && scene && actorTypeOf(scene.role) !== "situation")
      part.owner = made.get(scene);
    while (scene && scene.role !== "scene") scene = scene.parent;
    if (isNpc(part.role)) made.get(scene)?.cast.push(part.person);
  }
  const sections = sectionsOf(text, choices);
  for (const section of sections) {
    const doubt = doubtAbout(section);
    const part = { ...partOf(section), doubt, ...(doubt instanceof Refusal && { role: "text" as const }) };
    made.set(section, part);
    add(part, section.parent);
    const listed = new Map<Block | undefined, Part>();
    const used = new Set<Block>();
    for (const block of section.blocks) {
      const own = listedPart(block, section, choices);
      const holder = listed.get(block.parent);
      if (own && !refusalOf(() => ensurePerson(own.person)))
        add(listed.set(block, own).get(block) ?? own, section);
      else if (holder) listed.set(block, holder);
      const inner = holder
        ? {
            ...block,
            scope: { ...block.scope, group: undefined, label: block.scope.type && block.scope.label },
            parent: undefined,
          }
        : block;
      const isGroupLine = !holder && block.scope.group !== undefined;
      if (
        listed.get(block) === own && own
          ? own.role !== "text"
          : !isGroupLine && take(inner, holder ?? made.get(section.holder) ?? part, choices)
      )
        used.add(block);
    }
    part.prose = proseOf(section.blocks, used);
  }
  const actors = parts.filter(({ role }) => actorTypeOf(role)).length;
  ensure(actors <= LIMITS.actorsInNotes, "tooManyActors", { count: actors, limit: LIMITS.actorsInNotes });
  settleClocks(parts);

  return {
    title,
    parts: parts.filter(({ level, prose }) => level > 0 || prose),
  };
}
