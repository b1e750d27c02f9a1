import { dropped } from "../../foundry/drops.ts";
import { reporting } from "../../foundry/notices.ts";
import { ensure } from "../../rules/basics/refusal.ts";

const SLOTS = 50;

async function assignMacro(uuid: string, slot: number): Promise<void> {
  const item = await foundry.utils.fromUuid(uuid);
  ensure(item instanceof Item, "itemGone");
  const command = `await game.system.api.useItem(await foundry.utils.fromUuid(${JSON.stringify(uuid)}));`;
  const known = game.macros.find((macro) => macro.command === command && macro.isAuthor);
  const macro =
    known ?? (await Macro.implementation.create({ name: item.name, img: item.img, type: "script", command }));
  if (macro) await game.user.assignHotbarMacro(macro, slot);
}

/** The `hotbarDrop` hook: a Skill or an effect table becomes a macro that does what a click on it does. */
export function onHotbarDrop(_hotbar: unknown, data: unknown, slot: number | string): false | undefined {
  const item = dropped(data, "Item");
  if (item?.type !== "skill" && item?.type !== "save") return undefined;
  void reporting(() => assignMacro(item.uuid, Number(slot)));
  return false;
}

/** Puts the Item's macro in the first free slot, unless a slot has it already. */
export function addToHotbar({ uuid }: Item.Implementation): Promise<void> {
  const slots = Array.from({ length: SLOTS }, (_, index) => index + 1);
  const macroIn = (slot: number) => game.macros.get(game.user.hotbar[slot] ?? "");
  const slot =
    slots.find((it) => macroIn(it)?.command.includes(`"${uuid}"`)) ?? slots.find((it) => !macroIn(it));
  ensure(slot, "hotbarFull");
  return assignMacro(uuid, slot);
}
