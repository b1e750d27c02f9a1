/** A seeded source of chance (mulberry32). */
export function chanceFrom(seed) {
  let state = seed;
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const upTo = (most) => 1 + Math.floor(next() * most);
  const oneOf = (some) => [...some][upTo([...some].length) - 1];
  return {
    upTo,
    oneOf,
    odds: (share) => next() < share,
    dice: () => [upTo(6), upTo(6)],
    /** The name of an entry of `table`, as likely as its weight. */
    weighted: (table) =>
      oneOf(Object.entries(table).flatMap(([name, { weight }]) => Array(weight).fill(name))),
  };
}
