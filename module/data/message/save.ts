import type { Result } from "../../rules/result.ts";
import { ENTRY_SOURCES, modOf, readingOf, type Save } from "../../rules/save/state.ts";
import {
  choice,
  choiceOrNull,
  flag,
  group,
  groupOrNull,
  groups,
  rows,
  text,
  texts,
  who,
  whole,
} from "../fields.ts";
import { CardData, need, stamps } from "./card.ts";

const { ArrayField, NumberField } = foundry.data.fields;

const dice = () =>
  new ArrayField(whole(1, { min: 1, max: 6 }), { required: true, nullable: true, initial: null });

export const saveFields = () => ({
  status: choice(["open", "locked", "rolled", "settled", "void"]),
  thrower: group(who()),
  attempt: text(),
  skill: groupOrNull({ id: text(), name: text(), rating: whole() }),
  entries: groups({
    key: text(),
    source: choice(ENTRY_SOURCES),
    name: text(),
    value: whole(),
    holder: groupOrNull(who()),
    secret: flag(),
    by: text(),
    byName: text(),
  }),
  binary: flag(),
  factsCount: flag(true),
  opposed: flag(),
  modifier: whole(),
  foes: groups(who()),
  table: groupOrNull({ name: text(), rows: rows() }),
  cap: new NumberField({ required: true, nullable: true, integer: true, min: 0, initial: null }),
  fixed: texts(),
  group: text(),
  edits: groups({ user: text(), revision: whole() }),
  roller: text(),
  dice: dice(),
  against: dice(),
  correction: whole(),
  doubled: flag(),
  settled: choiceOrNull(["trivial", "impossible"]),
  because: text(),
});

export function validateSave(save: Save): void {
  if (save.status === "settled") need(save.settled, "a settlement");
  if (save.status !== "rolled") return;
  need(save.dice?.length === 2, "two dice");
  need(save.opposed ? save.against?.length === 2 : !save.against, "the GM's dice exactly when it is opposed");
}

export class SaveData extends CardData<Save> {
  static override defineSchema = () => ({ ...stamps(), ...saveFields() });

  static override validateJoint(data: object): void {
    validateSave(data as Save);
  }

  declare mod: number;
  declare outcome: number | null;
  declare result: Result | null;

  override prepareDerivedData(): void {
    const save = this.state;
    const reading = save.status === "rolled" ? readingOf(save) : null;
    this.mod = modOf(save);
    this.outcome = reading?.outcome ?? null;
    this.result = reading?.result ?? null;
  }
}
