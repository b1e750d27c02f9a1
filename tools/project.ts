import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const SYSTEM_ID = "facts-and-grit";

/** This file and its bundled copy, build/cli.js, both lie one folder below the package's root. */
export const ROOT = join(dirname(fileURLToPath(import.meta.url)), "..");
export const DIST = join(ROOT, "dist");
export const HOST_CLIENT = join(ROOT, "build", "host-client");

export function packageVersion(): string {
  return (JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")) as { version: string }).version;
}
