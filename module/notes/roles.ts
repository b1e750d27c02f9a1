// Says which lines are holders: by a written mark, by a label, as an entry under a label, or by the one inference.
import { refusalOf } from "../rules/basics/refusal.ts";
import { ensureClear, isPlain, itemsOn, wordsOfRow } from "../text/items.ts";
import {
  endsInSecrecy,
  GROUP_LABELS,
  headOf,
  isIntroduction,
  labelOn,
  type Labels,
  marksOn,
  ROLE_LABELS,
} from "../text/labels.ts";
import { roleIn } from "../text/marks.ts";
import type { Line } from "../text/outline.ts";
import { readPerson } from "../text/person.ts";
import { actorTypeOf, type Holder, type HolderRole, isNpc } from "./holders.ts";

export interface Casting {
  role: HolderRole;
  /** The words that hold its name and figures. */
  words: string;
  isWritten: boolean;
  isSecret?: boolean;
}

/** The entries under a label such as "People", and what each of them is. */
export interface Group {
  role: HolderRole;
  entries: Set<Line>;
}

const hasMark = (line: Line, labels: Labels) =>
  (marksOn(line, labels) !== undefined && !endsInSecrecy(line)) ||
  (labelOn(line, labels) ?? "text") !== "text";

/** The group that a label starts: its subheadings, or else its bold lines, or else its bullets and rows. */
export function groupUnder(label: Line, labels: Labels): Group | undefined {
  const role: HolderRole | undefined = Reflect.get(GROUP_LABELS, labelOn(label, labels) ?? "");
  if (!role) return undefined;
  const free = (lines: readonly Line[]) => lines.filter((it) => it.text && !hasMark(it, labels));
  const isBold = (it: Line) => it.kind === "line" && isBoldLed(it);
  // A list straight under a line is that line's. After an empty line it is the label's again.
  const isAboveOwnList = (it: Line) => isIntroduction(it) || it.children[0]?.at === it.last + 1;
  const listed = label.children.flatMap((it) =>
    it.kind === "line" && !isAboveOwnList(it) ? it.children : it,
  );
  const entries = [
    free(label.children.filter(({ kind }) => kind === "heading")),
    free(label.children.filter(isBold)),
    free(listed.filter(({ kind }) => kind === "bullet" || kind === "row")),
  ].find((some) => some.length);
  return { role, entries: new Set(entries) };
}

/** Whether a line starts in bold, after its mark if it has one. */
export const isBoldLed = ({ text, bolds: [bold] }: Line) =>
  bold !== undefined && (text.startsWith(bold) || roleIn(text)?.rest.startsWith(bold) === true);

/** Whether a line's marks make a Fact, a clock or a threat. */
function isPlayable(line: Line, labels: Labels): boolean {
  const { marks, rest } = marksOn(line, labels) ?? {};
  if (!["fact", "clock", "threat"].includes(marks?.type ?? "")) return false;
  if (!rest) return line.children.some(({ kind }) => kind === "bullet" || kind === "row" || kind === "line");
  const { items } = itemsOn(line, {}, "scene", labels);
  return line.kind !== "heading" && !refusalOf(() => items.forEach((item) => ensureClear(item, line)));
}

/** The one inference: such marks directly under a heading make it a scene, or a foe if it has a modifier. */
function inferredRole(heading: Line, above: Holder | undefined, labels: Labels): HolderRole | undefined {
  const direct = heading.children.flatMap((it) => {
    const isProse = it.kind === "line" && !isIntroduction(it) && !isBoldLed(it) && !roleIn(it.text);
    return isProse ? [it, ...it.children] : [it];
  });
  const firstHolder = direct.findIndex((it) => it.kind === "line" && roleIn(it.text));
  if (!direct.slice(0, firstHolder < 0 ? undefined : firstHolder).some((it) => isPlayable(it, labels)))
    return undefined;
  if (readPerson(heading.text, { isNpc: true }).person.modifier !== undefined) return "foe";
  return !above || above.role === "scene" ? "scene" : undefined;
}

/** What a line is, if it is a holder. `above` is the holder that it stands under. */
export function castingOf(
  line: Line,
  above: Holder | undefined,
  group: Group | undefined,
  labels: Labels,
): Casting | undefined {
  const { kind, text } = line;
  if (!text || kind === "columns") return undefined;
  const written = roleIn(text);
  // "Scene:" before a sentence, or on a bullet within a scene, describes a scene and starts none.
  const isSentence =
    kind !== "heading" && /[.!?…]$/.test(text) && !isBoldLed(line) && !written?.rest.startsWith('"');
  const describes = isSentence || (kind === "bullet" && above?.role === "scene");
  if (written) {
    if (written.role === "text" || (written.role === "scene" && describes)) return undefined;
    return { role: written.role, words: written.rest, isWritten: true, isSecret: written.secret };
  }
  const own = marksOn(line, labels);
  const isSkillList = own?.marks.type === "skill" && kind === "heading" && !actorTypeOf(above?.role);
  if (isSkillList) return { role: "skills", words: text, isWritten: true };
  const isSecret = endsInSecrecy(line);
  if (own && !isSecret) return undefined;
  const means = labelOn(line, labels);
  const labelled = ROLE_LABELS.find((it) => it === means);
  if (labelled && !(labelled === "scene" && describes)) {
    const words = headOf(line)?.rest || (kind === "heading" ? text : "");
    return words ? { role: labelled, words, isWritten: false, isSecret } : undefined;
  }
  if (means && means !== "text") return undefined;
  const isEntry = group?.entries.has(line) === true;
  if (!isEntry && kind !== "heading") return undefined;
  const { person } = readPerson(wordsOfRow(text, line), { isNpc: true, bolds: line.bolds });
  const isWritten = person.outAt !== undefined;
  if (isEntry) {
    const isName = kind === "heading" || isBoldLed(line) || isPlain(person.name);
    return isName ? { role: group.role, words: text, isWritten: isWritten && isNpc(group.role) } : undefined;
  }
  if (means ?? (own && !isWritten)) return undefined;
  const role = isWritten ? "foe" : inferredRole(line, above, labels);
  return role && { role, words: text, isWritten };
}
