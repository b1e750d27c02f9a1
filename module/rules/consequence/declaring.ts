import type { Commands } from "../commands.ts";
import { normalise } from "../names.ts";
import { ensure } from "../refusal.ts";
import { fails, type Result } from "../result.ts";
import { readingOf, subjectOf } from "../save/state.ts";
import { reveal, type Step } from "../steps.ts";
import { cardOf, ensureGM, named, type World } from "../world.ts";
import { edited, suggestedSeverity } from "./blow.ts";
import { consequenceOf, landed } from "./landing.ts";
import { resistFailed, stands, type Blow, type Cause, type Consequence, type Party } from "./state.ts";

/** C1: a consequence follows a failed Throw or a Seven. A success can only be turned on the opposition. */
function causeOf(id: string, hitsCharacter: boolean, world: World): { cause: Cause; result?: Result } {
  const card = cardOf(id, world);
  ensure(card.type === "save", "notASave");
  const save = card.state;
  ensure(save.status === "rolled" || save.status === "settled", "saveNotRolled");
  const result = save.status === "rolled" ? readingOf(save).result : undefined;
  const succeeded =
    save.status === "settled" ? save.settled === "trivial" : result === "pass" || result === "crit";
  ensure(!succeeded || !hitsCharacter, "saveSucceeded", { name: save.thrower.name });
  const earns =
    result !== undefined && fails(result) && world.holder(save.thrower.uuid)?.type === "character";
  return { cause: { save: id, thrower: save.thrower, subject: subjectOf(save), earns }, result };
}

/** C8. */
function ensureCanEscalate(id: string, world: World): void {
  const original = consequenceOf(id, world);
  ensure(original.status === "landed" && resistFailed(original), "cannotEscalate");
  const escalated = world.followers(id).some((card) => card.type === "consequence" && stands(card.state));
  ensure(!escalated, "alreadyEscalated");
}

/** Consequences that land together must not leave the same Fact, or break the same gear, twice. */
function withoutRepeats(blow: Blow, earlier: readonly Blow[]): Blow {
  const { fact } = blow;
  const same = earlier.flatMap((it) =>
    it.fact && normalise(it.fact.name) === normalise(fact?.name ?? "") ? it.fact.on : [],
  );
  const on = fact?.on.filter((holder) => !same.some((it) => it.uuid === holder.uuid)) ?? [];
  const broken = earlier.flatMap((it) => it.gear);
  return {
    ...blow,
    fact: fact && on.length ? { ...fact, on } : null,
    gear: blow.gear.filter(
      (gear) => !broken.some((it) => it.id === gear.id && it.holder.uuid === gear.holder.uuid),
    ),
  };
}

export function declare(
  { blows, targets, causes: saves, escalates = "" }: Commands["declare"],
  world: World,
): Step[] {
  ensureGM(world);
  ensure(blows.length, "malformed", { field: "blows" });
  ensure(!escalates || !saves.length, "malformed", { field: "causes" });
  if (escalates) ensureCanEscalate(escalates, world);

  const characters = targets
    .flatMap((uuid) => world.holder(uuid) ?? [])
    .filter((it) => it.type === "character");
  const found = [...new Set(saves)].map((id) => causeOf(id, characters.length > 0, world));
  const causes = found.map((it) => it.cause);
  const answering = [...characters, ...causes.filter((it) => it.earns).map((it) => it.thrower)];
  const parties = [...new Map(answering.map((it) => [it.uuid, it])).values()].map((it): Party => ({
    ...named(it),
    answer: "waiting",
  }));
  const severity = suggestedSeverity(found.flatMap((it) => it.result ?? []));
  const blank: Blow = {
    kind: "complication",
    severity,
    text: "",
    targets: [],
    harm: null,
    gear: [],
    fact: null,
  };

  const steps = reveal([...new Set(saves)], world);
  const earlier: Blow[] = [];
  for (const { card: id, ...fields } of blows) {
    const whole = edited(blank, { ...fields, targets }, world);
    const declared = parties.length ? whole : withoutRepeats(whole, earlier);
    earlier.push(declared);
    const open: Consequence = {
      ...{ status: "open", declared, parties, causes, escalates },
      ...{ resist: null, softened: null, traces: [], grit: [] },
    };
    if (parties.length) {
      steps.push({
        do: "post",
        card: { id, type: "consequence", state: open },
        events: ["consequenceDeclared"],
      });
      continue;
    }
    // Only characters answer, so one that hits npcs alone lands at once.
    const { steps: effects, state } = landed(id, open, world);
    const card = { id, type: "consequence", state } as const;
    steps.push(...effects, { do: "post", card, events: ["consequenceDeclared", "consequenceLanded"] });
  }
  return steps;
}
