// What a hand-out writes on a User: whom they roll as, and which characters they have yet to be told of.
import { SYSTEM } from "../../foundry/system.ts";
import { t } from "../../foundry/words.ts";
import { askWhichCharacter } from "../../ui/dialogs.ts";

type Character = Actor.Implementation;

interface Share {
  /** All the characters that the hand-out leaves with this user. */
  own: Character[];
  /** Those of them that are new to this user. */
  gained: Character[];
  /** The characters that have gone to someone else, or to nobody. */
  lost: Character[];
}

const idsOf = (actors: readonly Character[]) => actors.map(({ id }) => id ?? "");

/** The id of the character that the user is to roll as. If a new one leaves them with several, the GM is asked. */
async function mainOf(user: User.Implementation, { own, gained, lost }: Share): Promise<string | null> {
  const current = user.character?.id;
  const title = t("FG.Handout.RollsAs", { name: user.name });
  const chosen = gained.length && own.length > 1 ? (await askWhichCharacter(own, title))?.id : undefined;
  if (chosen) return chosen;
  return current && !idsOf(lost).includes(current) ? current : (own[0]?.id ?? null);
}

export async function assign(user: User.Implementation, share: Share): Promise<void> {
  const character = await mainOf(user, share);
  const [played, handed] = [user.getFlag(SYSTEM, "plays") ?? [], user.getFlag(SYSTEM, "handed") ?? []];
  const isGamemaster = user.hasRole("GAMEMASTER");
  const hasLost = idsOf(share.lost).some((id) => played.includes(id));
  if (character === (user.character?.id ?? null) && !share.gained.length && !hasLost) return;
  const flags = {
    plays: isGamemaster ? idsOf(share.own) : [],
    handed: user.isSelf ? [] : [...handed, ...idsOf(share.gained)],
  };
  await user.update({ character, flags: { [SYSTEM]: flags } });
}
