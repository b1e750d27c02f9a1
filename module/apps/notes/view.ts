// The preview of pasted notes: what each heading will be, as the Table will show it, and each line that is in doubt.
import { setsSkills } from "../../commands/importing-notes.ts";
import { plainText } from "../../foundry/dom.ts";
import { explain } from "../../foundry/notices.ts";
import { iconPath } from "../../foundry/system.ts";
import { listed, plural, signed, t } from "../../foundry/words.ts";
import { CLOCK_SIZES } from "../../rules/limits.ts";
import { changesAnything } from "../../notes/merging.ts";
import type { Doubt, NoteLine, Part } from "../../notes/reading.ts";
import { actorTypeOf, headingKey, isNpc } from "../../notes/sections.ts";
import { idOfPart } from "../../notes/wanted.ts";
import { Refusal } from "../../rules/refusal.ts";
import { RESULTS } from "../../rules/result.ts";
import { ROLES } from "../../text/marks.ts";
import { normalise } from "../../rules/names.ts";
import type { NamedPerson } from "../../text/person.ts";
import { importedJournals, isUntouched, type NotesPlan, type Planned } from "../../world/notes/imports.ts";
import { snapshotFor } from "../../world/snapshot.ts";
import { harmTitle } from "../../world/titles.ts";

const why = (doubt: Doubt) => (doubt instanceof Refusal ? explain(doubt) : t(`FG.Notes.Doubt.${doubt}`));

function itemView(item: NoteLine["items"][number], key: string) {
  const {
    type,
    name,
    secret = false,
    level = 1,
    pressure = false,
    value = 0,
    size = CLOCK_SIZES.usual,
    rating = 0,
    bonus = 0,
    quantity = 1,
  } = item;
  const labels = {
    fact: item.about
      ? t("FG.Summary.Card", { title: name, status: t("FG.Fact.AboutName", { name: item.about }) })
      : name,
    skill: `${name} ${signed(rating)}`,
    harm: harmTitle({ level, name }),
    gear: `${quantity === 1 ? name : t("FG.Table.Several", { name, count: quantity })} ${signed(bonus)}`,
    clock: name,
    threat: [item.kind === "harm" && !item.harmName ? harmTitle({ level, name }) : name, item.clock]
      .filter(Boolean)
      .join(" → "),
  };
  return {
    key,
    type,
    name,
    secret,
    pressure,
    value,
    size,
    label: labels[type],
    passing: item.lasting === false,
    canHide: ["fact", "harm", "clock"].includes(type),
  };
}

function statusIn(
  { wanted, merge }: Planned,
  namesakes: ReadonlySet<string>,
  isKnown: boolean,
): string | false {
  const hasCopies = () =>
    snapshotFor()
      .actorsInPlay()
      .some(({ copyOf }) => copyOf === wanted.id);
  if (merge && changesAnything(merge)) return t(hasCopies() ? "FG.Notes.NotCopies" : "FG.Notes.Updated");
  if (merge) return !merge.conflicts.length && t("FG.Notes.Unchanged");
  return namesakes.has(normalise(String(wanted.fields.name)))
    ? t("FG.Notes.Namesake")
    : isKnown && t("FG.Notes.New");
}

function partView(part: Part, status: string | false | undefined, gone: readonly string[] = []) {
  const { key, heading, role, person, traits, lines, secret, doubt } = part;
  const items = lines.flatMap((line) =>
    line.items.filter(({ name }) => !gone.includes(name)).map((item) => itemView(item, line.key)),
  );
  const type = actorTypeOf(role) ?? { table: "save", skills: "skill", text: "journal" }[role as "table"];
  const counted = ({ name, count = 1 }: NamedPerson) =>
    count > 1 ? t("FG.Table.Several", { name, count }) : name;
  return {
    key,
    role,
    status,
    name: counted(person) || t("FG.Notes.Opening"),
    img: iconPath(type),
    isText: role === "text",
    canChange: heading !== "",
    isHidden: role !== "text" && role !== "character" && (secret || person.hidden),
    modifier: isNpc(role) && signed(person.modifier ?? 0),
    difficulty: traits.difficulty && signed(traits.difficulty),
    chips: items.filter((it) => it.type !== "clock" && it.type !== "threat"),
    clocks: items.filter((it) => it.type === "clock"),
    threats: items.filter((it) => it.type === "threat"),
    rows: RESULTS.flatMap((result) =>
      part.rows[result] ? { result, label: t(`FG.Result.${result}`), text: part.rows[result] } : [],
    ),
    cast: part.cast.length > 0 && t("FG.Notes.With", { names: listed(part.cast.map(counted)) }),
    prose: part.prose && plural("FG.Notes.Words", part.prose.split(/\s+/).length),
    doubt: doubt && { why: why(doubt), publicKey: doubt === "secretName" && headingKey(heading) },
    doubts: lines.flatMap((line) =>
      line.doubt
        ? {
            key: line.key,
            text: line.text,
            why: why(line.doubt),
            isOptional: line.isOptional,
            isMade: line.items.length > 0,
          }
        : [],
    ),
  };
}

/** A field's value in a few words. */
function brief(value: unknown): string {
  if (typeof value === "boolean") return t(value ? "FG.Notes.Yes" : "FG.Notes.No");
  const text = plainText(String(value ?? ""));
  return text.length > 120 ? `${text.slice(0, 120)}…` : text || "–";
}

/** Only the first `shown` headings are rendered, so that long notes stay quick to type in. */
export function previewOf(plan: NotesPlan, taken: readonly string[], shown: number) {
  const all = [...plan.actors, ...plan.tables, ...plan.skills, plan.journal];
  const byId = new Map(all.map((it) => [it.wanted.id, it]));
  const namesakes = new Set(game.actors.map(({ name }) => normalise(name)));
  const parts = plan.notes.parts.filter(({ isLabel }) => !isLabel);
  const doubts = parts.flatMap((it) => [it, ...it.lines]).filter(({ doubt }) => doubt).length;
  const count = (type: string) => plan.actors.filter(({ wanted }) => wanted.type === type).length;
  const counts = {
    situation: count("situation"),
    npc: count("npc"),
    character: count("character"),
    save: plan.tables.length,
    skill: plan.skills.length,
  };
  return {
    title: plan.journal.wanted.fields.name,
    isKnown: plan.journal.merge !== undefined,
    summary: Object.entries(counts)
      .filter(([, it]) => it)
      .map(([type, it]) => ({
        count: it,
        label: t(
          CONFIG[type === "save" || type === "skill" ? "Item" : "Actor"].typeLabels[type as never] ?? type,
        ),
      })),
    doubts: doubts > 0 && plural("FG.Notes.Doubts", doubts),
    setsSkills: setsSkills(plan),
    roles: ROLES.map((value) => ({ value, label: t(`FG.Notes.Role.${value}`) })),
    conflicts: all
      .flatMap(({ merge }) => merge?.conflicts ?? [])
      .map(({ key, name, path, mine, theirs }) => ({
        key,
        name,
        field: path.split(".").at(-1),
        mine: brief(mine),
        theirs: brief(theirs),
        isTaken: taken.includes(key),
      })),
    parts: parts.slice(0, shown).map((part) => {
      const planned = byId.get(idOfPart(plan.id, part));
      const status =
        planned &&
        statusIn(planned, actorTypeOf(part.role) ? namesakes : new Set(), plan.journal.merge !== undefined);
      return partView(part, status, planned?.merge?.gone);
    }),
    more: parts.length > shown && plural("FG.Notes.More", parts.length - shown),
  };
}

export const earlierImports = () =>
  importedJournals().map(({ id, name }) => ({ id, name, isUntouched: isUntouched(id ?? "") }));
