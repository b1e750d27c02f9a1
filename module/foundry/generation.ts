// All that differs between Foundry 13 and 14. The types are those of 13, hence the casts.
import { MODES, type Mode } from "../rules/commands.ts";
import { isTag, newElement } from "./dom.ts";

const ROLL_MODES = { public: "publicroll", gm: "gmroll", blind: "blindroll", self: "selfroll" } as const;

const is13 = () => game.release.generation < 14;

/** Who the user has chosen to show their rolls to. Any mode that hides nothing, such as "ic", is public. */
export function currentMode(): Mode {
  const chosen: unknown = game.settings.get("core", (is13() ? "rollMode" : "messageMode") as "rollMode");
  return MODES.find((mode) => chosen === (is13() ? ROLL_MODES[mode] : mode)) ?? "public";
}

/** The option that gives a new message this mode. */
export function modeOption(mode: Mode): object {
  return is13() ? { rollMode: ROLL_MODES[mode] } : { messageMode: mode };
}

/** What the user typed. Foundry 14 hands the `chatMessage` hook HTML. */
export function typedText(message: string): string {
  if (is13() || !/^\s*<p[\s>]/.test(message)) return message;
  const spaced = message.replace(/<br\b[^>]*>|<\/p>/g, " $&");
  return new DOMParser().parseFromString(spaced, "text/html").body.textContent ?? "";
}

/** Puts a line back into the chat input, unless the user has begun another. */
export function restoreTyped(line: string): void {
  const input = document.querySelector("#chat-message");
  if (isTag(input, "textarea")) input.value ||= line;
  const editor = input?.querySelector("[contenteditable=true]");
  if (editor && !editor.textContent?.trim()) {
    editor.replaceChildren(newElement("p", { textContent: line }));
  }
}
