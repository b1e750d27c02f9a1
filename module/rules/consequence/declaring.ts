import { actorOf, named } from "../actors.ts";
import type { Commands } from "../commands.ts";
import { ensure, refusalOf } from "../refusal.ts";
import { fails, type Result } from "../result.ts";
import { readingOf, subjectOf } from "../save/state.ts";
import { cardOf, ensureGM, type Snapshot } from "../snapshot.ts";
import { reveal, type Step } from "../steps.ts";
import { blankDeclaration, edited, suggestedSeverity, withoutRepeats } from "./declaration.ts";
import { consequenceOf, landed } from "./landing.ts";
import { resistFailed, stands, type Cause, type Consequence, type Declaration, type Party } from "./state.ts";

/** C1: a consequence follows a failed Throw or a Seven. After a success it can only fall on npcs. */
function readCause(
  id: string,
  hitsCharacter: boolean,
  snapshot: Snapshot,
): { cause: Cause; result?: Result } {
  const card = cardOf(id, snapshot);
  ensure(card.type === "save", "notASave");
  const save = card.state;
  ensure(save.status === "rolled" || save.status === "settled", "saveNotRolled");
  const result = save.status === "rolled" ? readingOf(save).result : undefined;
  const succeeded =
    save.status === "settled" ? save.settled === "trivial" : result === "pass" || result === "crit";
  ensure(!succeeded || !hitsCharacter, "saveSucceeded", { name: save.thrower.name });
  const earns =
    result !== undefined && fails(result) && snapshot.actor(save.thrower.uuid)?.type === "character";
  return { cause: { save: id, thrower: save.thrower, subject: subjectOf(save), earns }, result };
}

/** Whether a consequence for these actors may follow from this Save. */
export function mayFollow(save: string, targets: readonly string[], snapshot: Snapshot): boolean {
  return !refusalOf(() =>
    readCause(
      save,
      targets.some((uuid) => actorOf(uuid, snapshot).type === "character"),
      snapshot,
    ),
  );
}

/** C8. */
function ensureCanEscalate(id: string, snapshot: Snapshot): void {
  const original = consequenceOf(id, snapshot);
  ensure(original.status === "landed" && resistFailed(original), "cannotEscalate");
  const escalated = snapshot.followers(id).some((card) => card.type === "consequence" && stands(card.state));
  ensure(!escalated, "alreadyEscalated");
}

export function declare(
  { blows, targets, causes: saves, escalates = "" }: Commands["declare"],
  snapshot: Snapshot,
): Step[] {
  ensureGM(snapshot);
  ensure(blows.length, "malformed", { field: "blows" });
  ensure(!escalates || !saves.length, "malformed", { field: "causes" });
  if (escalates) ensureCanEscalate(escalates, snapshot);

  const characters = targets
    .flatMap((uuid) => snapshot.actor(uuid) ?? [])
    .filter((it) => it.type === "character");
  const found = [...new Set(saves)].map((id) => readCause(id, characters.length > 0, snapshot));
  const causes = found.map((it) => it.cause);
  const answering = [...characters, ...causes.filter((it) => it.earns).map((it) => it.thrower)];
  const parties = [...new Map(answering.map((it) => [it.uuid, it])).values()].map((it): Party => ({
    ...named(it),
    answer: "waiting",
  }));
  const blank = blankDeclaration(suggestedSeverity(found.flatMap((it) => it.result ?? [])));

  const steps = reveal([...new Set(saves)], snapshot);
  const earlier: Declaration[] = [];
  for (const { card: id, ...fields } of blows) {
    const whole = edited(blank, { ...fields, targets }, snapshot);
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
    const { steps: effects, state } = landed(id, open, snapshot);
    const card = { id, type: "consequence", state } as const;
    steps.push(...effects, { do: "post", card, events: ["consequenceDeclared", "consequenceLanded"] });
  }
  return steps;
}
