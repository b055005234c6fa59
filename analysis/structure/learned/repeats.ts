import { differInMarkup, findTwins } from '../content/twins.ts';
import { isOfShop, type Verdict } from './content-roles.ts';
import type { Group } from './survey.ts';

/** The least length of a line that is dropped as a repeat, and the score below which it is doubted. */
const TWIN = { inShop: 15, length: 30, score: 0.8 };

/** Drops the second copy of a part or a line. */
export function dropTwins({ survey, roles, headline, body, contentScores }: Verdict): void {
  const { units } = survey.page;
  const isKept = (i: number): boolean => roles[i] !== 'clutter' && i !== headline;
  for (const i of findTwins(units, isKept)) roles[i] = 'clutter';
  // Under a new heading a repeat may be meant, but hardly if the trees doubt it, or on a shop's page.
  const isShop = !body && isOfShop(survey);
  const firsts = new Map<Group, number>();
  for (let i = 0; i < units.length; i++) {
    const { text, block, node } = units[i];
    const same = survey.sameText[i];
    if (same.units === 1 || !isKept(i) || block === 'code') continue;
    const first = firsts.get(same);
    if (first === undefined) firsts.set(same, i);
    else if (text === units[first].text && differInMarkup(units[first].node, node)) {
      const isDoubted = roles[i] === 'text' && text.length >= TWIN.length && contentScores[i] < TWIN.score;
      if (isShop ? text.length >= TWIN.inShop : isDoubted) roles[i] = 'clutter';
    }
  }
}
