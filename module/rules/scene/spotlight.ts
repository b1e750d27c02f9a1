// X8: who has not yet had a turn in this scene. A turn is a Save that was made, or one that the GM has marked. Saves are
// read from the chat log, so that a player's Throw stays a single write.
import type { ActorStep } from "../model/actor-steps.ts";
import { ownCharacter } from "../model/actors.ts";
import type { Commands } from "../model/commands.ts";
import { ensureGM, type Snapshot } from "../model/snapshot.ts";
import type { Step } from "../model/steps.ts";
import { cardsOfThisScene, partyPresent } from "../stage/presence.ts";

const MARKS_KEPT = 20;

/** The turns of this scene that the snapshot's user may know of, oldest first. `mark` is the id of a marked one. */
function turnsIn(snapshot: Snapshot): { actor: string; time: number; mark?: string }[] {
  const saves = cardsOfThisScene(snapshot).flatMap(({ id, type, state }) => {
    const isMade = type === "save" && state.status !== "open" && state.status !== "void";
    return isMade && snapshot.sight(id) !== "hidden"
      ? { actor: state.thrower.uuid, time: snapshot.timeOf(id) }
      : [];
  });
  const marks = partyPresent(snapshot).flatMap(({ uuid, turns }) =>
    turns.map(({ id, time }) => ({ actor: uuid, time, mark: id })),
  );
  return [...saves, ...marks].sort((a, b) => a.time - b.time);
}

/** A round ends when everyone who is there has had a turn. Nobody has waited longest while several have waited alike. */
export function spotlight(snapshot: Snapshot) {
  const everyone = partyPresent(snapshot).map(({ uuid }) => uuid);
  const turns = turnsIn(snapshot).filter(({ actor }) => everyone.includes(actor));
  const hadTurn = new Set<string>();
  for (const { actor } of turns) if (hadTurn.add(actor).size === everyone.length) hadTurn.clear();
  const lastTurnOf = (uuid: string) => turns.findLastIndex(({ actor }) => actor === uuid);
  const [first = "", second] = everyone
    .filter((it) => !hadTurn.has(it))
    .sort((a, b) => lastTurnOf(a) - lastTurnOf(b));
  return {
    isInUse: everyone.length > 1 && turns.length > 0,
    hadTurn,
    last: turns.at(-1)?.actor,
    longest: second === undefined || lastTurnOf(first) < lastTurnOf(second) ? first : "",
    /** The id of the character's latest turn, if the GM marked it. */
    latestMarkOf: (uuid: string) => turns[lastTurnOf(uuid)]?.mark,
  };
}

/** Marks a turn that took no roll, or with `undo` takes that mark back. */
export function markTurn({ actor: uuid, undo }: Commands["markTurn"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const { turns: before } = ownCharacter(uuid, snapshot);
  // Its time only has to come after every earlier turn. The GM's clock may differ from the server's.
  const times = [
    ...turnsIn(snapshot).map(({ time }) => time),
    ...snapshot.latest(1).map(({ id }) => snapshot.timeOf(id)),
  ];
  const marked = [...before, { id: snapshot.commandId, time: Math.max(0, ...times) + 1 }].slice(-MARKS_KEPT);
  return [
    {
      do: "setActor",
      actor: uuid,
      fields: { turns: undo ? before.filter(({ id }) => id !== undo) : marked },
    },
  ];
}

export const forgettingTurns = (snapshot: Snapshot): ActorStep[] =>
  snapshot
    .actorsAtTable()
    .flatMap(({ uuid, turns }) =>
      turns.length ? { do: "setActor", actor: uuid, fields: { turns: [] } } : [],
    );
