// Plain JavaScript with no imports from packages, because it runs before any are installed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const { dependencies, devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const installed = (name) => existsSync(join(root, "node_modules", name, "package.json"));

if (!Object.keys({ ...dependencies, ...devDependencies }).every(installed)) {
  console.log("Installing dependencies with npm ci.");
  // Without scripts, since `prepare` would build, and each command that needs a build makes its own.
  const command = "npm ci --include=dev --ignore-scripts";
  const { status } = spawnSync(command, { cwd: root, stdio: "inherit", shell: true });
  process.exitCode = status ?? 1;
}
