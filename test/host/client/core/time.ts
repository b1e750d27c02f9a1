import { request } from "./socket.ts";
import { namespace } from "./strict.ts";

/** Of `game.time`, only the round trip to the server. */
export const gameTime: object = namespace("game.time", {
  sync: () => request("time", null, () => gameTime),
});
