import { ensure, refusalOf } from "../basics/refusal.ts";
import { type ActorStep, afterSteps, onePerItem } from "../model/actor-steps.ts";
import { actorOf, nameForCard } from "../model/actors.ts";
import type { Commands } from "../model/commands.ts";
import {
  type Cause,
  type Consequence,
  isInForce,
  type Answerer,
  resistFailed,
} from "../model/consequence.ts";
import { fails, type Result } from "../model/result.ts";
import { readingOf, subjectOf } from "../model/save.ts";
import { cardOf, consequencesOf, ensureGM, type Snapshot } from "../model/snapshot.ts";
import { type CardEvent, privateAmong, privateTo, reveal, type Step } from "../model/steps.ts";
import { crewOf } from "../stage/places.ts";
import { isBackstage } from "../stage/presence.ts";
import { blankDeclaration, edited, suggestedSeverity } from "./declaration.ts";
import { consequenceOf, stateAfterLanding } from "./landing.ts";

/** C1: a consequence follows a failed Throw or a Seven. After a character's success, only npcs may be targets. */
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
  const thrower = snapshot.actor(save.thrower.uuid)?.type;
  ensure(!succeeded || !hitsCharacter || thrower === "npc", "saveSucceeded", { name: save.thrower.name });
  const earns = result !== undefined && fails(result) && thrower === "character";
  return { cause: { save: id, thrower: save.thrower, subject: subjectOf(save), earns, rests: 0 }, result };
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

/** C8: a consequence can be escalated only once, and only after its Resist has failed. */
export function ensureCanEscalate(id: string, snapshot: Snapshot): void {
  const original = consequenceOf(id, snapshot);
  ensure(original.status === "landed" && resistFailed(original), "cannotEscalate");
  const escalated = snapshot
    .followers(id)
    .some((card) => card.type === "consequence" && isInForce(card.state));
  ensure(!escalated, "alreadyEscalated");
}

type Declare = Commands["declare"];

function opened(fields: Declare["blows"][number], command: Declare, snapshot: Snapshot): Consequence {
  const { targets = command.targets, causes: saves = command.causes, offer = "", gain = false } = fields;
  const { escalates = "", inPrivate = false } = command;
  ensure(!escalates || !saves.length, "malformed", { field: "causes" });
  const characters = [
    ...targets.flatMap((uuid) => snapshot.actor(uuid) ?? []),
    ...crewOf(targets, snapshot),
  ].filter((it) => it.type === "character" && !gain);
  const found = [...new Set(saves)].map((id) => readCause(id, characters.length > 0, snapshot));
  const isTaken = (save: string) =>
    [...consequencesOf(save, snapshot).values()].some((it) => it.offer === offer);
  ensure(!offer || !saves.some(isTaken), "alreadyDeclared");
  ensure(!gain || !found.some(({ cause }) => cause.earns), "saveFailed");
  // A private consequence drops the Throw's subject, which others could read in the Harm and in the Grit history.
  const causes = found.map(({ cause }) => (inPrivate ? { ...cause, subject: "" } : cause));
  const answering = [
    ...characters.map(nameForCard),
    ...causes.filter((it) => it.earns).map((it) => it.thrower),
  ];
  const parties = [
    ...new Map(
      answering.filter(({ uuid }) => !snapshot.actor(uuid)?.away).map((it) => [it.uuid, it]),
    ).values(),
  ].map((it): Answerer => ({
    ...it,
    answer: "waiting",
  }));
  const blank = blankDeclaration(suggestedSeverity(found.flatMap((it) => it.result ?? [])));
  const declared = edited(blank, { ...fields, targets }, snapshot);
  const isOnlyBackstage = !parties.length && targets.every((uuid) => isBackstage(actorOf(uuid, snapshot)));
  return {
    status: "open",
    declared,
    parties,
    causes,
    escalates,
    inPrivate: inPrivate || isOnlyBackstage,
    untilShown: !inPrivate && isOnlyBackstage,
    offer,
    gain,
    group: command.blows.length > 1 ? snapshot.commandId : "",
    resist: null,
    softened: null,
    traces: [],
    out: [],
    grit: [],
  };
}

function followsPrivateCard({ blows, causes, escalates }: Declare, snapshot: Snapshot): boolean {
  const cards = [...blows.flatMap((it) => it.causes ?? causes), ...(escalates ? [escalates] : [])];
  return privateAmong(cards, snapshot).length > 0;
}

export function declare(given: Declare, snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const command = { ...given, inPrivate: given.inPrivate ?? followsPrivateCard(given, snapshot) };
  ensure(command.blows.length, "malformed", { field: "blows" });
  if (command.escalates) ensureCanEscalate(command.escalates, snapshot);
  const effects: ActorStep[] = [];
  const saves: string[] = [];

  const posts = command.blows.map((fields): Step => {
    const { card: id } = fields;
    const open = opened(fields, command, snapshot);
    if (!open.inPrivate) saves.push(...open.causes.map((it) => it.save));
    const audience = open.inPrivate && {
      audience: privateTo([...open.parties, ...open.declared.targets], snapshot),
    };
    const post = (state: Consequence, ...events: CardEvent[]): Step => ({
      do: "post",
      card: { id, type: "consequence", state },
      ...audience,
      events: ["consequenceDeclared", ...events],
    });
    if (open.parties.length) return post(open);
    // C6, X5: npcs and away characters do not answer, so a consequence with no other party lands at once.
    const { steps, state } = stateAfterLanding(id, open, {
      ...snapshot,
      actor: afterSteps(snapshot.actor, effects),
    });
    effects.push(...steps);
    return post(state, "consequenceLanded");
  });
  return [...reveal(saves, snapshot), ...onePerItem(effects), ...posts];
}
