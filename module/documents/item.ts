import { migrate } from "../data/format.ts";
import { ThreatData } from "../data/item/models.ts";
import { iconPath, isSystemType } from "../foundry/system.ts";
import { isRecord } from "../rules/shape.ts";
import { normalise } from "../rules/text/names.ts";
import { announce } from "./changes.ts";

/** A secret Fact, Harm or clock, and any threat, is for the GMs and its owners alone. */
export const isSecretFromUser = ({ system, isOwner }: { system: unknown; isOwner: boolean }) =>
  !isOwner && (system instanceof ThreatData || (isRecord(system) && system.secret === true));

export class FactsAndGritItem<Type extends Item.SubType = Item.SubType> extends Item<Type> {
  static override migrateData(source: Record<string, unknown>) {
    return super.migrateData(migrate("Item", source));
  }

  static override getDefaultArtwork(data: Item.CreateData) {
    return isSystemType(data.type) ? { img: iconPath(data.type) } : super.getDefaultArtwork(data);
  }

  override get visible(): boolean {
    return super.visible && !isSecretFromUser(this);
  }
}

/** The `updateItem` hook. Foundry does not draw the directory again for a change to an Item's `system`. */
export function followSecrecy(item: Item.Implementation, changed: object): void {
  if (item.parent || !foundry.utils.hasProperty(changed, "system.secret")) return;
  void ui.items?.render();
  announce({ all: true });
}

/** A threat that names a clock of its own holder is changed with that clock's name. */
export function renameClocksInThreats(): void {
  const before = new WeakMap<object, string>();
  Hooks.on("preUpdateItem", (item, { name }) => void (name && before.set(item, item.name)));
  Hooks.on("updateItem", (item, { name }, _options, userId) => {
    if (!name || userId !== game.user.id || item.type !== "clock" || !item.parent) return;
    const namesIt = ({ system }: { system: unknown }) =>
      system instanceof ThreatData &&
      normalise(system.threat.tick.clock) === normalise(before.get(item) ?? name);
    const updates = item.parent.items
      .filter(namesIt)
      .map(({ id }) => ({ _id: id, "system.tick.clock": name }));
    if (updates.length) void item.parent.updateEmbeddedDocuments("Item", updates);
  });
}
