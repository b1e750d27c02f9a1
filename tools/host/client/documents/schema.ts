/** The fields that only core documents have. */
import { asData, asList, deepClone, randomID, applyChanges, type Data } from "../../common/objects.ts";
import { configOf, game, getDocumentClass } from "../core/globals.ts";
import {
  ArrayField,
  BooleanField,
  DataField,
  DocumentIdField,
  NumberField,
  ObjectField,
  plain,
  SchemaField,
  StringField,
} from "../data/fields.ts";
import type { DataModel } from "../data/model.ts";
import { EmbeddedCollection } from "./collections.ts";
import type { Document } from "./document.ts";

export function typesOf(documentName: string): string[] {
  const own = Object.keys(game.system.documentTypes?.[documentName] ?? {});
  const added = game.modules.map(({ id, documentTypes }) =>
    Object.keys(documentTypes?.[documentName] ?? {}).map((type) => `${id}.${type}`),
  );
  return ["base", ...own, ...added.flat()];
}

/** `system`: cleaned, validated and built by the data model of the document's type. */
class TypeDataField extends ObjectField {
  #model(source: Data | undefined) {
    return configOf(String(this.options.documentName)).dataModels[String(source?.type ?? "base")];
  }

  override clean(value: unknown, { source }: { source?: Data } = {}) {
    const data = deepClone(asData(plain(value)));
    const model = this.#model(source);
    return model ? model.cleanData(model.migrateDataSafe(data)) : data;
  }

  override _validateType(value: unknown, source?: Data) {
    const model = this.#model(source);
    const failure = model?.schema.validate(value);
    if (failure) throw new Error(failure.message);
  }

  validateJoint(value: unknown, source: Data) {
    this.#model(source)?.validateJoint(asData(value));
  }

  override initialize(value: unknown, parent?: DataModel) {
    const Model = this.#model(parent?._source);
    // The parent has validated this, as far as it is going to be.
    return Model ? new Model(asData(value), { parent, strict: false }) : deepClone(value);
  }

  override toObject(value: unknown) {
    return (value as Partial<DataModel>).toObject?.(false) ?? deepClone(value);
  }
}

/** An invalid child is set aside by its collection, and does not make the parent invalid. */
class EmbeddedCollectionField extends DataField {
  override clean(value: unknown) {
    const type = getDocumentClass(String(this.options.documentName));
    return asList(value).map((given) => {
      const child = deepClone(asData(plain(given)));
      return type.cleanData(type.migrateDataSafe({ ...child, _id: child._id ?? randomID() }));
    });
  }

  /** Unlike an array, a collection is updated entry by entry. */
  mergeChildren(old: unknown, changes: unknown): Data[] {
    const children = deepClone(asList(old));
    for (const change of asList(changes).map((given) => asData(plain(given)))) {
      const child = children.find(({ _id }) => _id === change._id);
      if (child) applyChanges(child, change);
      else children.push(change);
    }
    return children;
  }

  override initialize(value: unknown, model?: DataModel) {
    const parent = model as Document;
    const name = String(this.name);
    const collection = (parent.collections[name] ??= new EmbeddedCollection(
      String(this.options.documentName),
      parent,
    ));
    collection.initialize(asList(value));
    return collection;
  }

  override toObject(value: unknown) {
    return (value as EmbeddedCollection<Document>).map((child) => child.toObject(false));
  }
}

export const id = () => new DocumentIdField();
export const name = () => new StringField({ required: true, blank: false });
export const text = (initial = "") => new StringField({ required: true, initial });
export const optionalText = () => new StringField({ required: true, nullable: true, blank: false });
export const number = (initial: number | null = 0) =>
  new NumberField({ required: true, nullable: initial === null, initial });
export const flag = (initial = false) => new BooleanField({ initial });
export const object = (initial: Data = {}) => new ObjectField({ initial });
export const ids = () => new ArrayField(id());
export const embedded = (documentName: string) => new EmbeddedCollectionField({ documentName });

export const typed = (documentName: string, initial?: string) => ({
  type: new StringField({ required: true, initial, choices: () => typesOf(documentName) }),
  system: new TypeDataField({ documentName }),
});

export const common = () => ({
  _id: id(),
  flags: object(),
  _stats: new SchemaField({
    coreVersion: optionalText(),
    systemId: optionalText(),
    systemVersion: optionalText(),
    compendiumSource: optionalText(),
    duplicateSource: optionalText(),
    createdTime: number(null),
    modifiedTime: number(null),
    lastModifiedBy: id(),
  }),
});

/** What each document of a sidebar directory has. */
export const listed = () => ({
  ...common(),
  name: name(),
  folder: id(),
  sort: number(),
  ownership: object({ default: 0 }),
});
