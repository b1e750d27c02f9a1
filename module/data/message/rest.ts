import type { Rest } from "../../rules/model/rest.ts";
import { CardData, commandFields } from "./card.ts";
import { choice, flag, groups, list, type Schema, text, who, whole } from "./fields.ts";

const rest = (): Schema<Rest> => ({
  status: choice(["rested", "undone"]),
  situations: list(text()),
  present: list(text()),
  rested: groups({
    ...who(),
    grit: whole(),
    mendings: groups({
      how: choice(["eased", "healed", "mended"]),
      id: text(),
      name: text(),
      secret: flag(),
      level: whole(),
      source: text(),
    }),
  }),
});

export class RestData extends CardData<Rest> {
  static override defineSchema = () => ({ ...commandFields(), ...rest() });
}
