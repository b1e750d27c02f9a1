import type { Threat } from "../../rules/threats/state.ts";
import { flag, group, list, type Schema, text, whole } from "./fields.ts";

export const threatFields = (): Schema<Omit<Threat, "name">> => ({
  kind: text(),
  severity: text(),
  text: text(),
  harm: group({ level: whole(1), name: text() }),
  gear: list(text()),
  fact: group({ name: text(), lasting: flag(), on: list(text()) }),
  tick: group({ clock: text(), by: whole() }),
  resistWith: text(),
});
