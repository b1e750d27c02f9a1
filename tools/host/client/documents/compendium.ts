import { getProperty, setProperty, type Data } from "../../common/objects.ts";
import { OWNERSHIP, USER_ROLES } from "../../common/permissions.ts";
import type { PackInfo, Source } from "../../common/protocol.ts";
import { Collection } from "../core/collection.ts";
import { game, getDocumentClass } from "../core/globals.ts";
import { request } from "../core/socket.ts";
import { lacks } from "../core/strict.ts";
import type { Document } from "./document.ts";
import type { User } from "./user.ts";

const loaded = new WeakMap<CompendiumCollection, Map<string, Document>>();

export function loadedFrom(pack: CompendiumCollection): Map<string, Document> {
  const documents = loaded.get(pack) ?? new Map<string, Document>();
  loaded.set(pack, documents);
  return documents;
}

/** A pack of a system or module. It is always locked. */
export class CompendiumCollection {
  metadata: Omit<PackInfo, "index">;
  index: Collection<Source>;
  readonly locked = true;

  constructor({ index, ...metadata }: PackInfo) {
    this.metadata = metadata;
    this.index = new Collection(
      index.map((entry) => [entry._id, { ...entry, uuid: this.getUuid(entry._id) }]),
    );
  }

  get collection() {
    return this.metadata.id;
  }
  get documentName() {
    return this.metadata.type;
  }
  get documentClass() {
    return getDocumentClass(this.documentName);
  }
  get title() {
    return game.i18n.localize(this.metadata.label);
  }
  get visible() {
    return this.getUserLevel() >= OWNERSHIP.OBSERVER;
  }

  getUuid(id: string) {
    return `Compendium.${this.collection}.${this.documentName}.${id}`;
  }
  get(id: string) {
    return loadedFrom(this).get(id);
  }

  getUserLevel(user: User = game.user): number {
    const levels = Object.entries(this.metadata.ownership ?? { PLAYER: "OBSERVER", ASSISTANT: "OWNER" });
    const granted = levels.filter(([role]) => user.hasRole(role as keyof typeof USER_ROLES));
    return Math.max(
      user.isGM ? OWNERSHIP.OWNER : 0,
      ...granted.map(([, level]) => OWNERSHIP[level as keyof typeof OWNERSHIP]),
    );
  }

  #read(): Promise<Source[]> {
    return request("pack", this.collection, (sources: Source[]) => sources);
  }

  #build(source: Source): Document {
    const document = this.get(source._id) ?? new this.documentClass(source, { pack: this.collection });
    loadedFrom(this).set(source._id, document);
    return document;
  }

  async getIndex({ fields = [] as string[] } = {}) {
    for (const source of fields.length ? await this.#read() : []) {
      for (const path of fields)
        setProperty(this.index.get(source._id) ?? {}, path, getProperty(source, path));
    }
    return this.index;
  }

  async getDocument(id: string): Promise<Document | null> {
    return this.get(id) ?? (await this.getDocuments({ _id: id }))[0] ?? null;
  }

  async getDocuments(query: Data = {}): Promise<Document[]> {
    const matches = (source: Source) =>
      Object.entries(query).every(([key, wanted]) =>
        key.endsWith("__in")
          ? (wanted as unknown[]).includes(getProperty(source, key.slice(0, -4)))
          : getProperty(source, key) === wanted,
      );
    return (await this.#read()).filter(matches).map((source) => this.#build(source));
  }
}
lacks(
  CompendiumCollection.prototype,
  "CompendiumCollection#",
  "configure importAll importDocument folders contents migrate",
);
