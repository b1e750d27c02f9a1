// X4: keeps an Item's paired fields (`secret` and `revealed`, `start` and `value`) in step when it is made or edited.
import { isRecord } from "../../rules/basics/shape.ts";
import { ClockData, HarmData } from "./models.ts";

/** X10: unless its data says otherwise, a thread on an npc starts secret, and any other does not. */
export function withUsualSecrecy<Data>(data: Data, holderType: unknown): Data {
  if (!isRecord(data) || data.type !== "thread") return data;
  return foundry.utils.mergeObject({ system: { secret: holderType === "npc" } }, data, {
    inplace: false,
  }) as Data;
}

/** Completes the data of a new Item: a clock that is given only one of `start` and `value` gets it for both. */
export function completeNewItem<Data>(data: Data): Data {
  if (!isRecord(data) || data.type !== "clock") return data;
  const given = foundry.utils.expandObject(data);
  const system: unknown = foundry.utils.getProperty(given, "system");
  if (!isRecord(system)) return data;
  const start = system.start ?? system.value ?? 0;
  return { ...given, system: { ...system, start, value: system.value ?? start } } as Data;
}

/** The `preUpdateItem` hook. A write that sets both fields of a pair, as the keeper's do, is left as it is. */
export function completeEdit({ system, parent, pack }: Item.Implementation, changed: object): void {
  const edit: unknown = foundry.utils.getProperty(changed, "system");
  if (!isRecord(edit)) return;
  const canBePlayed = parent !== null && !pack;
  if ("revealed" in system && typeof edit.secret === "boolean" && edit.secret !== system.secret) {
    edit.revealed ??= !edit.secret && canBePlayed && parent.type !== "character";
    edit.hiddenAgain ??= false;
  }
  if (system instanceof HarmData && "level" in edit && edit.level !== system.level) edit.easedFrom ??= 0;
  if (!(system instanceof ClockData)) return;
  if ("start" in edit && system.value === Math.min(system.start, system.size)) edit.value ??= edit.start;
  if ("value" in edit && !canBePlayed) edit.start ??= edit.value;
}
