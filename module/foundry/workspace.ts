// On 14 a window opens in the main browser window unless it is told otherwise, wherever the user is looking.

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

/** Events in a detached window do not reach the main one. */
export function followMainWindow(): void {
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => (windowId = undefined), { capture: true });
}

/** Render options that show a window where the user is. One that is open already stays where it is. */
export const whereUserIs = (app?: { rendered: boolean }): { force: true } => ({
  force: true,
  ...(windowId && !app?.rendered && { window: { windowId } }),
});

/** The same, among the options of a dialog. */
export const dialogWhereUserIs = (): object => ({ renderOptions: whereUserIs() });
