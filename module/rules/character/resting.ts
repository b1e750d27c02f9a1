import { ensure } from "../basics/refusal.ts";
import type { ActorStep, NewItem } from "../model/actor-steps.ts";
import { itemsOfType, nameForCard, ownCharacter, type PlainActor, storyOfHealing } from "../model/actors.ts";
import { isTakenBack } from "../model/cards.ts";
import type { Commands } from "../model/commands.ts";
import { isSecret, type PlainItem } from "../model/items.ts";
import type { Mending, Rest } from "../model/rest.ts";
import { cardOf, ensureGM, type Snapshot } from "../model/snapshot.ts";
import { type Step, update } from "../model/steps.ts";
import { situationsNamed } from "../stage/places.ts";
import { usersPresent } from "../stage/presence.ts";
import { levelAfterEasing, scarId } from "./healing.ts";

/** How many chat messages back to search for a rest's card. */
const LOOK_BACK = 100;

export const latestRest = (snapshot: Snapshot) =>
  snapshot.latest(LOOK_BACK).findLast(({ type, state }) => type === "rest" && state.status === "rested")
    ?.id ?? "";

/** Whether there has been a rest since `known`, the latest that the sender saw, as when two GMs click at once. */
export function hasRestedSince(known: string, snapshot: Snapshot): boolean {
  const latest = latestRest(snapshot);
  return latest !== "" && latest !== known && !isTakenBack(snapshot.card(known));
}

/** What the rest does to one Item, or `[]` if the command does not name the Item or it needs no mending. */
function mendingOf(
  actor: PlainActor,
  item: PlainItem,
  { heal = [], ease = [], mend = [] }: Commands["longRest"],
): Mending | [] {
  const { id, name } = item;
  const secret = isSecret(item);
  const isIn = (chosen: typeof heal) => chosen.some((it) => it.actor === actor.uuid && it.item === id);
  if (item.type === "gear" && item.broken && isIn(mend))
    return {
      how: "mended",
      id,
      name,
      secret,
      level: 0,
      source: JSON.stringify(item.claims.map(({ card }) => card)),
    };
  if (item.type !== "harm" || (!isIn(heal) && !isIn(ease))) return [];
  if (!isIn(heal) && levelAfterEasing(item.level))
    return { how: "eased", id, name, secret, level: item.level, source: "" };
  const source = JSON.stringify(actor.source().items.find(({ _id }) => _id === id));
  return { how: "healed", id, name, secret, level: item.level, source };
}

/** The steps that delete healed Harm, and keep it in the character's story. */
function healing(holder: PlainActor, mendings: readonly Mending[], when: number): ActorStep[] {
  const isHealed = ({ id }: PlainItem) => mendings.some((it) => it.id === id && it.how === "healed");
  const gone = itemsOfType(holder, "harm").filter(isHealed);
  if (!gone.length) return [];
  const story = storyOfHealing(gone, when);
  return [
    { do: "setActor", actor: holder.uuid, fields: { healed: story } },
    { do: "removeItems", actor: holder.uuid, items: Object.keys(story) },
  ];
}

function stepsFor(holder: PlainActor, mendings: readonly Mending[], when: number): ActorStep[] {
  const actor = holder.uuid;
  // The history gets this line even when Grit is already 0, because undoing replays it only from the last rest.
  const steps: ActorStep[] = [{ do: "grit", actor, change: { to: 0 }, why: "rest", what: "" }];
  for (const { how, id: item, level } of mendings) {
    if (how === "eased") steps.push({ do: "setItem", actor, item, fields: { level: level - 1 } });
    if (how === "mended") steps.push({ do: "setItem", actor, item, fields: { broken: false } });
  }
  return [...steps, ...healing(holder, mendings, when)];
}

/**
 * C5: a Long Rest sets Grit to 0. Harm stays unless the command names it (C3), and away characters are skipped (X5).
 * Only a GM's rest posts a card.
 */
export function longRest(command: Commands["longRest"], snapshot: Snapshot): Step[] {
  ensure(command.follows === undefined || !hasRestedSince(command.follows, snapshot), "alreadyRested");
  const characters = [...new Set(command.actors)].map((uuid) => ownCharacter(uuid, snapshot));
  const there = characters.filter(({ away }) => !away);
  ensure(there.length || !characters[0], "isAway", { name: characters[0]?.name ?? "" });
  const resting = there.map((actor) => ({
    actor,
    mendings: actor.items.flatMap((item) => mendingOf(actor, item, command)),
  }));
  const steps = resting.flatMap(({ actor, mendings }) => stepsFor(actor, mendings, snapshot.now));
  const rested = resting.flatMap(({ actor, mendings }) =>
    actor.hidden ? [] : { ...nameForCard(actor), grit: actor.grit, mendings },
  );
  if (!snapshot.sender.isGM || !rested.length) return steps;
  const state: Rest = {
    status: "rested",
    situations: situationsNamed(snapshot),
    present: usersPresent(snapshot),
    rested,
  };
  return [
    ...steps,
    {
      do: "post",
      card: { id: snapshot.commandId, type: "rest", state },
      events: ["restTaken"],
    },
  ];
}

/** The step that takes back one mending. Refuses if its Item has changed since, or its Harm has left a scar. */
function restoring(holder: PlainActor, { how, id, name, level, source }: Mending): ActorStep {
  const actor = holder.uuid;
  if (how === "healed") {
    ensure(!holder.items.some((it) => it.id === scarId(id)), "restFollowed");
    return { do: "addItem", actor, item: { ...(JSON.parse(source) as NewItem), id, name } };
  }
  const item = holder.items.find((it) => it.id === id);
  if (how === "eased") {
    ensure(item?.type === "harm" && item.level === level - 1, "restFollowed");
    return { do: "setItem", actor, item: id, fields: { level } };
  }
  ensure(item?.type === "gear", "restFollowed");
  return { do: "setItem", actor, item: id, fields: { broken: true } };
}

/** C5: a rest can be taken back until another card, or a change of Grit or of what it healed, has followed it. */
export function undoRest({ card: id }: Commands["undoRest"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const card = cardOf(id, snapshot);
  ensure(card.type === "rest" && card.state.status === "rested", "restFollowed");
  ensure(snapshot.latest(LOOK_BACK).at(-1)?.id === id, "restFollowed");
  const steps = card.state.rested.flatMap(({ uuid, grit, mendings }): ActorStep[] => {
    const actor = snapshot.actor(uuid);
    if (!actor) return [];
    ensure(actor.history.at(-1)?.why === "rest" && !actor.grit, "restFollowed");
    const back = mendings.map((it) => restoring(actor, it));
    const unhealed = mendings.filter(({ how }) => how === "healed").map(({ id }) => [id, null] as const);
    if (unhealed.length)
      back.push({ do: "setActor", actor: uuid, fields: { healed: Object.fromEntries(unhealed) } });
    return [{ do: "grit", actor: uuid, change: { to: grit }, why: "restUndone", what: "" }, ...back];
  });
  return [...steps, update({ ...card, state: { ...card.state, status: "undone" } }, "restUndone")];
}
