import { isRecord } from "../basics/shape.ts";
import { isUnseen, type Named, UNSEEN } from "./actors.ts";

/** A copy of a card, or of any part of one, in which each actor who is `UNSEEN` has the name that `rename` gives. */
export function withEachUnseen<T extends object>(data: T, rename: (unseen: Named) => Named): T {
  const json = JSON.stringify(data);
  if (!json.includes(UNSEEN) && !json.includes("hiddenName")) return data;
  return JSON.parse(json, (_key, value: unknown) => {
    if (!isRecord(value) || typeof value.uuid !== "string" || typeof value.name !== "string") return value;
    // An update merges, so a stored actor that has been named since may still have its hidden name.
    const { hiddenName, ...rest } = value as Record<string, unknown> & Named;
    return isUnseen(rest) ? { ...rest, ...rename({ uuid: rest.uuid, name: rest.name, hiddenName }) } : rest;
  }) as T;
}
