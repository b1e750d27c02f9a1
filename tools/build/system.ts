import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import Handlebars from "handlebars";
import { build } from "vite";
import { messageOf } from "../errors.ts";
import { manifestText, readManifest } from "../manifest.ts";
import { DIST, packageVersion, ROOT } from "../project.ts";
import { filesIn } from "../system-files.ts";

/** Folders that go into dist/ as they are. */
export const COPIED = ["templates", "lang", "assets"];

/** Contents by their path in dist/. */
type Files = Map<string, string | Uint8Array>;

async function bundled(): Promise<Files> {
  const result = await build({
    configFile: join(ROOT, "vite.config.ts"),
    logLevel: "warn",
    build: { write: false },
  }).catch((cause: unknown) => {
    // For a slip in a stylesheet, the message also holds the parser's own stack.
    throw new Error(messageOf(cause).replace(/\n +at .*/g, ""), { cause });
  });
  const outputs = [result].flat().flatMap((it) => ("output" in it ? it.output : []));
  return new Map(outputs.map((file) => [file.fileName, file.type === "chunk" ? file.code : file.source]));
}

const PARSERS: Record<string, (text: string) => unknown> = { ".json": JSON.parse, ".hbs": Handlebars.parse };

/** A file to copy. Foundry would take a broken template or language file, and fail on it only when it is used. */
function checked(path: string): Buffer {
  const content = readFileSync(join(ROOT, path));
  try {
    PARSERS[extname(path)]?.(content.toString());
  } catch (cause) {
    throw new Error(`${path}: ${messageOf(cause)}`, { cause });
  }
  return content;
}

/** Foundry's hot reload follows a file that changes, and not one that is removed and made again. */
function writeInPlace(path: string, content: string | Uint8Array): boolean {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(content))) return false;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return true;
}

/** Brings all of dist/ but its packs up to date, and gives the paths that changed. A failed build changes none. */
export async function buildSystem(): Promise<string[]> {
  const files = await bundled();
  for (const path of ["LICENSE", ...COPIED.flatMap((folder) => filesIn(ROOT, folder))]) {
    files.set(path, checked(path));
  }
  files.set("system.json", manifestText({ ...readManifest(ROOT), version: packageVersion() }));

  mkdirSync(DIST, { recursive: true });
  const stale = readdirSync(DIST, { withFileTypes: true })
    .filter(({ name }) => name !== "packs")
    .flatMap((entry) => (entry.isDirectory() ? filesIn(DIST, entry.name) : entry.name))
    .filter((path) => !files.has(path));
  for (const path of stale) rmSync(join(DIST, path));
  const written = [...files].filter(([path, content]) => writeInPlace(join(DIST, path), content));
  return [...written.map(([path]) => path), ...stale];
}
