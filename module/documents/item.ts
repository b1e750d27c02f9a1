import { markImprovised } from "../data/actor/paired-fields.ts";
import { newItemFrom } from "../data/duplicating.ts";
import { migrate } from "../data/format.ts";
import { ThreatData } from "../data/item/models.ts";
import { iconPath, isSystemType } from "../foundry/system.ts";
import { isRecord } from "../rules/basics/shape.ts";

/** A secret Fact, Harm, clock or thread, and any threat, is for the GMs and its owners alone. */
export const isSecretFromUser = ({ system, isOwner }: { system: unknown; isOwner: boolean }) =>
  !isOwner && (system instanceof ThreatData || (isRecord(system) && system.secret === true));

export class FactsAndGritItem<Type extends Item.SubType = Item.SubType> extends Item<Type> {
  static override migrateData(source: Record<string, unknown>) {
    return super.migrateData(migrate("Item", source));
  }

  static override createDocuments<Temporary extends boolean | undefined = undefined>(
    data: (Item.Implementation | Item.CreateData)[] = [],
    operation?: Parameters<typeof Item.createDocuments<Temporary>>[1],
  ) {
    return super.createDocuments<Temporary>(
      data.map((it) => markImprovised(newItemFrom(it, operation?.parent), operation?.parent)),
      operation,
    );
  }

  static override getDefaultArtwork(data: Item.CreateData) {
    return isSystemType(data.type) ? { img: iconPath(data.type) } : super.getDefaultArtwork(data);
  }

  override get visible(): boolean {
    return super.visible && !isSecretFromUser(this);
  }
}
