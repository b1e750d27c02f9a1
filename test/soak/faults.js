// What goes wrong. Each fault picks the traffic that it strikes and says what happens to it.
import { until } from "../faults/support/agreement.js";
import { NO_CHANGE, press, roundTrip } from "../faults/support/commands.js";
import { isWrite, packet } from "../faults/support/wire.js";

/** A page whose connection is cut reloads. */
const struckUser = ({ seats }, { user }) => seats.filter(({ name }) => name === user);
const onWrite = (phase) => ({ phase, strikes: isWrite, counted: true });

export const FAULTS = {
  delay: { weight: 24, phase: "deliver", strikes: () => true, counted: true, verdict: { delay: 150 } },
  slowWrite: { weight: 16, ...onWrite("request"), verdict: { delay: 150 } },
  failingWrite: { weight: 16, ...onWrite("request"), verdict: "fail" },
  lostCommand: { weight: 4, phase: "request", strikes: packet("command"), verdict: "drop" },
  lostAnswer: { weight: 12, phase: "request", strikes: packet("answer"), verdict: "drop" },
  senderDropped: {
    weight: 4,
    phase: "request",
    strikes: packet("command"),
    verdict: "disconnect",
    reloads: struckUser,
  },
  listenerDropped: {
    weight: 8,
    phase: "deliver",
    strikes: (traffic) => isWrite(traffic) && traffic.user !== "Gamemaster",
    verdict: "disconnect",
    reloads: struckUser,
  },
  lostWrite: { weight: 3, ...onWrite("request"), verdict: "disconnect", reloads: struckUser },
  lostReply: { weight: 3, ...onWrite("reply"), verdict: "disconnect", reloads: struckUser },
  keeperReload: {
    weight: 4,
    ...onWrite("reply"),
    strikes: (traffic) => isWrite(traffic) && traffic.user === "Gamemaster",
    verdict: "drop",
    reloads: struckUser,
    follow: ({ gm }) => gm.page.reload(),
  },
  restart: {
    weight: 1,
    ...onWrite("reply"),
    verdict: "drop",
    reloads: ({ seats }) => seats,
    follow: ({ host }) => host.restart(),
  },
};

/** Lies in wait during one action. The function that it returns ends that, and waits until the table is whole. */
export function arm(table, fault) {
  const { host, gm, seats, chance } = table;
  let countdown = fault.counted ? chance.oneOf(table.generation === 13 ? [1, 1, 2, 3, 4, 5] : [1]) : 1;
  let struck;

  async function strike(traffic) {
    const reloading = fault.reloads?.(table, traffic) ?? [];
    for (const seat of reloading) await seat.run(() => void (globalThis.outgoing = true));
    return { reloading, aftermath: fault.follow?.(table) };
  }

  const stop = host.wire.intercept((traffic) => {
    if (traffic.phase !== fault.phase || !fault.strikes(traffic) || (countdown -= 1) !== 0) return undefined;
    struck = strike(traffic);
    return struck.then(() => fault.verdict);
  });

  return async () => {
    stop();
    if (!struck) return undefined;
    const { reloading, aftermath } = await struck;
    await aftermath;
    if (reloading.length) {
      const whole = () =>
        game.ready &&
        !globalThis.outgoing &&
        game.socket.connected &&
        game.users.contents.every((user) => user.active);
      for (const seat of seats) await until(() => seat.run(whole));
      // A command that outlived its page is ahead of these. If it is refused, the first is the one to see the notice.
      for (const seat of new Set([...reloading, gm])) {
        await press(seat, NO_CHANGE);
        await roundTrip(seat);
      }
    }
    return { reloading };
  };
}
