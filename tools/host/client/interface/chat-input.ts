/** The chat's text box and controls. There is one of each, moved to wherever chat is showing. */
import { DialogV2 } from "../applications/dialog.ts";
import { h, icon, iconButton } from "../core/dom.ts";
import { game, ui } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { isV14, unknowns } from "../core/session.ts";
import { currentMode, MODE_KEY, MODES } from "../documents/message-modes.ts";
import { cardsShow } from "./chat-notifications.ts";

let parts: { input: HTMLElement; controls: HTMLElement } | undefined;
let cancelled = false;

export function noteCancelled() {
  cancelled = true;
}

function buildInput(): HTMLElement {
  const input = document.createElement(isV14 ? "prose-mirror" : "textarea") as HTMLElement & {
    value: string;
  };
  Object.assign(input, { id: "chat-message", className: "chat-input", ariaLabel: "Chat" });
  if (!isV14) input.setAttribute("placeholder", "Enter message");
  input.addEventListener("keydown", async (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    const typed = input.value;
    if (!typed.trim()) return;
    try {
      cancelled = false;
      // The hook is called before the first await, so this is its answer to this line.
      const processed = ui.chat.processMessage(typed);
      const kept = cancelled && unknowns.cancelledChat === "kept";
      await processed;
      if (kept || input.value !== typed) return;
      const focused = input.contains(input.ownerDocument.activeElement);
      input.value = "";
      if (focused) input.focus();
    } catch (error) {
      ui.notifications.error(error as Error);
    }
  });
  return input;
}

async function clearLog() {
  const sure = await DialogV2.confirm({
    window: { title: "Clear Chat Log" },
    content: "<p>Delete every message for good?</p>",
  });
  if (sure) await game.messages.documentClass.deleteDocuments([], { deleteAll: true });
}

function buildControls(): HTMLElement {
  const modes = Object.entries(MODES).map(([mode, { label, icon: glyph }]) => {
    const name = game.i18n.localize(label);
    const attributes = {
      type: "button",
      class: "icon",
      "data-action": MODE_KEY,
      [isV14 ? "data-mode" : "data-roll-mode"]: mode,
      value: mode,
    };
    return h(
      "button",
      {
        ...attributes,
        "aria-label": name,
        "data-tooltip-text": name,
        onclick: () => game.settings.set("core", MODE_KEY, mode),
      },
      icon(glyph),
    );
  });
  return h(
    "div",
    { id: "chat-controls" },
    h("div", { id: isV14 ? "message-modes" : "roll-privacy", class: "split-button" }, ...modes),
    game.user.isGM &&
      h(
        "div",
        { class: "control-buttons" },
        iconButton("Clear Chat Log", "trash", { "data-action": "flush", onclick: clearLog }),
      ),
  );
}

export function showMode(mode: string) {
  for (const button of parts?.controls.querySelectorAll<HTMLButtonElement>(`[data-action="${MODE_KEY}"]`) ??
    []) {
    button.ariaPressed = String(button.value === mode);
  }
}

export function dockChatInput(options: { closing?: boolean } = {}) {
  const { input, controls } = (parts ??= { input: buildInput(), controls: buildControls() });
  const home =
    ui.chat.popout?.element?.querySelector(".chat-form") ??
    document.querySelector(cardsShow() ? "#chat-notifications" : "#chat .chat-form");
  document.getElementById("chat-notifications")?.toggleAttribute("hidden", !cardsShow());
  const previousParent = input.parentElement;
  if (home === previousParent) return;
  home?.append(controls, input);
  showMode(currentMode());
  Hooks.callAll(
    "renderChatInput",
    ui.chat,
    { ...(unknowns.chatInputKey === "given" && { "#chat-message": input }), "#chat-controls": controls },
    { previousParent },
    ...(isV14 ? [options] : []),
  );
}
