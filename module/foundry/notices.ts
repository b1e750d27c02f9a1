import { Refusal } from "../rules/refusal.ts";
import { t } from "./words.ts";

export const explain = ({ reason, details }: Pick<Refusal, "reason" | "details">) =>
  t(`FG.Refusal.${reason}`, details);

/** For a failure that the caller handles by other means, such as reading the write back. */
export const logging = (what: string) => (error: unknown) =>
  void console.warn(`Facts & Grit | ${what}`, error);

/** Foundry reads a notice as HTML. Returns a function that takes the notice down. */
export function notify(
  type: "info" | "warning" | "error",
  text: string,
  { permanent = false } = {},
): () => void {
  const notice = ui.notifications?.notify(foundry.utils.escapeHTML(text), type, {
    permanent,
    console: false,
  });
  return () => notice && ui.notifications?.remove(notice);
}

/** Runs what a user asked for, and tells them why if it does not work. Resolves to whether it did. */
export async function reporting(work: () => unknown): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) {
      console.error(error);
      notify("error", error instanceof Error ? error.message : String(error));
    } else if (error.reason !== "cancelled") {
      // By the time that a command lapses, its sender may be looking elsewhere.
      notify("warning", explain(error), { permanent: error.reason === "lapsed" });
    }
    return false;
  }
}
