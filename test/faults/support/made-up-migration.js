// A format 2 that never was: in it, each of these fields has another name. `inOldFormat` renames them back.
import { FORMAT_3 } from "../../../module/data/migrations/format-3.ts";

export const RENAMED = {
  Actor: ["concept", "motto"],
  Item: ["level", "depth"],
  ChatMessage: ["status", "stage"],
};

const rename =
  ([now, before]) =>
  (system) => {
    if (!(before in system)) return;
    system[now] = system[before];
    delete system[before];
  };

export const MIGRATIONS = [
  {
    ...Object.fromEntries(Object.entries(RENAMED).map(([name, fields]) => [name, rename(fields)])),
    step(step) {
      if (step.do === "gainGrit") step.do = "grit";
    },
  },
  FORMAT_3,
];

export function inOldFormat(documentName, { system, ...document }) {
  const old = { ...system };
  rename(RENAMED[documentName].toReversed())(old);
  return { ...document, system: old };
}
