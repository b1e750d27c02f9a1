/** Foundry's keybindings, and the few of its own that matter here. */
import { canvas } from "../interface/canvas.ts";
import { game } from "./globals.ts";

interface Action {
  editable?: { key: string; modifiers?: string[] }[];
  restricted?: boolean;
  onDown?(context: { event: KeyboardEvent }): unknown;
}

const actions = new Map<string, Action>();
const downKeys = new Set<string>();

export const keybindings = {
  actions,
  register(namespace: string, name: string, action: Action) {
    if (game.users) throw new Error("A keybinding can only be registered in the init hook.");
    actions.set(`${namespace}.${name}`, action);
  },
};

actions.set("core.delete", {
  editable: [{ key: "Delete" }, { key: "Backspace" }],
  restricted: true,
  onDown: () => canvas.tokens.controlled.map(({ document }) => document.delete()),
});

function hasFocus({ activeElement }: Document): boolean {
  const focused = activeElement as HTMLElement | null;
  const stated = focused?.dataset.keyboardFocus;
  if (stated !== undefined) return stated !== "false";
  return Boolean(focused?.isContentEditable || focused?.matches("input, select, textarea, form button"));
}

const MODIFIERS = ["Control", "Shift", "Alt"];
const isActive = (modifier: string) =>
  [...downKeys].some((key) => key.toUpperCase().startsWith(modifier.toUpperCase()));

export const keyboard = {
  downKeys,
  isModifierActive: isActive,
  get hasFocus() {
    return hasFocus(document);
  },
};

export function listenToKeys(win: Window) {
  win.addEventListener("keyup", ({ code }) => downKeys.delete(code));
  win.addEventListener("keydown", (event) => {
    downKeys.add(event.code);
    if (hasFocus(win.document)) return;
    const isPressed = ({ key, modifiers = [] }: NonNullable<Action["editable"]>[number]) =>
      key === event.code && MODIFIERS.every((it) => modifiers.includes(it) === event.getModifierState(it));
    for (const action of actions.values())
      if (
        action.editable?.some(isPressed) &&
        (game.user.isGM || !action.restricted) &&
        action.onDown?.({ event })
      )
        return event.preventDefault();
  });
}
