import type { Session } from "../../common/protocol.ts";
import { withDefaults } from "../../common/unknowns.ts";

const meta = document.querySelector<HTMLMetaElement>('meta[name="session"]');

export const session = JSON.parse(meta?.content ?? "{}") as Session;
export const isV14 = session.generation === 14;

/** The server's choices come with the world, before a system is loaded. */
export const unknowns = withDefaults();
