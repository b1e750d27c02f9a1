import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageVersion, ROOT, SYSTEM_ID } from "../project.ts";
import type { Source } from "./source.ts";

/** Says what made these documents. Foundry refuses one from a later build than its own, so this names the oldest. */
export function stamped(sources: Source[]): Source[] {
  const { compatibility } = JSON.parse(readFileSync(join(ROOT, "system.json"), "utf8")) as {
    compatibility: { minimum: string };
  };
  const stats = { coreVersion: compatibility.minimum, systemId: SYSTEM_ID, systemVersion: packageVersion() };
  const stamp = (source: Source): Source => ({
    ...source,
    ...(source.items && { items: source.items.map(stamp) }),
    ...(source.pages && { pages: source.pages.map(stamp) }),
    _stats: { ...stats },
  });
  return sources.map(stamp);
}
