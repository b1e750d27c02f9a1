/** The token controls' buttons, and a token's HUD. */
import type { Data } from "../../common/objects.ts";
import { h, iconButton } from "../core/dom.ts";
import { game } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import type { Token } from "./canvas.ts";

interface Tool {
  name: string;
  title: string;
  icon: string;
  button?: boolean;
  visible?: boolean;
  onChange?(event: Event, active: boolean): unknown;
}

/** The hook is called whenever the controls are drawn, which is first before `ready`. */
export function tokenControls(): HTMLElement {
  const tools: Record<string, Tool> = {};
  Hooks.callAll("getSceneControlButtons", { tokens: { name: "tokens", tools } });
  const buttons = Object.values(tools)
    .filter(({ button, visible = true }) => button && visible)
    .map((tool) =>
      iconButton(game.i18n.localize(tool.title), tool.icon.replace(/.*fa-/, ""), {
        "data-tool": tool.name,
        onclick: (event: Event) => tool.onChange?.(event, true),
      }),
    );
  return h("div", { id: "scene-controls" }, ...buttons);
}

/** Only a token's owner gets its HUD. */
export function showHUD(object: Token, row: HTMLElement) {
  document.querySelector("#token-hud")?.remove();
  if (!object.isOwner) return;
  const element = h(
    "form",
    { id: "token-hud" },
    ...["left", "middle", "right"].map((it) => h("div", { class: `col ${it}` })),
  );
  row.after(h("li", {}, element));
  const hud: Data = { object, document: object.document, actor: object.actor, element };
  Hooks.callAll("renderTokenHUD", hud, element, {}, {});
}
