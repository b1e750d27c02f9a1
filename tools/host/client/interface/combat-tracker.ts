import { h, iconButton } from "../core/dom.ts";
import { game } from "../core/globals.ts";
import type { Combat, Combatant } from "../documents/combat.ts";
import { AbstractSidebarTab } from "./sidebar-tab.ts";

function row(combat: Combat, combatant: Combatant) {
  const { id, name, initiative, resource, isOwner, actor } = combatant;
  const roll =
    isOwner &&
    iconButton(`Roll initiative for ${name}`, "dice-d20", {
      "data-action": "rollInitiative",
      onclick: () => combat.rollInitiative([id]),
    });
  return h(
    "li",
    {
      class: `combatant${combat.combatant === combatant ? " active" : ""}${combatant.isDefeated ? " defeated" : ""}`,
      "data-combatant-id": id,
    },
    h("strong", { class: "token-name name" }, name),
    resource !== null &&
      actor?.testUserPermission(game.user, "OBSERVER") &&
      h("span", { class: "token-resource resource" }, String(resource)),
    h("span", { class: "token-initiative" }, initiative === null ? roll : String(initiative)),
  );
}

export class CombatTracker extends AbstractSidebarTab {
  static override DEFAULT_OPTIONS = { id: "combat" };

  draw() {
    const { combat, user } = game;
    if (!combat) return [h("p", { class: "hint" }, "There is no encounter.")];
    const step = combat.started ? "nextTurn" : "startCombat";
    return [
      h("h2", {}, combat.started ? `Round ${combat.round}` : "Not started"),
      h(
        "ol",
        { class: "combat-tracker" },
        ...combat.turns
          .filter(({ hidden }) => user.isGM || !hidden)
          .map((combatant) => row(combat, combatant)),
      ),
      user.isGM &&
        h(
          "button",
          { type: "button", "data-action": step, onclick: () => combat[step]() },
          combat.started ? "Next Turn" : "Begin Combat",
        ),
    ];
  }
}
