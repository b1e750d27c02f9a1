// S2: whom a Fact is about.
import type { Named } from "../rules/model/actors.ts";
import { aboutCandidates } from "../rules/save/likely.ts";
import type { Seen } from "../world/seen.ts";
import { byName } from "./cast.ts";

/** Those whom this user can choose for a Fact to be about. The `present` choice comes first. */
export function aboutChoices(present: Named | null, holder: string | undefined, seen: Seen) {
  const known = aboutCandidates(seen)
    .filter(({ uuid }) => uuid !== holder && uuid !== present?.uuid)
    .map(({ uuid, ownName }) => ({ uuid, name: ownName }))
    .sort(byName);
  return present ? [present, ...known] : known;
}
