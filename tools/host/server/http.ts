import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { extname, join, sep } from "node:path";
import type { Generation } from "../common/protocol.ts";
import type { Package } from "./packages.ts";
import { gamePage, joinPage, loginPage, placeholderIcon, tablePage } from "./pages.ts";
import type { Store } from "./store.ts";
import { precompiled } from "./templates.ts";

export interface Site {
  store: Store;
  system: Package;
  modules: Package[];
  client: string;
  generation: Generation;
  /** Empty, or with a leading slash and no trailing one. */
  prefix: string;
  maxAge: number;
}

const TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".hbs": "text/plain; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".jpg": "image/jpeg",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".map": "application/json",
  ".mjs": "text/javascript; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".webp": "image/webp",
  ".woff2": "font/woff2",
};

/** There are no passwords, so a page of another site must not reach the host through the browser. */
export function isLocal({ headers: { host = "", origin } }: IncomingMessage): boolean {
  return (
    /^(localhost|127\.0\.0\.1)(:\d+)?$/.test(host) && (origin === undefined || origin === `http://${host}`)
  );
}

export async function respond(site: Site, request: IncomingMessage, response: ServerResponse) {
  const send = (status: number, extension: string, body: string | Buffer, maxAge = 0) => {
    response.writeHead(status, {
      "content-type": TYPES[extension] ?? "application/octet-stream",
      "cache-control": `max-age=${maxAge}`,
      "x-frame-options": "SAMEORIGIN",
      "cross-origin-resource-policy": "same-origin",
    });
    response.end(body);
  };
  if (!isLocal(request)) return send(403, ".txt", "This host answers its own pages only.");

  try {
    const url = new URL(request.url ?? "/", "http://localhost");
    if (site.prefix && ["/", site.prefix].includes(url.pathname)) {
      return void response.writeHead(302, { location: `${site.prefix}/` }).end();
    }
    if (!url.pathname.startsWith(`${site.prefix}/`)) return send(404, ".txt", "Not found.");
    const path = decodeURIComponent(url.pathname.slice(site.prefix.length));

    if (path === "/") return send(200, ".html", joinPage(site));
    if (path === "/join") return send(200, ".html", loginPage(site));
    if (path === "/table") return send(200, ".html", tablePage(site, url.searchParams.get("player")));
    if (path === "/game") {
      const name = url.searchParams.get("user");
      const user = site.store
        .all("users")
        .find((it) => it.name === name || it._id === url.searchParams.get("userid"));
      if (user) return send(200, ".html", gamePage(site, user));
      return send(name ? 404 : 200, ".html", joinPage(site, name));
    }
    if (/^\/icons\/svg\/[\w-]+\.svg$/.test(path))
      return send(200, ".svg", placeholderIcon(path), site.maxAge);
    if (path === "/compiled") {
      const paths = url.searchParams.getAll("path");
      const replies = await Promise.all(
        paths.map(async (it) => [it, precompiled(await fileAt(site, `/${it}`))]),
      );
      return send(200, ".json", JSON.stringify(Object.fromEntries(replies)), maxAgeOf(site, paths));
    }
    const content = await fileAt(site, path);
    if (!content) return send(404, ".txt", "Not found.");
    send(200, extname(path), content, maxAgeOf(site, [path]));
  } catch (error) {
    send(400, ".txt", String(error));
  }
}

/** The next host at this address may have other modules. */
const maxAgeOf = (site: Site, paths: string[]) =>
  paths.some((path) => /^\/?modules\//.test(path)) ? 0 : site.maxAge;

async function fileAt({ client, system, modules }: Site, path: string): Promise<Buffer | null> {
  const mounts = [system, ...modules].map(({ type, manifest, folder }) => ({
    at: `/${type}s/${manifest.id}/`,
    folder,
  }));
  for (const { at, folder } of [{ at: "/host/", folder: client }, ...mounts]) {
    const file = join(folder, path.slice(at.length));
    if (path.startsWith(at) && file.startsWith(folder + sep)) return readFile(file).catch(() => null);
  }
  return null;
}
