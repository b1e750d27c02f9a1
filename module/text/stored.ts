// Between an Item as a line gives it and an Item as Foundry stores it.
import { isRecord } from "../rules/basics/shape.ts";
import type { ItemSource } from "../rules/model/items.ts";
import { HOLDER, kindOfThreat, type Threat } from "../rules/model/threat.ts";
import { filled, ITEM_TYPES, type ItemFields, type ItemType, rowOf, type TypedItem } from "./fields.ts";
import { htmlOf } from "./html.ts";

/** Finds an actor's UUID by its name. */
export type UuidOf = (name: string) => string | undefined;

/** A document's fields, by their paths. */
export type Fields = Record<string, unknown>;

/** In a threat's "leaves it on", this word stands for whoever holds the threat. */
const ITSELF = "itself";

export const valueAt = (data: unknown, path: string): unknown =>
  path.split(".").reduce((it, key) => (isRecord(it) ? it[key] : undefined), data);

function pathsOf(type: ItemType): [keyof ItemFields, string][] {
  const { usual, paths } = rowOf(type);
  return (Object.keys(usual) as (keyof ItemFields)[]).map((key) => [key, `system.${paths?.[key] ?? key}`]);
}

/** The names of the actors that an Item refers to. */
export const actorsNamedBy = ({ about, on = [] }: TypedItem) =>
  [about ?? "", ...on].filter((name) => name && name !== ITSELF);

/** An Item's prepared fields. A reference to an actor that is not there is left out. */
export function storedFields(item: TypedItem, uuidOf: UuidOf): Fields {
  const values = {
    ...filled(item),
    about: (item.about && uuidOf(item.about)) || null,
    on: (item.on ?? []).flatMap((name) => (name === ITSELF ? HOLDER : (uuidOf(name) ?? []))),
  };
  return {
    name: item.name,
    ...Object.fromEntries(pathsOf(item.type).map(([key, path]) => [path, values[key]])),
    ...(item.description && { "system.description": htmlOf(item.description) }),
  };
}

/** What is needed to write stored data as text. */
export interface Writer {
  /** The name of the actor or the clock with this UUID, if the reader may know it. */
  nameOf(uuid: string): string | undefined;
  markdownOf(html: string): string;
  /** Whether a description or a picture is the one that the thing would get anyway. */
  isUsual(text: string): boolean;
}

export const markdownAt = (source: object, path: string, writer: Writer) => {
  const html = String(valueAt(source, path) ?? "");
  return !html || writer.isUsual(html) ? "" : writer.markdownOf(html);
};

/** A stored Item as a line would give it, unless it is of a type that has no line. */
export function typedItemOf(source: ItemSource, writer: Writer): TypedItem | undefined {
  const type = ITEM_TYPES.find((it) => it === source.type);
  if (!type) return undefined;
  const values = pathsOf(type).map(([key, path]) => [key, valueAt(source, path) ?? rowOf(type).usual[key]]);
  const item: TypedItem = { type, name: source.name, ...Object.fromEntries(values) };
  item.description = markdownAt(source, "system.description", writer);
  if (item.about) item.about = writer.nameOf(item.about) ?? "";
  if (item.clock) item.clock = writer.nameOf(item.clock) ?? item.clock;
  if (item.on) item.on = item.on.flatMap((uuid) => (uuid === HOLDER ? ITSELF : (writer.nameOf(uuid) ?? [])));
  if (type === "threat") item.kind = kindOfThreat(source.system as Threat);
  return item;
}
