import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { zipSync } from "fflate";
import { runProgram, UsageError } from "./errors.ts";
import { manifestText, readBuiltManifest } from "./manifest.ts";
import { DIST, ROOT, SYSTEM_ID } from "./project.ts";
import { systemFiles } from "./system-files.ts";

const ZIP = `${SYSTEM_ID}.zip`;

const USAGE = `Usage: npm run package -- [--url URL] [--manifest URL] [--out DIR]

  --url URL        Where this release will be published: the zip's address, or its folder's
  --manifest URL   Where Foundry should look for updates (default: system.json beside the zip)
  --out DIR        Where to write the zip and system.json (default: release)`;

function webAddress(option: string, text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === "https:" || url?.protocol === "http:") return url;
  throw new UsageError(`${option} must be a full http or https address, not "${text}".`);
}

/** The two addresses that Foundry's installer reads from a manifest. */
function releaseAddresses(url?: string, manifest?: string): { download?: string; manifest?: string } {
  if (url === undefined) {
    if (manifest === undefined) return {};
    throw new UsageError("--manifest needs --url as well, or Foundry would have no zip to download.");
  }
  const download = webAddress("--url", url);
  if (!download.pathname.endsWith(".zip")) download.pathname = download.pathname.replace(/\/*$/, `/${ZIP}`);
  const updates =
    manifest === undefined ? new URL("system.json", download) : webAddress("--manifest", manifest);
  return { download: download.href, manifest: updates.href };
}

await runProgram(USAGE, () => {
  const { values } = parseArgs({
    options: {
      url: { type: "string" },
      manifest: { type: "string" },
      out: { type: "string", default: join(ROOT, "release") },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return console.log(USAGE);

  const addresses = releaseAddresses(values.url, values.manifest);
  const manifest = Buffer.from(manifestText({ ...readBuiltManifest(DIST), ...addresses }));
  const zip = zipSync(Object.fromEntries(systemFiles(DIST).set("system.json", manifest)), { level: 9 });

  const out = resolve(values.out);
  mkdirSync(out, { recursive: true });
  writeFileSync(join(out, ZIP), zip);
  writeFileSync(join(out, "system.json"), manifest);

  console.log(`Wrote ${ZIP} (${Math.ceil(zip.length / 1024)} KB) and system.json in ${out}`);
  console.log(
    addresses.download
      ? `Publish the zip at ${addresses.download} and system.json at ${addresses.manifest}`
      : `With no --url, Foundry's installer cannot fetch this release. Unpack it into Data/systems/${SYSTEM_ID}.`,
  );
});
