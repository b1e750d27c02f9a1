// The GM's controls on the Table for what a row is and where: places, standing things, difficulty, sides and turns.
import { ensureWritten } from "../../commands/item-edits.ts";
import { send } from "../../commands/sending.ts";
import { SIDES } from "../../rules/model/actors.ts";
import type { Commands } from "../../rules/model/commands.ts";
import { holderAt } from "../../ui/add-fields.ts";
import { guarded, repeatable, singleClick } from "../../ui/controls.ts";

/** The UUIDs of the actors that a control's row stands for, which are several in a row of copies. */
export const actorsOfRow = (control: Element) =>
  control.closest<HTMLElement>("[data-actors]")?.dataset.actors?.split(" ") ?? [];

export const arranging = (actors: readonly string[], fields: Omit<Commands["arrange"], "action" | "actor">) =>
  Promise.all(actors.map((actor) => send({ action: "arrange", actor, ...fields })));

/** X7: gives a standing thing to all the players, or takes it back from them. */
function setOwnedByPlayers(actor: Actor.Implementation | undefined, isTheirs: boolean): Promise<void> {
  const { NONE, OWNER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  const named = game.users.filter((user) => !user.isGM && user.id in (actor?.ownership ?? {}));
  const ownership = Object.fromEntries(
    ["default", ...named.map(({ id }) => id)].map((id) => [id, isTheirs ? OWNER : NONE]),
  );
  return ensureWritten(actor?.update({ ownership }, { diff: false }));
}

export const ARRANGING_ACTIONS = {
  setStanding: singleClick((_event, button) =>
    arranging(actorsOfRow(button), { standing: button.ariaPressed !== "true" }),
  ),
  setDifficulty: repeatable((_event, button) =>
    arranging(actorsOfRow(button), { difficulty: Number(button.dataset.value) }),
  ),
  setSide: repeatable((_event, button) =>
    arranging(actorsOfRow(button), { side: SIDES.find((it) => it === button.dataset.value) }),
  ),
  setOwned: guarded((_event, button) => setOwnedByPlayers(holderAt(button), button.ariaPressed !== "true")),
  markTurn: singleClick((_event, { dataset }) =>
    send({ action: "markTurn", actor: dataset.actor ?? "", undo: dataset.undo || undefined }),
  ),
};
