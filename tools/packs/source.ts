import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { messageOf } from "../errors.ts";
import { ROOT, SYSTEM_ID } from "../project.ts";

/** A document as Foundry stores it, with its embedded documents inline. */
export type Source = {
  _id: string;
  name: string;
  type?: string;
  img?: string;
  system?: Record<string, unknown>;
  items?: Source[];
  pages?: Source[];
  [field: string]: unknown;
};

/** The gap that Foundry leaves between the sort values of neighbours. */
const SORT_STEP = 100_000;

export function inOrder(sources: Source[]): Source[] {
  return sources.map((source, index) => ({ ...source, sort: (index + 1) * SORT_STEP }));
}

/** An id for an embedded document that is the same in every build, so that links to it last. */
export function embeddedId(parentId: string, name: string): string {
  return createHash("sha256").update(`${parentId}/${name}`).digest("hex").slice(0, 16);
}

export function assetPath(path: string): string {
  return `systems/${SYSTEM_ID}/assets/${path}`;
}

export function named(sources: Source[], name: string): Source {
  const found = sources.find((source) => source.name === name);
  if (found) return found;
  throw new Error(`No pack entry is named "${name}". There are: ${sources.map((s) => s.name).join(", ")}.`);
}

function parseFile(path: string): Partial<Source>[] {
  try {
    return [parse(readFileSync(join(ROOT, path), "utf8")) as Partial<Source> | Partial<Source>[]].flat();
  } catch (cause) {
    throw new Error(`${path}: ${messageOf(cause)}`, { cause });
  }
}

/** The entries in packs/<pack>/*.yml. A file holds one entry or a list of them. */
export function readEntries<Entry extends Source>(pack: string): Entry[] {
  const files = readdirSync(join(ROOT, "packs", pack)).filter((file) => file.endsWith(".yml"));
  const entries = new Map<string, Entry>();
  for (const path of files.sort().map((file) => `packs/${pack}/${file}`)) {
    for (const entry of parseFile(path)) {
      if (!entry?.name) throw new Error(`${path}: an entry has no name.`);
      const { _id: id = "", name } = entry;
      if (!/^[A-Za-z0-9]{16}$/.test(id)) {
        throw new Error(`${path}: the _id of "${name}" must be 16 letters and digits, not "${id}".`);
      }
      if (entries.has(id)) throw new Error(`${path}: "${name}" has the _id of another entry, ${id}.`);
      entries.set(id, entry as Entry);
    }
  }
  return [...entries.values()];
}
