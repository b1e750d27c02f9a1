import { parseArgs } from "node:util";

const USAGE = `This checks Facts & Grit on a Foundry that you run, and needs its address:

    npm run test:foundry -- --url ADDRESS [--gm NAME] [--player NAME] [--only TEXT] [--out DIR] [--show]

At that address, launch a spare world that uses Facts & Grit, in English, with nobody logged in. The run
logs in as a GM (default "Gamemaster") and a player (default "Player 1"), whom it adds if there is none of
that name. Passwords, if any, are read from FOUNDRY_GM_PASSWORD and FOUNDRY_PLAYER_PASSWORD. It adds actors,
Items, scenes and cards of its own, and removes them again.

--only runs the checks that have TEXT in their name or heading. The report is a new folder in DIR (default
"foundry-report"). --show shows the browser.`;

export function readArguments() {
  const text = (fallback) => ({ type: "string", default: fallback });
  const options = {
    url: text(""),
    gm: text("Gamemaster"),
    player: text("Player 1"),
    only: text(""),
    out: text("foundry-report"),
    show: { type: "boolean" },
  };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const url = values.url || positionals[0];
  if (!url) throw new Error(USAGE);
  if (!/^https?:\/\//.test(url) || !URL.canParse(url))
    throw new Error(`"${url}" is not an address that starts with http:// or https://.`);
  return { ...values, url: url.replace(/\/(join|game)?\/?$/, "") };
}
