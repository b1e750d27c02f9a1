import { namespace } from "./strict.ts";

let launchedAt = 0;

export function setServerTime(serverTime: number): void {
  launchedAt = Date.now() - serverTime;
}

/** Of `game.time`, only the milliseconds since the server was started. They go on while this computer sleeps. */
export const gameTime: object = namespace("game.time", {
  get serverTime() {
    return Date.now() - launchedAt;
  },
});
