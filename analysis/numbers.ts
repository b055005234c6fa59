/** Gives a number from 0 up to 1, as `Math.random` does. */
export type Random = () => number;

/** Spreads each bit of a 32-bit number over all the others. */
function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}

/** SplitMix32. A seed, whether number or text, gives the same sequence on every machine. Not for secrets. */
export function seededRandom(seed: number | string): Random {
  let state = 0;
  for (const character of String(seed)) state = scramble(state + character.codePointAt(0)!) | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return scramble(state) / 2 ** 32;
  };
}

/** A copy of the items in random order. */
export function shuffled<T>(items: Iterable<T>, random: Random): T[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const chosen = Math.floor(random() * (last + 1));
    [result[last], result[chosen]] = [result[chosen], result[last]];
  }
  return result;
}

export function mean(values: readonly number[]): number {
  return values.length === 0 ? 0 : values.reduce((sum, value) => sum + value, 0) / values.length;
}
