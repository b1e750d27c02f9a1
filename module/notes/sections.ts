// Splits notes at their headings, and says what each heading is: a scene, an npc, a table, or only text.
import { SIDES } from "../rules/actors.ts";
import { groupIn, leadingMarks, marksIn, roleIn, type Role } from "../text/marks.ts";
import { normalise } from "../rules/names.ts";
import { outline, type Block } from "../text/outline.ts";
import { hasNumbers, readPerson, type NamedPerson } from "../text/person.ts";
import { spoken } from "../text/vocabulary.ts";

/** What the GM has changed in the preview, by the key of a heading or of a line. */
export type Choices = Record<
  string,
  { role?: Role; secret?: boolean; pressure?: boolean; isText?: boolean } | undefined
>;

export interface Section {
  /** Stays the same when the notes are pasted again. */
  key: string;
  heading: string;
  level: number;
  role: Role;
  /** The heading, a label above it or the GM said what it is. Otherwise its role is read from what is under it. */
  isStated: boolean;
  secret: boolean;
  person: NamedPerson;
  parent?: Section;
  /** For a subheading such as "Threats": the actor whose lines are under it. */
  holder?: Section;
  blocks: Block[];
}

export const isNpc = (role: Role): role is "foe" | "ally" | "bystander" => SIDES.some((it) => it === role);

export function actorTypeOf(role: Role) {
  if (role === "scene" || role === "standing") return "situation";
  return isNpc(role) ? "npc" : role === "character" ? role : undefined;
}

/** Whether a line says that it is a part of the game, by a mark, a label or a clock's fraction. */
function isMarked(block: Block): boolean {
  if (block.kind !== "item" && block.kind !== "line") return false;
  const { marks, rest } = leadingMarks(block.text);
  const isClock = /\D (?:\(?\d|1[0-2])\/(?:[2-9]|1[0-2])\)?$/.test(rest);
  if (block.kind === "line")
    return (
      (isClock && (marks.type ?? block.scope.type) === "clock") ||
      (marks.type !== undefined && marks.pressure === undefined && marks.type !== "skill") ||
      (block.scope.type !== undefined &&
        block.source.raw.includes("\n") &&
        /[:：]\W*\n/.test(block.source.raw))
    );
  const type = marks.type ?? block.scope.type;
  return isClock || marks.secret === true || (type !== undefined && type !== "skill");
}

const isLabelHeading = ({ heading }: Section) =>
  !roleIn(heading) &&
  (marksIn(heading) !== undefined || spoken`^${"secret"}(?: ${"and"} \p{L}+)?\P{L}*$`.test(heading));

function roleOf(section: Section, labelled: readonly Section[]): Pick<Section, "role" | "isStated"> {
  const { heading, parent, blocks } = section;
  const stated = roleIn(heading)?.role;
  if (stated) return { role: stated, isStated: true };
  if (marksIn(heading)?.type === "skill" && !actorTypeOf(parent?.role ?? "text"))
    return { role: "skills", isStated: true };
  if (!heading || isLabelHeading(section) || groupIn(heading)) return { role: "text", isStated: false };
  const group = parent?.role === "text" ? groupIn(parent.heading) : undefined;
  if (hasNumbers(readPerson(heading))) return { role: group && isNpc(group) ? group : "foe", isStated: true };
  if (group) return { role: group, isStated: false };
  const hasGame = [
    ...blocks,
    ...labelled.flatMap((it) => (it.secret && !marksIn(it.heading)?.type ? [] : it.blocks)),
  ].some(isMarked);
  return { role: hasGame ? "scene" : "text", isStated: false };
}

export const headingKey = (heading: string) => `# ${normalise(heading)}`;

/** A word processor's headings arrive as plain lines. In a text with no others, a line that says what it is counts as one. */
function withHeadings(text: string): string {
  if (/^ *#{1,6} /m.test(text)) return text;
  return text.replace(/^\p{L}.{0,120}$/gmu, (line) => {
    const role =
      roleIn(line.trim())?.role ?? (hasNumbers(readPerson(line.trim())) && !/[:：]/.test(line) && "foe");
    return !role || role === "text" ? line : `${isNpc(role) ? "###" : "##"} ${line}`;
  });
}

export function sectionsOf(text: string, choices: Choices): Section[] {
  const blank = { role: "text", isStated: false, person: { name: "" } } as const;
  const sections: Section[] = [{ ...blank, key: "", heading: "", level: 0, secret: false, blocks: [] }];
  const [counts, children] = [new Map<string, number>(), new Map<Section | undefined, Section[]>()];
  for (const block of outline(
    withHeadings(text),
    (heading) => choices[headingKey(heading)]?.secret === false,
  )) {
    let parent = sections.at(-1);
    if (block.kind !== "heading") {
      parent?.blocks.push(block);
      continue;
    }
    const { text: heading, number: level = 1, comments } = block;
    while (parent && parent.level >= level) parent = parent.parent;
    const count = counts.get(headingKey(heading)) ?? 0;
    counts.set(headingKey(heading), count + 1);
    const notes = comments.map((markdown): Block => ({
      ...block,
      kind: "other",
      markdown,
      source: { type: "text", raw: markdown, text: markdown },
    }));
    const section = {
      ...blank,
      key: headingKey(heading) + (count ? ` ${count}` : ""),
      heading,
      level,
      parent,
      secret: block.scope.secret === true,
      blocks: notes,
    };
    sections.push(section);
    if (!children.has(parent)) children.set(parent, []);
    children.get(parent)?.push(section);
  }
  for (const section of sections) {
    const chosen = choices[section.key]?.role;
    const { heading, parent } = section;
    Object.assign(
      section,
      chosen
        ? { role: chosen, isStated: true }
        : roleOf(section, children.get(section)?.filter(isLabelHeading) ?? []),
    );
    const name = roleIn(heading)?.rest ?? heading;
    section.person = section.role === "text" ? { name } : readPerson(name, isNpc(section.role));
    if (section.role === "text" && !chosen && isLabelHeading(section) && parent)
      section.holder = actorTypeOf(parent.role) ? parent : parent.holder;
  }
  return sections;
}
