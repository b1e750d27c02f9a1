import { whole } from "../fields.ts";

const { ObjectField } = foundry.data.fields;

/** Each of the three objects is keyed by id, so that two people's updates merge. */
const chronicle = () => ({
  /** See `Page`. */
  after: whole(),
  entries: new ObjectField(),
  /** What a GM has written in place of a line or a scene's summary. "" removes the line, and null restores it. */
  reworded: new ObjectField(),
  /** A GM's own lines, each as `{ scene, time, text }`, or null once it is removed. */
  added: new ObjectField(),
});

/** A page of the chronicle. It stores entries, and its text is rendered for each reader. */
export class ChronicleData extends foundry.abstract.TypeDataModel<
  ReturnType<typeof chronicle>,
  JournalEntryPage.Implementation
> {
  static override defineSchema = chronicle;
}
