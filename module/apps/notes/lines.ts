// The notes as they will read, line by line, with what each line makes highlighted, and the menu that marks one.
import { explain } from "../../foundry/notices.ts";
import { listed, plural, signed, t } from "../../foundry/words.ts";
import { type HeldItem, type Holder, isNpc } from "../../notes/holders.ts";
import {
  hideableAt,
  HOLDER_MARKS,
  isMarkable,
  ITEM_MARKS,
  labelToTeach,
  siblingsOf,
} from "../../notes/marking.ts";
import type { TypedItem } from "../../text/fields.ts";
import { boxOf } from "../../text/html.ts";
import { GROUP_LABELS, hidesWhatIsUnder, labelOn, ROLE_LABELS } from "../../text/labels.ts";
import { escaped, inlineHtmlOf } from "../../text/markdown.ts";
import { roleIn } from "../../text/marks.ts";
import { type Line, withAllUnder } from "../../text/outline.ts";
import type { Person } from "../../text/person.ts";
import { describeItem } from "../../ui/add-fields.ts";
import type { NotesPlan } from "../../world/notes/imports.ts";
import { worldLabels } from "../../world/notes/labels.ts";
import { harmTitle } from "../../world/titles.ts";

/** What a choice in the menu applies to: the line, all the lines like it, or its label in all notes. */
export const REACHES = ["line", "siblings", "label"] as const;

export interface Picked {
  at: number;
  reach: (typeof REACHES)[number];
}

const LONGEST_CODE = 300;

export const counted = ({ name, count = 1 }: Person) =>
  count > 1 ? t("FG.Table.Several", { name, count }) : name;

/** Gives each Item as it will be stored, which is secret if the merge hushes it or keeps it secret. */
export function storedAs(
  { actors, documents }: NotesPlan,
  ticked: readonly string[],
): (item: TypedItem) => TypedItem {
  const asked = actors
    .flatMap(({ merge }) => merge?.listed ?? [])
    .filter(({ is }) => is === "hushed" || is === "revealed");
  const kept = new Set(asked.map(({ key }) => key).filter((key) => !ticked.includes(key)));
  return (item) =>
    kept.has(`${documents.itemIds.get(item)} system.secret`) ? { ...item, secret: true } : item;
}

/** The mark that would make this Item, which is also the colour of its highlight. */
function markOf({ type, secret, pressure }: TypedItem): string {
  if (secret) return "secret";
  if (type === "clock") return pressure ? "danger" : "progress";
  return type === "threat" || type === "thread" ? type : "fact";
}

/** An Item's name is left out where it would only repeat its line. */
function itemTag(item: TypedItem, line: Line, isAlone: boolean) {
  const { type, name, kind, level = 1, clock } = item;
  const mark = markOf(item);
  const isRepeated = isAlone && line.text.endsWith(name) && !item.description && !item.about;
  if (type === "threat") {
    const what = [kind === "harm" ? harmTitle({ level, name }) : name, clock].filter(Boolean).join(" → ");
    const who = t("FG.Notes.Mark.threat");
    return { mark, label: isRepeated && what === name ? who : t("FG.Summary.Line", { who, what }) };
  }
  const isShort = isRepeated && type === "fact" && item.lasting !== false;
  return { mark, label: isShort ? t(`FG.Notes.Mark.${mark}`) : describeItem(item) };
}

function holderView(holder: Holder, { documents }: NotesPlan) {
  const { role, person } = holder;
  const { hasNamesake } = documents.identities.get(holder) ?? {};
  const name =
    counted(person) + (isNpc(role) && person.modifier !== undefined ? ` ${signed(person.modifier)}` : "");
  const title = t("FG.Summary.Line", { who: t(`FG.Notes.Mark.${role}`), what: name });
  const label =
    person.hidden && role !== "character"
      ? t("FG.Summary.Card", { title, status: t("FG.Table.Hidden") })
      : title;
  const cast = documents.casts.get(holder)?.map((it) => counted(it.person)) ?? [];
  return {
    tag: { mark: "holder", label },
    cast: cast.length > 0 && t("FG.Notes.With", { names: listed(cast) }),
    namesake: hasNamesake && {
      text: t(person.isAnother ? "FG.Notes.IsAnother" : "FG.Notes.IsKnown", { name: person.name }),
      button: t(person.isAnother ? "FG.Notes.MakeSame" : "FG.Notes.MakeAnother"),
    },
  };
}

/** A line's words as HTML. A link is not followed from here, since a click marks the line. */
function wordsOf(line: Line): string {
  if (line.kind === "code")
    return escaped(line.raw.length > LONGEST_CODE ? `${line.raw.slice(0, LONGEST_CODE)}…` : line.raw);
  const cells = line.cells.map(({ raw }) => `<span class="fg-cell">${inlineHtmlOf(raw)}</span>`).join("");
  const number = /^[\d.)]+/.exec(line.lead)?.[0] ?? "";
  return (cells || `${number} ${boxOf(line)}${inlineHtmlOf(line.raw)}`).replace(/(?<=<\/?)a(?=[ >])/g, "u");
}

/** Whether a heading's words make a secret of all that is under it. */
const hidesAll = (line: Line) =>
  line.kind === "heading" && line.children.length > 0 && !roleIn(line.text) && hidesWhatIsUnder(line);

function depthOf({ parent }: Line): number {
  if (!parent) return 0;
  return depthOf(parent) + Number(parent.kind === "bullet" || parent.kind === "quote");
}

function menuFor(line: Line, { reach }: Picked, { notes }: NotesPlan, now: string) {
  const [siblings, label] = [siblingsOf(line, notes), labelToTeach(line)];
  const reaches = [
    { reach: "line", label: t("FG.Notes.Reach.line") },
    siblings.length > 1 && { reach: "siblings", label: plural("FG.Notes.Reach.siblings", siblings.length) },
    label && { reach: "label", label: t("FG.Notes.Reach.label", { label }) },
  ].filter((it) => typeof it === "object");
  const marks = (some: readonly string[]) =>
    some.map((mark) => ({ mark, label: t(`FG.Notes.Mark.${mark}`), isNow: mark === now }));
  const means = (some: readonly string[]) =>
    some.map((mark) => ({
      mark,
      label: t(`FG.Notes.Means.${mark}`),
      isNow: mark === labelOn(line, worldLabels()),
    }));
  const holder = hideableAt(line, notes);
  const hidden = holder
    ? [{ mark: "hidden", label: t("FG.Notes.Mark.hidden"), isNow: holder.person.hidden === true }]
    : [];
  const prose = line.kind === "line" ? ["heading", "text"] : ["text"];
  const rows =
    reach === "label"
      ? [
          means(["fact", "secret", "clock", "threat", "text"]),
          means(Object.keys(GROUP_LABELS)),
          means(ROLE_LABELS),
        ]
      : [[...marks(HOLDER_MARKS), ...hidden], marks([...ITEM_MARKS, ...prose])];
  return {
    rows,
    reaches: reaches.map((it) => ({ ...it, isNow: it.reach === reach })),
    reached: new Set(reach === "siblings" ? siblings : [line]),
  };
}

/** The lines that the preview can show. A quotation is shown by the lines in it. */
export const shownLines = ({ notes }: NotesPlan) =>
  withAllUnder(notes.lines).filter(({ kind }) => kind !== "quote");

export function linesView(
  plan: NotesPlan,
  lines: readonly Line[],
  picked: Picked | undefined,
  ticked: readonly string[],
) {
  const { holders, meanings, problems } = plan.notes;
  const stored = storedAs(plan, ticked);
  const itemsAt = new Map<Line, HeldItem[]>();
  for (const held of holders.flatMap(({ items }) => items))
    itemsAt.set(held.line, [...(itemsAt.get(held.line) ?? []), held]);
  const itemsOn = (line: Line) => (itemsAt.get(line) ?? []).map(({ item }) => stored(item));
  function markOn(line: Line): string {
    const [meaning, [item]] = [meanings.get(line), itemsOn(line)];
    if (meaning?.is === "holder") return meaning.holder.role;
    if (item) return markOf(item);
    return meaning?.is ?? (hidesAll(line) ? "secret" : "text");
  }
  const pickedLine = lines.find((it) => it.at === picked?.at && isMarkable(it));
  const { reached, ...menu } =
    (picked && pickedLine && menuFor(pickedLine, picked, plan, markOn(pickedLine))) ?? {};
  return lines.map((line) => {
    const [meaning, problem] = [meanings.get(line), problems.get(line)];
    const holder = meaning?.is === "holder" ? holderView(meaning.holder, plan) : undefined;
    return {
      at: line.at,
      kind: line.parent?.kind === "quote" ? `${line.kind} quoted` : line.kind,
      level: line.level,
      depth: depthOf(line),
      isNumbered: line.lead !== "",
      html: wordsOf(line),
      mark: holder ? "holder" : markOn(line),
      isMarkable: isMarkable(line),
      isReached: reached?.has(line),
      tags: [
        ...(holder ? [holder.tag] : []),
        ...itemsOn(line).map((item, _, all) => itemTag(item, line, all.length === 1)),
      ],
      aside:
        meaning?.is === "items" ? t("FG.Notes.Owner", { name: meaning.holder.person.name }) : holder?.cast,
      remark: !meaning && hidesAll(line) && t("FG.Notes.HidesAll"),
      namesake: holder?.namesake,
      problem: problem && explain(problem),
      menu: line === pickedLine && menu,
    };
  });
}
