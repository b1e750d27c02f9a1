// A user's side of getting a character. Both parts work from what is stored, so the user need not have been connected.
import { notify, reporting } from "../foundry/notices.ts";
import { SYSTEM } from "../foundry/system.ts";
import { listed, t } from "../foundry/words.ts";
import { plays } from "../world/players.ts";

/** Tells the user of the characters that a GM has handed them, and whom they roll as if they have several. */
async function tellOfHanded(): Promise<void> {
  const handed = game.user.getFlag(SYSTEM, "handed") ?? [];
  if (!handed.length) return;
  const own = game.actors.filter((actor) => actor.type === "character" && plays(game.user, actor));
  const names = own.filter(({ id }) => handed.includes(id)).map(({ name }) => name);
  const main = own.length > 1 && game.user.character?.name;
  const lines = [
    t("FG.Handout.Yours", { names: listed(names) }),
    main && t("FG.Handout.YouRollAs", { name: main }),
  ];
  if (names.length) notify("info", lines.filter(Boolean).join(" "), { permanent: true });
  await game.user.update({ flags: { [SYSTEM]: { handed: [] } } });
}

/** Assigns the character that Make my character has made for this user. */
async function assignIfMade(actor: Actor.Implementation): Promise<void> {
  if (actor.getFlag(SYSTEM, "madeBy") !== game.user.id || !actor.isOwner) return;
  if (!game.user.character) await game.user.update({ character: actor.id });
  await actor.update({ flags: { [SYSTEM]: { madeBy: "" } } });
}

export function followOwnCharacters(): void {
  Hooks.on("updateUser", ({ isSelf }, changed) => {
    if (isSelf && foundry.utils.hasProperty(changed, `flags.${SYSTEM}.handed`)) void reporting(tellOfHanded);
  });
  Hooks.on("createActor", (actor) => void reporting(() => assignIfMade(actor)));
  void reporting(tellOfHanded);
  for (const actor of game.actors.filter(({ type }) => type === "character"))
    void reporting(() => assignIfMade(actor));
}
