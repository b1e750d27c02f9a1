// X4: keeps an Item's paired fields (`secret` and `revealed`, `start` and `value`) in step when it is edited directly.
import { isRecord } from "../../rules/shape.ts";
import { ClockData } from "./models.ts";

/** The `preUpdateItem` hook. A write that sets both fields of a pair, as the keeper's do, is left as it is. */
export function completeEdit({ system, parent, pack }: Item.Implementation, changed: object): void {
  const edit: unknown = foundry.utils.getProperty(changed, "system");
  if (!isRecord(edit)) return;
  const canBePlayed = parent !== null && !pack;
  if ("revealed" in system && typeof edit.secret === "boolean" && edit.secret !== system.secret)
    edit.revealed ??= !edit.secret && canBePlayed && parent.type !== "character";
  if (!(system instanceof ClockData)) return;
  if ("start" in edit && system.value === Math.min(system.start, system.size)) edit.value ??= edit.start;
  if ("value" in edit && !canBePlayed) edit.start ??= edit.value;
}
