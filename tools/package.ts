import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { zipSync } from "fflate";
import { runProgram, UsageError } from "./errors.ts";
import { manifestText, readBuiltManifest } from "./manifest.ts";
import { DIST, ROOT, SYSTEM_ID } from "./project.ts";
import { systemFiles } from "./system-files.ts";

const ZIP = `${SYSTEM_ID}.zip`;

const USAGE = `Usage: npm run package -- [--repository URL] [--url URL] [--manifest URL] [--out DIR]

  --repository URL  The project's address on GitHub. All the manifest's other addresses follow from it
  --url URL         Where this release will be published: the zip's address, or its folder's
  --manifest URL    Where Foundry should look for updates. It must always give the latest release
  --out DIR         Where to write the zip and system.json (default: release)`;

function webAddress(option: string, text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === "https:" || url?.protocol === "http:") return url;
  throw new UsageError(`${option} must be a full http or https address, not "${text}".`);
}

/** The addresses of a release whose tag is "v" and its version. */
function addressesIn(repository: string, version: string) {
  const url = webAddress("--repository", repository).href.replace(/(?:\.git)?\/*$/, "");
  return {
    url,
    bugs: `${url}/issues`,
    readme: `${url}/blob/v${version}/README.md`,
    changelog: `${url}/blob/v${version}/CHANGELOG.md`,
    download: `${url}/releases/download/v${version}/${ZIP}`,
    manifest: `${url}/releases/latest/download/system.json`,
  };
}

/** A manifest beside one release's zip could never show an update, so no address for updates is guessed. */
function releaseAddresses(
  { repository, url, manifest }: Partial<Record<"repository" | "url" | "manifest", string>>,
  version: string,
) {
  const addresses: Partial<ReturnType<typeof addressesIn>> = repository
    ? addressesIn(repository, version)
    : {};
  if (url !== undefined) {
    const download = webAddress("--url", url);
    if (!download.pathname.endsWith(".zip")) download.pathname = download.pathname.replace(/\/*$/, `/${ZIP}`);
    addresses.download = download.href;
  }
  if (manifest === undefined) return addresses;
  if (!addresses.download)
    throw new UsageError("--manifest needs --url as well, or Foundry would have no zip to download.");
  return { ...addresses, manifest: webAddress("--manifest", manifest).href };
}

function nextStep({ download, manifest }: { download?: string; manifest?: string }): string {
  if (!download)
    return `With no --url, Foundry's installer cannot fetch this release. Unpack it into Data/systems/${SYSTEM_ID}.`;
  if (!manifest)
    return `Publish the zip at ${download}. With no --manifest, Foundry cannot look for updates.`;
  return `Publish the zip at ${download}. Publish system.json at ${manifest}`;
}

await runProgram(USAGE, () => {
  const { values } = parseArgs({
    options: {
      repository: { type: "string" },
      url: { type: "string" },
      manifest: { type: "string" },
      out: { type: "string", default: join(ROOT, "release") },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return console.log(USAGE);

  const built = readBuiltManifest(DIST);
  const addresses = releaseAddresses(values, String(built.version));
  const manifest = Buffer.from(manifestText({ ...built, ...addresses }));
  const zip = zipSync(Object.fromEntries(systemFiles(DIST).set("system.json", manifest)), { level: 9 });

  const out = resolve(values.out);
  mkdirSync(out, { recursive: true });
  writeFileSync(join(out, ZIP), zip);
  writeFileSync(join(out, "system.json"), manifest);

  console.log(`Wrote ${ZIP} (${Math.ceil(zip.length / 1024)} KB) and system.json in ${out}`);
  console.log(nextStep(addresses));
});
