// The ways into a Save that need no sheet: a typed line, a link, a macro, a drop, the chat panel.
import { throwAlone } from "../../commands/throwing.ts";
import { afterEdits } from "../../foundry/connection.ts";
import { selectedActors } from "../../foundry/tokens.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import type { SaveDraft } from "../../rules/model/commands.ts";
import { namesake } from "../../rules/model/items.ts";
import { askWhichCharacter } from "../../ui/dialogs.ts";
import { copyOfTable } from "../../world/effect-tables.ts";
import { targetedFoes } from "../../world/foes.ts";
import { ownCharacters } from "../../world/party.ts";
import { CallWindow } from "../call/window.ts";
import { SaveWindow } from "./window.ts";

/** The selected token's actor, or else the user's own character. The user is asked if there are several. */
export async function chooseThrower(): Promise<Actor.Implementation> {
  const selected = selectedActors().filter((actor) => actor.isOwner && actor.type !== "situation");
  const assigned = game.user.character?.isOwner ? [game.user.character] : [];
  const candidates = [selected, assigned].find((some) => some.length) ?? ownCharacters();
  ensure(candidates[0], "noCharacter");
  const chosen = candidates.length > 1 ? await askWhichCharacter(candidates) : candidates[0];
  ensure(chosen, "cancelled");
  return chosen;
}

/** A GM calls for the Save; a player starts their own. */
export async function startSave(table?: SaveDraft["table"]): Promise<void> {
  if (game.user.isGM) await new CallWindow({ table }).open();
  else await SaveWindow.start({ actor: (await chooseThrower()).uuid, table });
}

/** Starts an actor's own Save against the user's targets. `atOnce` rolls it with no window. */
export function startThrow(terms: SaveDraft, atOnce: boolean): Promise<unknown> {
  const draft = { ...terms, foes: targetedFoes(terms.actor) };
  if (atOnce) return throwAlone(draft);
  return draft.skill ? SaveWindow.startWithSkill(draft) : SaveWindow.start(draft);
}

/** Starts a Save from a Skill or an effect table. A Skill with no actor stands for the thrower's Skill of that name. */
export async function useItem(item: unknown): Promise<void> {
  ensure(item instanceof Item, "itemGone");
  // A macro is not given its click, so Shift is read from the keyboard.
  const atOnce = game.keyboard?.isModifierActive("SHIFT") === true;
  await afterEdits();
  if (item.type !== "skill") {
    const table = copyOfTable(item);
    await (item.parent ? SaveWindow.start({ actor: item.parent.uuid, table }) : startSave(table));
    return;
  }
  const actor = item.parent ?? (await chooseThrower());
  const own = item.parent ? item : namesake(actor.items.contents, item);
  ensure(own?.id, "skillGone", { name: actor.name });
  await startThrow({ actor: actor.uuid, skill: own.id }, atOnce);
}
