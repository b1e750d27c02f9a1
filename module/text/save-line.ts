// Resolves the names in a `/save` or `/throw` line to the available Skills, effect tables and Facts.
import { searchable } from "../rules/basics/names.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { straight } from "../rules/basics/typography.ts";
import type { Bonus, Invoked } from "../rules/model/commands.ts";
import type { Invocable } from "../rules/model/items.ts";
import { valueOf } from "../rules/save/entries.ts";
import type { TypedSave } from "./chat-line.ts";
import { allCalled, findByName, hasWords } from "./finding.ts";

type Named = { name: string };

/** An Item that the thrower can invoke. `ally` is the holder's name, if the holder is another character. */
export interface Offer {
  actor: string;
  item: Invocable;
  ally?: string;
}

/** Separates a subject that follows a number, as in "/save -2 poison", or runs into one, as in "/throw exert-1". */
function withSubjectApart(typed: TypedSave, subjects: readonly Named[]): TypedSave {
  const { subject, bonuses } = typed;
  const joined = /(?<=\S)-(\d+)(?: |$)/.exec(straight(subject));
  if (joined && !allCalled(subject, subjects).length) {
    const bonus = { label: subject.slice(joined.index + joined[0].length), value: 0 - Number(joined[1]) };
    return { ...typed, subject: subject.slice(0, joined.index), bonuses: [bonus, ...bonuses] };
  }
  const naming =
    !subject &&
    bonuses.find(
      ({ label, quoted }) => label && !quoted && subjects.some(({ name }) => hasWords(name, label)),
    );
  if (!naming) return typed;
  return {
    ...typed,
    subject: naming.label ?? "",
    bonuses: bonuses.map((it) => (it === naming ? { value: it.value } : it)),
  };
}

/** The Skill or the effect table that a line names, and the rest of the line. A `/save` can name either. */
export function subjectIn<Skill extends Named, Table extends Named>(
  line: TypedSave,
  skills: readonly Skill[],
  tables: readonly Table[],
): { typed: TypedSave; skill?: Skill; table?: Table } {
  const isThrow = line.command === "throw";
  const typed = withSubjectApart(line, isThrow ? skills : tables);
  const { subject } = typed;
  ensure(subject || !isThrow, "whichSkill", { candidates: skills.map(({ name }) => name).join(", ") });
  if (!subject) return { typed };
  const [isSkill, [table]] = [allCalled(subject, skills).length > 0, allCalled(subject, tables)];
  ensure(!isThrow || isSkill || !table, "tableNotSkill", { name: table?.name ?? "" });
  return isThrow || (isSkill && !table)
    ? { typed, skill: findByName(subject, skills) }
    : { typed, table: findByName(subject, tables) };
}

/** If two offers share a name, the earlier one wins. An ally's offer is chosen only if no other matches as well. */
function offerCalled(typed: string, offers: readonly Offer[]): Offer {
  const named = offers.map((offer) => ({
    ...offer,
    name: offer.ally ? `${offer.item.name} (${offer.ally})` : offer.item.name,
  }));
  const isExact = ({ item }: Offer) => searchable(item.name) === searchable(typed);
  const near = named.filter(({ ally }) => !ally);
  const likeliest = [near.filter(isExact), named.filter(isExact), near].find(
    (some) => allCalled(typed, some).length,
  );
  return findByName(typed, likeliest ?? named);
}

/** The Facts and the plain numbers of a line. A number whose label is a Fact's name invokes that Fact. */
export function entriesIn(
  typed: Pick<TypedSave, "facts" | "bonuses">,
  offers: readonly Offer[],
): { facts: Invoked[]; bonuses: Bonus[] } {
  const facts = typed.facts.map(({ name, as }) => {
    const { actor, item } = offerCalled(name, offers);
    ensure(item.type !== "gear" || as === "bonus" || item.bonus < 0, "gearCannotHinder", { name: item.name });
    return { actor, item: item.id, as };
  });
  const bonuses = typed.bonuses.flatMap(({ label = "", value, quoted }) => {
    const starts = ({ item }: Offer) => `${searchable(item.name)} `.startsWith(`${searchable(label)} `);
    if (quoted || !label || !offers.some(starts)) return { label, value };
    const { actor, item } = offerCalled(label, offers.filter(starts));
    const as = value < 0 ? "penalty" : "bonus";
    const isPlain = searchable(item.name) === searchable(label) && valueOf(item, as) === value;
    ensure(isPlain, "labelOrFact", { label, name: item.name });
    facts.push({ actor, item: item.id, as });
    return [];
  });
  return { facts, bonuses };
}
