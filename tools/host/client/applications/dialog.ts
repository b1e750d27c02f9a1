import { asData, type Data } from "../../common/objects.ts";
import { h, icon, withHTML } from "../core/dom.ts";
import { game } from "../core/globals.ts";
import { isV14 } from "../core/session.ts";
import { cleanHTML, mergeObject } from "../core/utils.ts";
import { ApplicationV2 } from "./application.ts";
import { FormDataExtended } from "./form-data.ts";

type Callback = (event: Event, button: HTMLButtonElement, dialog: DialogV2) => unknown;
interface Button {
  action: string;
  label: string;
  icon?: string;
  default?: boolean;
  callback?: Callback;
}

export class DialogV2 extends ApplicationV2 {
  static override DEFAULT_OPTIONS = {
    id: "dialog-{id}",
    classes: ["dialog"],
    tag: "dialog",
    form: { closeOnSubmit: true },
  };

  override async _renderHTML() {
    const { content = "" } = this.options;
    const buttons = this.options.buttons as Button[];
    const preferred = buttons.find((button) => button.default) ?? buttons[0];
    const draw = (button: Button) =>
      h(
        "button",
        { type: "submit", "data-action": button.action, autofocus: button === preferred },
        button.icon && icon(button.icon),
        h("span", {}, game.i18n.localize(button.label)),
      );
    return h(
      "form",
      { class: "dialog-form standard-form", onsubmit: (event: SubmitEvent) => this.#submit(event) },
      withHTML(
        h("div", { class: "dialog-content standard-form" }),
        content instanceof HTMLElement ? content.innerHTML : cleanHTML(String(content)),
      ),
      h("div", { class: "form-footer" }, ...buttons.map(draw)),
    );
  }

  override _replaceHTML(form: unknown, content: HTMLElement) {
    content.replaceChildren(form as HTMLElement);
  }

  override _insertElement(element: HTMLElement) {
    super._insertElement(element);
    element.addEventListener("close", () => void this.close());
    (element as HTMLDialogElement)[this.options.modal ? "showModal" : "show"]();
  }

  async #submit(event: SubmitEvent) {
    event.preventDefault();
    const target = event.submitter as HTMLButtonElement;
    const button = (this.options.buttons as Button[]).find(({ action }) => action === target.dataset.action);
    const result = (await button?.callback?.(event, target, this)) ?? button?.action;
    await (this.options.submit as ((result: unknown, dialog: DialogV2) => unknown) | undefined)?.(
      result,
      this,
    );
    if (this.options.form.closeOnSubmit) await this.close({ submitted: true });
  }

  /** Resolves to the pressed button's answer, or to null if the dialog is closed. */
  static wait({ rejectClose, render, renderOptions, ...options }: Data = {}): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const dialog = new this({ ...options, submit: resolve });
      dialog.addEventListener("close", () =>
        rejectClose ? reject(new Error("The dialog was dismissed.")) : resolve(null),
      );
      if (typeof render === "function") dialog.addEventListener("render", (event) => render(event, dialog));
      dialog.render({ ...(isV14 && asData(renderOptions)), force: true }).catch(reject);
    });
  }

  static confirm({ yes, no, ...options }: Data = {}) {
    const buttons = [
      mergeObject(
        { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true },
        asData(yes),
      ),
      mergeObject(
        { action: "no", label: "No", icon: "fa-solid fa-xmark", default: true, callback: () => false },
        asData(no),
      ),
    ];
    return this.wait({ position: { width: 400 }, ...options, buttons });
  }

  static prompt({ ok, ...options }: Data = {}) {
    const buttons = [{ action: "ok", label: "Confirm", icon: "fa-solid fa-check", ...asData(ok) }];
    return this.wait({ position: { width: 400 }, ...options, buttons });
  }

  static input({ ok, ...options }: Data = {}) {
    const callback: Callback = (_, { form }) => form && new FormDataExtended(form).object;
    return this.prompt({ ...options, ok: { callback, ...asData(ok) } });
  }
}
