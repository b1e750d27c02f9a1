// Who plays an actor. Foundry's `hasPlayerOwner` leaves out an Assistant, who may well have a character.
import { SYSTEM } from "../foundry/system.ts";

type User = User.Implementation;

const isNamedOwner = (actor: Actor.Implementation, { id }: User) =>
  actor.ownership[id ?? ""] === CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER;

/** Foundry makes an actor's creator its owner. So an Assistant was given it only if a Gamemaster is an owner too. */
const wasGivenTo = (actor: Actor.Implementation, user: User) =>
  !user.hasRole("GAMEMASTER") &&
  isNamedOwner(actor, user) &&
  game.users.some((it) => it.hasRole("GAMEMASTER") && isNamedOwner(actor, it));

/** Ownership says nothing of a Gamemaster, so their User lists the characters that they have handed to themselves. */
const wasTakenBy = ({ id }: Actor.Implementation, user: User) =>
  user.getFlag(SYSTEM, "plays")?.includes(id ?? "") === true;

/** A GM owns everything, and plays only a character that is assigned or was given to them. */
export function plays(user: User, actor: Actor.Implementation): boolean {
  if (!user.isGM) return actor.testUserPermission(user, "OWNER");
  return (
    actor.type === "character" &&
    (user.character === actor || wasTakenBy(actor, user) || wasGivenTo(actor, user))
  );
}

export const isPlayed = (actor: Actor.Implementation) => game.users.some((user) => plays(user, actor));

export const gmIds = () => game.users.filter(({ isGM }) => isGM).map(({ id }) => id);
