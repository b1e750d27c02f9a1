// Reads the Table's line for someone or somewhere new: "The Docks", or "Footman +1: Drunk, Talkative".
import { visible } from "../rules/basics/typography.ts";
import { SIDES } from "../rules/model/actors.ts";
import type { TypedItem } from "./fields.ts";
import { listedIn, readList } from "./items.ts";
import { hasSecretLabel, type Labels, marksAt } from "./labels.ts";
import { looksSecret, roleIn } from "./marks.ts";
import { type Person, readPerson } from "./person.ts";
import { quoted, withQuotesHeld } from "./quotes.ts";
import type { Typed } from "./typed.ts";

export type Start =
  | { as: "place"; name: string; hidden?: boolean }
  | { as: "person"; person: Person; side: (typeof SIDES)[number]; items: TypedItem[] };

/** A line with figures or with Facts after a colon is a person, and any other a place, unless its mark says which. */
export function readStart(typed: string, labels: Labels): Typed<Start>[] {
  const text = visible(typed);
  if (!text) return [];
  const hiding = marksAt(text, labels);
  const open = hiding?.marks.secret && !hiding.marks.type ? hiding.rest : text;
  const marked = roleIn(open);
  const side = SIDES.find((it) => it === marked?.role);
  const line = marked && (side ?? marked.role === "scene") ? marked.rest : open;
  const isHidden = open !== text || (line !== open && marked?.secret === true);
  const tellsSecret = hasSecretLabel(line, labels);
  const held = withQuotesHeld(line);
  const [head = "", ...list] = held.text.split(/ ?[:：] /).map(held.restored);
  const { person } = readPerson(head, { isNpc: true, isWhole: true });
  const hasFigures = (person.count ?? person.modifier ?? person.outAt) !== undefined;
  const isPerson = line === open ? hasFigures || list.length > 0 : side !== undefined;
  const mark = (word: string) => ({
    from: 0,
    to: typed.length,
    text: `${isHidden ? "secret " : ""}${word}: `,
  });
  if (isPerson) {
    const made = { ...person, ...(isHidden && { hidden: true }) };
    const asPlace = { ...mark("scene"), name: "place" as const };
    asPlace.text += list.length && !looksSecret(line) && !tellsSecret ? quoted(line) : line;
    const items = readList(listedIn(list.join(": ")), {}, "member", labels);
    return [
      { text, makes: [{ as: "person", person: made, side: side ?? "foe", items }], switches: [asPlace] },
    ];
  }
  const { name, hidden } = readPerson(line, { isNpc: false, isWhole: !tellsSecret }).person;
  const asPerson = { ...mark("foe"), name: "person" as const };
  asPerson.text += /^"[^"]*: [^"]*"$/.test(line) ? name : line;
  return [{ text, makes: [{ as: "place", name, hidden: hidden ?? isHidden }], switches: [asPerson] }];
}
