// The party's documents, for code that needs more of them than a snapshot has.
import { actorAt } from "../foundry/system.ts";
import { partyAmong, type PlainActor } from "../rules/model/actors.ts";
import { partyPresent } from "../rules/stage/presence.ts";
import { snapshotFor } from "./snapshot.ts";

const documentsOf = (actors: readonly PlainActor[]) => actors.flatMap(({ uuid }) => actorAt(uuid) ?? []);

/** The party, including the characters who are away. */
export const wholeParty = () => documentsOf(partyAmong(snapshotFor().actorsAtTable()));

/** The characters that the user plays. For a GM, the party who are present (X5). */
export function ownCharacters(): Actor.Implementation[] {
  if (game.user.isGM) return documentsOf(partyPresent(snapshotFor()));
  return game.actors.filter(({ type, isOwner }) => type === "character" && isOwner);
}
