import type { ActiveEffect } from "./active-effect.ts";
import { asData, getProperty, type Data } from "../../common/objects.ts";
import { levelIn } from "../../common/permissions.ts";
import { game, getDocumentClass } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { lacks } from "../core/strict.ts";
import { SchemaField, StringField, type Schema } from "../data/fields.ts";
import type { EmbeddedCollection } from "./collections.ts";
import { Document } from "./document.ts";
import type { Item } from "./item.ts";
import { tokenFields, type TokenDocument } from "./scene.ts";
import { embedded, listed, typed, typesOf } from "./schema.ts";
import type { User } from "./user.ts";

const artworkFor = (data: Data) => (getDocumentClass("Actor") as typeof Actor).getDefaultArtwork(data);

export class Actor extends Document {
  static override documentName = "Actor";
  static DEFAULT_ICON = "icons/svg/mystery-man.svg";
  declare items: EmbeddedCollection<Item>;
  declare effects: EmbeddedCollection<ActiveEffect>;
  declare prototypeToken: Data;

  static override defineSchema(): Schema {
    return {
      ...listed(),
      ...typed("Actor"),
      img: new StringField({
        required: true,
        nullable: true,
        blank: false,
        initial: (data: Data) => artworkFor(data).img,
      }),
      prototypeToken: new SchemaField(tokenFields()),
      items: embedded("Item"),
      effects: embedded("ActiveEffect"),
    };
  }

  static getDefaultArtwork(data?: Data): { img: string; texture: { src: string } };
  static getDefaultArtwork() {
    return { img: this.DEFAULT_ICON, texture: { src: this.DEFAULT_ICON } };
  }

  get statuses() {
    return new Set(
      this.effects.contents.flatMap(({ disabled, statuses }) => (disabled ? [] : [...statuses])),
    );
  }

  get isToken() {
    return this.parent !== null;
  }
  get token() {
    return this.parent as TokenDocument | null;
  }

  get itemTypes() {
    return Object.fromEntries(
      typesOf("Item").map((type) => [type, this.items.filter((item) => item.type === type)]),
    );
  }

  override getUserLevel(user: User = game.user) {
    return this.isToken ? levelIn(this.ownership, user.id) : super.getUserLevel(user);
  }

  onEmbed() {
    // A subclass adds its listeners here.
  }

  getRollData() {
    return this.system;
  }

  getActiveTokens(linked = false, asDocuments = false) {
    const mine = (token: TokenDocument) =>
      this.token ? token === this.token : token.actorId === this.id && (!linked || token.actorLink);
    const tokens = game.scenes.viewed?.tokens.filter(mine) ?? [];
    return asDocuments ? tokens : tokens.map((token) => token.object);
  }

  async getTokenDocument(data: Data = {}, context: { parent?: Document } = {}) {
    return new (getDocumentClass("Token"))(
      { ...asData(this._source.prototypeToken), actorId: this.id, ...data },
      context,
    );
  }

  async modifyTokenAttribute(attribute: string, value: number, isDelta = false, isBar = true) {
    const path = `system.${attribute}${isBar ? ".value" : ""}`;
    const current = Number(getProperty(this, path));
    const wanted = isDelta ? current + value : value;
    if (wanted === current) return this;
    const updates = {
      [path]: isBar
        ? Math.min(Math.max(wanted, 0), Number(getProperty(this, `system.${attribute}.max`)))
        : wanted,
    };
    return Hooks.call("modifyTokenAttribute", { attribute, value, isDelta, isBar }, updates, this)
      ? this.update(updates)
      : this;
  }

  override async _preCreate(data: Data, options: Data, user: User) {
    if ((await super._preCreate(data, options, user)) === false) return false;
    const src = getProperty(this.prototypeToken, "texture.src") ?? this.img;
    this.updateSource({ prototypeToken: { name: this.prototypeToken.name || this.name, texture: { src } } });
    return undefined;
  }
}
lacks(Actor.prototype, "Actor#", "appliedEffects toggleStatusEffect rollInitiative getDependentTokens");
