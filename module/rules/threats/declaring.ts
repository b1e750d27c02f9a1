// X3: converts a threat into a consequence's declaration, and a declaration back into a threat.
import { isOut, itemsOfType } from "../actors.ts";
import type { NewDeclaration } from "../commands.ts";
import { severityOfHarm } from "../consequence/declaration.ts";
import { detailsOf } from "../consequence/details.ts";
import { SEVERITIES } from "../consequence/state.ts";
import { LIMITS } from "../limits.ts";
import { normalise } from "../names.ts";
import { ensure } from "../refusal.ts";
import { isNear, isPlace, isWaitingBackstage, placesNear } from "../scene/places.ts";
import type { Snapshot } from "../snapshot.ts";
import { harmOfThreat, kindOfThreat, type Stakes, type Threat } from "./state.ts";

/** The threats of these opponents, and then those of the places where these throwers are (X6). */
export function threatsAtHand(opponents: readonly string[], throwers: readonly string[], snapshot: Snapshot) {
  const facing = opponents.flatMap((uuid) => snapshot.actor(uuid) ?? []).filter((it) => !isOut(it));
  return [...facing, ...placesNear(throwers, snapshot)].flatMap((holder) =>
    itemsOfType(holder, "threat").map((it) => ({ ...it, holder: holder.uuid, hidden: false })),
  );
}

/** X6: stakes that come from another place give way to the threat of that name in the thrower's own, if it has one. */
export function inPlaceOf(thrower: string, stakes: Stakes, snapshot: Snapshot): Stakes {
  const holder = snapshot.actor(stakes.holder);
  if (!holder || !isPlace(holder) || isNear(holder, [thrower], snapshot)) return stakes;
  const own = threatsAtHand([], [thrower], snapshot).find(
    ({ name }) => normalise(name) === normalise(stakes.name),
  );
  return own ? { ...own, hidden: stakes.hidden } : stakes;
}

/** Finds the clock that a threat ticks. The holder's clocks come first, so that each copy of an npc ticks its own. */
function clockOfThreat({ tick, holder }: Stakes, targets: readonly string[], snapshot: Snapshot) {
  const [owner = "", id = owner] = tick.clock.split(".Item.");
  const near = [holder, owner, ...targets].flatMap((uuid) => snapshot.actor(uuid) ?? []);
  const inPlay = snapshot.actorsInPlay().filter((it) => !isWaitingBackstage(it, snapshot));
  const clocks = [...near, ...placesNear(targets, snapshot), ...inPlay].flatMap((actor) =>
    itemsOfType(actor, "clock").map(({ id: item, name }) => ({ actor: actor.uuid, item, name })),
  );
  return clocks.find((it) => it.item === id || normalise(it.name) === normalise(tick.clock));
}

/** The stakes with their clock named by its UUID, so that renaming it before the roll changes nothing. */
export function withClockFound(stakes: Stakes, thrower: string, snapshot: Snapshot): Stakes {
  const clock = stakes.tick.clock && clockOfThreat(stakes, [thrower], snapshot);
  return clock ? { ...stakes, tick: { ...stakes.tick, clock: `${clock.actor}.Item.${clock.item}` } } : stakes;
}

/** The declaration that a threat makes against these targets. Gear or a clock that cannot be found is left out. */
export function declarationFrom(
  threat: Stakes,
  targets: readonly string[],
  snapshot: Snapshot,
): NewDeclaration {
  const { name, text, fact } = threat;
  const harm = harmOfThreat(threat);
  const clock = threat.tick.clock && clockOfThreat(threat, targets, snapshot);
  const breaks = (item: { name: string }) => threat.gear.some((it) => normalise(it) === normalise(item.name));
  return {
    ...detailsOf(threat),
    kind: kindOfThreat(threat),
    severity: SEVERITIES.find((it) => it === threat.severity) ?? severityOfHarm(harm?.level),
    text: text || (harm?.name === name ? "" : name),
    harm,
    gear: targets.flatMap((actor) =>
      itemsOfType(snapshot.actor(actor), "gear")
        .filter(breaks)
        .map(({ id }) => ({ actor, item: id })),
    ),
    fact: {
      ...fact,
      on: fact.on.flatMap((uuid) => (snapshot.actor(uuid) ?? snapshot.actor(threat.holder))?.uuid ?? []),
    },
    tick: clock ? { clock, by: threat.tick.by || undefined } : undefined,
  };
}

/** Turns a declaration that the GM wrote for one occasion into a reusable threat. */
export function threatFrom(declaration: NewDeclaration, snapshot: Snapshot): Threat {
  const { kind, severity = "", text = "", harm, gear = [], fact, tick } = declaration;
  const name = harm?.name ?? (text || fact?.name);
  ensure(name, "needsName");
  return {
    ...detailsOf(declaration),
    kind,
    severity,
    name: [...name].slice(0, LIMITS.name).join(""),
    text: text === name && text.length <= LIMITS.name ? "" : text,
    harm: { level: harm?.level ?? 1, name: "" },
    gear: gear.flatMap(
      ({ actor, item }) => snapshot.actor(actor)?.items.find(({ id }) => id === item)?.name ?? [],
    ),
    fact: { name: "", lasting: false, on: [], ...fact },
    tick: { clock: tick?.clock ? `${tick.clock.actor}.Item.${tick.clock.item}` : "", by: tick?.by ?? 0 },
  };
}
