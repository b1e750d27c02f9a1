/** Everything that a system can reach, under Foundry's names. */
import { keybindings, keyboard } from "./core/keyboard.ts";
import { ActiveEffect, SHOW_ICON } from "./documents/active-effect.ts";
import Handlebars from "handlebars";
import * as objects from "../common/objects.ts";
import { OWNERSHIP, USER_ROLES } from "../common/permissions.ts";
import { ActorSheetV2 } from "./applications/actor-sheet.ts";
import { ApplicationV2, instances } from "./applications/application.ts";
import { ContextMenu } from "./applications/context-menu.ts";
import { detached } from "./applications/detached.ts";
import { DialogV2 } from "./applications/dialog.ts";
import { DocumentSheetV2, ItemSheetV2 } from "./applications/document-sheet.ts";
import { FilePicker } from "./applications/file-picker.ts";
import { FormDataExtended } from "./applications/form-data.ts";
import { HandlebarsApplicationMixin } from "./applications/handlebars-mixin.ts";
import { HTMLProseMirrorElement } from "./applications/prose-mirror.ts";
import { DocumentSheetConfig } from "./applications/sheet-config.ts";
import { getTemplate, loadTemplates, renderTemplate } from "./applications/templates.ts";
import { TextEditor } from "./applications/text-editor.ts";
import { Collection } from "./core/collection.ts";
import { CONFIG, game, getDocumentClass, ui } from "./core/globals.ts";
import { Hooks } from "./core/hooks.ts";
import { Semaphore } from "./core/semaphore.ts";
import { isV14 } from "./core/session.ts";
import { deprecated, lacks, namespace } from "./core/strict.ts";
import {
  cleanHTML,
  debounce,
  debouncedReload,
  getRoute,
  isNewerVersion,
  mergeObject,
  performIntegerSort,
} from "./core/utils.ts";
import { isElementInstanceOf } from "./core/windows.ts";
import * as allFields from "./data/fields.ts";
import {
  DataModel,
  DataModelValidationError,
  DELETION,
  ForcedReplacement,
  TypeDataModel,
} from "./data/model.ts";
import { Roll } from "./dice/roll.ts";
import { DiceTerm, Die, NumericTerm, OperatorTerm, RollTerm } from "./dice/terms.ts";
import { Actor } from "./documents/actor.ts";
import { modifyBatch } from "./documents/batch.ts";
import { ChatMessage } from "./documents/chat-message.ts";
import { Combat, Combatant } from "./documents/combat.ts";
import { CompendiumCollection } from "./documents/compendium.ts";
import { Document } from "./documents/document.ts";
import { Item } from "./documents/item.ts";
import { MODES } from "./documents/message-modes.ts";
import { Folder, JournalEntry, JournalEntryPage, Macro, Setting } from "./documents/others.ts";
import { Scene, TokenDocument } from "./documents/scene.ts";
import { User } from "./documents/user.ts";
import { fromUuid, fromUuidSync } from "./documents/uuid.ts";
import { canvas, Token } from "./interface/canvas.ts";
import { ChatLog } from "./interface/chat-log.ts";
import { ChatPopout } from "./interface/chat-popout.ts";
import { ActorDirectory } from "./interface/directories.ts";
import { JournalEntrySheet } from "./interface/journal-sheet.ts";
import { JournalEntryPageHandlebarsSheet } from "./applications/page-sheet.ts";
import { copyPlainText, readTextFromFile, saveDataToFile } from "./core/files.ts";

const documents = {
  ActiveEffect,
  Actor,
  ChatMessage,
  Combat,
  Combatant,
  Folder,
  Item,
  JournalEntry,
  JournalEntryPage,
  Macro,
  Scene,
  Setting,
  TokenDocument,
  User,
};

const pick = (source: object, names: string) =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, Reflect.get(source, name)]));

const CONST = namespace("CONST", {
  USER_ROLES,
  DOCUMENT_OWNERSHIP_LEVELS: OWNERSHIP,
  CHAT_MESSAGE_STYLES: { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 },
  TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
  ...since14({ ACTIVE_EFFECT_SHOW_ICON: SHOW_ICON }),
  SORT_INTEGER_DENSITY: 100_000,
  DEFAULT_TOKEN: Actor.DEFAULT_ICON,
  BASE_DOCUMENT_TYPE: "base",
  get DICE_ROLL_MODES() {
    if (isV14) deprecated("CONST.DICE_ROLL_MODES", "CONFIG.ChatMessage.modes");
    return { PUBLIC: "publicroll", PRIVATE: "gmroll", BLIND: "blindroll", SELF: "selfroll" };
  },
});

const foundry = {
  abstract: { DataModel, TypeDataModel, Document },
  applications: {
    api: { ApplicationV2, DialogV2, DocumentSheetV2, HandlebarsApplicationMixin },
    apps: { DocumentSheetConfig, FilePicker },
    ...since14({ detached }),
    elements: { HTMLProseMirrorElement },
    handlebars: { getTemplate, loadTemplates, renderTemplate },
    instances,
    sheets: { ActorSheetV2, ItemSheetV2, journal: { JournalEntryPageHandlebarsSheet } },
    sidebar: { apps: { ChatPopout }, tabs: { ActorDirectory, ChatLog } },
    ux: { ContextMenu, FormDataExtended, TextEditor },
  },
  // Nothing is heard. A test reads `played`.
  audio: {
    AudioHelper: {
      played: [] as unknown[],
      play({ src }: objects.Data) {
        this.played.push(src);
      },
    },
  },
  canvas: { placeables: { Token } },
  data: {
    fields: pick(
      allFields,
      `ArrayField BooleanField DataField DocumentIdField DocumentUUIDField HTMLField NumberField
      ObjectField SchemaField SetField StringField`,
    ),
    validation: { DataModelValidationError },
  },
  dice: { Roll, terms: { DiceTerm, Die, NumericTerm, OperatorTerm, RollTerm } },
  documents: { ...documents, collections: { CompendiumCollection }, ...since14({ modifyBatch }) },
  helpers: { Hooks },
  // There are no tours. A test may put one in `activeTour`.
  nue: { Tour: { activeTour: null } },
  utils: {
    ...pick(
      objects,
      "deepClone escapeHTML expandObject flattenObject getProperty hasProperty isEmpty randomID setProperty",
    ),
    ...{
      cleanHTML,
      Collection,
      debounce,
      debouncedReload,
      fromUuid,
      fromUuidSync,
      getDocumentClass,
      getRoute,
    },
    ...{ readTextFromFile, saveDataToFile },
    ...{ isNewerVersion, mergeObject, performIntegerSort, Semaphore },
    ...since14({ isElementInstanceOf }),
  },
};

/** What only 14 has. On 13 it is `undefined`, so that a system can test for it. */
function since14(members: objects.Data): objects.Data {
  return isV14 ? members : Object.fromEntries(Object.keys(members).map((name) => [name, undefined]));
}

/** Namespaces begin with a small letter; what is in them is left as it is. */
function strictly(path: string, members: objects.Data): objects.Data {
  const entries = Object.entries(members).map(([key, value]) => [
    key,
    /^[a-z]/.test(key) && objects.isPlain(value) ? strictly(`${path}.${key}`, value) : value,
  ]);
  return namespace(path, Object.fromEntries(entries));
}

function configure() {
  for (const documentClass of Object.values(documents)) {
    Object.assign(CONFIG, {
      [documentClass.documentName]: { documentClass, dataModels: {}, typeLabels: {}, typeIcons: {} },
    });
  }
  Object.assign(CONFIG, {
    Dice: { rolls: [Roll], randomUniform: Math.random },
    TextEditor: { enrichers: [] },
    queries: {},
    sounds: { dice: "sounds/dice.wav" },
    statusEffects: [{ id: "dead", name: "Dead", img: "icons/svg/skull.svg" }],
    specialStatusEffects: { DEFEATED: "dead" },
  });
  CONFIG.Actor.trackableAttributes = {};
  CONFIG.ChatMessage.batchSize = 100;
  CONFIG.Combat.initiative = { formula: null, decimals: 2 };
  if (isV14) {
    CONFIG.ChatMessage.modes = MODES;
    Object.defineProperty(CONFIG.Dice, "rollModes", {
      get: () => deprecated("CONFIG.Dice.rollModes", "CONFIG.ChatMessage.modes"),
    });
  } else CONFIG.Dice.rollModes = MODES;
  lacks(CONFIG, "CONFIG.", "Canvas RollTable debug fontDefinitions ui ux");
  lacks(CONFIG.Dice, "CONFIG.Dice.", "fulfillment functions terms termTypes");
  DocumentSheetConfig.registerSheet(JournalEntry, "core", JournalEntrySheet);
}

export function exposeApi() {
  configure();
  lacks(game, "game.", "audio cards data paused playlists tables tours");
  lacks(ui, "ui.", "controls macros nav playlists scenes tables");
  Object.assign(game, { clipboard: { copyPlainText }, keybindings, keyboard });
  // The open applications of the old kind, of which the host has none.
  Object.assign(ui, { windows: {} });
  lacks(
    globalThis,
    "",
    `$ jQuery ActorSheet Application Dialog FormApplication ItemSheet PIXI RollTable TextEditor
    loadTemplates renderTemplate`,
  );
  Object.assign(globalThis, documents, {
    canvas,
    CONFIG,
    CONST,
    fromUuid,
    fromUuidSync,
    game,
    getDocumentClass,
    Handlebars,
    Hooks,
    Roll,
    ui,
  });
  Object.assign(
    globalThis,
    { foundry: strictly("foundry", { ...foundry, CONST }) },
    isV14 && { _del: DELETION, _replace: (value: unknown) => new ForcedReplacement(value) },
  );
  Object.assign(Math, {
    clamp: (value: number, min: number, max: number) => Math.min(Math.max(value, min), max),
  });

  // Loopback is a secure context, but many tables are served over plain http, which lacks these.
  for (const name of ["randomUUID", "subtle"]) Reflect.deleteProperty(Crypto.prototype, name);
  for (const name of ["locks", "clipboard"]) Reflect.deleteProperty(Navigator.prototype, name);
}
