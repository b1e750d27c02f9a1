/** What the server and the client agree on. */
import type { Data } from "./objects.ts";
import type { Unknowns } from "./unknowns.ts";

export type Source = Data & { _id: string };
export type Generation = 13 | 14;

/** Each kind of world document, with its collection. The order is the order of loading. */
export const COLLECTIONS = {
  Setting: "settings",
  User: "users",
  Folder: "folders",
  Actor: "actors",
  Item: "items",
  Scene: "scenes",
  Combat: "combats",
  JournalEntry: "journal",
  Macro: "macros",
  ChatMessage: "messages",
} as const;

export type CollectionName = (typeof COLLECTIONS)[keyof typeof COLLECTIONS];

export const collectionOf = (documentName: string) =>
  (COLLECTIONS as Record<string, CollectionName | undefined>)[documentName];

/** For each kind of parent, its kinds of embedded document and the field that holds them. */
export const EMBEDDED: Record<string, Record<string, string> | undefined> = {
  Actor: { Item: "items", ActiveEffect: "effects" },
  Scene: { Token: "tokens" },
  Combat: { Combatant: "combatants" },
  JournalEntry: { JournalEntryPage: "pages" },
};

export type WorldData = { title?: string } & { [name in CollectionName]?: Data[] };

export interface PackEntry {
  name: string;
  label: string;
  type: string;
  path?: string;
  ownership?: Record<string, string>;
}

export interface Manifest {
  id: string;
  title?: string;
  version?: string;
  socket?: boolean;
  initiative?: string;
  compatibility?: { minimum?: string | number; maximum?: string | number };
  esmodules?: string[];
  styles?: (string | { src: string; layer?: string | null })[];
  languages?: { lang: string; name?: string; path: string }[];
  packs?: PackEntry[];
  documentTypes?: Record<string, Record<string, { htmlFields?: string[] }>>;
}

export interface PackInfo extends PackEntry {
  id: string;
  packageName: string;
  packageType: "system" | "module";
  index: Source[];
}

/** Written into the game's page. */
export interface Session {
  userId: string;
  generation: Generation;
  prefix: string;
}

/** What a page says each time that it connects. */
export interface Greeting {
  userId: string;
  page: string;
  /** Whether it already has the world. */
  joined: boolean;
}

export interface Snapshot {
  world: WorldData;
  system: Manifest;
  modules: Manifest[];
  packs: PackInfo[];
  activeUsers: string[];
  serverTime: number;
  unknowns: Unknowns;
}

export interface Write {
  action: "create" | "update" | "delete";
  documentName: string;
  parentUuid: string | null;
  /** Sources to create, changes with their `_id`, or the `_id` alone of what to delete. */
  data: Data[];
  options: Data;
}

export interface Written extends Write {
  data: Source[];
  userId: string;
  /** The token's new delta, when the write was to an unlinked token's actor. */
  delta?: Data;
}

/** From a collaborative editor. The key names a document and one of its fields. */
export interface TextRequest {
  action: "join" | "edit" | "leave";
  key: string;
  editor: string;
  html: string;
  /** The version that was edited. */
  version: number;
}

export interface TextState {
  key: string;
  html: string;
  version: number;
  /** The editor that made this version. */
  by: string;
  editors: string[];
}

export type Reply<T> = { result: T } | { error: string };
