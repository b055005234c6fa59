import { type Matrix, mean, sum } from './descriptive.ts';

const SETTLED = 1e-11;
const ROUNDS = 10_000;

/** Whether a chain of wins leads from the first contestant to every other. */
function reachesAll(count: number, beats: (winner: number, loser: number) => boolean): boolean {
  const reached = new Set([0]);
  for (const winner of reached)
    for (let loser = 0; loser < count; loser++) if (beats(winner, loser)) reached.add(loser);
  return reached.size === count;
}

/**
 * The likeliest strengths, as logarithms with a mean of 0, given how often each row beat each column. The difference of
 * two is the log odds that one wins. Null if some never beat the rest, as their strengths then have no lower end.
 */
export function bradleyTerry(wins: Matrix): number[] | null {
  if (!reachesAll(wins.length, (a, b) => wins[a][b] > 0) || !reachesAll(wins.length, (a, b) => wins[b][a] > 0)) {
    return null;
  }
  const strengths = wins.map(() => 1);
  // Newman's iteration, which settles in far fewer rounds than Zermelo's.
  for (let round = 0, change = Infinity; change > SETTLED && round < ROUNDS; round++) {
    change = 0;
    for (const [one, own] of strengths.entries()) {
      const won = sum(strengths.map((theirs, other) => (wins[one][other] * theirs) / (own + theirs)));
      const lost = sum(strengths.map((theirs, other) => wins[other][one] / (own + theirs)));
      strengths[one] = won / lost;
      change = Math.max(change, Math.abs(Math.log(strengths[one] / own)));
    }
  }
  const logarithms = strengths.map(Math.log);
  const centre = mean(logarithms);
  return logarithms.map((logarithm) => logarithm - centre);
}
