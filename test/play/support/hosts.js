// A browser keeps files, and the code that it compiled from them, by their address. So a port is used again.
import { fileURLToPath } from "node:url";
import { startHost } from "../../../tools/host/server/index.ts";

export const inProject = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const HOUR = 3600;
const sparePorts = [];

/** A host on another build than `dist/`. Its tabs must be new ones, which have kept no file. */
export const startOwnHost = (options) => startHost({ client: inProject("build/host-client"), ...options });

/** A host on `dist/`, at an address that tabs may know already. */
export async function startUsualHost(options) {
  const usual = { ...options, system: inProject("dist"), maxAge: HOUR };
  const host = await startOwnHost({ ...usual, port: sparePorts.pop() }).catch((error) => {
    if (error.cause?.code !== "EADDRINUSE") throw error;
    return startOwnHost(usual);
  });
  const close = () => host.close().then(() => void sparePorts.push(Number(new URL(host.url).port)));
  return { ...host, close };
}
