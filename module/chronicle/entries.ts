// What the chronicle stores of one card, or of one change to a character's story. It is data, and holds no sentence.
import type words from "../../lang/en.json";
import { derivedId } from "../rules/basics/derived-id.ts";
import { subjectOfDeclaration } from "../rules/consequence/declaration.ts";
import {
  type FindActor,
  healedHarm,
  itemsOfType,
  type Named,
  nameForCard,
  type PlainActor,
} from "../rules/model/actors.ts";
import { type Card, isTakenBack } from "../rules/model/cards.ts";
import { wasUnfilled } from "../rules/model/clock.ts";
import { type Consequence, resistFailed } from "../rules/model/consequence.ts";
import type { EffectType } from "../rules/model/effects/index.ts";
import type { News } from "../rules/model/news.ts";
import type { Rest } from "../rules/model/rest.ts";
import { agreedMod, resultOf, type Save, type Skill } from "../rules/model/save.ts";
import type { SceneEnd } from "../rules/model/scene-end.ts";
import type { Snapshot } from "../rules/model/snapshot.ts";
import { hasFailed } from "../rules/save/calls.ts";
import { isDifficulty } from "../rules/save/entries.ts";
import type { Mention } from "../rules/seen/viewer.ts";

/** The data for one sentence. */
export interface Telling {
  says: keyof typeof words.FG.Chronicle.Says;
  who: Named[];
  what?: string;
  level?: number;
  skill?: Pick<Skill, "name" | "starter">;
  against?: Named[];
  /** The sentence is left out for a reader who may not know one of these. */
  items?: Mention[];
  /** For a full clock: the id of the tick that filled it. */
  tick?: string;
  /** The sentence is left out once all of these entries have been taken back. */
  needs?: string[];
}

/** What is kept of a roll for "failed lately" and "used lately". */
export interface RollRecord {
  actor: string;
  failed: boolean;
  /** The Mod without the place's difficulty. */
  mod: number;
  /** The ids of the Items that were invoked. */
  used: string[];
  isPrivate?: boolean;
}

/** A scene's end or a rest, which gives the lines before it their heading. */
export type Ending = Pick<SceneEnd, "situations" | "place" | "cast" | "summary" | "present"> & {
  isRest: boolean;
};

export interface ChronicleEntry {
  /** When its card was posted, on the server's clock. A card that is answered late stays in its own scene. */
  time: number;
  tells: Telling[];
  /** The id of the entry that this follows from, whose line it continues. */
  cause?: string;
  /** Other entries that it follows from, whose lines join that one. */
  also?: string[];
  /** The id that the two sides of a contest share. It is one beat, which the first side tells. */
  contest?: string;
  /** Orders the cards that were posted together, and so have one `time`. */
  order?: number;
  place?: string;
  /** It is told only if something follows from it, as a plain success is. */
  isRoutine?: boolean;
  /** Only the GMs read it. */
  isPrivate?: boolean;
  roll?: RollRecord;
  ends?: Ending;
}

export function rollRecordOf(save: Save): RollRecord | undefined {
  if (save.status !== "rolled") return undefined;
  const mod = agreedMod({ ...save, entries: save.entries.filter((it) => !isDifficulty(it)) });
  return {
    actor: save.thrower.uuid,
    failed: hasFailed(save),
    mod,
    used: save.entries.flatMap(({ item }) => item || []),
  };
}

type Body = Omit<ChronicleEntry, "time">;

/** Whom a Save was against: its rival, its foes, or else the npc whose threat was at stake. */
function opponentsIn({ rival, foes, stakes }: Save, snapshot: Snapshot): Named[] {
  if (rival) return [rival];
  const threatener = stakes && !stakes.hidden ? snapshot.actor(stakes.holder) : undefined;
  return !foes.length && threatener?.type === "npc" ? [nameForCard(threatener)] : foes;
}

function saveEntry(save: Save, snapshot: Snapshot): Body {
  const result = resultOf(save);
  if (!result) return { tells: [] };
  const { thrower, attempt, table, skill, rival, place } = save;
  const against = opponentsIn(save, snapshot);
  const isNews = Boolean(rival) || (save.ownModifier === null && result !== "pass" && result !== "seven");
  return {
    place,
    tells: [
      {
        says: result,
        who: [thrower],
        against,
        what: attempt || table?.name,
        skill: skill ? { name: skill.name, starter: skill.starter } : undefined,
      },
    ],
    isRoutine: !isNews,
    contest: rival ? save.group : undefined,
    roll: rollRecordOf(save),
  };
}

function consequenceEntry(consequence: Consequence): Body {
  const { status, declared, softened, resist, out, traces, causes, escalates, gain } = consequence;
  if (status !== "landed" && status !== "avoided") return { tells: [] };
  const { targets: who, harm, gear, fact, tick, text } = softened ?? declared;
  const mentions = (...types: EffectType[]) =>
    traces.filter(({ type }) => types.includes(type)).map(({ holder, id }) => ({ holder: holder.uuid, id }));
  const success = status === "avoided" ? "avoided" : "resisted";
  const verb = resistFailed(consequence) ? "resistFailed" : success;
  const resisting: Telling[] = resist
    ? [
        {
          says: verb,
          who: [resist.thrower],
          what: subjectOfDeclaration(declared),
          items: mentions("harm", "fact"),
        },
      ]
    : [];
  // The sentence of a Resist has quoted what was declared.
  const isNew = text && !(resist && text === subjectOfDeclaration(declared));
  const befell: Telling[] = isNew ? [{ says: "befell", who, what: text, items: mentions("harm") }] : [];
  const effects: (Telling | false | null)[] = [
    harm && { says: "harmed", who, what: harm.name, level: harm.level, items: mentions("harm") },
    ...gear.map(({ holder, name }): Telling => ({ says: "broke", who: [holder], what: name })),
    fact && { says: "marked", who: fact.on, what: fact.name, items: mentions("fact") },
    gain &&
      tick &&
      !tick.secret && { says: "advanced", who: [tick.holder], what: tick.name, items: mentions("tick") },
    out.length > 0 && { says: "out", who: out },
  ];
  return {
    cause: escalates || causes.at(-1)?.save,
    also: causes.length > 1 ? causes.slice(0, -1).map(({ save }) => save) : undefined,
    tells: [...resisting, ...befell, ...(status === "avoided" ? [] : effects.flatMap((it) => it || []))],
  };
}

function restEntry({ rested, situations, present }: Rest): Body {
  const tells = rested.flatMap(({ uuid, name, mendings }) =>
    mendings.flatMap(({ how, id, name: what, level, secret, source }): Telling | [] =>
      // Harm that has healed is in the character's story, and is told from there.
      how === "healed"
        ? []
        : {
            says: how,
            who: [{ uuid, name }],
            what,
            level: level - 1,
            needs: how === "mended" && source ? (JSON.parse(source) as string[]) : undefined,
            items: [{ holder: uuid, id, wasSecret: secret }],
          },
    ),
  );
  return { tells, ends: { isRest: true, situations, present, place: "", cast: [], summary: "" } };
}

/** A scene's start needs no line, since its end gives its heading. */
function newsEntry({ status, tidings }: News): Body {
  if (status === "scene") return { tells: [] };
  const tells = tidings.map(({ holder, item: id, name: what }): Telling => {
    if (!holder) return { says: "settledOnNobody", who: [], what };
    return { says: status, who: [holder], what, items: [{ holder: holder.uuid, id }] };
  });
  return { tells };
}

function bodyOf({ type, state }: Card, snapshot: Snapshot): Body {
  switch (type) {
    case "save":
      return saveEntry(state, snapshot);
    case "consequence":
      return consequenceEntry(state);
    case "proposal": {
      const items = [{ holder: state.learner.uuid, id: derivedId(state.save, "learned") }];
      return {
        cause: state.save,
        tells:
          state.status === "gained"
            ? [{ says: "learned", who: [state.learner], what: state.name, items }]
            : [],
      };
    }
    case "clock": {
      const { holder, item: id, name: what, tick, closedAs } = state;
      const filled: Telling = {
        says: "filled",
        who: [holder],
        what,
        tick,
        items: [{ holder: holder.uuid, id }],
      };
      return { cause: tick, place: holder.uuid, tells: closedAs === "emptied" ? [] : [filled] };
    }
    case "scene": {
      const { situations, place, cast, summary, present } = state;
      return { tells: [], ends: { isRest: false, situations, place, cast, summary, present } };
    }
    case "rest":
      return restEntry(state);
    case "news":
      return newsEntry(state);
  }
}

/** A card's entry, or null if the card has been taken back. Of a private card nothing is kept but its roll. */
export function entryOf(
  card: Card,
  { time, order, isPublic }: { time: number; order?: number; isPublic: boolean },
  snapshot: Snapshot,
): ChronicleEntry | null {
  if (isTakenBack(card)) return null;
  const body = { ...bodyOf(card, snapshot), order };
  // The end of a hidden place is a private card, but still gives its lines their heading. What befell the hidden is told
  // to the GMs.
  const isBackstage =
    (card.type === "consequence" && card.state.untilShown) || (card.type === "news" && !isPublic);
  if (isBackstage) return { time, ...body, isPrivate: true };
  return isPublic || card.type === "scene"
    ? { time, ...body }
    : { time, tells: [], roll: body.roll && { ...body.roll, isPrivate: true } };
}

/** What a character's sheet says has happened with no card: healed and eased Harm, and retired Facts, each by its key. */
export function storyTellings(actor: PlainActor): Map<string, Telling> {
  const telling = (
    says: Telling["says"],
    { id, name, secret, level }: { id: string; name: string; secret: boolean; level?: number },
  ) =>
    [
      `${id} ${says}${says === "eased" ? level : ""} ${actor.uuid}`,
      {
        says,
        who: [nameForCard(actor)],
        what: name,
        level,
        items: [{ holder: actor.uuid, id, wasSecret: secret }],
      },
    ] as [string, Telling];
  return new Map([
    ...itemsOfType(actor, "harm")
      .filter(({ easedTo, level }) => easedTo === level)
      .map((it) => telling("eased", it)),
    ...healedHarm(actor).map((it) => telling("healed", it)),
    ...itemsOfType(actor, "fact")
      .filter(({ retired }) => retired)
      .map((it) => telling("retired", it)),
  ]);
}

/** Whether the sheets now contradict a sentence: its Fact is back, its thread is open, its Harm is as bad again, or its clock was not full. */
export function isContradicted(
  { says, level = 0, tick = "", items: [mention] = [] }: Pick<Telling, "says" | "level" | "tick" | "items">,
  find: FindActor,
): boolean {
  const holder = mention && find(mention.holder);
  const item = holder?.items.find(({ id }) => id === mention?.id);
  if (says === "healed") return item !== undefined || holder?.healed[mention?.id ?? ""] === null;
  if (says === "retired") return item?.type === "fact" && !item.retired;
  if (says === "settled") return item?.type === "thread" && !item.settled;
  if (says === "eased") return item?.type === "harm" && item.level > level;
  return says === "filled" && item?.type === "clock" && wasUnfilled(tick, item);
}

/** The entries of a page, by id. Null stands for one that was taken back. */
export type Entries = ReadonlyMap<string, ChronicleEntry | null>;
