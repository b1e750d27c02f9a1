// S2: whom a Fact is about.
import { t } from "../foundry/words.ts";
import { itemsOfType, type Named, type PlainActor } from "../rules/model/actors.ts";
import { acquaintancesOf } from "../world/acquaintances.ts";
import { holdersOfBondsWith } from "../world/item-index.ts";
import type { Seen } from "../world/seen.ts";
import { markedSecret } from "../world/titles.ts";
import { byName } from "./cast.ts";

/** Those whom this user knows of, for a Fact to be about. The `present` choice comes first. */
export function aboutChoices(present: Named | null, holder: string | undefined, seen: Seen) {
  const known = acquaintancesOf(seen)
    .filter(({ uuid }) => uuid !== holder && uuid !== present?.uuid)
    .sort(byName);
  return present ? [present, ...known] : known;
}

/** A line for each Fact that someone else has about this actor, as far as the reader may know it. */
export function bondsWith({ original }: PlainActor, seen: Seen): string[] {
  const holders = holdersOfBondsWith(original).flatMap((uuid) => seen.actor(uuid) ?? []);
  return holders.flatMap((holder) =>
    itemsOfType(holder, "fact")
      .filter(({ about, retired }) => about === original && !retired)
      .map(({ name, secret }) =>
        t("FG.Summary.Line", { who: holder.name, what: secret ? markedSecret(name) : name }),
      ),
  );
}
