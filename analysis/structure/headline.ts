import type { Page, Unit } from '../read/types.ts';
import { TitleMatcher } from './titles.ts';

const MAX_LENGTH = 250;
const LEAST_SCORE = 2;

/**
 * The index of the unit that is the page's headline, or -1. It repeats the page's title or is a top heading, and stands
 * just before the main content, which tells it from the site's name in a logo.
 */
export function findHeadline({ units, meta }: Page, isContent: boolean[], isHeading: boolean[]): number {
  const titles = new TitleMatcher({ meta });
  const contentLength = units.reduce((sum, unit, i) => sum + (isContent[i] ? unit.text.length : 0), 0);
  const firstContent = isContent.indexOf(true);
  let best = -1;
  let bestScore = LEAST_SCORE;
  let passed = 0;
  for (let i = 0; i < units.length && passed <= Math.max(300, contentLength / 5); i++) {
    const unit = units[i];
    if (couldBeHeadline(unit, isHeading[i])) {
      const { share, isOwnTitle, isSiteName } = titles.match(unit.text);
      const score =
        (isOwnTitle ? 3 : Math.min(3, 4 * share)) +
        (unit.headingTag === 1 ? 3 : unit.headingTag > 0 || isHeading[i] ? 1 : 0) +
        (isContent[i] ? 0.5 : -Math.min(1.5, Math.max(0, firstContent - i) / 20)) -
        (isSiteName ? 3 : 0) -
        unit.linkShare -
        Math.min(1.5, passed / 300);
      if (score > bestScore) [best, bestScore] = [i, score];
    }
    if (isContent[i]) passed += unit.text.length;
  }
  return best;
}

function couldBeHeadline({ text, headingTag, look, block }: Unit, isHeading: boolean): boolean {
  return (
    text.length <= MAX_LENGTH && block !== 'code' && (headingTag > 0 || isHeading || look.bold || look.fontSize > 17)
  );
}
