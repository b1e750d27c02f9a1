#!/usr/bin/env node
import { install } from "./cli/install.ts";
import { practice } from "./cli/practice.ts";
import { USAGE } from "./cli/usage.ts";
import { runProgram, UsageError } from "./errors.ts";
import { packageVersion } from "./project.ts";

await runProgram('Run "facts-and-grit --help" for the commands and their options.', async () => {
  const words = process.argv.slice(2);
  const [command, ...rest] = words;
  if (command === undefined || command === "help" || words.includes("--help") || words.includes("-h")) {
    return console.log(USAGE);
  }
  if (command === "--version" || command === "-v") return console.log(packageVersion());
  if (command === "install") return install(rest);
  if (command === "practice") return practice(rest);
  throw new UsageError(`Unknown command "${command}". The commands are install and practice.`);
});
