// Reads notes into what they would make. Only a mark makes a thing, and every other line is prose.
import { LIMITS } from "../rules/basics/limits.ts";
import { ensure, Refusal, refusalOf } from "../rules/basics/refusal.ts";
import * as shape from "../rules/basics/shape.ts";
import { canHold } from "../rules/model/actors.ts";
import { RESULTS } from "../rules/model/result.ts";
import { asHeldBy } from "../text/fields.ts";
import { ensureClear, ensureSound, isPlain, isSecretRow, itemsOn, wordsOfRow } from "../text/items.ts";
import {
  coveredAmong,
  endsInSecrecy,
  headOf,
  hidesWhatIsUnder,
  isIntroduction,
  type Labels,
  marksOn,
} from "../text/labels.ts";
import { isSecretQuote, looksSecret, looseMarks, type Marks, roleIn } from "../text/marks.ts";
import { cleaned, type Line, outline, withAllUnder } from "../text/outline.ts";
import { ensurePerson, readPerson } from "../text/person.ts";
import { actorTypeOf, type Holder, isNpc, type Notes } from "./holders.ts";
import { type Casting, castingOf, type Group, groupUnder } from "./roles.ts";
import { titleOf } from "./title.ts";
import { readTrait, type Traits } from "./traits.ts";

/** What stands above a line. */
interface Scope {
  holder?: Holder;
  scene?: Holder;
  group?: Group;
  /** The marks of the list that the line is in. */
  list?: Marks;
  isSecret: boolean;
  /** The holder itself is secret, so its own fields need no hiding. */
  isHolderSecret?: boolean;
  /** No label or bullet stands between the line and its holder. */
  isDirect: boolean;
  /** It is under a heading that is marked as text. */
  isText?: boolean;
}

type Reading = Omit<Notes, "title"> & { labels: Labels };

function takeHolder(line: Line, casting: Casting, scope: Scope, reading: Reading): Scope | undefined {
  const { role, isWritten } = casting;
  const isWhole = line.kind === "heading" && roleIn(line.text) !== undefined;
  const words = isNpc(role) ? wordsOfRow(casting.words, line) : casting.words;
  const {
    person,
    note,
    isSecret: isMarked,
  } = readPerson(words, { isNpc: isNpc(role), bolds: line.bolds, isWhole });
  const refusal = refusalOf(() => ensurePerson(person));
  if (refusal) return void reading.problems.set(line, refusal);
  const isGuessed = !roleIn(line.text) && looksSecret(person.name);
  const isSecret = scope.isSecret || casting.isSecret === true || isMarked || isGuessed || isSecretRow(line);
  if (isSecret) person.hidden = true;
  const holder: Holder = {
    line,
    role,
    person,
    isWritten,
    traits: {},
    traitLines: new Map(),
    items: [],
    unread: [],
    rows: {},
    cast: [],
    companions: [],
  };
  const ownerType = actorTypeOf(scope.holder?.role);
  if (role === "table" && ownerType && ownerType !== "situation") holder.owner = scope.holder;
  if (isNpc(role)) scope.scene?.cast.push(holder);
  reading.holders.push(holder);
  reading.meanings.set(line, { is: "holder", holder });
  const inner: Scope = {
    holder,
    scene: role === "scene" ? holder : scope.scene,
    list: role === "skills" ? { type: "skill" } : undefined,
    isSecret: isSecret || looksSecret(note),
    isHolderSecret: isSecret,
    isDirect: true,
  };
  takeCells(line, inner, reading);
  return inner;
}

/** A holder's row has Items in the columns whose heads are marks or labels, such as "Facts". */
function takeCells(row: Line, scope: Scope, reading: Reading): void {
  for (const { head, text, raw } of row.cells) {
    if (raw === row.raw || !/\p{L}{2}/u.test(text) || /^(?:yes|no|true|false|none)$/i.test(text)) continue;
    const cell = { ...row, text: `${head}: ${text}`, cells: [], bolds: [] };
    if (marksOn(cell, reading.labels)) takeItems(cell, scope, reading, row);
  }
}

function takeItems(line: Line, { holder, list, isSecret }: Scope, reading: Reading, shown = line): Line[] {
  if (!holder) return [];
  const type = actorTypeOf(holder.role);
  const marks: Marks = { ...list, ...(isSecret && { secret: true }) };
  const { items, details } = itemsOn(line, marks, type === "situation" ? "scene" : "member", reading.labels);
  const refusal = refusalOf(() => {
    shape.line(line.text, "line");
    for (const item of items) {
      ensureSound(item);
      ensureClear(item, line);
      const isHeld = type
        ? canHold({ type, standing: holder.role === "standing" }, item.type)
        : item.type === "skill";
      ensure(isHeld, type ? "situationCannot" : "noHolder", { name: holder.person.name });
    }
  });
  if (refusal) reading.problems.set(shown, refusal);
  if (refusal || !items.length) return [];
  const held = items.map((item) => ({ item: asHeldBy(type, item), line: shown, details }));
  holder.items.push(...held);
  if (shown === line) reading.meanings.set(line, { is: "items", holder, items: held });
  return details;
}

/** S4: a row of an effect table, with the further lines that are indented under it. */
function takeRow(line: Line, { rows }: Holder): Line[] | undefined {
  const head = headOf(line);
  const result = RESULTS.find((it) => it === head?.words.toLowerCase());
  const more = line.kind === "bullet" ? withAllUnder(line.children) : [];
  const said = [head?.rest, ...more.map(({ text }) => text)].join("\n").trim();
  if (!result || result in rows || said.length > LIMITS.text) return undefined;
  rows[result] = said;
  return more;
}

/** Takes a line such as "Difficulty: -1". Gives the lines under it that it has used, or undefined if it is no such line. */
function takeField(line: Line, holder: Holder): Line[] | undefined {
  const head = headOf(line);
  if (!head || head.isDashed || holder.role === "skills") return undefined;
  if (holder.role === "scene" && /^with$/i.test(head.words) && head.rest) {
    holder.companions.push({ line, names: head.rest });
    return [];
  }
  const quotes =
    /^notes$/i.test(head.words) && !head.rest ? line.children.filter(({ kind }) => kind === "quote") : [];
  // A secret callout keeps its signs, so that it is a secret block on the sheet.
  const notes = quotes
    .map(({ raw }) => (/^\[!/.test(raw) ? raw.replace(/^/gm, "> ") : raw))
    .join("\n\n")
    .trim();
  const trait = notes ? { notes } : readTrait(head.words, head.rest, actorTypeOf(holder.role) ?? "save");
  const [key] = Object.keys(trait ?? {}) as (keyof Traits)[];
  if (!key) return holder.role === "table" ? takeRow(line, holder) : undefined;
  if (key in holder.traits) return undefined;
  Object.assign(holder.traits, trait);
  holder.traitLines.set(key, [line, ...quotes]);
  return quotes;
}

/** A bullet with a box to tick is something for the GM to do. */
const isPlainBullet = ({ kind, lead, text }: Line) =>
  kind === "bullet" && !lead.includes("[") && isPlain(text);

/** Whether a line with no mark of its own is an Item, because of where it stands. */
function isListed(line: Line, { holder, list, isDirect }: Scope): boolean {
  const isUnderColon = line.kind === "line" && line.parent?.kind === "line" && isPlain(line.text);
  if (list) return line.kind === "bullet" || line.kind === "row" || isUnderColon;
  if (!holder || !actorTypeOf(holder.role) || !isPlainBullet(line)) return false;
  if (Object.keys(looseMarks(line.text).marks).length) return true;
  return isDirect && (holder.isWritten || /\d ?\/ ?\d+\)?$/.test(line.text));
}

/** Reads a line that is no holder. Gives the scope for what is under it, and the lines there that it has used. */
function takeLine(line: Line, scope: Scope, reading: Reading): { inner: Scope; used?: Line[] } {
  const { labels, meanings, problems } = reading;
  const { holder, isSecret } = scope;
  const passesOn = line.kind === "line" && !isIntroduction(line);
  const inner: Scope = passesOn ? { ...scope } : { ...scope, list: undefined, isDirect: false };
  inner.isSecret ||= hidesWhatIsUnder(line);
  if (roleIn(line.text)?.role === "text")
    return {
      inner:
        line.kind === "heading" ? { scene: scope.scene, isSecret, isDirect: false, isText: true } : inner,
    };

  const fieldLines = holder && (!isSecret || scope.isHolderSecret) && takeField(line, holder);
  if (fieldLines) {
    meanings.set(line, { is: "field" });
    return { inner: { ...scope, isSecret }, used: fieldLines };
  }
  const own = marksOn(line, labels);
  const group = own && !endsInSecrecy(line) ? undefined : groupUnder(line, labels);
  if (group ?? (own && !own.rest)) {
    meanings.set(line, { is: "label" });
    if (own?.marks.type && !holder && !scope.isText) problems.set(line, new Refusal("noHolder"));
    const list = own && !group ? { ...scope.list, ...own.marks } : undefined;
    return {
      inner: {
        ...inner,
        group,
        list,
        isDirect: false,
        isSecret: inner.isSecret || own?.marks.secret === true,
      },
    };
  }
  if (own && !holder && !scope.isText) problems.set(line, new Refusal("noHolder"));
  if (!own && !isListed(line, scope)) {
    if (scope.isDirect && isPlainBullet(line)) holder?.unread.push(line);
    // The list straight under "Opening: rain" is that label's.
    const hasOwnList = /[:：] /.test(line.text) && line.children[0]?.at === line.last + 1;
    return { inner: hasOwnList ? { ...inner, isDirect: false } : inner };
  }
  // A fraction alone may be an aside, such as "Loyalty 6/10". So its clock is secret, unless the holder's mark is written.
  const isAside = !own && !scope.list && !holder?.isWritten && !looseMarks(line.text).marks.lasting;
  const used = takeItems(line, { ...scope, isSecret: isSecret || isAside }, reading);
  if (!passesOn) inner.isSecret ||= own?.marks.secret === true;
  return { inner, used };
}

/** What is under a holder that was refused belongs to nobody. */
const NOBODY: Scope = { isSecret: true, isDirect: false, isText: true };

/** A line with no words of its own, such as a quotation. Only a secret quotation has anything to read in it. */
function passOver(line: Line, scope: Scope, reading: Reading): void {
  if (line.kind !== "quote")
    return readLines(line.children, { ...scope, list: undefined, isDirect: false }, reading);
  if (isSecretQuote(line.raw))
    readLines(
      line.children,
      { ...scope, list: { secret: true }, isSecret: true, isHolderSecret: false },
      reading,
    );
}

function readOther(line: Line, scope: Scope, reading: Reading): void {
  const { inner, used = [] } = takeLine(line, scope, reading);
  for (const it of used) reading.meanings.set(it, { is: "field" });
  const unused = line.children.filter((it) => !reading.meanings.has(it));
  readLines(unused, inner, reading);
}

function readLines(lines: readonly Line[], outer: Scope, reading: Reading): void {
  const { labels } = reading;
  const isHolder = (line: Line) => castingOf(line, outer.holder, outer.group, labels) !== undefined;
  const covered = coveredAmong(lines, labels, isHolder);
  // A holder that is a line holds the lines after it, and if it is a scene, their npcs too. One that is a bullet holds
  // only the lines that are broken off it.
  let [current, inScene] = [outer, outer];
  let inBullet: Scope | undefined;
  for (const line of lines) {
    if (line.kind === "heading") [current, inScene] = [outer, outer];
    if (!line.isBrokenOff) inBullet = undefined;
    const here = (scope: Scope) =>
      covered.has(line) ? { ...scope, isSecret: true, isHolderSecret: false } : scope;
    const casting = castingOf(line, current.holder, outer.group, labels);
    if (!casting) {
      const hasWords = line.text !== "" && line.kind !== "columns";
      (hasWords ? readOther : passOver)(line, here(inBullet ?? current), reading);
      // After an unknown label such as "**What really happened**", a bullet needs a mark.
      if (line.kind === "line" && isIntroduction(line) && !reading.meanings.has(line))
        current = { ...current, isDirect: false };
      continue;
    }
    const isScene = casting.role === "scene";
    const inner = takeHolder(line, casting, here(isScene ? outer : inScene), reading) ?? NOBODY;
    if (line.kind === "bullet") inBullet = inner;
    if (line.kind === "line") current = inner;
    if (line.kind === "line" && isScene) inScene = inner;
    readLines(line.children, inner, reading);
  }
}

export function readNotes(typed: string, labels: Labels): Notes {
  ensure(typed.length <= LIMITS.notes, "notesTooLong");
  const text = cleaned(typed);
  const reading: Reading = {
    text,
    labels,
    lines: outline(text),
    holders: [],
    meanings: new Map(),
    problems: new Map(),
  };
  readLines(reading.lines, { isSecret: false, isDirect: false }, reading);
  const { lines, holders, meanings, problems } = reading;
  const actors = holders.filter(({ role }) => actorTypeOf(role)).length;
  ensure(actors <= LIMITS.actorsInNotes, "tooManyActors", { count: actors, limit: LIMITS.actorsInNotes });
  return { text, title: titleOf(lines, holders), lines, holders, meanings, problems };
}

/** Refuses the text of a file that was not UTF-8, or UTF-16 with its mark, since some of its letters are lost. */
export const ensureDecoded = (text: string) =>
  ensure(!/\ufffd/.test(text) && !text.includes("\0"), "notUnicode");
