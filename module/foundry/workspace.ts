// On Foundry 14 an application opens in the main browser window by default, even if the user is in a detached one.

let windowId: string | undefined;

function detachedWindowOf({ ownerDocument }: Element): string | undefined {
  const apps = [...foundry.applications.instances.values()];
  const there = apps.find((app) => app.rendered && app.element.ownerDocument === ownerDocument);
  return (there?.window as { windowId?: string } | undefined)?.windowId;
}

/** Notes which browser window the user last clicked in. */
export function followClicksIn(root: HTMLElement): void {
  root.addEventListener("click", () => (windowId = detachedWindowOf(root)), { capture: true });
}

/** Notes when the user returns to the main window. Events in a detached window never reach these listeners. */
export function followMainWindow(): void {
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => (windowId = undefined), { capture: true });
}

/** Render options that open an application in the user's browser window. An open application is not moved. */
export const inUsersWindow = (app?: { rendered: boolean }): { force: true } => ({
  force: true,
  ...(windowId && !app?.rendered && { window: { windowId } }),
});

/** Dialog options that open the dialog in the user's browser window. */
export const dialogWhereUserIs = (): object => ({ renderOptions: inUsersWindow() });

/** The document of the detached or popped-out window that has the focus, if one has. */
export function focusedElsewhere(): Document | undefined {
  const open = [...foundry.applications.instances.values()].filter((app) => app.rendered);
  return open
    .map((app) => app.element.ownerDocument)
    .find((page) => page.defaultView !== window && page.hasFocus());
}
