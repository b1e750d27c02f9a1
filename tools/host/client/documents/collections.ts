import { asData, deepClone, type Data } from "../../common/objects.ts";
import { Collection } from "../core/collection.ts";
import { game, getDocumentClass } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { lacks } from "../core/strict.ts";
import { plain } from "../data/fields.ts";
import type { CompendiumCollection } from "./compendium.ts";
import type { Document } from "./document.ts";
import type { Setting } from "./others.ts";
import type { Scene } from "./scene.ts";
import type { User } from "./user.ts";

export class DocumentCollection<T extends Document> extends Collection<T> {
  documentName: string;
  invalidDocumentIds = new Set<string>();

  constructor(documentName: string) {
    super();
    this.documentName = documentName;
  }

  get documentClass() {
    return getDocumentClass(this.documentName);
  }
  toObject() {
    return this.map((document) => document.toObject());
  }
}
lacks(DocumentCollection.prototype, "DocumentCollection#", "getInvalid search updateAll");

/** Builds a stored document into its collection, or sets it aside if it is invalid. */
export function admit<T extends Document>(
  collection: DocumentCollection<T>,
  source: Data,
  parent: Document | null = null,
): T | undefined {
  const id = String(source._id);
  try {
    const document = new collection.documentClass(source, { parent }) as T;
    collection.set(id, document);
    collection.invalidDocumentIds.delete(id);
    return document;
  } catch (error) {
    collection.delete(id);
    if (collection.invalidDocumentIds.has(id)) return undefined;
    collection.invalidDocumentIds.add(id);
    Hooks.onError("DocumentCollection#initialize", error, {
      msg: `Failed to initialize ${collection.documentName} [${id}]`,
      log: "error",
    });
    return undefined;
  }
}

export class EmbeddedCollection<T extends Document> extends DocumentCollection<T> {
  model: Document;

  constructor(documentName: string, model: Document) {
    super(documentName);
    this.model = model;
  }

  /** Follows the parent's source. A child keeps its identity, and shares its source with the parent's. */
  initialize(sources: Data[]) {
    const kept = new Set(sources.map(({ _id }) => _id));
    for (const id of [...this.keys()]) if (!kept.has(id)) this.delete(id);
    sources.forEach((source, index) => {
      const known = this.get(source._id);
      if (known) {
        Object.assign(known._source, source);
        known._initialize();
      }
      sources[index] = (known ?? admit(this, source, this.model))?._source ?? source;
    });
  }
}

export class WorldCollection<T extends Document> extends DocumentCollection<T> {
  fromCompendium(
    document: T | Data,
    { clearFolder = false, clearSort = true, clearOwnership = true, keepId = false } = {},
  ): Data {
    const data = deepClone(asData(plain(document)));
    if (document.pack) data._stats = { ...asData(data._stats), compendiumSource: document.uuid };
    if (!keepId) delete data._id;
    if (clearFolder) delete data.folder;
    if (clearSort) delete data.sort;
    if (clearOwnership && "ownership" in data) data.ownership = { default: 0, [game.userId]: 3 };
    return data;
  }

  async importFromCompendium(pack: CompendiumCollection, id: string, changes: Data = {}, options: Data = {}) {
    const document = await pack.getDocument(id);
    if (!document) throw new Error(`The pack ${pack.collection} has no document ${id}.`);
    return this.documentClass.create(
      { ...this.fromCompendium(document as T, options), ...changes },
      { ...options, fromCompendium: true },
    );
  }
}

export class Scenes extends WorldCollection<Scene> {
  get active() {
    return this.find((scene) => scene.active);
  }
  get viewed() {
    return this.find((scene) => scene.isView);
  }
  get current() {
    return this.viewed ?? this.active;
  }
}

export class Users extends WorldCollection<User> {
  get current() {
    return game.user;
  }
  get players() {
    return this.filter((user) => !user.isGM);
  }
  get activeGM(): User | null {
    return this.getDesignatedUser((user) => user.active && user.isGM);
  }

  getDesignatedUser(test: (user: User) => boolean): User | null {
    return this.filter(test).sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }
}

export class WorldSettings extends WorldCollection<Setting> {
  getSetting(key: string) {
    return this.find((setting) => setting.key === key);
  }
}
