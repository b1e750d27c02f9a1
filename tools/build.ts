import { buildCli } from "./build/cli.ts";
import { buildHost } from "./build/host.ts";
import { buildPacks } from "./build/packs.ts";
import { buildSystem } from "./build/system.ts";
import { runProgram, UsageError } from "./errors.ts";

const PARTS = new Map<string, () => Promise<unknown>>([
  ["system", buildSystem],
  ["packs", buildPacks],
  ["host", buildHost],
  ["cli", buildCli],
]);

await runProgram(`Usage: npm run build -- [${[...PARTS.keys()].join("] [")}]`, async () => {
  const chosen = process.argv.slice(2);
  const unknown = chosen.find((name) => !PARTS.has(name));
  if (unknown !== undefined) throw new UsageError(`The build has no part named "${unknown}".`);

  for (const [name, build] of PARTS) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    const start = performance.now();
    await build();
    // Not stdout: `npm pack` runs this build, and scripts read the tarball's name from there.
    console.error(`Built ${name} in ${Math.round(performance.now() - start)} ms.`);
  }
});
