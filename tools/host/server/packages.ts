import { cp, mkdtemp, readdir, readFile, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { ClassicLevel } from "classic-level";
import { asList } from "../common/objects.ts";
import {
  collectionOf,
  EMBEDDED,
  type Generation,
  type Manifest,
  type PackInfo,
  type Source,
} from "../common/protocol.ts";

export interface Package {
  type: "system" | "module";
  folder: string;
  manifest: Manifest;
  packs: { info: PackInfo; documents: Source[] }[];
}

export async function loadPackage(
  type: Package["type"],
  path: string,
  generation: Generation,
): Promise<Package> {
  const folder = resolve(path);
  const manifest = await readManifest(type, folder);
  const { minimum = 0, maximum = Infinity } = manifest.compatibility ?? {};
  if (generation < parseInt(String(minimum)) || generation > parseInt(String(maximum))) {
    throw new Error(`The ${type} ${manifest.id} does not support Foundry ${generation}.`);
  }
  const packs = await Promise.all(
    (manifest.packs ?? []).map(async (pack) => {
      const documents = await packIn(join(folder, pack.path ?? `packs/${pack.name}`), pack.type);
      const index = documents.map(({ _id, name, img, type, sort, folder }) => ({
        _id,
        name,
        img,
        type,
        sort,
        folder,
      }));
      const info = {
        ...pack,
        id: `${manifest.id}.${pack.name}`,
        packageName: manifest.id,
        packageType: type,
        index,
      };
      return { info, documents };
    }),
  );
  return { type, folder, manifest, packs };
}

async function readManifest(type: Package["type"], folder: string): Promise<Manifest> {
  const file = join(folder, `${type}.json`);
  const text = await readFile(file, "utf8").catch((cause: unknown) => {
    throw new Error(`There is no ${type}.json in ${folder}. Name the folder of a built ${type}.`, { cause });
  });
  let manifest: Manifest | null;
  try {
    manifest = JSON.parse(text) as Manifest | null;
  } catch (cause) {
    throw new Error(`${file} is not valid JSON.`, { cause });
  }
  if (typeof manifest?.id !== "string" || !/^[\w-]+$/.test(manifest.id))
    throw new Error(`${file} has no valid id.`);
  return manifest;
}

const packsRead = new Map<string, Promise<Source[]>>();

/** A process reads a pack once for all its hosts, and again when one of its files has changed. */
async function packIn(folder: string, documentName: string): Promise<Source[]> {
  const names = await readdir(folder).catch(() => []);
  const changed = await Promise.all(names.map(async (name) => (await stat(join(folder, name))).mtimeMs));
  const key = JSON.stringify([folder, documentName, changed]);
  const reading = packsRead.get(key) ?? readPack(folder, documentName);
  packsRead.set(key, reading);
  return reading;
}

/** LevelDB locks and rewrites what it opens, so each host reads its own copy. */
async function readPack(folder: string, documentName: string): Promise<Source[]> {
  const collection = collectionOf(documentName);
  if (!collection) throw new Error(`not implemented in the host: packs of ${documentName}`);
  const copy = await mkdtemp(join(tmpdir(), "host-pack-"));
  try {
    await cp(folder, copy, { recursive: true });
    const db = new ClassicLevel<string, Source>(copy, { valueEncoding: "json", createIfMissing: false });
    const entries = new Map(await db.iterator().all());
    await db.close();
    const documents = [...entries]
      .filter(([key]) => key.startsWith(`!${collection}!`))
      .map(([, value]) => value);
    for (const document of documents) {
      for (const field of Object.values(EMBEDDED[documentName] ?? {})) {
        const child = (id: string) => entries.get(`!${collection}.${field}!${document._id}.${id}`) ?? [];
        document[field] = asList<string>(document[field]).flatMap(child);
      }
    }
    return documents;
  } catch (cause) {
    throw new Error(`Cannot read the compendium pack in ${folder}.`, { cause });
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
}
