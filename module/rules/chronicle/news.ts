// Picks the events that the chronicle reports, as data for its sentences. The caller leaves out private cards.
import type words from "../../../lang/en.json";
import { healedHarm, itemsOfType, type Named, partyAmong } from "../actors.ts";
import { type Card, isTakenBack } from "../cards.ts";
import { isStillFull } from "../clocks/announcing.ts";
import { clockAt, isMeant } from "../clocks/state.ts";
import { subjectOfDeclaration } from "../consequence/declaration.ts";
import { type Consequence, resistFailed } from "../consequence/state.ts";
import { hasFailed } from "../save/calls.ts";
import { readingOf, type Save, subjectOf } from "../save/state.ts";
import type { Snapshot } from "../snapshot.ts";

/** One sentence. `key` starts with the id of the card, Item or tick behind it. `names` are joined as a list. */
export interface News {
  key: string;
  says: keyof typeof words.FG.Chronicle.Says;
  names: string[];
  what: string;
  level?: number;
  /** When an event with no card happened, by the clock of the user who caused it. */
  when?: number;
}

function saveNews(id: string, save: Save, snapshot: Snapshot): News[] {
  const result = save.status === "rolled" && readingOf(save).result;
  const verb = result === "crit" ? "crit" : result === "fumble" ? "fumbled" : hasFailed(save) && "failed";
  if (!verb || snapshot.actor(save.thrower.uuid)?.type !== "character") return [];
  const what = subjectOf(save);
  return [{ key: `${id} save`, says: what ? verb : `${verb}Plain`, names: [save.thrower.name], what }];
}

/** The Harm's current name on the sheet, in case it was corrected. Undefined if the Harm is secret or gone. */
function nameOfHarm({ traces }: Consequence, snapshot: Snapshot): string | undefined {
  const trace = traces.find(({ type }) => type === "harm");
  const harm =
    trace && itemsOfType(snapshot.actor(trace.holder.uuid), "harm").find(({ id }) => id === trace.id);
  return harm?.secret ? undefined : harm?.name;
}

function consequenceNews(id: string, consequence: Consequence, snapshot: Snapshot): News[] {
  const { status, declared, softened, resist, out } = consequence;
  if (status !== "landed" && status !== "avoided") return [];
  const { targets, harm, gear, fact, text } = softened ?? declared;
  const news = (says: News["says"], who: readonly Named[], what = "", level?: number): News[] => [
    { key: `${id} ${says} ${what}`, says, names: who.map(({ name }) => name), what, level },
  ];
  const against = subjectOfDeclaration(declared);
  const verb = resistFailed(consequence) ? "resistFailed" : status === "avoided" ? "avoided" : "resisted";
  const resisting = resist ? news(against ? verb : `${verb}Plain`, [resist.thrower], against) : [];
  if (status === "avoided") return resisting;
  return [
    ...resisting,
    ...(text && !harm ? news("befell", targets, text) : []),
    ...(harm ? news("harmed", targets, nameOfHarm(consequence, snapshot) ?? harm.name, harm.level) : []),
    ...gear.flatMap(({ holder, name }) => news("broke", [holder], name)),
    ...(fact ? news("marked", fact.on, fact.name) : []),
    ...(out.length ? news("out", out) : []),
  ];
}

function clockNews(card: Card & { type: "clock" }, snapshot: Snapshot): News[] {
  const { holder, item, tick, name } = card.state;
  const clock = clockAt({ actor: holder.uuid, item }, snapshot.actor);
  const stands = !clock || (!clock.secret && (isStillFull(card, snapshot) || isMeant(tick, clock)));
  return stands ? [{ key: `${tick} filled ${item}`, says: "filled", names: [holder.name], what: name }] : [];
}

export function newsOf(card: Card, snapshot: Snapshot): News[] {
  if (card.type === "save") return saveNews(card.id, card.state, snapshot);
  if (card.type === "consequence") return consequenceNews(card.id, card.state, snapshot);
  if (card.type === "clock") return clockNews(card, snapshot);
  if (card.type !== "proposal" || card.state.status !== "gained") return [];
  const { learner, name, save, replaces } = card.state;
  const isHidden = itemsOfType(snapshot.actor(learner.uuid), "fact").some(
    (it) => it.learnedFrom === save && it.secret,
  );
  if (isHidden) return [];
  const learned: News = { key: `${card.id} learned`, says: "learned", names: [learner.name], what: name };
  if (!replaces) return [learned];
  return [
    learned,
    ...storyNews(snapshot).filter(({ key }) => key === `${replaces.id} retired ${learner.uuid}`),
  ];
}

/** All the Harm that the party has healed and the Facts that it has retired, which may have happened with no card. */
export function storyNews(snapshot: Snapshot): News[] {
  return partyAmong(snapshot.actorsInScene()).flatMap((actor) => {
    const news = (says: News["says"], { id, name }: { id: string; name: string }): News => ({
      key: `${id} ${says} ${actor.uuid}`,
      says,
      names: [actor.publicName],
      what: name,
    });
    const retired = itemsOfType(actor, "fact").filter((it) => it.retired && !it.secret);
    return [
      ...healedHarm(actor)
        .filter((it) => !it.secret)
        .map((it) => ({ ...news("healed", it), when: it.when })),
      ...retired.map((it) => news("retired", it)),
    ];
  });
}

/** Whether the event behind a chronicled sentence has since been undone. */
export function isRevoked(key: string, snapshot: Snapshot): boolean {
  const [id = "", says, uuid = ""] = key.split(" ");
  if (says !== "healed") return isTakenBack(snapshot.card(id));
  const actor = snapshot.actor(uuid);
  return actor !== undefined && !healedHarm(actor).some((it) => it.id === id);
}
