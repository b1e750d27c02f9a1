import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { ClassicLevel } from "classic-level";
import { asList, getProperty, isId, randomID, type Data } from "../common/objects.ts";
import {
  COLLECTIONS,
  EMBEDDED,
  type CollectionName,
  type Source,
  type WorldData,
} from "../common/protocol.ts";
import type { Draft } from "./draft.ts";

/** A document, with its place in the order of creation. */
type Row = [order: number, source: Source];

/** Gives an id to a source and to each document embedded in it, where there is none. */
export function withIds(documentName: string, data: Data): Source {
  const source: Source = { ...data, _id: data._id ? String(data._id) : randomID() };
  if (!isId(source._id))
    throw new Error(`The ${documentName} id "${String(data._id)}" is not 16 letters and digits.`);
  for (const [name, field] of Object.entries(EMBEDDED[documentName] ?? {})) {
    source[field] = asList(source[field]).map((child) => withIds(name, child));
  }
  return source;
}

/** The world: held in memory, and written through to LevelDB one document at a time. */
export class Store {
  title = "";
  #db: ClassicLevel<string, unknown>;
  #rows = new Map<string, Map<string, Row>>(Object.values(COLLECTIONS).map((name) => [name, new Map()]));
  #next = 0;

  private constructor(db: ClassicLevel<string, unknown>) {
    this.#db = db;
  }

  static async open(folder: string, seed: WorldData): Promise<Store> {
    await mkdir(folder, { recursive: true });
    const db = new ClassicLevel<string, unknown>(join(folder, "world"), { valueEncoding: "json" });
    await db.open().catch((cause: unknown) => {
      const locked = getProperty(cause, "cause.code") === "LEVEL_LOCKED";
      const fault = locked ? "is locked: another host is using it" : "cannot be opened";
      throw new Error(`The data folder ${folder} ${fault}.`, { cause });
    });
    const store = new Store(db);
    try {
      const title = await db.get("title");
      await (typeof title === "string" ? store.#load(title) : store.#seed(seed));
    } catch (error) {
      await db.close();
      throw error;
    }
    return store;
  }

  async #load(title: string) {
    this.title = title;
    for (const [name, rows] of this.#rows) {
      const stored = (await this.#db.values({ gt: `${name}!`, lt: `${name}"` }).all()) as Row[];
      for (const row of stored.sort((a, b) => a[0] - b[0])) {
        rows.set(row[1]._id, row);
        this.#next = Math.max(this.#next, row[0] + 1);
      }
    }
  }

  async #seed(seed: WorldData) {
    const world = structuredClone(seed);
    if (!world.users?.length) world.users = [{ name: "Gamemaster", role: 4 }];
    this.title = world.title ?? "Practice table";
    const batch = this.#db.batch().put("title", this.title);
    for (const [documentName, name] of Object.entries(COLLECTIONS)) {
      for (const data of world[name] ?? []) {
        const row: Row = [this.#next++, withIds(documentName, data)];
        this.#rows.get(name)?.set(row[1]._id, row);
        batch.put(`${name}!${row[1]._id}`, row);
      }
    }
    await batch.write();
  }

  get(name: CollectionName, id: unknown): Source | undefined {
    return this.#rows.get(name)?.get(String(id))?.[1];
  }

  all(name: CollectionName): Source[] {
    return Array.from(this.#rows.get(name)?.values() ?? [], (row) => row[1]);
  }

  /** Stores all of a draft, or none of it. */
  async save({ changes }: Draft) {
    const edits = [...changes].flatMap(([name, sources]) =>
      Array.from(sources, ([id, source]) => {
        const rows = this.#rows.get(name);
        const row: Row | undefined = source && [rows?.get(id)?.[0] ?? this.#next++, source];
        return { key: `${name}!${id}`, rows, id, row };
      }),
    );
    await this.#db.batch(
      edits.map(({ key, row }) => (row ? { type: "put", key, value: row } : { type: "del", key })),
    );
    for (const { rows, id, row } of edits) {
      if (row) rows?.set(id, row);
      else rows?.delete(id);
    }
  }

  world(): Required<WorldData> {
    const collections = Object.values(COLLECTIONS).map((name) => [name, this.all(name)]);
    return { title: this.title, ...Object.fromEntries(collections) };
  }

  close() {
    return this.#db.close();
  }
}
