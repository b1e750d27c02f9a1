import type { Snapshot } from "../rules/snapshot.ts";
import { idsAbout } from "./card-index.ts";

/** How many of an actor's cards, and how many of its rolls among those, count as recent. */
const CARDS = 40;
const ROLLS = 10;

/** The latest cards about an actor that this user may see, oldest first. */
export const cardsAbout = (actor: string, snapshot: Snapshot, count = CARDS) =>
  idsAbout(actor)
    .slice(-count)
    .flatMap((id) => (snapshot.sight(id) !== "hidden" && snapshot.card(id)) || []);

export const latestRolls = (actor: string, snapshot: Snapshot) =>
  cardsAbout(actor, snapshot)
    .flatMap(({ type, state }) => (type === "save" && state.status === "rolled" ? state : []))
    .slice(-ROLLS);
