// npm run soak -- [--seed N] [--actions N] [--generation 13|14] [--latency MS]
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launchChromium } from "../../tools/chromium.ts";
import { inProject } from "../play/support/table.js";
import { soak } from "./soak.js";

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    actions: { type: "string", default: "2000" },
    generation: { type: "string", default: "14" },
    latency: { type: "string", default: "40" },
  },
});
const [seed, actions, generation, latency] = [
  values.seed,
  values.actions,
  values.generation,
  values.latency,
].map(Number);
if (![seed, actions, latency].every(Number.isInteger) || actions < 1 || latency < 0) {
  console.error("--seed and --latency take a whole number, and --actions one above 0.");
  process.exit(2);
}

function listed(title, counts) {
  const rows = Object.entries(counts).sort(([, a], [, b]) => b - a);
  const total = rows.reduce((sum, [, count]) => sum + count, 0);
  return [`${title}: ${total}`, ...rows.map(([name, count]) => `${String(count).padStart(7)}  ${name}`)].join(
    "\n",
  );
}

// Pages reload all through the run, and must not meet a build that is under way.
const system = await mkdtemp(join(tmpdir(), "facts-and-grit-"));
await cp(inProject("dist"), system, { recursive: true });
const browser = await launchChromium();
const start = Date.now();
try {
  const onAudit = (done) => done % 100 === 0 && done < actions && console.log(`${done} of ${actions}`);
  const report = await soak(browser, { seed, actions, generation, latency, system, onAudit });
  console.log(
    [
      listed("Actions", report.actions),
      listed("Outcomes", report.outcomes),
      listed("Faults", report.faults),
    ].join("\n"),
  );
  for (const [name, { grit, harm, facts }] of Object.entries(report.found))
    console.log(`${name}: ${grit} Grit, ${harm.length} Harm, ${facts.length} Facts`);
  const seconds = Math.round((Date.now() - start) / 1000);
  console.log(
    `Seed ${seed}, on ${generation}: six clients and the server agree with the ledger, after ${seconds} s.`,
  );
} finally {
  await browser.close();
  await rm(system, { recursive: true });
}
