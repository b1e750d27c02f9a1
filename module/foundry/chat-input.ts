// The box that chat is typed into: a <textarea> on 13 and a rich-text editor on 14. Foundry moves it about, also into
// a detached window, and the types for 13 do not say where it is.
import { isTag, newElement } from "./dom.ts";

/** Finds the chat box, which may be in the sidebar, in a popped-out log or beside the notifications. */
export function chatInput(): HTMLElement | undefined {
  const pages = new Set(
    [...foundry.applications.instances.values()].map(({ element }) => element?.ownerDocument),
  );
  return [...pages].map((page) => page?.getElementById("chat-message")).find(Boolean) ?? undefined;
}

function editorOf(): HTMLElement | null | undefined {
  const input = chatInput();
  return isTag(input, "textarea") ? input : input?.querySelector<HTMLElement>("[contenteditable=true]");
}

/** Moves the caret to the end of the rich-text editor. A textarea needs no help with this. */
function caretToEnd(): void {
  const editor = editorOf();
  const last = editor?.lastElementChild;
  if (last && editor.matches(":focus"))
    editor.ownerDocument.getSelection()?.collapse(last, last.childNodes.length);
}

export const isTypingInChat = () => editorOf()?.matches(":focus") === true;

export function focusChat(): void {
  editorOf()?.focus();
  caretToEnd();
}

export function typedInChat(): string {
  const editor = editorOf();
  return (isTag(editor, "textarea") ? editor.value : editor?.innerText)?.trim() ?? "";
}

/** Replaces what is typed, and leaves the caret at its end. */
export function typeInChat(text: string): void {
  const editor = editorOf();
  if (isTag(editor, "textarea")) editor.value = text;
  else if (editor) {
    editor.replaceChildren(...text.split(/\n+/).map((textContent) => newElement("p", { textContent })));
    caretToEnd();
  }
}
