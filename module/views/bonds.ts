// S2: whom a Fact is about.
import { t } from "../foundry/words.ts";
import { aboutCandidates, isRecognised } from "../rules/save/likely.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { byName } from "./cast.ts";

/** The name of the one whom a Fact is about, unless that would say who is hidden or in disguise. */
export function nameAbout(uuid: string, snapshot: Snapshot): string {
  const actor = snapshot.actor(uuid);
  return actor && isRecognised(actor) ? actor.ownName : t("FG.Fact.Someone");
}

/** Those whom this user can choose for a Fact to be about. The present choice comes first. */
export function aboutChoices(about: string | null, holder: string | undefined, snapshot: Snapshot) {
  const known = aboutCandidates(snapshot)
    .filter(({ uuid }) => uuid !== holder && uuid !== about)
    .map(({ uuid, ownName }) => ({ uuid, name: ownName }))
    .sort(byName);
  return about ? [{ uuid: about, name: nameAbout(about, snapshot) }, ...known] : known;
}
