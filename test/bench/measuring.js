// Taking samples, and turning them into the rows that the benchmark prints.

export const median = (samples) =>
  samples.map((it) => it.time).sort((a, b) => a - b)[Math.floor(samples.length / 2)];

/** Takes one sample of each in turn, so that a slow spell of the machine falls on all alike. */
export async function sample(measures, { rounds = 41, warmUp = 5 } = {}) {
  const samples = Object.fromEntries(Object.keys(measures).map((name) => [name, []]));
  for (let round = -warmUp; round < rounds; round += 1) {
    for (const [name, measure] of Object.entries(measures)) {
      const taken = await measure();
      if (round >= 0) samples[name].push(taken);
    }
  }
  return samples;
}

/** A row that divides the medians of two sets of samples. With no `limit`, it is only for comparison. */
export function ratio(name, limit, above, below) {
  const [a, b] = [median(above), median(below)];
  return { name, limit, value: a / b, detail: `${a.toFixed(1)} ms / ${b.toFixed(1)} ms` };
}

/** One row for each of `names`, which says what to call the measures that both worlds have. */
export async function compare(names, { large, small, sizes, limit }, options) {
  const measures = Object.keys(names).flatMap((key) => [
    [`${key} small`, small[key]],
    [`${key} large`, large[key]],
  ]);
  const samples = await sample(Object.fromEntries(measures), options);
  return Object.entries(names).map(([key, name]) =>
    ratio(`${name}, ${sizes}`, limit, samples[`${key} large`], samples[`${key} small`]),
  );
}

/** Closes the tables. A figure from a page that reported an error is worth nothing, so that throws. */
export async function closeAll(...tables) {
  await Promise.all(tables.map((table) => table.close()));
  const errors = tables.flatMap((table) => table.errors);
  if (errors.length) throw new Error(`The pages reported errors:\n${errors.join("\n")}`);
}
