import { h, iconButton, withHTML } from "../core/dom.ts";
import { isV14, unknowns } from "../core/session.ts";
import { cleanHTML } from "../core/utils.ts";
import { inEveryWindow, type BrowserWindow } from "../core/windows.ts";
import { SharedText } from "./shared-text.ts";
import { rewrite } from "./splice.ts";

const reflectsOpen = () => isV14 || unknowns.editorOpen === "attribute";

/** Foundry's rich text field as a form sees it. The editor itself is a plain editable element. */
const editorFor = (win: BrowserWindow) =>
  class HTMLProseMirrorElement extends win.HTMLElement {
    static formAssociated = true;
    #internals = this.attachInternals();
    #value = "";
    #preview = "";
    #opened = false;
    #content: HTMLElement | undefined;
    #shared: SharedText | undefined;

    get form() {
      return this.#internals.form;
    }
    get name() {
      return this.getAttribute("name") ?? "";
    }
    get disabled() {
      return this.hasAttribute("disabled");
    }
    set disabled(disabled: boolean) {
      this.toggleAttribute("disabled", disabled);
    }
    get open() {
      return (reflectsOpen() ? this.hasAttribute("open") : this.#opened) || !this.hasAttribute("toggled");
    }

    set open(open: boolean) {
      if (!open) {
        this.save();
        return;
      }
      this.#setOpened(true);
      this.#draw();
      this.focus();
      this.dispatchEvent(new Event("open"));
    }

    get value(): string {
      if (!this.#content?.hasAttribute("contenteditable")) return this.#value;
      if (!this.#content.textContent) return "";
      const html = this.#content.innerHTML.replace(/&nbsp;/g, " ");
      return /^<(p|h\d|ul|ol|section|blockquote|div|table)\b/.test(html) ? html : `<p>${html}</p>`;
    }

    set value(html: string) {
      this.#value = html;
      this.#draw();
    }

    override focus() {
      this.#content?.focus();
    }

    connectedCallback() {
      if (this.#content) return this.#share();
      this.#value = this.getAttribute("value") ?? "";
      this.#preview = this.innerHTML;
      this.removeAttribute("value");
      this.classList.add("editor", "prosemirror");
      this.addEventListener("input", () => this.#share());
      this.#draw();
    }

    disconnectedCallback() {
      if (unknowns.editorRemoved === "saved" && this.name && this.classList.contains("active")) this.save();
      this.#share();
    }

    formDisabledCallback() {
      if (this.#content) this.#draw();
    }

    save() {
      const { value } = this;
      const changed = value !== this.#value;
      this.#value = value;
      if (this.hasAttribute("toggled")) {
        if (changed) this.#preview = cleanHTML(value);
        this.#setOpened(false);
        this.#draw();
      }
      this.dispatchEvent(new Event("save", { bubbles: true }));
      if (changed) this.dispatchEvent(new Event("change", { bubbles: true }));
    }

    #setOpened(opened: boolean) {
      this.#opened = opened;
      if (reflectsOpen()) this.toggleAttribute("open", opened);
    }

    #draw() {
      const editing = this.open && !this.matches(":disabled");
      const label = this.getAttribute("aria-label") ?? "Text";
      const editor = {
        contenteditable: "true",
        role: "textbox",
        "aria-multiline": "true",
        "aria-label": label,
        class: "editor-content ProseMirror",
      };
      const html = editing || !this.hasAttribute("toggled") ? cleanHTML(this.#value) : this.#preview;
      this.#content = withHTML(h("div", editing ? editor : { class: "editor-content" }), html);
      const button = editing
        ? this.name &&
          iconButton("Save", "floppy-disk", { "data-action": "save", onclick: () => this.save() })
        : iconButton("Edit", "pen-to-square", {
            class: "toggle",
            disabled: this.matches(":disabled"),
            onclick: () => (this.open = true),
          });
      this.classList.toggle("active", editing);
      this.classList.toggle("inactive", !editing);
      this.replaceChildren(this.#content, button);
      this.#share();
    }

    /** While a collaborative editor is open and on the page, it has the same text as each other one. */
    #share() {
      const html = this.#content?.innerHTML ?? "";
      if (!this.hasAttribute("collaborate") || !this.isConnected || !this.classList.contains("active")) {
        this.#shared?.close();
        this.#shared = undefined;
      } else if (this.#shared) this.#shared.edit(html);
      else {
        const { documentUuid } = this.dataset;
        if (!documentUuid || !this.name)
          throw new Error("A collaborative editor needs a name and a data-document-uuid.");
        this.#shared = new SharedText(`${documentUuid}#${this.name}`, html, (merged) => {
          if (this.#content) rewrite(this.#content, cleanHTML(merged));
        });
      }
    }
  };

inEveryWindow((win) => win.customElements.define("prose-mirror", editorFor(win)));

export const HTMLProseMirrorElement = customElements.get("prose-mirror");
