// `npm run check`: lint and types side by side, since neither uses more than one core.
import { exec } from "node:child_process";
import { ROOT } from "./project.ts";

function run(script: string): Promise<void> {
  const start = performance.now();
  return new Promise((resolve) => {
    exec(`npm run --silent ${script}`, { cwd: ROOT, maxBuffer: Infinity }, (error, stdout, stderr) => {
      const seconds = Math.round((performance.now() - start) / 1000);
      if (error) {
        console.error(`${stdout}${stderr}"npm run ${script}" failed.`);
        process.exitCode = 1;
      } else {
        console.log(`"npm run ${script}" passed in ${seconds} s.`);
      }
      resolve();
    });
  });
}

await Promise.all(["lint", "types"].map(run));
