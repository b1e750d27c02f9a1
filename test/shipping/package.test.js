import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { extractPack } from "@foundryvtt/foundryvtt-cli";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { readBuiltManifest } from "../../tools/manifest.ts";
import { PACKS } from "../../tools/packs/index.ts";
import { ROOT } from "../../tools/project.ts";
import { readJson, readText, runTool, scratch } from "./programs.js";

async function release(...args) {
  const out = scratch();
  const { status, stdout, stderr } = await runTool("package", ["--out", out, ...args]);
  expect(status, stderr).toBe(0);
  const files = unzipSync(readFileSync(join(out, "facts-and-grit.zip")));
  return { stdout, files, manifest: readJson(out, "system.json") };
}

test("the zip is a whole system, with the published manifest at its root", async () => {
  const { files, manifest } = await release("--url", "https://example.test/v1");
  expect(JSON.parse(strFromU8(files["system.json"]))).toEqual(manifest);
  expect(readBuiltManifest(scratch(files))).toMatchObject({
    id: "facts-and-grit",
    version: readJson(ROOT, "package.json").version,
  });
  expect(Object.keys(files)).toContain("LICENSE");
  expect(Object.keys(files).filter((path) => /\/(LOCK|LOG)|\.(ts|yml)$/.test(path))).toEqual([]);
});

test("the zip's script names its source map, which holds the sources and no path of this machine", async () => {
  const { files } = await release();
  expect(strFromU8(files["facts-and-grit.js"])).toMatch(
    /\n\/\/# sourceMappingURL=facts-and-grit\.js\.map\s*$/,
  );
  const { sources, sourcesContent } = JSON.parse(strFromU8(files["facts-and-grit.js.map"]));
  expect(sourcesContent[sources.indexOf("../module/facts-and-grit.ts")]).toBe(
    readText(ROOT, "module", "facts-and-grit.ts"),
  );
  expect(sources.filter((path) => !/^\.\.\/(module|node_modules)\//.test(path))).toEqual([]);
});

test("the manifest has Foundry watch each stylesheet, template and language in the zip", async () => {
  const { files, manifest } = await release();
  const { extensions, paths } = manifest.flags.hotReload;
  const isWatched = (file) =>
    extensions.includes(file.split(".").at(-1)) && paths.includes(file.split("/")[0]);
  const reloadable = Object.keys(files).filter((file) => /\.css$|^(templates|lang)\//.test(file));
  expect(reloadable).toEqual(expect.arrayContaining([...manifest.styles, "lang/en.json"]));
  expect(reloadable.filter((file) => !isWatched(file))).toEqual([]);
});

test("the Foundry CLI reads back from the zip each pack that the manifest lists, as it was written", async () => {
  const { files, manifest } = await release();
  const system = scratch(files);
  expect(manifest.packs.map(({ name }) => name).sort()).toEqual(PACKS.map(({ name }) => name).sort());
  for (const { name, path } of manifest.packs) {
    const out = scratch();
    await extractPack(join(system, path), out);
    const byId = (entries) => Object.fromEntries(entries.map((entry) => [entry._id, entry]));
    const extracted = readdirSync(out).map((file) => readJson(out, file));
    const written = PACKS.find((pack) => pack.name === name).read();
    expect(extracted).toHaveLength(written.length);
    expect(byId(extracted)).toMatchObject(byId(written));
  }
});

test("with no address it invents none, and says what that means", async () => {
  const { manifest, stdout } = await release();
  expect(manifest).not.toHaveProperty("download");
  expect(manifest).not.toHaveProperty("manifest");
  expect(stdout).toContain("installer cannot fetch");
});

test.for([
  [["--url", "https://example.test/v1/"], "v1/facts-and-grit.zip", undefined],
  [["--url", "https://example.test/v1/game.zip"], "v1/game.zip", undefined],
  [
    ["--url", "https://example.test/v1", "--manifest", "https://example.test/latest/system.json"],
    "v1/facts-and-grit.zip",
    "latest/system.json",
  ],
])(
  "%j gives the installer its addresses, and guesses none for updates",
  async ([args, download, updates]) => {
    const { manifest } = await release(...args);
    expect([manifest.download, manifest.manifest]).toEqual(
      [download, updates].map((it) => it && `https://example.test/${it}`),
    );
  },
);

test("a repository gives each address, and one for updates that is not this release's own", async () => {
  const { files, manifest } = await release("--repository", "https://example.test/us/game.git");
  const [url, tag] = ["https://example.test/us/game", `v${manifest.version}`];
  expect(manifest).toMatchObject({
    url,
    bugs: `${url}/issues`,
    readme: `${url}/blob/${tag}/README.md`,
    changelog: `${url}/blob/${tag}/CHANGELOG.md`,
    download: `${url}/releases/download/${tag}/facts-and-grit.zip`,
    manifest: `${url}/releases/latest/download/system.json`,
  });
  expect(Object.keys(files)).toContain(manifest.media[0].thumbnail.replace("systems/facts-and-grit/", ""));
});

test.for([
  [["--url", "example.test/v1"], "--url must be a full http or https address"],
  [["--url", "https://example.test", "--manifest", "ftp://example.test"], "--manifest must be a full http"],
  [["--manifest", "https://example.test/system.json"], "--manifest needs --url"],
])("%j is refused before anything is written", async ([args, cause]) => {
  const out = scratch();
  const { status, stderr } = await runTool("package", ["--out", out, ...args]);
  expect(stderr).toContain(cause);
  expect(status).toBe(2);
  expect(readdirSync(out)).toEqual([]);
});
