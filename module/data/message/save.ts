import { OPEN_MODES } from "../../rules/model/audience.ts";
import type { Result } from "../../rules/model/result.ts";
import { type Entry, ENTRY_SOURCES, FIXABLE, modOf, readingOf, type Save } from "../../rules/model/save.ts";
import { CardData, commandFields } from "./card.ts";
import { threatFields } from "./declaration.ts";
import {
  choice,
  choiceOrNull,
  countOrNull,
  diceOrNull,
  flag,
  group,
  groupOrNull,
  groups,
  list,
  type Schema,
  text,
  who,
  whole,
  wholeOrNull,
} from "./fields.ts";

const entry = (): Schema<Entry> => ({
  key: text(),
  source: choice(ENTRY_SOURCES),
  name: text(),
  value: whole(),
  holder: groupOrNull(who()),
  item: text(),
  hinders: flag(),
  inPlay: flag(),
  secret: flag(),
  by: text(),
  byName: text(),
});

export const saveFields = (): Schema<Save> => ({
  status: choice(["open", "cast", "rolled", "settled", "void"]),
  thrower: group(who()),
  attempt: text(),
  skill: groupOrNull({ id: text(), name: text(), starter: text(), rating: whole() }),
  ownModifier: wholeOrNull(),
  entries: groups(entry()),
  dropped: groups(entry()),
  binary: flag(),
  factsCount: flag(true),
  opposed: flag(),
  opposedByHand: flag(),
  modifier: whole(),
  modifierFollows: flag(),
  foes: groups(who()),
  rival: groupOrNull(who()),
  place: text(),
  waived: list(text()),
  heldRolls: list(text()),
  table: groupOrNull({
    name: text(),
    rows: group({ crit: text(), pass: text(), seven: text(), failure: text(), fumble: text() }),
  }),
  stakes: groupOrNull({ ...threatFields(), name: text(), holder: text(), hidden: flag() }),
  cap: countOrNull(),
  fixed: list(choice(FIXABLE)),
  group: text(),
  mode: choice(OPEN_MODES),
  edits: groups({ user: text(), revision: whole() }),
  dice: diceOrNull(),
  against: diceOrNull(),
  added: whole(),
  enteredBy: text(),
  correction: whole(),
  doubled: flag(),
  waitsForGM: flag(),
  settled: choiceOrNull(["trivial", "impossible"]),
  because: text(),
  settledBy: groupOrNull({ holder: text(), item: text(), secret: flag() }),
});

export function lackInSave(save: Save): string | undefined {
  if (save.status === "settled" && !save.settled) return "a settlement";
  if (save.status === "cast" && save.dice?.length !== 2) return "two dice";
  if (save.status !== "rolled") return undefined;
  if (save.dice?.length !== 2) return "two dice";
  return (save.opposed ? save.against?.length === 2 : !save.against)
    ? undefined
    : "the GM's dice exactly when it is opposed";
}

export class SaveData extends CardData<Save> {
  static override defineSchema = () => ({ ...commandFields(), ...saveFields() });

  static override lackIn = lackInSave;

  /** `mod`, `outcome` and `result` are for macros and modules. They are getters, so old cards cost nothing to load. */
  get mod(): number {
    return modOf(this.state);
  }

  get outcome(): number | null {
    return readingIn(this)?.outcome ?? null;
  }

  get result(): Result | null {
    return readingIn(this)?.result ?? null;
  }
}

const readingIn = ({ state, isSound }: SaveData) =>
  state.status === "rolled" && isSound ? readingOf(state) : null;
