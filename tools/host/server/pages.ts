import { escapeHTML } from "../common/objects.ts";
import { isGM } from "../common/permissions.ts";
import type { Session, Source } from "../common/protocol.ts";
import type { Site } from "./http.ts";
import type { Package } from "./packages.ts";

const gameLink = (user: Source) => escapeHTML(`game?user=${encodeURIComponent(String(user.name))}`);

function page(title: string, bodyClass: string, body: string, head = ""): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHTML(title)}</title>
<link rel="icon" href="data:,">
<style>@layer reset, variables, elements, blocks, applications, compatibility, layouts, system, modules, exceptions;</style>
<link rel="stylesheet" href="host/host.css">
${head}
</head>
<body class="${bodyClass}">${body}</body>
</html>`;
}

export function joinPage(
  { store, system: { manifest }, generation }: Site,
  unknownName?: string | null,
): string {
  const seat = (user: Source) =>
    `<li><a href="${gameLink(user)}">${escapeHTML(user.name)}</a> <small>${isGM(user) ? "runs the game" : "plays"}</small></li>`;
  return page(
    store.title,
    "join theme-dark",
    `<main>
      <h1>${escapeHTML(store.title)}</h1>
      <p>A practice table for ${escapeHTML(manifest.title ?? manifest.id)} ${escapeHTML(manifest.version ?? "")}.</p>
      ${unknownName ? `<p role="alert">This world has no user named “${escapeHTML(unknownName)}”.</p>` : ""}
      <p><a class="button" href="table">Open the GM and a player side by side</a></p>
      <h2>Or take one seat in each tab</h2>
      <ul>${store.all("users").map(seat).join("")}</ul>
      <p class="hint">This is not Foundry VTT. It is a small stand-in for Foundry ${generation}, made to test and try a
      game system. It has no map and no passwords, and answers this computer only.</p>
    </main>`,
  );
}

/** Foundry's login form, for scripts that drive both. The password is not read. */
export function loginPage({ store }: Site): string {
  const option = ({ _id, name }: Source) => `<option value="${escapeHTML(_id)}">${escapeHTML(name)}</option>`;
  return page(
    store.title,
    "join theme-dark",
    `<main><form action="game">
      <h1>${escapeHTML(store.title)}</h1>
      <select name="userid" aria-label="User">${store.all("users").map(option).join("")}</select>
      <input type="password" name="password" aria-label="Password, which is not needed" form="">
      <button type="submit" name="join">Join</button>
    </form></main>`,
  );
}

export function tablePage({ store }: Site, playerName: string | null): string {
  const users = store.all("users");
  const players = users.filter((user) => !isGM(user));
  const seated = [users.find(isGM), players.find(({ name }) => name === playerName) ?? players[0]];
  const frames = seated.map((user) =>
    user ? `<iframe title="${escapeHTML(user.name)}" src="${gameLink(user)}"></iframe>` : "",
  );
  return page(store.title, "side-by-side theme-dark", frames.join(""));
}

function styleImports({ type, manifest }: Package): string[] {
  return (manifest.styles ?? []).map((style) => {
    const { src, layer = type === "system" ? "system" : "modules" } =
      typeof style === "string" ? { src: style } : style;
    return `@import "${encodeURI(`${type}s/${manifest.id}/${src}`)}"${layer ? ` layer(${layer})` : ""};`;
  });
}

export function gamePage({ store, system, modules, generation, prefix }: Site, user: Source): string {
  const session: Session = { userId: user._id, generation, prefix };
  return page(
    `${String(user.name)} · ${store.title}`,
    `vtt game system-${system.manifest.id} theme-dark`,
    "",
    `<style>${[system, ...modules].flatMap(styleImports).join("\n")}</style>
<meta name="session" content="${escapeHTML(JSON.stringify(session))}">
<script type="module" src="host/host.js"></script>`,
  );
}

/** Foundry's own artwork is not ours to ship: one plain figure stands for people, and one for things. */
export function placeholderIcon(path: string): string {
  const figure = path.includes("mystery-man")
    ? '<circle cx="32" cy="24" r="11"/><path d="M11 58a21 19 0 0 1 42 0z"/>'
    : '<path d="M32 12l18 20-18 20-18-20z"/>';
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><path fill="#55505e" d="M0 0h64v64H0z"/><g fill="#e4e0d6">${figure}</g></svg>`;
}
