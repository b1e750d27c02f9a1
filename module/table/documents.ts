import { reporting } from "../foundry/notices.ts";
import { iconPath } from "../foundry/system.ts";
import { send } from "./relay.ts";

/** A subtype that a module adds has a dot in its name, and keeps Foundry's artwork. */
const isOurs = (type: string | undefined): type is string =>
  Boolean(type) && type !== "base" && !type?.includes(".");

export class FactsAndGritActor<Type extends Actor.SubType = Actor.SubType> extends Actor<Type> {
  static override getDefaultArtwork(data: Actor.CreateData) {
    if (!isOurs(data.type)) return super.getDefaultArtwork(data);
    return { img: iconPath(data.type), texture: { src: iconPath(data.type) } };
  }

  /** A change of Grit from a token's HUD goes the same way as one from the sheet. */
  override async modifyTokenAttribute(attribute: string, value: number, isDelta = false, isBar = true) {
    if (attribute !== "grit") return super.modifyTokenAttribute(attribute, value, isDelta, isBar);
    const change = isDelta ? { by: value } : { to: Math.max(0, value) };
    await reporting(() => send({ action: "changeGrit", actor: this.uuid, ...change }));
    return this;
  }
}

export class FactsAndGritItem<Type extends Item.SubType = Item.SubType> extends Item<Type> {
  static override getDefaultArtwork(data: Item.CreateData) {
    return isOurs(data.type) ? { img: iconPath(data.type) } : super.getDefaultArtwork(data);
  }
}
