// Where a window opens: clear of the chat, and beside the windows that were used last. An open window is never moved.
import { closestTo, isHandheld } from "../foundry/dom.ts";

type App = foundry.applications.api.ApplicationV2;
type Position = Partial<foundry.applications.api.ApplicationV2.Position>;

/** A stretch of the screen's width, in pixels. */
interface Span {
  left: number;
  right: number;
}

const GAP = 8;
/** The chat's column with the sidebar's tabs. New cards show there even while the sidebar is collapsed. */
const CHAT = 364;
/** What a window leaves for a second one, if it can. */
const COMPANION = 440;
/** The share of its usual width down to which a window may be narrowed. */
const NARROWEST = 0.75;

const widthOf = ({ left, right }: Span) => right - left;

/** The parts of `room` that none of these windows is in. */
function freeOf(room: Span, windows: readonly Span[]): Span[] {
  const around = (free: Span, { left, right }: Span) => [
    { left: free.left, right: Math.min(free.right, left - GAP) },
    { left: Math.max(free.left, right + GAP), right: free.right },
  ];
  return windows.reduce(
    (free, taken) => free.flatMap((it) => around(it, taken)).filter((it) => widthOf(it) > 0),
    [room],
  );
}

/** The windows in the main browser window, with the one that was used last at the head. */
function windowsInUse(): Span[] {
  return [...foundry.applications.instances.values()]
    .filter((app) => app.rendered && app.hasFrame && !app.minimized)
    .filter((app) => app.element.ownerDocument.defaultView === window)
    .sort((a, b) => (b.position.zIndex ?? 0) - (a.position.zIndex ?? 0))
    .map((app) => app.element.getBoundingClientRect());
}

/** The widest place that covers no window, or else only those used longest ago. A very narrow screen has none. */
function freePlace({ width: usual, left: home }: Position): Position {
  if (typeof usual !== "number") return {};
  const room = { left: GAP, right: innerWidth - CHAT };
  const least = usual * NARROWEST;
  const half = widthOf(room) - GAP - COMPANION;
  const wanted = half >= least ? Math.min(usual, half) : usual;
  const windows = windowsInUse();
  for (let spared = windows.length; spared >= 0; spared -= 1) {
    const [free] = freeOf(room, windows.slice(0, spared)).sort((a, b) => widthOf(b) - widthOf(a));
    if (!free || widthOf(free) < least) continue;
    const width = Math.min(wanted, widthOf(free));
    // A window with no side of its own stays near the chat, where its card will appear.
    return { width, left: Math.clamp(home ?? free.right, free.left, free.right - width) };
  }
  return {};
}

/** Where the user left each window that they moved or resized, until the page is reloaded. */
const chosen = new Map<string, Position>();

/** Each sheet has a place of its own, and all other windows of one class share one. */
const keyOf = (app: App) => ("document" in app ? app.id : app.constructor.name);

function placeOf({ position: { left, top, width, height } }: App): Position {
  return { left, top, width, height };
}

/** The position for a window's first render. On a phone, styles/phone.css has it fill the screen. */
export function openingPlace(app: App): Position {
  if (isHandheld()) return {};
  return chosen.get(keyOf(app)) ?? freePlace(app.options.position);
}

/** Notes where the user drags this window's header or corner to. */
export function rememberMoves(app: App): void {
  app.element.addEventListener("pointerdown", (event) => {
    const isInMain = app.element.ownerDocument.defaultView === window;
    if (!isInMain || !closestTo(event, ".window-header, .window-resize-handle")) return;
    const before = JSON.stringify(placeOf(app));
    function note(): void {
      if (JSON.stringify(placeOf(app)) !== before) chosen.set(keyOf(app), placeOf(app));
    }
    addEventListener("pointerup", note, { once: true, capture: true });
  });
}
