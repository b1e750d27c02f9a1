// The ways in from Foundry's map: a button among the token controls, buttons on a token's HUD, and two keys.
import { newElement, newIcon } from "../../foundry/dom.ts";
import { hooks } from "../../foundry/hooks.ts";
import { reporting } from "../../foundry/notices.ts";
import { isSystemType, SYSTEM } from "../../foundry/system.ts";
import { t } from "../../foundry/words.ts";
import { DeclareWindow } from "../declare/window.ts";
import { startSave, startThrow } from "../save/starting.ts";
import { TableWindow } from "../table/window.ts";

function addTableButton(controls: { tokens?: { tools: Record<string, object> } }): void {
  const tools = controls.tokens?.tools ?? {};
  const [name, order] = [`${SYSTEM}-table`, Object.keys(tools).length];
  tools[name] = {
    name,
    order,
    title: "FG.Keys.OpenTable",
    icon: "fa-solid fa-masks-theater",
    button: true,
    onChange: () => reporting(TableWindow.show),
  };
}

function hudButton(label: string, icon: string, run: (event: MouseEvent) => unknown): HTMLElement {
  const button = newElement("button", { type: "button", className: "control-icon", ariaLabel: label });
  button.dataset.tooltipText = label;
  button.append(newIcon(icon));
  button.addEventListener("click", (event) => void reporting(() => run(event)));
  return button;
}

function addHUDButtons(
  { object }: { object?: { actor: Actor.Implementation | null } },
  element: HTMLElement,
): void {
  const actor = object?.actor;
  if (!actor?.isOwner || !isSystemType(actor.type) || actor.type === "situation") return;
  const column = element.querySelector(".col.left");
  column?.append(
    hudButton(t("FG.Keys.Save"), "dice", ({ shiftKey }) => startThrow({ actor: actor.uuid }, shiftKey)),
  );
  if (game.user.isGM)
    column?.append(
      hudButton(t("FG.Keys.Declare"), "bolt", () => new DeclareWindow({ targets: [actor.uuid] }).open()),
    );
}

/** Foundry binds neither key. It counts a key as handled if `onDown` returns true. */
function registerKey(action: string, name: string, key: string, run: () => unknown): void {
  game.keybindings?.register(SYSTEM, action, {
    name,
    editable: [{ key }],
    onDown() {
      void reporting(run);
      return true;
    },
  });
}

/** Call this in the `init` hook, since keys can only be registered there. */
export function extendMap(): void {
  hooks.on("getSceneControlButtons", addTableButton);
  hooks.on("renderTokenHUD", addHUDButtons);
  registerKey("openTable", "FG.Keys.OpenTable", "KeyB", TableWindow.show);
  registerKey("save", "FG.Keys.Save", "KeyV", () => startSave());
}
