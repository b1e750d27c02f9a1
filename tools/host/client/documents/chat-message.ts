import type { Data } from "../../common/objects.ts";
import { OWNERSHIP } from "../../common/permissions.ts";
import { TextEditor } from "../applications/text-editor.ts";
import { h, iconButton, withHTML } from "../core/dom.ts";
import { game } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { isV14 } from "../core/session.ts";
import { deprecated, lacks } from "../core/strict.ts";
import {
  ArrayField,
  DocumentIdField,
  NumberField,
  SchemaField,
  StringField,
  type Schema,
} from "../data/fields.ts";
import { Roll } from "../dice/roll.ts";
import { canvas, Token } from "../interface/canvas.ts";
import type { Actor } from "./actor.ts";
import { Document } from "./document.ts";
import { applyMode, modeIn } from "./message-modes.ts";
import type { TokenDocument } from "./scene.ts";
import { common, flag, id, ids, number, optionalText, text, typed } from "./schema.ts";
import type { User } from "./user.ts";

interface Speaker {
  scene: string | null;
  actor: string | null;
  token: string | null;
  alias?: string;
}

class RollField extends StringField {
  override _cast(value: unknown) {
    return typeof value === "string" ? value : JSON.stringify(value);
  }

  override _validateType(value: unknown) {
    if (!(JSON.parse(String(value)) as Data).evaluated)
      throw new Error("Roll objects added to a ChatMessage must be evaluated");
  }
}

export class ChatMessage extends Document {
  static override documentName = "ChatMessage";
  declare content: string;
  declare flavor: string;
  declare timestamp: number;
  declare speaker: Speaker;
  declare whisper: string[];
  declare blind: boolean;
  declare rolls: Roll[];

  static override defineSchema(): Schema {
    return {
      ...common(),
      ...typed("ChatMessage", "base"),
      style: number(),
      author: new DocumentIdField({ initial: () => game.userId }),
      timestamp: new NumberField({ required: true, nullable: false, initial: () => Date.now() }),
      title: text(),
      flavor: text(),
      content: text(),
      speaker: new SchemaField({ scene: id(), actor: id(), token: id(), alias: new StringField() }),
      whisper: ids(),
      blind: flag(),
      rolls: new ArrayField(new RollField()),
      sound: optionalText(),
      emote: flag(),
    };
  }

  override prepareDerivedData() {
    this.rolls = (this._source.rolls as string[]).flatMap((json) => {
      try {
        return [Roll.fromJSON(json)];
      } catch (error) {
        Hooks.onError("ChatMessage#rolls", error, { log: "error" });
        return [];
      }
    });
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }
  get isAuthor() {
    return this._source.author === game.userId;
  }
  get isRoll() {
    return this.rolls.length > 0;
  }
  get speakerActor() {
    return ChatMessage.getSpeakerActor(this.speaker);
  }
  get alias() {
    return this.speaker.alias || (this.speakerActor?.name ?? this.author?.name ?? "");
  }

  override get visible() {
    return !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(game.userId);
  }

  get isContentVisible() {
    if (!this.isRoll || !this.whisper.length) return this.visible;
    return this.whisper.includes(game.userId) || (this.isAuthor && !this.blind);
  }

  override getUserLevel(user: User = game.user): number {
    return this._source.author === user.id ? OWNERSHIP.OWNER : OWNERSHIP.NONE;
  }

  getRollData() {
    return this.speakerActor?.getRollData() ?? {};
  }

  static getSpeaker(
    given: { actor?: Actor | null; token?: TokenDocument | Token | null; alias?: string } = {},
  ): Speaker {
    const chosen =
      given.token ??
      (given.actor ? (given.actor.token ?? given.actor.getActiveTokens()[0]) : canvas.tokens.controlled[0]);
    const token = chosen instanceof Token ? chosen.document : chosen;
    const actor = token?.actor ?? given.actor ?? game.user.character;
    return {
      scene: (token?.parent ?? canvas.scene)?.id ?? null,
      actor: actor?.id ?? null,
      token: token?.id ?? null,
      alias: given.alias ?? (token?.name || (actor?.name ?? game.user.name)),
    };
  }

  static getSpeakerActor(speaker?: Speaker): Actor | null {
    return (
      game.scenes.get(speaker?.scene)?.tokens.get(speaker?.token)?.actor ??
      game.actors.get(speaker?.actor) ??
      null
    );
  }

  static getWhisperRecipients(name: string): User[] {
    const wanted = name.toLowerCase();
    if (wanted === "gm" || wanted === "dm") return game.users.filter((user) => user.isGM);
    if (wanted === "players") return game.users.players;
    return game.users.filter((user) =>
      [user.name, user.character?.name].some((known) => known?.toLowerCase() === wanted),
    );
  }

  static applyRollMode(data: Data, mode: string) {
    return isV14 ? deprecated("ChatMessage.applyRollMode", "ChatMessage.applyMode") : applyMode(data, mode);
  }

  applyRollMode(mode: string) {
    this.updateSource(ChatMessage.applyRollMode({ whisper: this.whisper }, mode));
  }

  override async _preCreate(data: Data, options: Data, user: User) {
    if ((await super._preCreate(data, options, user)) === false) return false;
    const mode = modeIn(options);
    if (mode && (isV14 || this.isRoll)) this.updateSource(applyMode({ whisper: this.whisper }, mode));
    return undefined;
  }

  async renderHTML({ canDelete = game.user.isGM } = {}): Promise<HTMLElement> {
    const shown = this.isContentVisible;
    const enriched = shown
      ? await TextEditor.enrichHTML(this.content, { secrets: this.speakerActor?.isOwner ?? game.user.isGM })
      : "";
    const content = withHTML(h("div", { class: "message-content" }), enriched);
    if (this.isRoll && !content.childElementCount) {
      content.innerHTML = (
        await Promise.all(this.rolls.map((roll) => roll.render({ isPrivate: !shown })))
      ).join("");
    }

    const alias = shown ? this.alias : (this.author?.name ?? "");
    const whisperTo = shown
      ? this.whisper.flatMap((userId) => game.users.get(userId)?.name ?? []).join(", ")
      : "";
    const time = new Date(this.timestamp).toLocaleTimeString("en", { timeStyle: "short" });
    const cssClass = [this.whisper.length && "whisper", this.blind && "blind"].filter(Boolean).join(" ");
    const flavor = shown ? this.flavor : "Rolled some dice in private";
    const html = h(
      "li",
      { class: `chat-message message flexcol ${cssClass}`, "data-message-id": this.id },
      h(
        "header",
        { class: "message-header flexrow" },
        h("h4", { class: "message-sender" }, alias),
        h(
          "span",
          { class: "message-metadata" },
          h("time", { class: "message-timestamp" }, time),
          canDelete &&
            iconButton("Delete message", "trash", {
              class: "message-delete",
              "data-action": "deleteMessage",
            }),
        ),
        whisperTo && h("span", { class: "whisper-to" }, `To: ${whisperTo}`),
        flavor && withHTML(h("span", { class: "flavor-text" }), flavor),
      ),
      content,
    );
    const context = {
      message: this.toObject(),
      user: game.user,
      author: this.author,
      alias,
      cssClass,
      canDelete,
      whisperTo,
    };
    Hooks.callAll("renderChatMessageHTML", this, html, context);
    return html;
  }
}
lacks(ChatMessage.prototype, "ChatMessage#", "getHTML export");

if (isV14) {
  Object.assign(ChatMessage, { applyMode });
  Object.assign(ChatMessage.prototype, {
    applyMode(this: ChatMessage, mode?: string) {
      this.updateSource(applyMode({ whisper: this.whisper }, mode));
    },
  });
}
