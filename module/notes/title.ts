// The title by which notes are known when they are pasted again.
import { LIMITS } from "../rules/basics/limits.ts";
import { asMarkdown } from "../text/markdown.ts";
import { roleIn } from "../text/marks.ts";
import { edited, type Line, withAllUnder } from "../text/outline.ts";
import { actorTypeOf, type Holder, type Notes } from "./holders.ts";

const FIRST_LINE_LENGTH = 60;

export const headingText = ({ lead, text }: Line) => `${lead} ${roleIn(text)?.rest ?? text}`.trim();

const firstHeading = (lines: readonly Line[]) => lines.find(({ kind }) => kind === "heading");

/**
 * Many GMs start every evening with the same small heading. So without a large one the front matter's title or date is
 * used, then the first scene or npc, then the first heading, and then the first line.
 */
export function titleOf(lines: readonly Line[], holders: readonly Holder[]): string {
  const heading = firstHeading(lines);
  const name = heading && (holders.find(({ line }) => line === heading)?.person.name ?? headingText(heading));
  const matter = lines[0]?.kind === "code" ? lines[0].raw : "";
  const title =
    (heading?.level === 1 && name) ||
    /^title: *"?(.+?)"?$/m.exec(matter)?.[1] ||
    /^date: *"?(.+?)"?$/m.exec(matter)?.[1] ||
    holders.find(({ role }) => actorTypeOf(role))?.person.name ||
    name ||
    withAllUnder(lines)
      .find(({ text }) => text)
      ?.text.slice(0, FIRST_LINE_LENGTH);
  return (title || "").slice(0, LIMITS.name).trim();
}

/** The notes with another title, in their large heading or in a new one. */
export function withTitle({ text, lines, meanings }: Notes, title: string): string {
  const heading = firstHeading(lines);
  const written = `# ${asMarkdown(title)}`;
  if (heading?.level === 1 && !meanings.has(heading))
    return edited(text, [{ from: heading.start, to: heading.end, text: written }]);
  const [matter] = lines;
  if (matter?.kind !== "code" || !matter.raw.startsWith("---")) return `${written}\n\n${text}`;
  return edited(text, [{ from: matter.end, to: matter.end, text: `\n\n${written}` }]);
}
