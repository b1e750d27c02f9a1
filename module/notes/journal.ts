// The journal that notes make: their prose, with a link for each scene, npc and threat. Links name documents by UUID.
import { derivedId } from "../rules/derived-id.ts";
import { LIMITS } from "../rules/limits.ts";
import type { UuidOf } from "../text/making.ts";
import { escaped, htmlOf } from "../text/markdown.ts";
import type { NamedPerson } from "../text/person.ts";
import type { Notes, Part } from "./reading.ts";
import { actorTypeOf } from "./sections.ts";
import { idOfPart, importIdOf, inOrder, type Wanted } from "./wanted.ts";

export interface JournalWords {
  untitled: string;
  setScene: string;
  bringIn: string;
}

/** Matches a paragraph that this file wrote, and that Copy as text therefore leaves out. */
export const GENERATED =
  /^(?:@(?:UUID|Embed)\[(?:Actor\.\w{16}\.)?(?:Actor|Item)\.\w{16}(?: links=false)?\]|\[\[\/(?:bring|save) [^\]]*Actor\.\w{16}[^\]]*\]\](?:\{[^}]*\})?| )+$/;

const paragraph = (parts: readonly string[]) => (parts.length ? `<p>${escaped(parts.join(" "))}</p>` : "");

const counted = (uuid: string | undefined, { count = 1 }: NamedPerson) =>
  !uuid ? [] : count > 1 ? `${uuid} x${count}` : uuid;

function actorBody(part: Part, { id, type, children }: Wanted, uuidOf: UuidOf, words: JournalWords): string {
  const uuid = `Actor.${id}`;
  const names = [counted(uuid, part.person), ...part.cast.map((it) => counted(uuidOf(it.name), it))].flat();
  const label = part.role === "scene" ? words.setScene : words.bringIn;
  const facing = type === "npc" ? `opposed @${uuid} ` : "";
  const threats = children
    .filter((it) => it.type === "threat")
    .map((it) => `[[/save ${facing}stakes: ${uuid}.Item.${it.id}]]`);
  return [
    paragraph(type === "character" ? [] : [`[[/bring ${names.join(", ")}]]{${label}}`]),
    htmlOf(part.prose),
    paragraph([type === "character" ? `@UUID[${uuid}]` : `@Embed[${uuid} links=false]`]),
    paragraph(threats),
  ].join("");
}

/** A page for each of the highest headings, apart from a title that stands above them all. */
export function journalOf(
  { title, parts }: Notes,
  actors: readonly Wanted[],
  uuidOf: UuidOf,
  words: JournalWords,
): Wanted {
  const id = importIdOf(title);
  const byId = new Map(actors.map((it) => [it.id, it]));
  const [first, ...later] = parts.filter(({ level }) => level > 0);
  const titlePart =
    later.every(({ level }) => level > (first?.level ?? 0)) && first?.level === 1 ? first : undefined;
  const pageLevel = Math.min(
    ...new Set((titlePart ? later : [first, ...later]).map((it) => it?.level ?? Infinity)),
  );
  const pages: { key: string; name: string; html: string[] }[] = [];
  for (const part of parts.filter(({ isLabel, prose }) => !isLabel || prose)) {
    const own = idOfPart(id, part);
    const actor = actorTypeOf(part.role) && byId.get(own);
    const link = part.role === "table" && !part.owner ? paragraph([`@UUID[Item.${own}]`]) : "";
    const body = actor ? actorBody(part, actor, uuidOf, words) : htmlOf(part.prose) + link;
    const name = part.person.name.slice(0, LIMITS.name) || title || words.untitled;
    const isOpening = part.level === 0 || part === titlePart;
    const page = pages.at(-1);
    const tag = `h${Math.min(6, Math.max(2, part.level - pageLevel + 1))}`;
    if (!body && (isOpening || part.role !== "text")) continue;
    if (page && (isOpening || part.level > pageLevel))
      page.html.push(isOpening ? body : `<${tag}>${escaped(name)}</${tag}>${body}`);
    else pages.push({ key: isOpening && !actor ? "" : actor ? own : part.key, name, html: [body] });
  }
  const counts = new Map<string, number>();
  const children = pages.map(({ key, name, html }) => {
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return {
      id: derivedId(id, "page", key, String(counts.get(key))),
      type: "text",
      fields: { name, "text.content": html.join("") },
      children: [],
    };
  });
  return { id, type: "", fields: { name: title || words.untitled }, children: inOrder(children) };
}
