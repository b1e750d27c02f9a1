import type { Session } from "../../common/protocol.ts";

const meta = document.querySelector<HTMLMetaElement>('meta[name="session"]');

export const session = JSON.parse(meta?.content ?? "{}") as Session;
export const isV14 = session.generation === 14;
