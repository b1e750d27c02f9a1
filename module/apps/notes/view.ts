// What the window says of the notes as a whole: what they make, what the players will see, and what they change.
import { plainText } from "../../foundry/dom.ts";
import { iconPath } from "../../foundry/system.ts";
import { listed, plural, t } from "../../foundry/words.ts";
import { actorTypeOf, isPublic } from "../../notes/holders.ts";
import type { Change } from "../../notes/merging.ts";
import { CLOCK_SIZES } from "../../rules/basics/limits.ts";
import type { TypedItem } from "../../text/fields.ts";
import type { NotesPlan, Planned } from "../../world/notes/imports.ts";
import { labelsOfLanguage, taughtLabels } from "../../world/notes/labels.ts";
import { harmTitle } from "../../world/titles.ts";
import { counted, storedAs } from "./lines.ts";

const LONGEST_VALUE = 120;

export function summaryOf({ actors, tables, skills }: NotesPlan) {
  const count = (type: string) => actors.filter(({ wanted }) => wanted.type === type).length;
  const all = [
    { count: count("situation"), label: t("TYPES.Actor.situation") },
    { count: count("npc"), label: t("TYPES.Actor.npc") },
    { count: count("character"), label: t("TYPES.Actor.character") },
    { count: tables.length, label: t("TYPES.Item.save") },
    { count: skills.length, label: t("TYPES.Item.skill") },
  ];
  return all.filter((it) => it.count);
}

/** What each scene and npc will show the players once it is brought into play. */
export function playersView(plan: NotesPlan, ticked: readonly string[]) {
  const stored = storedAs(plan, ticked);
  const chipOf = ({ type, name, level = 1 }: TypedItem) =>
    type === "harm" ? harmTitle({ level, name }) : name;
  return plan.notes.holders.flatMap(({ line, role, person, traits, items }) => {
    const type = actorTypeOf(role);
    if (!type || type === "character" || person.hidden) return [];
    const shown = items.map(({ item }) => stored(item)).filter((it) => isPublic(it) && it.type !== "skill");
    return {
      at: line.at,
      name: counted({ ...person, name: traits.knownAs ?? person.name }),
      concept: traits.concept,
      img: iconPath(type),
      chips: shown.filter((it) => it.type !== "clock").map(chipOf),
      clocks: shown
        .filter((it) => it.type === "clock")
        .map(({ name, pressure, value = 0, size = CLOCK_SIZES.usual }) => ({ name, pressure, value, size })),
    };
  });
}

/** Two values in a few words each, from the place where they begin to differ. */
function briefly(values: readonly [unknown, unknown]): string[] {
  const [mine = "", theirs = ""] = values.map((value) =>
    typeof value === "boolean" ? t(value ? "FG.Notes.Yes" : "FG.Notes.No") : plainText(String(value ?? "")),
  );
  const isLong = Math.max(mine.length, theirs.length) > LONGEST_VALUE;
  const differs = mine.split("").findIndex((letter, index) => letter !== theirs[index]);
  const from = isLong ? Math.max(0, (differs < 0 ? mine.length : differs) - LONGEST_VALUE / 4) : 0;
  return [mine, theirs].map((text) => {
    const end = text.length > from + LONGEST_VALUE ? "…" : "";
    return `${from ? "…" : ""}${text.slice(from, from + LONGEST_VALUE)}${end}` || "–";
  });
}

const isAsked = (is: Change["is"]) => is !== "new" && is !== "secret" && is !== "changed";

function changeView({ is, key, name, conflict, replaces }: Change, ticked: readonly string[]) {
  const [mine, theirs] = conflict ? briefly([conflict.mine, conflict.theirs]) : [];

  return {
    is,
    key,
    name,
    isTicked: ticked.includes(key),
    replaces: replaces && {
      key: replaces.key,
      isTicked: ticked.includes(replaces.key),
      question: t("FG.Notes.Tick.replaces", { name: replaces.name }),
    },
    status: t(`FG.Notes.Change.${is}`),
    question: isAsked(is) && t(`FG.Notes.Tick.${is}`, { mine: mine ?? "", theirs: theirs ?? "" }),
  };
}

/** What is new, changed and no longer in the notes, under the name of the actor or the journal that has it. */
export function changesOf(plan: NotesPlan, ticked: readonly string[]) {
  const wasPasted = plan.isKnown || plan.gone.length > 0;
  const all: Planned[] = [...plan.actors, ...plan.tables, ...plan.skills];
  const journal = plan.isKnown ? plan.journal() : undefined;
  const fresh = all.filter(({ merge }) => !merge && wasPasted);
  const whole: Change[] = [
    ...fresh.map(({ wanted }): Change => ({ is: "new", key: wanted.id, name: String(wanted.fields.name) })),
    ...plan.gone.map(({ document: { id, name } }): Change => ({ is: "gone", key: id ?? "", name })),
  ];
  const groups = [
    { key: "whole", name: "", changes: whole },
    ...[...all, ...(journal ? [journal] : [])].map((it) => ({
      key: it.wanted.id,
      name: it === journal ? t("FG.Notes.Journal") : (it.document?.name ?? ""),
      changes: it.merge?.listed ?? [],
    })),
  ].filter(({ changes }) => changes.length);
  const changes = groups.flatMap((it) => it.changes);
  const goneKeys = changes.filter(({ is }) => is === "gone").map(({ key }) => key);
  return {
    count: changes.length,
    hasQuestions: changes.some(({ is }) => isAsked(is)),
    goneKeys,
    canTickAll: goneKeys.length > 1 && goneKeys.some((key) => !ticked.includes(key)),
    groups: groups.map((group) => ({ ...group, changes: group.changes.map((it) => changeView(it, ticked)) })),
  };
}

/** Whether most of what was pasted under this title is not in these notes, as when they are another evening's. */
export function seemsOther(plan: NotesPlan): boolean {
  if (!plan.isKnown) return false;
  const kept = plan.actors.filter(({ wanted, merge }) => merge && !wanted.isFound).length;
  if (kept || plan.gone.length) return plan.gone.length >= kept;
  return plan.journal().merge?.listed.some(({ is }) => is !== "new") === true;
}

export function labelsView() {
  const meaning = (means: string) => t(`FG.Notes.Means.${means}`);
  const taught = taughtLabels().map(({ label, means }) => ({ label, means: meaning(means) }));
  return {
    taught,
    title: plural("FG.Notes.Labels", taught.length),
    shipped: t("FG.Notes.Shipped", { labels: listed(labelsOfLanguage().map(({ label }) => label)) }),
  };
}
