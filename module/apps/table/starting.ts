// The Table's field that starts a situation, brings in what the world has, or makes an npc from one line.
import { bringByName, isInReach } from "../../commands/bringing.ts";
import { ensureFolder } from "../../commands/importing-notes.ts";
import { ensureWritten } from "../../commands/item-edits.ts";
import { send } from "../../commands/sending.ts";
import { newId } from "../../foundry/system.ts";
import { signed, t } from "../../foundry/words.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { actorUuid } from "../../rules/model/references.ts";
import { actorCalled } from "../../rules/scene/staging.ts";
import { asHeldBy } from "../../text/fields.ts";
import { secrecyIn } from "../../text/marks.ts";
import { ensurePerson } from "../../text/person.ts";
import { readStart, type Start } from "../../text/start-line.ts";
import { type Typed, withoutRepeats } from "../../text/typed.ts";
import { describeItem, itemData } from "../../ui/add-fields.ts";
import { sendingDrafts } from "../../ui/drafts.ts";
import type { TextField } from "../../ui/fields.ts";
import { type Reader, readingIn, showReadings } from "../../ui/readings.ts";
import { actorFinder } from "../../world/notes/imports.ts";
import { worldLabels } from "../../world/notes/labels.ts";
import { seenAsStored } from "../../world/seen.ts";

/** The folder of the npcs that were made on the Table. */
const MET = "fgFolderMet00000";

/** "known" is several of an npc that is in the world or in a compendium, as in "Wrecker x3". */
type Starting = Start | { as: "known"; name: string; typed: string };

/** A name that the world has is that actor, whatever else the line could mean. */
function withKnown(line: Typed<Start>): Typed<Starting> {
  const [start] = line.makes;
  const { name, secret: hidden } = secrecyIn(line.text);
  const only = (made: Starting) => ({ ...line, makes: [made], switches: [] });
  if (actorCalled(name, seenAsStored())) return only({ as: "place", name, hidden });
  if (start?.as !== "person" || start.items.length) return line;
  const { count, modifier, outAt } = start.person;
  const isCounted = count && (modifier ?? outAt) === undefined && isInReach(start.person.name);
  return isCounted ? only({ as: "known", name: start.person.name, typed: line.text }) : line;
}

function describe(start: Starting): string {
  if (start.as !== "person") {
    const known = start.as === "known" ? start.name : actorCalled(start.name, seenAsStored())?.ownName;
    return known ? t("FG.Reading.BringIn", { name: known }) : t("FG.Reading.Place", { name: start.name });
  }
  const { person, items } = start;
  ensurePerson(person);
  ensure(!actorCalled(person.name, seenAsStored()), "nameTaken", { name: person.name });
  const who = t("FG.Reading.Person", { name: person.name, modifier: signed(person.modifier ?? 0) });
  return [who, ...items.map((it) => describeItem(it))].join(" · ");
}

export const START_READER: Reader<Starting> = {
  read: (typed) => readStart(typed, worldLabels()).map(withKnown),
  describe: ({ makes }) => makes.map(describe).join(),
};

async function makePerson({ person, side, items: typed }: Extract<Start, { as: "person" }>): Promise<void> {
  const { name, modifier = 0, outAt, count = 1, hidden } = person;
  await ensureFolder(MET, "Actor", t("FG.Table.Met"));
  const uuidOf = actorFinder();
  const items = withoutRepeats(typed).map((it, index) => ({
    ...itemData(asHeldBy("npc", it), uuidOf),
    sort: index,
  }));
  const data = {
    _id: newId(),
    name,
    type: "npc",
    folder: MET,
    items,
    system: { side, modifier, outAt, hidden: hidden ?? false, inPlay: true },
  } as const;
  await ensureWritten(Actor.implementation.create(data, { keepId: true }));
  if (count > 1) await send({ action: "bringCopy", actor: actorUuid(data._id), count: count - 1 });
}

export async function startFrom(field: TextField): Promise<unknown> {
  const [start] = readingIn(field, START_READER);
  ensure(start, "needsName");
  const work = () => {
    if (start.as === "person") return makePerson(start);
    if (start.as === "known") return bringByName([start.typed]);
    return send({ action: "startSituation", name: start.name, hidden: start.hidden });
  };
  return Promise.all([sendingDrafts([field], work), showReadings(field, START_READER)]);
}
