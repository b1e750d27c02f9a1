// X4: a duplicate, an import or an export keeps what was prepared, and drops what play did to the original.
import { isSystemType } from "../foundry/system.ts";
import { isRecord } from "../rules/basics/shape.ts";
import type { ActorSource } from "../rules/model/actors.ts";
import type { ItemSource } from "../rules/model/items.ts";
import { asNewActor, asNewItem } from "../rules/model/prepared.ts";
import { actorUuid } from "../rules/model/references.ts";
import { completeNewItem, withUsualSecrecy } from "./item/paired-fields.ts";

const { getProperty } = foundry.utils;

/** Data copied from a document has `_stats`. Data written by a dialog or a macro does not, and holds no play. */
const isFromDocument = (data: unknown): data is object =>
  isRecord(data) && "_stats" in data && isSystemType(String(data.type));

const plain = (data: object) => (data instanceof foundry.abstract.DataModel ? data.toObject() : data);

/** Foundry's Duplicate renames only the actor. Its old name on its prototype token, or as its face, would be a disguise. */
function withoutOldName(source: ActorSource): ActorSource {
  const from = getProperty(source, "_stats.duplicateSource");
  const original = typeof from === "string" && foundry.utils.fromUuidSync(from, { strict: false });
  const { prototypeToken, name, system } = source;
  if (!original || original.name !== prototypeToken?.name) return source;
  const wasUndisguised = getProperty(system, "face.name") === original.name;
  return {
    ...source,
    prototypeToken: { ...prototypeToken, name },
    system: { ...system, ...(wasUndisguised && { face: null }) },
  };
}

function withItemsCompleted<Data>(data: Data): Data {
  return isRecord(data) && Array.isArray(data.items)
    ? { ...data, items: data.items.map((item) => withUsualSecrecy(completeNewItem(item), data.type)) }
    : data;
}

/** Clears play from an actor's copied data. Pass the original's `uuid` if the data does not record it. */
export function newActorFrom<Data>(data: Data, uuid?: string): Data {
  if (!isFromDocument(data)) return withItemsCompleted(data);
  const given = plain(data);
  // Constructing a temporary Actor migrates older data and fills in the defaults.
  const source = new Actor.implementation(foundry.utils.deepClone(given) as Actor.CreateData).toObject();
  const paths = ["duplicateSource", "compendiumSource", "exportSource.uuid"];
  const uuids = [
    uuid,
    actorUuid(source._id ?? ""),
    ...paths.map((path) => getProperty(given, `_stats.${path}`)),
  ];
  const { system, items, prototypeToken } = asNewActor(
    withoutOldName(source as object as ActorSource),
    uuids,
  );
  return { ...given, system, items, prototypeToken } as Data;
}

export function newItemFrom<Data>(data: Data, holder?: { type: string } | null): Data {
  if (!isFromDocument(data)) return withUsualSecrecy(completeNewItem(data), holder?.type);
  const given = plain(data);
  const source = new Item.implementation(foundry.utils.deepClone(given) as Item.CreateData).toObject();
  return { ...given, system: asNewItem(source as object as ItemSource, holder?.type).system } as Data;
}
