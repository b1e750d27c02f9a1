import { io } from "socket.io-client";
import type { Reply } from "../../common/protocol.ts";
import { session } from "./session.ts";

export const socket = io({
  path: `${session.prefix}/socket.io`,
  transports: ["websocket"],
  auth: { userId: session.userId },
  reconnectionDelay: 250,
  reconnectionDelayMax: 1000,
});

socket.once("connect", () => {
  socket.on("connect", () => {
    if (!socket.recovered) location.reload();
  });
});

/**
 * Never settles if the connection drops before the reply. `apply` runs in the same turn as the reply,
 * so that a client sees its own writes and those of others in the server's order.
 */
export function request<T, R = T>(event: string, payload: unknown, apply: (result: T) => R): Promise<R> {
  return new Promise((resolve, reject) => {
    socket.emit(event, payload, (reply: Reply<T>) => {
      try {
        if ("error" in reply) throw new Error(reply.error);
        resolve(apply(reply.result));
      } catch (error) {
        reject(error);
      }
    });
  });
}
