/** A sweep is short in CI. `SWEEP=10` makes it ten times as long, and `SEED` plays another. */
export const times = Number(process.env.SWEEP ?? 1);
export const seed = Number(process.env.SEED ?? 1);
