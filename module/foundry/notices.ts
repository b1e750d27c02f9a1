import { Refusal, type Reason } from "../rules/refusal.ts";
import { t } from "./words.ts";

/** A refusal as macros and modules meet it: an Error that reads well, with the reason's key. */
export class Refused extends Error {
  readonly reason: Reason;

  constructor(refusal: Refusal) {
    super(explain(refusal));
    this.reason = refusal.reason;
  }
}

export const explain = ({ reason, details }: Refusal) => t(`FG.Refusal.${reason}`, details);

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
    const refused = error instanceof Refusal ? new Refused(error) : error;
    if (!(refused instanceof Refused)) {
      console.error(error);
      notify("error", error instanceof Error ? error.message : String(error));
    } else if (refused.reason !== "cancelled") notify("warning", refused.message);
    return false;
  }
}
