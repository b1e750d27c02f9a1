/* eslint @typescript-eslint/no-unused-vars: ["error", { args: "none" }] -- subclasses use these arguments */
import { deepClone, type Data } from "../../common/objects.ts";
import { unknowns } from "../core/session.ts";
import { notImplemented } from "../core/strict.ts";
import type { ApplicationV2, RenderOptions } from "./application.ts";
import { loadTemplates, renderTemplate } from "./templates.ts";

interface Part {
  template: string;
  id?: string;
  root?: boolean;
  classes?: string[];
  templates?: string[];
  scrollable?: string[];
  forms?: Data;
}

/** What outlives the replacing of a part. What was typed is not among it. */
interface PartState {
  focus?: string;
  scrollPositions?: [selector: string, top: number, left: number][];
}

const select = (part: HTMLElement, selector: string) =>
  selector ? part.querySelector<HTMLElement>(selector) : part;

export function HandlebarsApplicationMixin(Base: typeof ApplicationV2) {
  return class HandlebarsApplication extends Base {
    static PARTS: Record<string, Part> = {};
    #config: Record<string, Part> = {};
    #parts: Record<string, HTMLElement> = {};

    get parts() {
      return this.#parts;
    }

    _configureRenderParts(options: RenderOptions) {
      return deepClone((this.constructor as typeof HandlebarsApplication).PARTS);
    }

    override _configureRenderOptions(options: RenderOptions) {
      super._configureRenderOptions(options);
      this.#config = this._configureRenderParts(options);
      options.parts ??= Object.keys(this.#config);
    }

    override async _preRender(context: Data, options: RenderOptions) {
      await super._preRender(context, options);
      await loadTemplates(
        Object.values(this.#config).flatMap(({ template, templates = [] }) => [template, ...templates]),
      );
    }

    async _preparePartContext(partId: string, context: Data, options: RenderOptions): Promise<Data> {
      context.partId = `${this.id}-${partId}`;
      return context;
    }

    override async _renderHTML(context: Data, options: RenderOptions): Promise<unknown> {
      const rendered: Record<string, HTMLElement> = {};
      for (const partId of options.parts ?? []) {
        const part = this.#config[partId];
        if (!part)
          throw new Error(`Part "${partId}" is not a supported template part for ${this.constructor.name}`);
        if (part.root || part.forms) notImplemented("the part options root and forms");
        const holder = document.createElement("div");
        holder.innerHTML = await renderTemplate(
          part.template,
          await this._preparePartContext(partId, context, options),
        );
        const element = holder.firstElementChild;
        if (!(element instanceof HTMLElement) || holder.childElementCount > 1)
          throw new Error(`Template part "${partId}" must render a single HTML element.`);
        element.dataset.applicationPart = partId;
        if (part.id) element.id = `${this.id}-${part.id}`;
        element.classList.add(...(part.classes ?? []));
        rendered[partId] = element;
      }
      return rendered;
    }

    override _replaceHTML(result: unknown, content: HTMLElement, options: RenderOptions) {
      for (const partId of unknowns.missingPart === "removed" ? (options.parts ?? []) : [])
        if (!(partId in (result as Data)))
          content.querySelector(`[data-application-part="${partId}"]`)?.remove();
      for (const [partId, element] of Object.entries(result as Record<string, HTMLElement>)) {
        const prior = content.querySelector<HTMLElement>(`[data-application-part="${partId}"]`);
        if (prior) {
          const state: PartState = {};
          this._preSyncPartState(partId, element, prior, state);
          prior.replaceWith(element);
          this._syncPartState(partId, element, prior, state);
        } else content.append(element);
        this._attachPartListeners(partId, element, options);
        this.#parts[partId] = element;
      }
    }

    /** Focus is found again by id or by name; a control with neither loses it. */
    _preSyncPartState(partId: string, element: HTMLElement, prior: HTMLElement, state: PartState) {
      const { activeElement } = prior.ownerDocument;
      const focused = prior.contains(activeElement) ? activeElement : null;
      const name = focused?.getAttribute("name");
      if (focused?.id) state.focus = `#${CSS.escape(focused.id)}`;
      else if (name) state.focus = `${focused?.localName}[name="${CSS.escape(name)}"]`;
      state.scrollPositions = (this.#config[partId]?.scrollable ?? []).map((selector) => {
        const { scrollTop = 0, scrollLeft = 0 } = select(prior, selector) ?? {};
        return [selector, scrollTop, scrollLeft];
      });
    }

    _syncPartState(partId: string, element: HTMLElement, prior: HTMLElement, state: PartState) {
      if (state.focus) select(element, state.focus)?.focus();
      for (const [selector, top, left] of state.scrollPositions ?? [])
        select(element, selector)?.scrollTo(left, top);
    }

    _attachPartListeners(partId: string, element: HTMLElement, options: RenderOptions) {}

    override async _onFirstRender(context: Data, options: RenderOptions) {
      await super._onFirstRender(context, options);
      this.element.querySelector<HTMLElement>("[autofocus]")?.focus();
    }
  };
}
