import { blankWorld } from "../blank-world.ts";
import { demoWorld } from "../demo-world.ts";
import { codeOf, messageOf } from "../errors.ts";
import { startHost } from "../host/server/index.ts";
import { HOST_CLIENT } from "../project.ts";
import { openBrowser } from "./open-browser.ts";
import { practiceOptions } from "./practice-options.ts";

function whyNotStarted(error: unknown, { port, data }: { port: number; data: string }): string {
  switch (codeOf(error)) {
    case "EADDRINUSE":
      return `Port ${port} is already in use. Stop what is using it, or choose another with --port.`;
    case "LEVEL_LOCKED":
      return `Another practice table has the world in ${data} open. Stop it, or choose another with --data.`;
    default:
      return `The practice table could not start: ${messageOf(error)}`;
  }
}

function welcome(url: string, data: string, blank: boolean): string {
  return `The Facts & Grit practice table is at ${url}
This is not Foundry VTT. It is a small stand-in that runs the real system in ${blank ? "a world of your own" : "a demo world"}.

  GM and player side by side   ${url}/table
  The GM alone                 ${url}/game?user=Gamemaster
  A player alone               ${url}/game?user=Player%201

The world is kept in ${data}
Press Ctrl+C to stop.`;
}

function untilStopped(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => resolve());
  });
}

export async function practice(args: string[]): Promise<void> {
  const { open, blank, ...options } = practiceOptions(args);
  const seed = blank ? blankWorld() : demoWorld();
  const host = await startHost({ ...options, client: HOST_CLIENT, seed }).catch((cause: unknown) => {
    throw new Error(whyNotStarted(cause, options), { cause });
  });
  const stopped = untilStopped();
  const { origin } = new URL(host.url);
  console.log(welcome(origin, options.data, blank));
  if (open) openBrowser(`${origin}/table`);
  await stopped;
  await host.close();
}
