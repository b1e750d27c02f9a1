// X1, X2: a gain is what a success wins: ticks, or Harm to a foe. It is declared as a consequence that lands at once.
import { isOut, itemsOfType, type PlainActor } from "../model/actors.ts";
import type { Result } from "../model/result.ts";
import { resultOf, type Save } from "../model/save.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { placesNear, whereMade } from "../stage/places.ts";

const WORTH: Partial<Record<Result, number>> = { seven: 1, pass: 2, crit: 3 };

/** What a character's successful Save is worth, the clocks and foes that it could count against, and the secrets that it could find. */
export function gainsOf(save: Save, snapshot: Snapshot) {
  const result = resultOf(save);
  const worth = result && WORTH[result];
  const thrower = snapshot.actor(save.thrower.uuid);
  if (!worth || thrower?.type !== "character") return undefined;
  const faced = save.foes.flatMap(({ uuid }) => snapshot.actor(uuid) ?? []).filter((it) => !isOut(it));
  const met = [...faced, ...placesNear([whereMade(save, snapshot)], snapshot)];
  const holders = [...met, thrower];
  const otherPlaces = placesNear([], snapshot).filter((it) => !holders.some(({ uuid }) => uuid === it.uuid));
  return {
    worth,
    foes: faced.filter(({ side }) => side === "foe"),
    secrets: secretFactsOf(met.filter(({ hidden }) => !hidden)),
    holders,
    clocks: progressClocksOf(holders),
    clocksElsewhere: progressClocksOf(otherPlaces),
  };
}

const progressClocksOf = (holders: readonly PlainActor[]) =>
  holders.flatMap((holder) =>
    itemsOfType(holder, "clock")
      .filter(({ pressure, value, size }) => !pressure && value < size)
      .map((clock) => ({ holder, clock })),
  );

const secretFactsOf = (holders: readonly PlainActor[]) =>
  holders.flatMap((holder) =>
    itemsOfType(holder, "fact")
      .filter(({ secret, retired }) => secret && !retired)
      .map((fact) => ({ holder, fact })),
  );
