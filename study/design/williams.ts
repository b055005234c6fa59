/**
 * Orders of conditions 0 to k - 1 in which each takes each position, and directly follows each other one, equally
 * often. That takes k rows for an even k, and 2k for an odd one.
 */
export function williamsSquare(k: number): number[][] {
  const first = Array.from({ length: k }, (_, place) => (place % 2 === 1 ? (place + 1) / 2 : (k - place / 2) % k));
  const rows = first.map((_, shift) => first.map((condition) => (condition + shift) % k));
  return k % 2 === 1 && k > 1 ? [...rows, ...rows.map((row) => row.toReversed())] : rows;
}
