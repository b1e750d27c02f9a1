// A tab must reload after it reconnects. Only the system's windows survive that, so the user is asked if others are open.
import { SYSTEM, templatePath } from "../../foundry/system.ts";
import { repeatable } from "../../ui/controls.ts";
import { SideWindow } from "../../ui/side-window.ts";

/** The titles of the open windows that Foundry or a module made. A popped-out card counts as the system's. */
function otherWindows(): string[] {
  const others = [...foundry.applications.instances.values()].filter(
    ({ rendered, hasFrame, element }) =>
      rendered && hasFrame && !element.matches(`.${SYSTEM}, :has(.fg-card)`),
  );
  return [...others, ...Object.values(ui.windows)].map(({ title }) => title ?? "");
}

class ReloadWindow extends SideWindow {
  static override DEFAULT_OPTIONS = {
    ...SideWindow.DEFAULT_OPTIONS,
    id: "facts-and-grit-reload",
    classes: ["fg-reload-window"],
    window: { title: "FG.Reload.Title", icon: "fa-solid fa-rotate" },
    actions: { reload: repeatable(() => foundry.utils.debouncedReload()) },
  };

  static override PARTS = { body: { template: templatePath("apps/reload") } };

  static #only: ReloadWindow | undefined;

  static ask = () => (ReloadWindow.#only ??= new ReloadWindow()).show([String(Date.now())], 260);

  protected context = () => ({ titles: otherWindows() });
}

export function reloadWhenSafe(): void {
  if (game.ready && otherWindows().length) void ReloadWindow.ask();
  else foundry.utils.debouncedReload();
}
