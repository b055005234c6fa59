import { noncentralTAbove, normalQuantile, tQuantile } from './distributions.ts';

const POWER = 0.8;
/** No study recruits more, and an effect that needs more is no estimate of anything. */
export const MAX_PEOPLE = 100_000;

/**
 * The people that a two-sided t test needs to find an effect with 80% power: in all for a paired test's d_z, or in each of
 * two groups for their d. Null if that is over the most.
 */
export function peopleNeeded(effect: number, alpha = 0.05, groups: 1 | 2 = 1): number | null {
  const shift = Math.abs(effect) / Math.sqrt(groups);
  // The normal shortcut is a few people too low, so counting up from it ends soon.
  const shortcut = ((normalQuantile(1 - alpha / 2) + normalQuantile(POWER)) / shift) ** 2;
  if (shortcut > MAX_PEOPLE) return null;
  for (let people = Math.max(2, Math.floor(shortcut)); ; people++) {
    const df = groups * (people - 1);
    if (!(noncentralTAbove(tQuantile(1 - alpha / 2, df), df, shift * Math.sqrt(people)) < POWER)) return people;
  }
}
