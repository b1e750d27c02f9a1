import { chmodSync } from "node:fs";
import { join } from "node:path";
import { build, normalizePath, type Plugin } from "vite";
import { demoWorld } from "../demo-world.ts";
import { ROOT } from "../project.ts";

/** The package ships without the YAML sources or their parser, so the bundle holds the finished world. */
function inlineDemoWorld(): Plugin {
  const file = normalizePath(join(ROOT, "tools", "demo-world.ts"));
  return {
    name: "inline-demo-world",
    load: (id) => (id === file ? `export const demoWorld = () => (${JSON.stringify(demoWorld())});` : null),
  };
}

/** The `facts-and-grit` command and the host's server, as build/cli.js. Packages stay outside it. */
export async function buildCli(): Promise<void> {
  await build({
    root: ROOT,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    plugins: [inlineDemoWorld()],
    build: {
      ssr: "tools/cli.ts",
      target: "node20",
      outDir: "build",
      emptyOutDir: false,
      rolldownOptions: { output: { entryFileNames: "cli.js", codeSplitting: false } },
    },
  });
  chmodSync(join(ROOT, "build", "cli.js"), 0o755);
}
