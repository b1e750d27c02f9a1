import { spawn } from "node:child_process";
import { codeOf, messageOf } from "../errors.ts";

function opener(): [command: string, ...args: string[]] {
  if (process.env.BROWSER) return [process.env.BROWSER];
  if (process.platform === "win32") return ["rundll32", "url.dll,FileProtocolHandler"];
  return [process.platform === "darwin" ? "open" : "xdg-open"];
}

/** Opens `url` in the user's browser. Failing that it says so, and the table goes on running. */
export function openBrowser(url: string): void {
  const [command, ...args] = opener();
  const explain = (problem: string) =>
    console.error(
      `Could not open a browser: ${problem}. Open ${url} yourself, or set BROWSER to its program.`,
    );

  spawn(command, [...args, url], { stdio: "ignore", detached: true })
    .on("error", (error) =>
      explain(codeOf(error) === "ENOENT" ? `there is no program "${command}"` : messageOf(error)),
    )
    .on("exit", (status) => {
      if (status) explain(`"${command}" ended with status ${status}`);
    })
    .unref();
}
