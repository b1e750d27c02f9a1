// What the GM can bring into play: the people, with the most recently seen first, and the scenes, with the unplayed first.
import { actorAt } from "../../foundry/system.ts";
import { dateOf, t } from "../../foundry/words.ts";
import { isSameName } from "../../rules/basics/names.ts";
import { itemsOfType, type PlainActor } from "../../rules/model/actors.ts";
import { playedOn } from "../../rules/scene/resetting.ts";
import { findActors, searchHint } from "../../views/cast.ts";
import type { Seen } from "../../world/seen.ts";

const isOffStage = ({ type, inPlay }: PlainActor) => type !== "character" && !inPlay;

const GROUPS = [
  { type: "npc", title: "FG.Table.OffStagePeople", rank: ({ stage }: PlainActor) => -stage.lastSeen },
  { type: "situation", title: "FG.Table.OffStageScenes", rank: ({ stage }: PlainActor) => stage.lastSeen },
];

/** What tells an actor from its namesakes: its concept, its folder, a Fact or when it was last seen. */
function distinctionsOf(actor: PlainActor): string[] {
  const { uuid, concept, stage } = actor;
  const [fact] = itemsOfType(actor, "fact");
  return [
    concept,
    actorAt(uuid)?.folder?.name ?? "",
    fact?.name ?? "",
    stage.lastSeen ? dateOf(stage.lastSeen) : "",
  ];
}

function noteFor(actor: PlainActor, listed: readonly PlainActor[]): string | undefined {
  const namesakes = listed
    .filter((it) => it !== actor && isSameName(it.ownName, actor.ownName))
    .map(distinctionsOf);
  if (!namesakes.length) return undefined;
  return distinctionsOf(actor).find(
    (note, index) => note && namesakes.every((theirs) => theirs[index] !== note),
  );
}

/** The data for the partial `fg-picker`. */
export function offStageView(typed: string, seen: Seen) {
  const groups = GROUPS.map(({ type, title, rank }) => {
    const { found, hasMore } = findActors(typed, (it) => it.type === type && isOffStage(it), seen, rank);
    const rows = found.map((it) => ({
      uuid: it.uuid,
      name: it.ownName,
      note: noteFor(it, found),
      hidden: it.hidden,
      wasPlayed: type === "situation" && it.stage.lastSeen > 0,
      played: playedOn(it, seen).length > 0,
      isFound: typed !== "",
    }));
    return { title: t(title), rows, hasMore };
  });
  const hint = searchHint(
    typed,
    groups.flatMap(({ rows }) => rows),
    groups.some(({ hasMore }) => hasMore),
  );
  return { groups: groups.filter(({ rows }) => rows.length), hint };
}

export const namesStartedBy = (typed: string, seen: Seen) =>
  typed ? findActors(typed, isOffStage, seen).found.map(({ ownName }) => ownName) : [];
