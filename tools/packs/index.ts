import { readActors } from "./actors.ts";
import { readItems, readyThreats } from "./items.ts";
import { readJournals } from "./journals.ts";
import type { Source } from "./source.ts";
import { stamped } from "./stats.ts";

export interface Pack {
  name: string;
  collection: "items" | "actors" | "journal";
  embedded?: "items" | "pages";
  read(): Source[];
}

/** The compendium packs. system.json lists the same names. */
export const PACKS: Pack[] = [
  { name: "skills", collection: "items", read: () => stamped(readItems("skills")) },
  { name: "samples", collection: "items", read: () => stamped(readItems("samples")) },
  { name: "tables", collection: "items", read: () => stamped(readItems("tables")) },
  { name: "actors", collection: "actors", embedded: "items", read: () => stamped(readActors()) },
  { name: "journals", collection: "journal", embedded: "pages", read: () => stamped(readJournals()) },
  { name: "threats", collection: "items", read: () => stamped(readyThreats()) },
  { name: "cast", collection: "actors", embedded: "items", read: () => stamped(readActors("cast")) },
  {
    name: "adventure",
    collection: "journal",
    embedded: "pages",
    read: () => stamped(readJournals("adventure")),
  },
];
