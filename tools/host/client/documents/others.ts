/** The documents that are little more than their fields. */
import type { Data } from "../../common/objects.ts";
import { OWNERSHIP } from "../../common/permissions.ts";
import { collections, game, ui } from "../core/globals.ts";
import { DocumentIdField, SchemaField, StringField, type Schema } from "../data/fields.ts";
import { canvas } from "../interface/canvas.ts";
import { ChatMessage } from "./chat-message.ts";
import type { EmbeddedCollection } from "./collections.ts";
import { Document } from "./document.ts";
import {
  common,
  embedded,
  flag,
  id,
  listed,
  name,
  number,
  optionalText,
  text,
  typed,
  typesOf,
} from "./schema.ts";
import type { User } from "./user.ts";

export class Setting extends Document {
  static override documentName = "Setting";
  declare key: string;

  static override defineSchema(): Schema {
    return { ...common(), key: name(), value: text("null") };
  }

  get value(): unknown {
    return JSON.parse(String(this._source.value));
  }

  override _onCreate(data: Data, options: Data, userId: string) {
    this._onUpdate(data, options, userId);
  }

  override _onUpdate(_: Data, options: Data, userId: string) {
    const config = game.settings.settings.get(this.key);
    config?.onChange?.(game.settings.get(config.namespace, config.key), options, userId);
  }
}

export class Folder extends Document {
  static override documentName = "Folder";

  static override defineSchema(): Schema {
    return {
      ...common(),
      name: name(),
      type: name(),
      folder: id(),
      sort: number(),
      sorting: text("a"),
      color: optionalText(),
    };
  }

  get contents() {
    return collections.get(this.type)?.filter((document) => document._source.folder === this.id) ?? [];
  }

  getSubfolders(recursive = false): Folder[] {
    const children = game.folders.filter((folder) => folder._source.folder === this.id);
    return recursive ? children.flatMap((child) => [child, ...child.getSubfolders(true)]) : children;
  }
}

const AsyncFunction = (async () => {}).constructor as new (
  ...parts: string[]
) => (...args: unknown[]) => Promise<unknown>;

export class Macro extends Document {
  static override documentName = "Macro";
  declare command: string;

  static override defineSchema(): Schema {
    return {
      ...listed(),
      type: new StringField({ required: true, initial: "chat", choices: ["chat", "script"] }),
      author: new DocumentIdField({ initial: () => game.userId }),
      img: text("icons/svg/dice-target.svg"),
      scope: text("global"),
      command: text(),
    };
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }
  get isAuthor() {
    return this._source.author === game.userId;
  }
  get canExecute() {
    return this.visible && (this.type === "chat" || game.user.can("MACRO_SCRIPT"));
  }

  override getUserLevel(user: User = game.user) {
    return this._source.author === user.id ? OWNERSHIP.OWNER : super.getUserLevel(user);
  }

  async execute(scope: Data = {}): Promise<unknown> {
    if (!this.canExecute)
      return void ui.notifications.warn("You do not have permission to execute this macro.");
    if (this.type === "chat") return ui.chat.processMessage(this.command);
    const speaker = ChatMessage.getSpeaker();
    const token = canvas.tokens.get(speaker.token) ?? null;
    const names = {
      speaker,
      actor: ChatMessage.getSpeakerActor(speaker),
      token,
      character: game.user.character,
      scope,
      ...scope,
    };
    return new AsyncFunction(...Object.keys(names), `{${this.command}\n}`).apply(this, Object.values(names));
  }
}

export class JournalEntryPage extends Document {
  static override documentName = "JournalEntryPage";
  declare text: { content: string };
  declare title: { show: boolean };

  static override defineSchema(): Schema {
    return {
      ...common(),
      name: name(),
      type: new StringField({
        required: true,
        initial: "text",
        choices: () => ["text", ...typesOf("JournalEntryPage")],
      }),
      system: typed("JournalEntryPage").system,
      sort: number(),
      title: new SchemaField({ show: flag(true), level: number(1) }),
      text: new SchemaField({ content: text(), format: number(1) }),
    };
  }

  /** The host has no sheet for a page of text, and shows it in its journal. */
  override get sheet() {
    return this.type === "text" ? (this.parent?.sheet ?? null) : super.sheet;
  }
}

export class JournalEntry extends Document {
  static override documentName = "JournalEntry";
  declare pages: EmbeddedCollection<JournalEntryPage>;

  static override defineSchema(): Schema {
    return { ...listed(), pages: embedded("JournalEntryPage") };
  }
}
