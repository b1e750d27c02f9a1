import { asData, escapeHTML, getProperty, type Data } from "../../common/objects.ts";
import { CREATE_PERMISSIONS, levelIn, OWNERSHIP } from "../../common/permissions.ts";
import { EMBEDDED } from "../../common/protocol.ts";
import type { ApplicationV2 } from "../applications/application.ts";
import { DialogV2 } from "../applications/dialog.ts";
import { sheetClassFor } from "../applications/sheet-config.ts";
import { h, icon } from "../core/dom.ts";
import { collections, game, getDocumentClass } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { isV14 } from "../core/session.ts";
import { lacks } from "../core/strict.ts";
import { DataModel, DELETION, TypeDataModel, type ModelContext } from "../data/model.ts";
import { prepareCreate, prepareDelete, prepareUpdate, send, type Operation } from "./backend.ts";
import type { EmbeddedCollection } from "./collections.ts";
import { typesOf } from "./schema.ts";
import type { User } from "./user.ts";
import { fromUuid } from "./uuid.ts";

/** Until the whole world is loaded, no document prepares its data. */
export const preparation = { allowed: false };

/** Documents whose children are being built. Those children are prepared by their parent, afterwards. */
const initializing = new WeakSet<DataModel>();

const modelOf = (document: Document) =>
  document.system instanceof TypeDataModel ? document.system : undefined;

export function prepareSafely(document: Document) {
  try {
    document.prepareData();
  } catch (error) {
    Hooks.onError("Document#prepareData", error, {
      msg: `Failed data preparation for ${document.uuid}`,
      log: "error",
    });
  }
}

export class Document extends DataModel {
  static documentName = "";
  declare _id: string;
  declare name: string;
  declare type: string;
  declare img: string | null;
  declare sort: number;
  declare system: unknown;
  declare flags: Data;
  declare ownership: Data | undefined;
  declare parent: Document | null;
  declare pack: string | null;
  declare collections: Record<string, EmbeddedCollection<Document> | undefined>;
  declare apps: Record<string, ApplicationV2>;
  declare _sheet: ApplicationV2 | null;

  override _configure({ pack, parent }: ModelContext) {
    Object.defineProperties(this, {
      pack: { value: pack ?? (parent as Document | null)?.pack ?? null },
      collections: { value: {} },
      apps: { value: {} },
      _sheet: { value: null, writable: true },
    });
  }

  override _initialize() {
    initializing.add(this);
    super._initialize();
    initializing.delete(this);
    if (preparation.allowed && !(this.parent && initializing.has(this.parent))) prepareSafely(this);
  }

  prepareData() {
    modelOf(this)?.prepareBaseData();
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    modelOf(this)?.prepareDerivedData();
    this.prepareDerivedData();
  }

  prepareBaseData() {}
  prepareDerivedData() {}

  prepareEmbeddedDocuments() {
    for (const children of Object.values(this.collections)) children?.forEach(prepareSafely);
  }

  static get implementation() {
    return getDocumentClass(this.documentName);
  }
  static get TYPES() {
    return typesOf(this.documentName);
  }

  get documentName() {
    return (this.constructor as typeof Document).documentName;
  }
  get id() {
    return this._id;
  }
  get isEmbedded() {
    return this.parent !== null;
  }
  get inCompendium() {
    return this.pack !== null;
  }
  get compendium() {
    return game.packs.get(this.pack) ?? null;
  }
  get folder(): Document | null {
    return collections.get("Folder")?.get(this._source.folder) ?? null;
  }
  get link() {
    return `@UUID[${this.uuid}]{${this.name}}`;
  }

  get collection() {
    if (this.parent)
      return this.parent.collections[EMBEDDED[this.parent.documentName]?.[this.documentName] ?? ""];
    return this.compendium ?? collections.get(this.documentName);
  }

  get uuid(): string {
    const scope = this.parent?.uuid ?? (this.pack && `Compendium.${this.pack}`);
    return [scope, this.documentName, this.id].filter(Boolean).join(".");
  }

  getUserLevel(user: User = game.user): number {
    if (this.parent) return this.parent.getUserLevel(user);
    return this.compendium?.getUserLevel(user) ?? levelIn(this.ownership, user.id);
  }

  testUserPermission(
    user: User,
    permission: keyof typeof OWNERSHIP | number,
    { exact = false } = {},
  ): boolean {
    const level = user.isGM ? OWNERSHIP.OWNER : this.getUserLevel(user);
    const wanted = typeof permission === "string" ? OWNERSHIP[permission] : permission;
    return exact ? level === wanted : level >= wanted;
  }

  static canUserCreate(user: User): boolean {
    const permission = CREATE_PERMISSIONS[this.documentName];
    return permission
      ? user.can(permission)
      : user.isGM || ["ChatMessage", "Macro"].includes(this.documentName);
  }

  canUserModify(user: User, action: string): boolean {
    if (action === "create" && !this.parent) return (this.constructor as typeof Document).canUserCreate(user);
    return this.testUserPermission(user, "OWNER");
  }

  get permission() {
    return game.user.isGM ? OWNERSHIP.OWNER : this.getUserLevel();
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get limited() {
    return this.testUserPermission(game.user, "LIMITED", { exact: true });
  }
  get visible(): boolean {
    return this.testUserPermission(game.user, "LIMITED");
  }
  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  static createDocuments(data: unknown[] = [], operation: Operation = {}) {
    return prepareCreate(this.documentName, data, operation).then(send);
  }
  static updateDocuments(updates: Data[] = [], operation: Operation = {}) {
    return prepareUpdate(this.documentName, updates, operation).then(send);
  }
  static deleteDocuments(ids: string[] = [], operation: Operation = {}) {
    return prepareDelete(this.documentName, ids, operation).then(send);
  }

  static async create(data: unknown, operation: Operation = {}) {
    const created = await this.implementation.createDocuments([data].flat(), operation);
    return Array.isArray(data) ? created : created[0];
  }

  async update(changes: Data = {}, operation: Operation = {}): Promise<Document | undefined> {
    const { parent, pack } = this;
    return (
      await getDocumentClass(this.documentName).updateDocuments([{ ...changes, _id: this.id }], {
        ...operation,
        parent,
        pack,
      })
    )[0];
  }

  async delete(operation: Operation = {}): Promise<Document | undefined> {
    const { parent, pack } = this;
    return (
      await getDocumentClass(this.documentName).deleteDocuments([this.id], { ...operation, parent, pack })
    )[0];
  }

  getEmbeddedCollection(name: string): EmbeddedCollection<Document> {
    const collection = this.collections[EMBEDDED[this.documentName]?.[name] ?? name];
    if (!collection) throw new Error(`not implemented in the host: ${name} embedded in ${this.documentName}`);
    return collection;
  }

  getEmbeddedDocument(name: string, id: string) {
    return this.getEmbeddedCollection(name).get(id);
  }

  async createEmbeddedDocuments(name: string, data: unknown[] = [], operation: Operation = {}) {
    return this.getEmbeddedCollection(name).documentClass.createDocuments(data, {
      ...operation,
      parent: this,
    });
  }

  async updateEmbeddedDocuments(name: string, updates: Data[] = [], operation: Operation = {}) {
    return this.getEmbeddedCollection(name).documentClass.updateDocuments(updates, {
      ...operation,
      parent: this,
    });
  }

  async deleteEmbeddedDocuments(name: string, ids: string[] = [], operation: Operation = {}) {
    return this.getEmbeddedCollection(name).documentClass.deleteDocuments(ids, {
      ...operation,
      parent: this,
    });
  }

  override clone(
    changes: Data = {},
    { save = false, keepId = false, addSource = false, ...context }: Data = {},
  ): unknown {
    const marks = {
      ...(keepId ? {} : { _id: null }),
      ...(addSource ? { "_stats.duplicateSource": this.uuid } : {}),
    };
    const copy = super.clone({ ...changes, ...marks }, { pack: this.pack, ...context });
    return save
      ? getDocumentClass(this.documentName).create(copy, { parent: this.parent, keepId, ...context })
      : copy;
  }

  getFlag(scope: string, key: string) {
    return getProperty(this.flags, `${flagScope(scope)}.${key}`);
  }

  async setFlag(scope: string, key: string, value: unknown) {
    return this.update({ [`flags.${flagScope(scope)}.${key}`]: value });
  }

  async unsetFlag(scope: string, key: string) {
    const path = `flags.${flagScope(scope)}.${key}`;
    return this.update(isV14 ? { [path]: DELETION } : { [path.replace(/[^.]+$/, "-=$&")]: null });
  }

  async _preCreate(data: Data, options: Data, user: User) {
    return modelOf(this)?._preCreate(data, options, user);
  }
  async _preUpdate(changes: Data, options: Data, user: User) {
    return modelOf(this)?._preUpdate(changes, options, user);
  }
  async _preDelete(options: Data, user: User) {
    return modelOf(this)?._preDelete(options, user);
  }

  _onCreate(data: Data, options: Data, userId: string) {
    if (options.renderSheet && userId === game.userId) void this.sheet?.render({ force: true });
    modelOf(this)?._onCreate(data, options, userId);
  }

  _onUpdate(changes: Data, options: Data, userId: string) {
    if (options.render !== false)
      this.render(false, { renderContext: `update${this.documentName}`, renderData: changes });
    modelOf(this)?._onUpdate(changes, options, userId);
  }

  _onDelete(options: Data, userId: string) {
    const children = Object.values(this.collections).flatMap((collection) => collection?.contents ?? []);
    for (const { apps } of [this, ...children]) for (const app of Object.values(apps)) void app.close();
    modelOf(this)?._onDelete(options, userId);
  }

  get sheet(): ApplicationV2 | null {
    return (this._sheet ??= new (sheetClassFor(this))({ document: this }));
  }

  render(force = false, options: Data = {}) {
    for (const app of Object.values(this.apps)) void app.render({ force, ...options });
  }

  async deleteDialog(options: Data = {}, operation: Operation = {}) {
    return DialogV2.confirm({
      window: { title: `Delete ${this.documentName}: ${this.name}` },
      content: `<p>Are you sure? ${escapeHTML(this.name)} will be deleted for good.</p>`,
      yes: { callback: () => this.delete(operation) },
      ...options,
    });
  }

  toCompendium(_pack?: unknown, { keepId = false }: Data = {}): Data {
    const dropped = ["folder", "sort", "ownership", ...(keepId ? [] : ["_id"])];
    return Object.fromEntries(Object.entries(this.toObject()).filter(([key]) => !dropped.includes(key)));
  }

  /** It overwrites the document, which keeps its id and its place, and runs no `_preCreate`. */
  async importFromJSON(json: string) {
    const imported = new (getDocumentClass(this.documentName))(JSON.parse(json) as Data).toObject();
    const { folder, sort, ownership, _stats } = this._source;
    await this.update({ ...imported, folder, sort, ownership, _stats }, { diff: false, recursive: false });
    return this;
  }

  toDragData(): Data {
    return this.id
      ? { type: this.documentName, uuid: this.uuid }
      : { type: this.documentName, data: this.toObject() };
  }

  static async fromDropData({ data, uuid }: Data): Promise<Document> {
    const document = data ? new this.implementation(asData(data)) : await fromUuid(uuid);
    if (!document) throw new Error("Failed to resolve a document from the drop data.");
    if (document.pack && !getProperty(document._source, "_stats.compendiumSource")) {
      document.updateSource({ "_stats.compendiumSource": document.uuid });
    }
    return document;
  }

  toAnchor({ name = this.name } = {}) {
    return contentLink(this.uuid, name);
  }
}
lacks(Document.prototype, "Document#", "exportToJSON sortRelative toEmbed getRelativeUUID");
lacks(Document, "Document.", "metadata defaultName");

export function contentLink(uuid: string, name: string) {
  const [type, id] = uuid.split(".").slice(-2);
  const attributes = {
    class: "content-link",
    draggable: "true",
    "data-link": "",
    "data-uuid": uuid,
    "data-id": id,
    "data-type": type,
  };
  return h("a", attributes, icon("fa-solid fa-file-lines"), name);
}

function flagScope(scope: string): string {
  if (["core", "world", game.system.id].includes(scope) || game.modules.has(scope)) return scope;
  throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
}
