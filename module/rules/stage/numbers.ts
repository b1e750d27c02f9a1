// X1: the numbers that tell the tokens of one name apart. The active map stores those that the players have been shown.

/** A token's number among those on its map that share its name. The linked tokens of one actor share a `key`. */
export interface Numbered {
  key: string;
  name: string;
  number: number;
}

export interface TokenToNumber {
  key: string;
  name: string;
  hidden: boolean;
  /** The numbers that copies of the token's npc have taken. */
  copies: readonly number[];
}

/**
 * Numbers the tokens of one map. Tokens in `given` keep their numbers, and a deleted token's number is not reused.
 * Hidden tokens are numbered last, so that no gap gives them away.
 */
export function numbering(tokens: readonly TokenToNumber[], given: readonly Numbered[]): Numbered[] {
  const all = given.filter(({ name }) => tokens.some((it) => it.name === name));
  for (const { key, name, copies } of tokens.toSorted((a, b) => Number(a.hidden) - Number(b.hidden))) {
    const namesakes = all.filter((it) => it.name === name);
    if (namesakes.some((it) => it.key === key)) continue;
    const taken = [...namesakes.map(({ number }) => number), ...copies];
    all.push({ key, name, number: taken.includes(1) ? Math.max(...taken) + 1 : 1 });
  }
  return all;
}

/** The numbers that the active map must store: those that the players have been shown. */
export function numbersToKeep(tokens: readonly TokenToNumber[], given: readonly Numbered[]): Numbered[] {
  const isShown = ({ key, name }: Numbered) =>
    tokens.some((it) => it.key === key && it.name === name && !it.hidden);
  return numbering(tokens, given).filter((it) => isShown(it) || given.includes(it));
}
