import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { UsageError } from "../errors.ts";
import { readBuiltManifest } from "../manifest.ts";
import { DIST, SYSTEM_ID } from "../project.ts";
import { applicationData, isFolder } from "./folders.ts";
import { DEFAULT_PORT } from "./usage.ts";

const HIGHEST_PORT = 65535;

function portOf(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new UsageError(`--port must be a whole number from 0 to ${HIGHEST_PORT}, not "${text}".`);
}

function generationOf(text: string): 13 | 14 {
  if (text === "13") return 13;
  if (text === "14") return 14;
  throw new UsageError(`--generation must be 13 or 14, not "${text}".`);
}

function dataFolder(path: string): string {
  if (path === "") throw new UsageError("--data needs the name of a folder.");
  if (existsSync(path) && !isFolder(path))
    throw new Error(`${resolve(path)} is not a folder, as --data must be.`);
  return resolve(path);
}

function systemFolder(path: string): string {
  readBuiltManifest(resolve(path));
  return resolve(path);
}

function moduleFolder(path: string): string {
  if (existsSync(join(path, "module.json"))) return resolve(path);
  throw new Error(`${resolve(path)} holds no module.json, so it is not a module.`);
}

export function practiceOptions(args: string[]) {
  const { values } = parseArgs({
    args,
    options: {
      port: { type: "string", default: String(DEFAULT_PORT) },
      data: { type: "string", default: join(applicationData(), SYSTEM_ID, "practice") },
      generation: { type: "string" },
      system: { type: "string", default: DIST },
      module: { type: "string", multiple: true, default: [] },
      blank: { type: "boolean", default: false },
      open: { type: "boolean", default: false },
    },
  });
  return {
    port: portOf(values.port),
    generation: values.generation === undefined ? undefined : generationOf(values.generation),
    // The blank world has a folder of its own, so that it starts blank even where the demo world has been played.
    data: join(dataFolder(values.data), values.blank ? "blank" : ""),
    blank: values.blank,
    system: systemFolder(values.system),
    modules: values.module.map(moduleFolder),
    open: values.open,
  };
}
