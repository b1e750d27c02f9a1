// X1: bringing actors into play by name, for `/bring` and the Table.
import { LIMITS } from "../rules/basics/limits.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { whole } from "../rules/basics/shape.ts";
import { actorOf, isOut, type PlainActor } from "../rules/model/actors.ts";
import { isNear, isPlace } from "../rules/stage/places.ts";
import { allCalled, findByName } from "../text/finding.ts";
import { secrecyIn } from "../text/marks.ts";
import { formerNamesOf } from "../world/former-names.ts";
import { importedFrom } from "../world/importing.ts";
import { snapshotFor } from "../world/snapshot.ts";
import { send } from "./sending.ts";

/** A name and how many of it, as in "Wrecker x3". */
const COUNTED = /^(.+) [x×] ?(\d+)$/i;

/** The npcs and situations of the world, and then those of the compendia that it has not imported. */
function actorsInReach(): { uuid: string; name: string; aliases?: string[] }[] {
  const isStaged = (it: object) => "type" in it && (it.type === "npc" || it.type === "situation");
  const packed = game.packs
    .filter(({ documentName }) => documentName === "Actor")
    .flatMap(({ index }) => index.contents);
  return [
    ...game.actors
      .filter(isStaged)
      .map((it) => ({ uuid: it.uuid, name: it.name, aliases: formerNamesOf(it) })),
    ...packed
      .filter((it) => isStaged(it) && !game.actors.has(it._id ?? ""))
      .map(({ uuid, name = "" }) => ({ uuid, name })),
  ];
}

export const isInReach = (name: string) => allCalled(name, actorsInReach()).length > 0;

/**
 * Brings situations and npcs into play by name, from the world or any compendium. "Wrecker x3" adds copies
 * until there are three who are not out, and "hidden: Wrecker" brings the Wrecker in hidden. Npcs are put in the place
 * that is named before them (X6).
 */
export async function bringByName(names: readonly string[]): Promise<void> {
  ensure(game.user.isGM, "gmOnly");
  ensure(names.length, "needsName");
  const inReach = actorsInReach();
  const wanted = names.map((typed) => {
    const { name: text, secret: hidden } = secrecyIn(typed);
    const [, name = text, count = "1"] = COUNTED.exec(text) ?? [];
    const found = findByName(name, inReach);
    return { found, hidden, count: whole(1, LIMITS.consequences)(Number(count), "count") };
  });
  let place: string | undefined;
  for (const { found, count, hidden } of wanted) {
    const { uuid } = await importedFrom(found.uuid);
    if (!isOut(actorOf(uuid, snapshotFor()))) await send({ action: "bringIn", actor: uuid, hidden, place });
    const snapshot = snapshotFor();
    const isThere = (it: PlainActor) => isNear(it, place ? [place] : [], snapshot) && !isOut(it);
    const there = snapshot.actorsAtTable().filter((it) => it.original === uuid && isThere(it)).length;
    if (isPlace(actorOf(uuid, snapshot))) place = uuid;
    else if (count > there)
      await send({ action: "bringCopy", actor: uuid, hidden, place, count: count - there });
  }
}
