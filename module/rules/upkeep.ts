import type { Commands } from "./commands.ts";
import { ensure } from "./refusal.ts";
import type { GritStep, Step } from "./steps.ts";
import { ensureGM, ownHolder, type Holder, type World } from "./world.ts";

/** C4: Grit has no cap and never goes below 0. */
export function gritAfter(grit: number, change: GritStep["change"]): number {
  return Math.max(0, "to" in change ? change.to : grit + change.by);
}

/** C3: the level after healing one, or null when the Harm is gone. */
export function healed(level: number): number | null {
  return level > 1 ? level - 1 : null;
}

function ownCharacter(uuid: string, world: World): Holder {
  const holder = ownHolder(uuid, world);
  ensure(holder.type === "character", "onlyCharacters", { name: holder.name });
  return holder;
}

export function changeGrit({ actor, by = 0, to }: Commands["changeGrit"], world: World): Step[] {
  const { grit, name } = ownCharacter(actor, world);
  const change = to === undefined ? { by: Math.max(by, -grit) } : { to };
  ensure(by >= 0 || grit > 0, "noGrit", { name });
  return gritAfter(grit, change) === grit
    ? []
    : [{ do: "grit", actor, change, why: "hand", what: world.sender.name }];
}

/** C5: after a Long Rest, Grit is 0. Harm stays (C3). */
export function longRest({ actors }: Commands["longRest"], world: World): Step[] {
  return [...new Set(actors)]
    .map((uuid) => ownCharacter(uuid, world))
    .filter((character) => character.grit > 0)
    .map(({ uuid }) => ({ do: "grit", actor: uuid, change: { to: 0 }, why: "rest", what: "" }));
}

/** Removes the Facts that the GM was shown, if they are still only for this scene. */
export function endScene({ facts }: Commands["endScene"], world: World): Step[] {
  ensureGM(world);
  return [...new Set(facts.map((fact) => fact.actor))].flatMap((actor): Step[] => {
    const listed = new Set(facts.filter((fact) => fact.actor === actor).map((fact) => fact.item));
    const passing = world
      .holder(actor)
      ?.items.filter((it) => it.type === "fact" && !it.lasting && listed.has(it.id));
    return passing?.length ? [{ do: "removeItems", actor, items: passing.map((it) => it.id) }] : [];
  });
}
