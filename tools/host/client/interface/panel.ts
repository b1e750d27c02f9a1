import type { Data } from "../../common/objects.ts";
import { ApplicationV2 } from "../applications/application.ts";
import { debounce } from "../core/utils.ts";

export type Content = (Node | string | false | null | undefined)[];

const present = (content: Content) => content.filter((node): node is Node | string => Boolean(node));

/** A piece of the host's own interface. It takes the place of the page's element with its id. */
export abstract class Panel extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Data = { tag: "section", window: { frame: false, positioned: false } };

  abstract draw(): Content | Promise<Content>;

  override async _renderHTML() {
    return this.draw();
  }

  override _replaceHTML(result: unknown, content: HTMLElement) {
    content.replaceChildren(...present(result as Content));
  }
}

const stale = new Set<Panel>();

/** Draws the stale panels that are in view. The others wait until their tab is opened. */
export function drawStale() {
  for (const panel of stale) {
    if (panel.element?.matches(".sidebar-tab:not(.active)")) continue;
    stale.delete(panel);
    void panel.render();
  }
}

const drawSoon = debounce(drawStale, 10);

export function markStale(...panels: Panel[]) {
  for (const panel of panels) stale.add(panel);
  drawSoon();
}
