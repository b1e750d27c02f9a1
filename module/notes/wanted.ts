// A document that notes want. Its id comes from their title and its name, so the same notes make the same documents.
import { derivedId } from "../rules/derived-id.ts";
import { normalise } from "../rules/names.ts";
import type { Part } from "./reading.ts";
import { actorTypeOf } from "./sections.ts";

/** A document's fields, by their paths. */
export type Fields = Record<string, unknown>;

export interface Wanted {
  id: string;
  type: string;
  fields: Fields;
  /** An actor's Items, or a journal's pages. */
  children: Wanted[];
}

const SORT_STEP = 100_000;

export const importIdOf = (title: string) => derivedId("notes", normalise(title));

/** Two headings with one name and one type are the same thing, so an npc can be named under several scenes. */
export const idOfPart = (
  importId: string,
  { role, person, owner, renamed }: Pick<Part, "role" | "person" | "owner" | "renamed">,
): string =>
  renamed ??
  derivedId(owner ? idOfPart(importId, owner) : importId, actorTypeOf(role) ?? role, normalise(person.name));

export const inOrder = (documents: readonly Wanted[]) =>
  documents.map((it, index) => ({ ...it, fields: { ...it.fields, sort: (index + 1) * SORT_STEP } }));
