// The table of the lines that give a field of an actor or an effect table, such as "Difficulty: -1".
import { unlessRefused } from "../rules/basics/refusal.ts";
import * as shape from "../rules/basics/shape.ts";
import { withSign } from "../text/fields.ts";
import { quotation } from "../text/items.ts";
import { asMarkdown } from "../text/markdown.ts";
import { looksSecret } from "../text/marks.ts";
import { parseNumber } from "../text/numbers.ts";
import { quoted, withQuotesHeld } from "../text/quotes.ts";
import { spoken } from "../text/vocabulary.ts";

export interface Traits {
  concept?: string;
  knownAs?: string;
  picture?: string;
  difficulty?: number;
  grit?: number;
  binary?: boolean;
  factsCount?: boolean;
  /** Markdown, from the quotation under "Notes:". */
  notes?: string;
}

interface Trait {
  word: string;
  /** The types of document that have it, and where they store it. */
  types: string[];
  path: string;
  /** The value for which no line is written. */
  usual: unknown;
  read(value: string): Traits[keyof Traits];
}

const ACTORS = ["npc", "situation", "character"];

/** The players read these, so a value that looks secret stays prose unless it is in quotes. */
const words = (check: shape.Shape<string>) => (value: string) => {
  const { text, nameIn } = withQuotesHeld(value);
  return looksSecret(text) ? undefined : unlessRefused(() => check(nameIn(text), "text"));
};

const answer = (value: string) => ({ yes: true, no: false })[value.toLowerCase()];

export const TRAITS: Record<Exclude<keyof Traits, "notes">, Trait> = {
  concept: { word: "Concept", types: ACTORS, path: "system.concept", usual: "", read: words(shape.line) },
  knownAs: {
    word: "Known as",
    types: ["npc", "situation"],
    path: "prototypeToken.name",
    usual: "",
    read: words(shape.name),
  },
  picture: {
    word: "Picture",
    types: ACTORS,
    path: "img",
    usual: "",
    read: (value) => /^"?(.+\.(?:a?png|avif|gif|jpe?g|svg|webp))"?$/i.exec(value)?.[1],
  },
  difficulty: {
    word: "Difficulty",
    types: ["situation"],
    path: "system.difficulty",
    usual: 0,
    read: (value) => unlessRefused(() => shape.number(parseNumber(value), "number")),
  },
  grit: {
    word: "Grit",
    types: ["character"],
    path: "system.grit",
    usual: 0,
    read: (value) => (/^\d{1,9}$/.test(value) ? Number(value) : undefined),
  },
  binary: { word: "Binary", types: ["save"], path: "system.binary", usual: false, read: answer },
  factsCount: { word: "Facts count", types: ["save"], path: "system.factsCount", usual: true, read: answer },
};

export const traitsOfType = (type: string) =>
  (Object.keys(TRAITS) as (keyof typeof TRAITS)[]).filter((key) => TRAITS[key].types.includes(type));

/** Where a document of this type stores its "Notes:". */
export const notesPathOf = (type: string) => (type === "save" ? "system.description" : "system.notes");

/** The trait that a line's label and its value give to a document of this type. */
export function readTrait(label: string, value: string, type: string): Traits | undefined {
  const english = label
    .replace(spoken`^${"difficulty"}$`, "difficulty")
    .replace(spoken`^${"binary"}$`, "binary");
  const key = traitsOfType(type).find((it) => TRAITS[it].word.toLowerCase() === english.toLowerCase());
  const read = key && value ? TRAITS[key].read(value) : undefined;
  return key && read !== undefined ? { [key]: read } : undefined;
}

function printValue(value: string | number | boolean, key: keyof Traits): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return key === "difficulty" ? withSign(value) : String(value);
  return asMarkdown(looksSecret(value) || /^["'“„«]/.test(value) ? quoted(value) : value);
}

/** A trait's lines, or "" if it has its usual value. */
export function printTrait(key: keyof Traits, traits: Traits): string {
  if (key === "notes") return traits.notes ? `Notes:\n${quotation(traits.notes)}` : "";
  const { word, usual } = TRAITS[key];
  const value = traits[key];
  return value === undefined || value === usual ? "" : `${word}: ${printValue(value, key)}`;
}
