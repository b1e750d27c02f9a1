/** Listeners and custom elements belong to one browser window, so each new window needs its own. */
export type BrowserWindow = Window & typeof globalThis;

const steps: ((win: BrowserWindow) => void)[] = [];

/** Runs for the main window now, and for each detached window as it opens. */
export function inEveryWindow(step: (win: BrowserWindow) => void) {
  steps.push(step);
  step(window);
}

export function furnish(win: BrowserWindow) {
  for (const step of steps) step(win);
}

export const windowOf = (node: Node) => node.ownerDocument?.defaultView ?? window;

export function isElementInstanceOf(element: Element, tagOrClass: string | { name: string }): boolean {
  if (typeof tagOrClass === "string") return element.localName === tagOrClass.toLowerCase();
  for (let link = element; (link = Object.getPrototypeOf(link));)
    if (link.constructor.name === tagOrClass.name) return true;
  return false;
}
