import type { FullClock } from "../../rules/model/clock.ts";
import { CardData, commandFields } from "./card.ts";
import { choice, choiceOrNull, group, type Schema, text, who, whole } from "./fields.ts";

const fullClock = (): Schema<FullClock> => ({
  status: choice(["full"]),
  holder: group(who()),
  item: text(),
  tick: text(),
  name: text(),
  size: whole(),
  closedAs: choiceOrNull(["full", "emptied"]),
});

export class FullClockData extends CardData<FullClock> {
  static override defineSchema = () => ({ ...commandFields(), ...fullClock() });
}
