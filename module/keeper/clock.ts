// A sleeping tab gets its packets when it wakes, long after their senders may have given up. So each sending of a
// command has a deadline, after which the keeper ignores it. Two machines' clocks need not agree: the keeper tells
// its time, and a sender counts on from that. The telling took a while, so a deadline errs only by being early.
import { isKeeper, TAB } from "./election.ts";
import { emit, emitHere, hear, type Sending } from "./socket.ts";

/** No sending is valid for longer. This also bounds the harm if the keeper's clock is set back. */
export const LONGEST_VALIDITY = 10_000;

/** One telling answers all the late sendings that arrive together. */
const TELLING_INTERVAL = 250;

let toldAt = 0;
let keeper: { tab: string; ahead: number } | undefined;

/** A deadline this long from now, if a keeper has told its time. */
export const deadlineIn = (milliseconds: number): Sending["deadline"] =>
  keeper && { tab: keeper.tab, time: Math.floor(performance.now() + keeper.ahead + milliseconds) };

/** On the keeper. It reads `Date`, which unlike `performance` goes on while a computer sleeps. */
export function isInTime({ deadline }: Sending): boolean {
  const left = Number(deadline?.time) - Date.now();
  return deadline?.tab === TAB && left >= 0 && left <= LONGEST_VALIDITY + 1000;
}

export function tellTime(): void {
  toldAt = Date.now();
  const packet = { kind: "clock", id: TAB, time: Date.now() } as const;
  emit(packet);
  emitHere(packet);
}

/** Invites the sender of a late command to send it again, if it is still wanted. */
export function askAgain(): void {
  if (Math.abs(Date.now() - toldAt) > TELLING_INTERVAL) tellTime();
}

/** `onTold` is called whenever a keeper tells its time, and told whether that is another keeper than before. */
export function followClock(onTold: (isNewKeeper: boolean) => void): void {
  hear("askClock", () => isKeeper() && tellTime());
  hear("clock", ({ id: tab, time }) => {
    const isNewKeeper = tab !== keeper?.tab;
    keeper = { tab, ahead: time - performance.now() };
    onTold(isNewKeeper);
  });
  if (game.users.activeGM) emit({ kind: "askClock", id: TAB });
}
