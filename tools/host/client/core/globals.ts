/** The objects that everything else shares. They start empty, and are filled as the page starts. */
import type { Socket } from "socket.io-client";
import type { Data } from "../../common/objects.ts";
import type { Manifest } from "../../common/protocol.ts";
import type { DataModel } from "../data/model.ts";
import type { Roll } from "../dice/roll.ts";
import type { Actor } from "../documents/actor.ts";
import type { ChatMessage } from "../documents/chat-message.ts";
import type { Scenes, Users, WorldCollection, WorldSettings } from "../documents/collections.ts";
import type { Combat } from "../documents/combat.ts";
import type { CompendiumCollection } from "../documents/compendium.ts";
import type { Document } from "../documents/document.ts";
import type { Item } from "../documents/item.ts";
import type { Folder, JournalEntry, Macro } from "../documents/others.ts";
import type { User } from "../documents/user.ts";
import type { Enricher } from "../applications/text-editor.ts";
import type { ChatLog } from "../interface/chat-log.ts";
import type { Notifications } from "../interface/notifications.ts";
import type { Sidebar } from "../interface/sidebar.ts";
import type { Panel } from "../interface/panel.ts";
import type { Collection } from "./collection.ts";
import type { Localization } from "./localization.ts";
import type { ClientSettings } from "./settings.ts";

interface Game {
  ready: boolean;
  userId: string;
  user: User;
  users: Users;
  actors: WorldCollection<Actor>;
  items: WorldCollection<Item>;
  messages: WorldCollection<ChatMessage>;
  folders: WorldCollection<Folder>;
  journal: WorldCollection<JournalEntry>;
  macros: WorldCollection<Macro>;
  scenes: Scenes;
  combats: WorldCollection<Combat>;
  combat: Combat | null;
  packs: Collection<CompendiumCollection>;
  socket: Socket;
  i18n: Localization;
  settings: ClientSettings;
  system: Manifest;
  modules: Collection<Manifest & { active: boolean }>;
  world: { id: string; title: string };
}

export interface DocumentConfig {
  documentClass: typeof Document;
  dataModels: Record<string, typeof DataModel | undefined>;
  typeLabels: Record<string, string>;
}

type Modes = Record<string, { label: string; icon: string }>;

interface Config {
  Actor: DocumentConfig & { trackableAttributes: Data };
  ChatMessage: DocumentConfig & { batchSize: number; modes?: Modes };
  Combat: DocumentConfig & { initiative: { formula: string | null; decimals: number } };
  Dice: { rolls: (typeof Roll)[]; randomUniform: () => number; rollModes?: Modes };
  TextEditor: { enrichers: Enricher[] };
  specialStatusEffects: { DEFEATED: string };
  queries: Record<string, ((data: unknown, options: Data) => unknown) | undefined>;
}

type PanelName = "actors" | "items" | "journal" | "compendium" | "combat" | "settings" | "hotbar" | "players";

export const game = {} as Game;
export const CONFIG = {} as Config;
export const ui = {} as { notifications: Notifications; chat: ChatLog; sidebar: Sidebar } & Record<
  PanelName,
  Panel
>;

/** The world's collections by document name. */
export const collections = new Map<string, WorldCollection<Document>>();
export const storedSettings = () => collections.get("Setting") as WorldSettings | undefined;

export const configOf = (documentName: string) =>
  (CONFIG as unknown as Record<string, DocumentConfig>)[documentName] as DocumentConfig;
export const getDocumentClass = (documentName: string) => configOf(documentName).documentClass;
