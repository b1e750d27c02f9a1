import type { Data } from "../../common/objects.ts";
import { getDocumentClass } from "../core/globals.ts";
import { lacks } from "../core/strict.ts";
import { StringField, type Schema } from "../data/fields.ts";
import { Document } from "./document.ts";
import { listed, typed } from "./schema.ts";

export class Item extends Document {
  static override documentName = "Item";
  static DEFAULT_ICON = "icons/svg/item-bag.svg";

  static override defineSchema(): Schema {
    const initial = (data: Data) => (getDocumentClass("Item") as typeof Item).getDefaultArtwork(data).img;
    return {
      ...listed(),
      ...typed("Item"),
      img: new StringField({ required: true, nullable: true, blank: false, initial }),
    };
  }

  static getDefaultArtwork(data?: Data): { img: string };
  static getDefaultArtwork() {
    return { img: this.DEFAULT_ICON };
  }

  get actor() {
    return this.parent;
  }
  get isOwned() {
    return this.isEmbedded;
  }
  getRollData() {
    return this.system;
  }
}
lacks(Item.prototype, "Item#", "effects transferredEffects");
