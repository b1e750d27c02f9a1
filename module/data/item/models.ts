import { CLOCK_SIZES, HARM_LEVELS } from "../../rules/basics/limits.ts";
import type { Threat } from "../../rules/model/threat.ts";
import {
  flag,
  group,
  groupOrNull,
  groups,
  html,
  type PlayFields,
  text,
  textOrNull,
  whole,
} from "../fields.ts";
import { threatFields } from "../message/declaration.ts";

const { TypeDataModel } = foundry.abstract;

/** Foundry gives each field the label `FG.Item.FIELDS.NAME.label`. */
const LABELS = ["FG.Item"];

const skill = () => ({
  description: html(),
  rating: whole(),
  /** The English name of the starter Skill that this Skill was made from, or "". */
  starter: text(),
});

export class SkillData extends TypeDataModel<ReturnType<typeof skill>, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = LABELS;
  static override defineSchema = skill;
}

/** See `Claim`. */
const claims = () => groups({ card: text(), lasting: flag(), reveals: flag() });

/** See `Secrecy`. */
const shownInPlay = () => ({ revealed: flag(), hiddenAgain: flag() });

const fact = () => ({
  description: html(),
  weight: whole(1, { min: 0 }),
  secret: flag(),
  lasting: flag(true),
  /** See `Learned`. */
  learned: groupOrNull({
    save: text(),
    from: text(),
    when: whole(),
    hindered: new foundry.data.fields.ArrayField(text()),
  }),
  retired: flag(),
  about: textOrNull(),
  ...({ ...shownInPlay(), claims: claims(), improvised: flag() } satisfies PlayFields<"fact">),
});

export class FactData extends TypeDataModel<ReturnType<typeof fact>, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = LABELS;
  static override defineSchema = fact;
}

const harm = () => ({
  description: html(),
  level: whole(1, { min: 1, max: HARM_LEVELS.length }),
  cause: text(),
  secret: flag(),
  ...({
    ...shownInPlay(),
    claims: claims(),
    easedTo: whole(),
    easedFrom: whole(),
  } satisfies PlayFields<"harm">),
});

export class HarmData extends TypeDataModel<ReturnType<typeof harm>, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = LABELS;
  static override defineSchema = harm;
}

const gear = () => ({
  description: html(),
  bonus: whole(),
  broken: flag(),
  quantity: whole(1, { min: 0 }),
  ...({ claims: claims() } satisfies PlayFields<"gear">),
});

export class GearData extends TypeDataModel<ReturnType<typeof gear>, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = LABELS;
  static override defineSchema = gear;
}

const table = () => ({
  description: html(),
  binary: flag(),
  factsCount: flag(true),
  rows: group({ crit: text(), pass: text(), seven: text(), failure: text(), fumble: text() }),
});

/** S4: an effect table. */
export class EffectTableData extends TypeDataModel<ReturnType<typeof table>, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = LABELS;
  static override defineSchema = table;
}

const clock = () => ({
  description: html(),
  value: whole(0, { min: 0, max: CLOCK_SIZES.max }),
  /** X4: the clock's prepared value, which Reset restores. */
  start: whole(0, { min: 0, max: CLOCK_SIZES.max }),
  size: whole(CLOCK_SIZES.usual, { min: CLOCK_SIZES.min, max: CLOCK_SIZES.max }),
  secret: flag(),
  /** X2: the clock stands for danger, so a successful Save does not offer to tick it. */
  pressure: flag(),
  ...({
    ...shownInPlay(),
    /** See `Tick`. */
    ticks: groups({ id: text(), by: whole(), size: whole() }),
  } satisfies PlayFields<"clock">),
});

/** X2: a clock of danger or progress. */
export class ClockData extends TypeDataModel<ReturnType<typeof clock>, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = LABELS;
  static override defineSchema = clock;

  override prepareDerivedData(): void {
    this.value = Math.min(this.value, this.size);
  }
}

const threat = () => ({ description: html(), ...threatFields() });

/** X3: a threat. Its fields are declared in data/message/declaration.ts, because a Save's stakes share them. */
export class ThreatData extends TypeDataModel<{ description: ReturnType<typeof html> }, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = LABELS;
  static override defineSchema = threat;

  get threat(): Threat {
    return { ...(this.toObject() as object as Threat), name: this.parent.name };
  }
}

const thread = () => ({
  description: html(),
  /** `withUsualSecrecy` lifts this for all but an npc's. A macro can pass that by, and its thread then gives nothing away. */
  secret: flag(true),
  ...({ ...shownInPlay(), settled: flag() } satisfies PlayFields<"thread">),
});

/** X10: a question, a debt, or what someone wants. */
export class ThreadData extends TypeDataModel<ReturnType<typeof thread>, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = LABELS;
  static override defineSchema = thread;
}
