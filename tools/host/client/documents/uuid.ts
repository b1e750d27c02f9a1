import { EMBEDDED } from "../../common/protocol.ts";
import { collections, game } from "../core/globals.ts";
import type { Document } from "./document.ts";
import type { TokenDocument } from "./scene.ts";
import { loadedFrom } from "./compendium.ts";

function descend(root: Document | null | undefined, path: string[]): Document | null {
  const [name, id, ...rest] = path;
  if (!root || name === undefined) return root ?? null;
  if (root.documentName === "Token" && name === "Actor") return descend((root as TokenDocument).actor, rest);
  return descend(root.collections[EMBEDDED[root.documentName]?.[name] ?? ""]?.get(id), rest);
}

function inPack(uuid: string) {
  const [, scope, name, ...rest] = uuid.split(".");
  const [id = "", ...path] = rest.length % 2 ? rest : rest.slice(1);
  return { pack: game.packs.get(`${scope}.${name}`), id, path };
}

export function fromWorldUuid(uuid: string): Document | null {
  const [name = "", id, ...path] = uuid.split(".");
  return descend(collections.get(name)?.get(id), path);
}

/** For a compendium document that is not loaded, answers with its index entry only. */
export function fromUuidSync(uuid: unknown, { strict = true } = {}) {
  if (typeof uuid !== "string") return null;
  if (!uuid.startsWith("Compendium.")) return fromWorldUuid(uuid);
  const { pack, id, path } = inPack(uuid);
  if (path.length && strict)
    throw new Error(`fromUuidSync cannot reach the embedded compendium document ${uuid}.`);
  return pack && !path.length ? (loadedFrom(pack).get(id) ?? pack.index.get(id) ?? null) : null;
}

export async function fromUuid(uuid: unknown): Promise<Document | null> {
  if (typeof uuid !== "string") return null;
  if (!uuid.startsWith("Compendium.")) return fromWorldUuid(uuid);
  const { pack, id, path } = inPack(uuid);
  return descend(await pack?.getDocument(id), path);
}
