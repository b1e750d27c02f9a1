// The Table's field that starts a situation, brings in what the world has, or makes an npc from one line.
import { bringByName, isInReach } from "../../commands/bringing.ts";
import { ensureFolder } from "../../commands/importing-notes.ts";
import { written } from "../../commands/item-edits.ts";
import { send } from "../../commands/sending.ts";
import { newId } from "../../foundry/system.ts";
import { signed, t } from "../../foundry/words.ts";
import { ensure } from "../../rules/refusal.ts";
import { actorCalled } from "../../rules/scene/staging.ts";
import { secrecyIn, type TypedItem } from "../../text/item-line.ts";
import { typeMade, withoutRepeats } from "../../text/items.ts";
import { itemData } from "../../text/making.ts";
import { ensurePerson, factsIn, hasNumbers, personIn, type NamedPerson } from "../../text/person.ts";
import { visible } from "../../rules/typography.ts";
import { describeItem } from "../../ui/add-fields.ts";
import { sendingDrafts } from "../../ui/drafts.ts";
import type { TextField } from "../../ui/fields.ts";
import { readingIn, showReadings, type Reader } from "../../ui/readings.ts";
import { actorFinder } from "../../world/notes/imports.ts";
import { snapshotFor } from "../../world/snapshot.ts";

/** The folder of the npcs that were made on the Table. */
const MET = "fgFolderMet00000";

type Start =
  | { as: "place"; name: string; hidden?: boolean }
  | { as: "known"; name: string; typed: string }
  | { as: "person"; person: NamedPerson; facts: TypedItem[] };

function readingsOf(typed: string): Start[] {
  const { name, secret: hidden } = secrecyIn(typed);
  const { person, rest } = personIn(typed);
  const snapshot = snapshotFor();
  const place: Start = { as: "place", name, hidden };
  if (actorCalled(name, snapshot)) return [place];
  const isBare = !hasNumbers(person) && !rest;
  if (isBare && person.count && isInReach(person.name)) return [{ as: "known", name: person.name, typed }];
  const made: Start = { as: "person", person, facts: factsIn(rest) };
  return hasNumbers(person) || person.count ? [made, place] : [place, made];
}

function describe(start: Start): string {
  if (start.as !== "person") {
    const known = start.as === "known" ? start.name : actorCalled(start.name, snapshotFor())?.ownName;
    return known ? t("FG.Reading.BringIn", { name: known }) : t("FG.Reading.Place", { name: start.name });
  }
  const { person, facts } = start;
  ensurePerson(person);
  ensure(!actorCalled(person.name, snapshotFor()), "nameTaken", { name: person.name });
  const who = t("FG.Reading.Person", { name: person.name, modifier: signed(person.modifier ?? 0) });
  return [who, ...facts.map((it) => describeItem("fact", it, []))].join(" · ");
}

export const START_READER: Reader<Start> = {
  read: (typed) =>
    visible(typed)
      ? [{ text: typed, readings: readingsOf(visible(typed)).map((it) => [it]), inDoubt: false }]
      : [],
  describe: (reading) => reading.map(describe).join(),
};

async function makePerson(
  { name, modifier = 0, outAt, count = 1, hidden }: NamedPerson,
  facts: readonly TypedItem[],
): Promise<void> {
  await ensureFolder(MET, "Actor", t("FG.Table.Met"));
  const uuidOf = actorFinder();
  const items = withoutRepeats("fact", facts).map((it, index) => ({
    ...itemData(typeMade("fact", it), it, uuidOf),
    sort: index,
  }));
  const data = {
    _id: newId(),
    name,
    type: "npc",
    folder: MET,
    items,
    system: { modifier, outAt, hidden: hidden ?? false, inPlay: true },
  } as const;
  await written(Actor.implementation.create(data, { keepId: true }));
  if (count > 1) await send({ action: "bringCopy", actor: `Actor.${data._id}`, count: count - 1 });
}

export async function startFrom(field: TextField): Promise<unknown> {
  const [start] = readingIn(field, START_READER);
  ensure(start, "needsName");
  const work = () =>
    start.as === "person"
      ? makePerson(start.person, start.facts)
      : start.as === "known"
        ? bringByName([start.typed])
        : send({ action: "startSituation", name: start.name, hidden: start.hidden });
  return Promise.all([sendingDrafts([field], work), showReadings(field, START_READER)]);
}
