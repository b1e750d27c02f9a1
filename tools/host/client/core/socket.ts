import { io } from "socket.io-client";
import { randomID } from "../../common/objects.ts";
import type { Greeting, Reply, Snapshot } from "../../common/protocol.ts";
import { session } from "./session.ts";

const greeting: Greeting = { userId: session.userId, page: randomID(), joined: false };

export const socket = io({
  path: `${session.prefix}/socket.io`,
  transports: ["websocket"],
  auth: (send) => send(greeting),
  reconnectionDelay: 250,
  reconnectionDelayMax: 1000,
});

/** From now on the server sends this page each change, on this connection and on any later one. */
export function joinWorld(): Promise<Snapshot> {
  return request("world", null, (snapshot: Snapshot) => {
    greeting.joined = true;
    return snapshot;
  });
}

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
