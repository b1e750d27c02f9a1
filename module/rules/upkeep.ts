import type { GritStep } from "./actor-steps.ts";
import { ownActor, type PlainActor, type PlainItem } from "./actors.ts";
import type { Commands } from "./commands.ts";
import { ensure } from "./refusal.ts";
import { ensureGM, type Snapshot } from "./snapshot.ts";
import type { Step } from "./steps.ts";

/** C4: Grit has no cap and never goes below 0. */
export function gritAfter(grit: number, change: GritStep["change"]): number {
  return Math.max(0, "to" in change ? change.to : grit + change.by);
}

/** C3: the level after healing one, or null when the Harm is gone. */
export function healed(level: number): number | null {
  return level > 1 ? level - 1 : null;
}

const isPassing = (item: PlainItem) => item.type === "fact" && !item.lasting;

function ownCharacter(uuid: string, snapshot: Snapshot): PlainActor {
  const actor = ownActor(uuid, snapshot);
  ensure(actor.type === "character", "onlyCharacters", { name: actor.name });
  return actor;
}

export function changeGrit({ actor, by = 0, to }: Commands["changeGrit"], snapshot: Snapshot): Step[] {
  const { grit, name } = ownCharacter(actor, snapshot);
  const change = to === undefined ? { by: Math.max(by, -grit) } : { to };
  ensure(by >= 0 || grit > 0, "noGrit", { name });
  return gritAfter(grit, change) === grit
    ? []
    : [{ do: "grit", actor, change, why: "hand", what: snapshot.sender.name }];
}

/** C5: after a Long Rest, Grit is 0. Harm stays (C3). */
export function longRest({ actors }: Commands["longRest"], snapshot: Snapshot): Step[] {
  return [...new Set(actors)]
    .map((uuid) => ownCharacter(uuid, snapshot))
    .filter((character) => character.grit > 0)
    .map(({ uuid }) => ({ do: "grit", actor: uuid, change: { to: 0 }, why: "rest", what: "" }));
}

/** The Facts that end with the scene. A situation that is not in play is kept ready for later, with its Facts. */
export function passingFacts(actors: readonly PlainActor[]) {
  return actors
    .filter((actor) => actor.type !== "situation" || actor.inPlay)
    .flatMap((actor) => actor.items.filter(isPassing).map((fact) => ({ actor, fact })));
}

/** Removes the Facts that the GM was shown, if they are still only for this scene. */
export function endScene({ facts }: Commands["endScene"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  return [...new Set(facts.map((fact) => fact.actor))].flatMap((actor): Step[] => {
    const listed = new Set(facts.filter((fact) => fact.actor === actor).map((fact) => fact.item));
    const passing = snapshot.actor(actor)?.items.filter((it) => isPassing(it) && listed.has(it.id));
    return passing?.length ? [{ do: "removeItems", actor, items: passing.map((it) => it.id) }] : [];
  });
}
