import { Refusal } from "../rules/basics/refusal.ts";
import { newElement } from "./dom.ts";
import { skillLabel } from "./starter-skills.ts";
import { SYSTEM } from "./system.ts";
import { t } from "./words.ts";
import { focusedElsewhere } from "./workspace.ts";

export const explain = ({ reason, details }: Pick<Refusal, "reason" | "details">) =>
  t(`FG.Refusal.${reason}`, reason === "resistWith" ? { skill: skillLabel(String(details.skill)) } : details);

/** A `catch` handler that only logs, for a failure that the caller handles otherwise, as by reading the write back. */
export const logging = (what: string) => (error: unknown) =>
  void console.warn(`Facts & Grit | ${what}`, error);

type Kind = "info" | "warning" | "error";

/** For how many milliseconds Foundry shows a notification. */
const LIFETIME = 5000;

/** Foundry shows notifications only in its main window. This repeats one in the window that the user is working in. */
function echo(type: Kind, text: string): HTMLElement | undefined {
  const page = focusedElsewhere();
  if (!page) return undefined;
  const list =
    page.querySelector(".fg-echoes") ??
    page.body.appendChild(newElement("div", { className: `${SYSTEM} fg-echoes` }));
  const className = type === "info" ? "" : "refused";
  return list.appendChild(newElement("p", { className, role: "alert", dir: "auto", textContent: text }));
}

/** Shows a notification, escaped because Foundry renders it as HTML. Returns a function that removes it. */
export function notify(type: Kind, text: string, { permanent = false } = {}): () => void {
  const html = `<span class="fg-notice">${foundry.utils.escapeHTML(text)}</span>`;
  const notice = ui.notifications?.notify(html, type, { permanent, console: false });
  const copy = echo(type, text);
  function remove(): void {
    copy?.remove();
    if (notice) ui.notifications?.remove(notice);
  }
  copy?.addEventListener("click", remove);
  if (copy && !permanent) setTimeout(() => copy.remove(), LIFETIME);
  return remove;
}

/** Runs a user's action, and shows a notification if it is refused or throws. Resolves to whether it succeeded. */
export async function reporting(work: () => unknown): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) {
      console.error(error);
      notify("error", error instanceof Error ? error.message : String(error));
    } else if (error.reason !== "cancelled") {
      // A command expires long after its click, when the sender may be looking elsewhere, so that notice stays up.
      notify("warning", explain(error), { permanent: error.reason === "lapsed" });
    }
    return false;
  }
}

/** Runs each piece of work in turn, under a progress bar. */
export async function withProgress(text: string, work: readonly (() => Promise<unknown>)[]): Promise<void> {
  const bar = work.length
    ? ui.notifications?.notify(text, "info", { progress: true, console: false })
    : undefined;
  try {
    for (const [index, each] of work.entries()) {
      await each();
      if (bar) ui.notifications?.update(bar, { pct: (index + 1) / work.length });
    }
  } finally {
    if (bar) ui.notifications?.remove(bar);
  }
}
