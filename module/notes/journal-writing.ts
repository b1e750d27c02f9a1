// Writes a journal as notes. Where a heading of imported notes links to its actor or table, that is written in full.
import type { ActorSource, ItemSource } from "../rules/actors.ts";
import { asMarkdown, blocksOf, plainOf } from "../text/markdown.ts";
import { groupIn, roleIn } from "../text/marks.ts";
import { GENERATED } from "./journal.ts";
import { readNotes } from "./reading.ts";
import { actorAsText, tableAsText, type Writer } from "./writing.ts";

interface Chunk {
  level: number;
  name: string;
  prose: string;
  /** The UUID of the actor or the table that the heading stands for. */
  uuid?: string;
  /** What its link brings into play, starting with the actor itself. */
  brings: { uuid: string; count: number }[];
}

/** Finds what a journal links to, as its reader may know it. Each document is given only once. */
export type Take = (uuid: string) => ActorSource | ItemSource | undefined;

function chunksOf(name: string, markdown: string, level: number): Chunk[] {
  const chunks: Chunk[] = [{ level, name, prose: "", brings: [] }];
  for (const token of blocksOf(markdown)) {
    const [chunk, text] = [chunks.at(-1), token.raw.trim().replaceAll("\\", "")];
    if (token.type === "heading")
      chunks.push({
        level: Math.min(6, Math.max(3, token.depth + 1)),
        name: plainOf(token.text).text,
        prose: "",
        brings: [],
      });
    else if (chunk && GENERATED.test(text)) {
      chunk.uuid ??= /^@\w+\[([\w.]+)/.exec(text)?.[1];
      const brought = text.startsWith("[[/bring") ? [...text.matchAll(/(Actor\.\w{16})(?: x(\d+))?/g)] : [];
      chunk.brings.push(...brought.map(([, uuid = "", count = 1]) => ({ uuid, count: Number(count) })));
    } else if (chunk) chunk.prose += token.raw;
  }
  return chunks.map((it) => ({ ...it, prose: it.prose.trim() }));
}

/** A heading that would be read as a part of the game is marked as text. */
function textChunk({ level, name, prose }: Chunk): string {
  const written = (mark: string) => `${"#".repeat(level)} ${mark}${asMarkdown(name)}\n\n${prose}`.trim();
  const isText = readNotes(written("")).parts.every(
    ({ role, heading }) => role === "text" && !roleIn(heading) && !groupIn(heading),
  );
  return written(isText || !name ? "" : "Text: ");
}

export function journalAsText(
  title: string,
  pages: readonly { name: string; markdown: string }[],
  take: Take,
  writer: Writer,
): string {
  const chunks = pages.flatMap(({ name, markdown }) => chunksOf(name, markdown, 2));
  const opening = chunks[0]?.name === title && !chunks[0].uuid ? chunks.shift() : undefined;
  const written = chunks.map((chunk, index) => {
    const {
      level,
      prose,
      uuid,
      brings: [own, ...others],
    } = chunk;
    const source = uuid ? take(uuid) : undefined;
    if (!source) return textChunk(chunk);
    if (!("items" in source))
      return source.type === "save" ? tableAsText(source, level, writer, prose) : textChunk(chunk);
    let end = index + 1;
    while ((chunks[end]?.level ?? 0) > level) end += 1;
    const below = chunks.slice(index + 1, end).map((it) => it.uuid);
    const cast = others.flatMap(({ uuid: other, count }) => {
      const name = writer.nameOf(other);
      return name && !below.includes(other) ? { name, count } : [];
    });
    return actorAsText(source, { level, prose, cast, count: own?.count }, writer);
  });
  return [textChunk({ level: 1, name: title, prose: opening?.prose ?? "", brings: [] }), ...written].join(
    "\n\n",
  );
}
