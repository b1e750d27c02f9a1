/* eslint @typescript-eslint/no-unused-vars: ["error", { args: "none" }] -- subclasses use these arguments */
import { asData, deepClone, isPlain, type Data } from "../../common/objects.ts";
import { Queue } from "../../common/queue.ts";
import { closest } from "../core/dom.ts";
import { game } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { isV14 } from "../core/session.ts";
import { lacks } from "../core/strict.ts";
import { lineage } from "../core/utils.ts";
import { FormDataExtended } from "./form-data.ts";
import { buildFrame, drawControls, place, type Frame, type HeaderControl, type Position } from "./frame.ts";
import { mainWorkspace, Placement } from "./placement.ts";

type Action = (event: MouseEvent, target: HTMLElement) => unknown;

export interface FormConfig {
  handler?: (event: Event, form: HTMLFormElement, data: FormDataExtended, options?: Data) => unknown;
  submitOnChange?: boolean;
  closeOnSubmit?: boolean;
}

export interface Options extends Data {
  id: string;
  uniqueId: string;
  classes: string[];
  tag: string;
  window: {
    frame: boolean;
    positioned: boolean;
    title: string;
    icon: string;
    resizable: boolean;
    contentTag: string;
    contentClasses: string[];
    controls: HeaderControl[];
  };
  actions: Record<string, Action | { handler: Action; buttons: number[] } | undefined>;
  form: FormConfig;
  position: Position;
}

export interface RenderOptions extends Data {
  force?: boolean;
  isFirstRender?: boolean;
  parts?: string[];
  position?: Position;
  window?: { title?: string; detached?: boolean; windowId?: string };
}

interface Tabs {
  tabs: ({ id: string } & Data)[];
  initial?: string;
  labelPrefix?: string;
}

export const instances = new Map<string, ApplicationV2>();
const STATES = { ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };
let lastAppId = 0;
let topZ = 100;

const DETACHING = {
  controls: [
    {
      action: "detach",
      label: "APPLICATION.ACTIONS.Detach",
      icon: "fa-solid fa-arrow-up-right-from-square",
      visible(this: ApplicationV2) {
        return this._canDetach();
      },
    },
    {
      action: "attach",
      label: "APPLICATION.ACTIONS.Attach",
      icon: "fa-solid fa-down-left-and-up-right-to-center",
      visible(this: ApplicationV2) {
        return this._canAttach();
      },
    },
  ],
  actions: {
    detach(this: ApplicationV2) {
      return this.detachWindow();
    },
    attach(this: ApplicationV2) {
      return this.attachWindow();
    },
  },
};

/** Down the class chain, objects merge and arrays are joined. */
function mergeOptions(target: Data, more: Data): Data {
  for (const [key, value] of Object.entries(more)) {
    const old = target[key];
    if (Array.isArray(old) && Array.isArray(value)) old.push(...value);
    else target[key] = isPlain(old) && isPlain(value) ? mergeOptions(old, value) : deepClone(value);
  }
  return target;
}

export class ApplicationV2 extends EventTarget {
  static RENDER_STATES = STATES;
  static TABS: Record<string, Tabs | undefined> = {};
  static DEFAULT_OPTIONS: Data = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: {
      frame: true,
      positioned: true,
      title: "",
      icon: "",
      controls: isV14 ? DETACHING.controls : [],
      resizable: false,
      contentTag: "section",
      contentClasses: [],
    },
    actions: isV14 ? DETACHING.actions : {},
    form: { submitOnChange: false, closeOnSubmit: false },
    position: { width: "auto", height: "auto" },
  };

  options: Options;
  position: Position;
  tabGroups: Record<string, string | undefined> = {};
  #element: HTMLElement | null = null;
  #frame: Frame | undefined;
  #state = STATES.NONE;
  #turns = new Queue();
  #placement = new Placement(this);

  constructor(options: Data = {}) {
    super();
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.position = { ...this.options.position };
  }

  _initializeApplicationOptions(given: Data): Options {
    const types = lineage(this.constructor as typeof ApplicationV2).filter((type) =>
      Object.hasOwn(type, "DEFAULT_OPTIONS"),
    );
    const layers = [...types.reverse().map((type) => type.DEFAULT_OPTIONS), given];
    const options = layers.reduce(mergeOptions, { uniqueId: String(++lastAppId) }) as Options;
    options.classes = [...new Set([...(options.window.frame ? ["application"] : []), ...options.classes])];
    return options;
  }

  get id() {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }
  get title() {
    return game.i18n.localize(this.options.window.title);
  }
  /** As in Foundry, null before the first render and after closing. */
  get element() {
    return this.#element as HTMLElement;
  }
  get classList() {
    return this.element.classList;
  }
  get state() {
    return this.#state;
  }
  get rendered() {
    return this.#state === STATES.RENDERED;
  }
  get hasFrame() {
    return this.options.window.frame;
  }
  get minimized() {
    return false;
  }
  get window(): Partial<Frame> & { windowId?: string } {
    return { ...this.#frame, ...(isV14 && { windowId: this.#placement.windowId }) };
  }
  get form() {
    return (
      ([this.#element, this.#frame?.content].find((element) => element?.localName === "form") as
        HTMLFormElement | undefined) ?? null
    );
  }

  async render(given: boolean | RenderOptions = {}, more: RenderOptions = {}): Promise<this> {
    const options = typeof given === "boolean" ? { ...more, force: given } : { ...given };
    await this.#turns.add(() => this.#render(options));
    return this;
  }

  async #render(options: RenderOptions) {
    const first = (options.isFirstRender = this.#state <= STATES.NONE);
    if (first && !options.force) return;
    if (this._canRender(options) === false) return;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    if (first) await this._preFirstRender(context, options);
    await this._preRender(context, options);

    this.#state = STATES.RENDERING;
    try {
      if (first) {
        this.#element = await this._renderFrame(options);
        this._attachFrameListeners();
      }
      this._replaceHTML(
        await this._renderHTML(context, options),
        this.#frame?.content ?? this.element,
        options,
      );
    } catch (cause) {
      this.#state = first ? STATES.ERROR : STATES.RENDERED;
      throw new Error(`Failed to render Application "${this.id}": ${(cause as Error).message}`, { cause });
    }
    if (first) {
      instances.set(this.id, this);
      this._insertElement(this.element);
    }
    this._updateFrame(options);
    this.#state = STATES.RENDERED;
    if (options.position) this.setPosition(options.position);
    if (isV14) await this.#placement.follow(options);
    if (options.force) this.bringToFront();

    if (first) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#announce("render", this.element, context, options);
    await this._postRender(context, options);
  }

  #announce(event: string, ...args: unknown[]) {
    this.dispatchEvent(new Event(event));
    for (const type of lineage(this.constructor)) {
      if (type !== EventTarget && type.name) Hooks.callAll(event + type.name, this, ...args);
    }
  }

  async close(options: Data = {}): Promise<this> {
    await this.#turns.add(async () => {
      if (!this.#element) return;
      await this._preClose(options);
      this.#state = STATES.CLOSING;
      this.#element.remove();
      this.#element = null;
      this.#state = STATES.CLOSED;
      instances.delete(this.id);
      this._onClose(options);
      this.#announce("close");
      this.#placement.leave();
    });
    return this;
  }

  get parent(): ApplicationV2 | null {
    return this.#placement.parent?.app ?? null;
  }
  get children() {
    return new Map(Array.from(this.#placement.children, ({ app }) => [app.id, app]));
  }

  renderChild(app: ApplicationV2, options: RenderOptions = {}) {
    app.#placement.setParent(this.#placement);
    return app.render({ force: true, ...options });
  }

  detachWindow(options: RenderOptions = {}) {
    return this.#relocate({ ...options, window: { ...options.window, detached: true } });
  }

  attachWindow(options: RenderOptions = {}) {
    return this.#relocate({ ...options, window: { ...options.window, detached: false } });
  }

  /** An open application is moved as it is, without another render. */
  async #relocate(options: RenderOptions) {
    await this.#turns.add(() =>
      this.rendered ? this.#placement.follow(options) : this.#render({ ...options, force: true }),
    );
    return this;
  }

  _canDetach() {
    return this.hasFrame && (!this.#placement.windowId || this.parent !== null);
  }
  _canAttach() {
    return Boolean(this.#placement.windowId) && !this.parent;
  }
  _onDetach(from: Document, to: Document) {}
  _onAttach(from: Document, to: Document) {}

  _canRender(options: RenderOptions): unknown {
    return undefined;
  }

  /** The title is set at the first render only, unless a render asks for another. */
  _configureRenderOptions(options: RenderOptions) {
    if (!options.isFirstRender) return;
    options.window = { title: this.title, ...options.window };
    options.position = { ...this.position, ...options.position };
  }

  async _prepareContext(options: RenderOptions): Promise<Data> {
    const [group, ...others] = Object.keys((this.constructor as typeof ApplicationV2).TABS);
    return group && !others.length ? { tabs: this._prepareTabs(group) } : {};
  }

  _prepareTabs(group: string): Data {
    const { tabs = [], initial, labelPrefix } = (this.constructor as typeof ApplicationV2).TABS[group] ?? {};
    const chosen = (this.tabGroups[group] ??= initial);
    const describe = (id: string) => ({
      group,
      active: id === chosen,
      cssClass: id === chosen ? "active" : "",
      label: labelPrefix && `${labelPrefix}.${id}`,
    });
    return Object.fromEntries(tabs.map((tab) => [tab.id, { ...describe(tab.id), ...tab }]));
  }

  changeTab(tab: string, group: string) {
    if (!this.element.querySelector(`.tabs [data-group="${group}"][data-tab="${tab}"]`))
      throw new Error(`There is no tab "${tab}" in the group "${group}".`);
    for (const element of this.element.querySelectorAll<HTMLElement>(
      `.tabs [data-group="${group}"], .tab[data-group="${group}"]`,
    )) {
      element.classList.toggle("active", element.dataset.tab === tab);
    }
    this.tabGroups[group] = tab;
  }

  async _preFirstRender(context: Data, options: RenderOptions) {}
  async _preRender(context: Data, options: RenderOptions) {}
  async _onFirstRender(context: Data, options: RenderOptions) {}
  async _onRender(context: Data, options: RenderOptions) {}
  async _postRender(context: Data, options: RenderOptions) {}
  async _preClose(options: Data) {}
  _onClose(options: Data) {}
  _onClickAction(event: MouseEvent, target: HTMLElement) {}
  _getHeaderControls() {
    return [...this.options.window.controls];
  }

  async _renderHTML(context: Data, options: RenderOptions): Promise<unknown> {
    throw new Error(`${this.constructor.name} must implement _renderHTML and _replaceHTML.`);
  }

  _replaceHTML(result: unknown, content: HTMLElement, options: RenderOptions) {
    throw new Error(`${this.constructor.name} must implement _renderHTML and _replaceHTML.`);
  }

  async _renderFrame(options: RenderOptions): Promise<HTMLElement> {
    const element = Object.assign(document.createElement(this.options.tag), {
      id: this.id,
      className: this.options.classes.join(" "),
    });
    if (!this.hasFrame) return element;
    this.#frame = buildFrame(this, element);
    drawControls(this);
    return element;
  }

  _updateFrame({ window }: RenderOptions) {
    if (this.#frame && window?.title !== undefined) this.#frame.title.textContent = window.title;
  }

  /** An element with the same id is replaced, as in Foundry. */
  _insertElement(element: HTMLElement) {
    const existing = document.getElementById(element.id);
    if (existing) existing.replaceWith(element);
    else mainWorkspace().append(element);
  }

  setPosition(position: Position = {}): Position {
    if (this.#element && this.options.window.positioned && !this.#placement.fillsWindow)
      Object.assign(this.position, place(this.#element, { ...this.position, ...position }));
    return this.position;
  }

  bringToFront() {
    if (this.options.window.positioned) this.element.style.zIndex = String((this.position.zIndex = ++topZ));
  }

  _attachFrameListeners() {
    this.element.addEventListener("pointerdown", () => this.bringToFront(), { capture: true });
    this.element.addEventListener("click", (event) => this.#onClick(event));
    this.element.addEventListener("auxclick", (event) => this.#onClick(event));
    this.form?.addEventListener("submit", (event) => void this._onSubmitForm(this.options.form, event));
    this.form?.addEventListener("change", (event) => this._onChangeForm(this.options.form, event));
  }

  #onClick(event: MouseEvent) {
    const target = closest(event, "[data-action]");
    if (!target) return;
    const name = target.dataset.action ?? "";
    if (name === "close") return void this.close();
    if (name === "tab") return this._onClickTab(event);
    const action = this.options.actions[name];
    if (!action) return this._onClickAction(event, target);
    const { handler, buttons } = typeof action === "function" ? { handler: action, buttons: [0] } : action;
    if (buttons.includes(event.button)) handler.call(this, event, target);
  }

  _onClickTab(event: MouseEvent) {
    const { tab = "", group = "" } = closest(event, "[data-action]")?.dataset ?? {};
    this.changeTab(tab, group);
  }

  _onChangeForm(config: FormConfig, event: Event) {
    if (config.submitOnChange) void this._onSubmitForm(config, event);
  }

  async _onSubmitForm({ handler, closeOnSubmit }: FormConfig, event: Event) {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    try {
      await handler?.call(this, event, form, new FormDataExtended(form));
    } catch (error) {
      return Hooks.onError("ApplicationV2#_onSubmitForm", error, { log: "error", notify: "error" });
    }
    if (closeOnSubmit) await this.close({ submitted: true });
  }

  async submit(options: Data = {}) {
    const { form } = this;
    const { handler } = this.options.form;
    if (!form || !handler) throw new Error(`${this.constructor.name} has no form to submit.`);
    return handler.call(this, new SubmitEvent("submit"), form, new FormDataExtended(form), asData(options));
  }
}
lacks(ApplicationV2.prototype, "ApplicationV2#", "minimize maximize toggleControls _createContextMenu");

const SINCE_14 =
  "parent children renderChild detachWindow attachWindow _canDetach _canAttach _onDetach _onAttach";
if (!isV14) for (const name of SINCE_14.split(" ")) Reflect.deleteProperty(ApplicationV2.prototype, name);
