import { migrate } from "../data/format.ts";
import { iconPath, isSystemType } from "../foundry/system.ts";

export class FactsAndGritItem<Type extends Item.SubType = Item.SubType> extends Item<Type> {
  static override migrateData(source: Record<string, unknown>) {
    return super.migrateData(migrate("Item", source));
  }

  static override getDefaultArtwork(data: Item.CreateData) {
    return isSystemType(data.type) ? { img: iconPath(data.type) } : super.getDefaultArtwork(data);
  }
}
