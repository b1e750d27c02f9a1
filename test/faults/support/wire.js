// Ways to pick out and disturb one piece of the host's traffic.

/** A write of the game, as opposed to one of the keeper's election. */
export const isWrite = ({ kind, documentName, payload }) =>
  kind === "write" &&
  (documentName === "Setting"
    ? /"plan"/.test(payload.data[0].value)
    : !["User", "ActiveEffect"].includes(documentName));

/** The operations of a write: those of a batch, or the one that it is. */
export const operationsIn = ({ action, documentName, payload }) =>
  payload.operations ?? [{ action, documentName, ...payload }];

export const writeOf = (documentName) => (traffic) =>
  isWrite(traffic) && operationsIn(traffic).some((it) => it.documentName === documentName);

export const packet = (kind, action) => (traffic) =>
  traffic.kind === "socket" &&
  traffic.payload?.kind === kind &&
  (!action || traffic.payload.command.action === action);

/** Counts from now. */
export function recording({ wire }, matches = isWrite) {
  const from = wire.log.length;
  return () => wire.log.slice(from).filter(matches);
}

/** Gives this verdict on the nth match. Resolves when it has. */
export function once({ wire }, phase, matches, verdict, nth = 1) {
  let count = 0;
  return new Promise((resolve) => {
    const stop = wire.intercept((traffic) => {
      if (traffic.phase !== phase || !matches(traffic) || (count += 1) < nth) return undefined;
      stop();
      resolve(traffic);
      return verdict;
    });
  });
}

/** Gives this verdict on each match, until the function that it returns is called. */
export const always = ({ wire }, phase, matches, verdict) =>
  wire.intercept((traffic) => (traffic.phase === phase && matches(traffic) ? verdict : undefined));

/** Holds up the nth match, and all behind it on its connection, until `release(verdict?)`. */
export function hold(host, phase, matches, nth = 1) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  return { reached: once(host, phase, matches, released, nth), release };
}

/** Has all these clicks made before the keeper hears of any. It then hears of them in this order. */
export async function together(host, clicks) {
  const gates = clicks.map(([seat]) =>
    hold(host, "request", (it) => it.user === seat.name && packet("command")(it)),
  );
  for (const [, click] of clicks) await click();
  await Promise.all(gates.map((gate) => gate.reached));
  for (const gate of gates) {
    const { payload } = await gate.reached;
    const passedOn = once(host, "deliver", (it) => it.payload?.id === payload.id);
    gate.release();
    await passedOn;
  }
}
