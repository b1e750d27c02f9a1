// X3, X6: which threats can follow from which Saves. Each thrower meets the threats of their own foes and place.
import { normalise } from "../basics/names.ts";
import type { Named } from "../model/actors.ts";
import type { SaveCard } from "../model/cards.ts";
import type { Snapshot } from "../model/snapshot.ts";
import type { Stakes } from "../model/threat.ts";
import { byStakes } from "../save/calls.ts";
import { isNear, whereMade } from "../stage/places.ts";
import { threatsAtHand } from "../stage/threats.ts";

/** A threat, and the Saves whose throwers it would fall on. */
export interface AimedThreat {
  threat: Stakes;
  saves: SaveCard[];
}

/** The threats at hand for one of these Saves: those of its foes, of the others' foes who are near, and of its place. */
function threatsMetBy({ state }: SaveCard, all: readonly SaveCard[], snapshot: Snapshot): Stakes[] {
  const where = [whereMade(state, snapshot)];
  const isNearby = ({ uuid }: Named) => {
    const foe = snapshot.actor(uuid);
    return foe !== undefined && isNear(foe, where, snapshot);
  };
  const foes = [...state.foes, ...all.flatMap((it) => it.state.foes).filter(isNearby)];
  return threatsAtHand(
    foes.map(({ uuid }) => uuid),
    where,
    snapshot,
  );
}

/**
 * The threats that these Saves meet, grouped by name. Where two places or two foes have a threat of one name, each
 * thrower gets their own, so that one click ticks the right clocks.
 */
export function threatsByName(saves: readonly SaveCard[], snapshot: Snapshot): AimedThreat[][] {
  const byName = new Map<string, AimedThreat[]>();
  for (const save of saves) {
    for (const threat of threatsMetBy(save, saves, snapshot)) {
      const namesakes = byName.get(normalise(threat.name)) ?? [];
      if (namesakes.some((it) => it.saves.includes(save))) continue;
      const same = namesakes.find((it) => it.threat.holder === threat.holder);
      if (same) same.saves.push(save);
      else byName.set(normalise(threat.name), [...namesakes, { threat, saves: [save] }]);
    }
  }
  return [...byName.values()];
}

/** The stakes of these Saves, grouped in the same way. */
export function stakesByName(saves: readonly SaveCard[]): AimedThreat[][] {
  const byName = new Map<string, AimedThreat[]>();
  for (const group of byStakes(saves)) {
    const threat = group[0].state.stakes;
    if (threat) byName.set(threat.name, [...(byName.get(threat.name) ?? []), { threat, saves: group }]);
  }
  return [...byName.values()];
}
