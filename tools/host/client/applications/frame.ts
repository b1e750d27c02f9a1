/** A window's chrome: its header, and moving and resizing it. */
import { h, icon, iconButton } from "../core/dom.ts";
import { game } from "../core/globals.ts";
import { windowOf } from "../core/windows.ts";
import type { ApplicationV2 } from "./application.ts";

export interface Position {
  top?: number;
  left?: number;
  width?: number | "auto";
  height?: number | "auto";
  zIndex?: number;
}
export interface Frame {
  header: HTMLElement;
  title: HTMLElement;
  close: HTMLElement;
  content: HTMLElement;
}
export interface HeaderControl {
  action: string;
  icon: string;
  label: string;
  visible?: boolean | (() => boolean);
}

export function buildFrame(app: ApplicationV2, element: HTMLElement): Frame {
  const { window: config } = app.options;
  const title = h("h1", { class: "window-title", id: `${app.id}-window-title` });
  const close = iconButton("Close Window", "xmark", { class: "header-control", "data-action": "close" });
  const header = h(
    "div",
    { class: "window-header" },
    config.icon && icon(`window-icon ${config.icon}`),
    title,
    close,
  );
  const content = Object.assign(document.createElement(config.contentTag), {
    className: ["window-content", ...config.contentClasses].join(" "),
  });
  element.append(header, content);
  if (element.localName === "div") element.role = "dialog";
  element.setAttribute("aria-labelledby", title.id);

  onDrag(header, element, (box, x, y) => app.setPosition({ left: box.left + x, top: box.top + y }));
  if (config.resizable) {
    const handle = element.appendChild(h("div", { class: "window-resize-handle" }));
    onDrag(handle, element, (box, x, y) => app.setPosition({ width: box.width + x, height: box.height + y }));
  }
  return { header, title, close, content };
}

/** Foundry keeps these in a menu. Here they are buttons in the header. */
export function drawControls(app: ApplicationV2) {
  const controls = app
    ._getHeaderControls()
    .filter(({ visible = true }) => (typeof visible === "function" ? visible.call(app) : visible))
    .map(({ action, label, icon: glyph }) =>
      h(
        "button",
        {
          type: "button",
          class: "header-control icon host-control",
          "data-action": action,
          "aria-label": game.i18n.localize(label),
        },
        icon(glyph),
      ),
    );
  for (const old of app.window.header?.querySelectorAll(".host-control") ?? []) old.remove();
  app.window.title?.after(...controls);
}

function onDrag(
  handle: HTMLElement,
  element: HTMLElement,
  move: (start: DOMRect, x: number, y: number) => void,
) {
  handle.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || (down.target as Element).closest("button")) return;
    const start = element.getBoundingClientRect();
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = (event) => move(start, event.clientX - down.clientX, event.clientY - down.clientY);
    handle.onlostpointercapture = () => (handle.onpointermove = null);
  });
}

/** Sizes a window and keeps it on the screen. One with no place yet is centred, clear of the sidebar if it fits. */
export function place(element: HTMLElement, position: Position): Position {
  const { innerWidth, innerHeight, document } = windowOf(element);
  const within = (value: number, most: number) => Math.max(0, Math.min(value, most));
  for (const side of ["width", "height"] as const) {
    element.style[side] = typeof position[side] === "number" ? `${position[side]}px` : "";
  }
  element.style.maxHeight = "";
  const { offsetWidth: width, offsetHeight: height } = element;
  const room = innerWidth - (document.getElementById("sidebar")?.offsetWidth ?? 0);
  const left = within(position.left ?? (room - width) / 2, innerWidth - width);
  const top = within(position.top ?? (innerHeight - height) / 2, innerHeight - height);
  Object.assign(element.style, {
    left: `${left}px`,
    top: `${top}px`,
    maxHeight: position.height === "auto" ? `calc(100vh - ${top}px)` : "",
  });
  return { ...position, left, top };
}
