import { join } from "node:path";
import { build } from "vite";
import { ROOT } from "../project.ts";

/** The browser half of the stand-in for Foundry, into build/host-client/. */
export async function buildHost(): Promise<void> {
  await build({ configFile: join(ROOT, "tools", "host", "vite.config.ts"), logLevel: "warn" });
}
