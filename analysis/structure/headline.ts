import type { Page, PageMeta, Unit } from '../page/types.ts';

const MAX_LENGTH = 250;
const LEAST_SCORE = 2;
const TITLE_SEPARATOR = /\s+[-–—|:·•»/]{1,2}\s+|\s*\|\s*/;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

/**
 * The index of the unit that is the page's headline, or -1. It repeats the page's title or is a top heading, and stands
 * just before the main content, which tells it from the site's name in a logo.
 */
export function findHeadline({ units, meta }: Page, isContent: boolean[], isHeading: boolean[]): number {
  const titles = [meta.socialTitle ?? '', meta.title].map(lettersOf);
  const ownTitle = lettersOf(titleOf(meta));
  const siteName = lettersOf(meta.siteName ?? '');
  const contentLength = units.reduce((sum, unit, i) => sum + (isContent[i] ? unit.text.length : 0), 0);
  const firstContent = isContent.indexOf(true);
  let best = -1;
  let bestScore = LEAST_SCORE;
  let passed = 0;
  for (let i = 0; i < units.length && passed <= Math.max(300, contentLength / 5); i++) {
    const unit = units[i];
    if (couldBeHeadline(unit, isHeading[i])) {
      const letters = lettersOf(unit.text);
      const shareOfTitle = Math.max(
        ...titles.map((title) => (letters && title.includes(letters) ? letters.length / title.length : 0)),
      );
      const score =
        (letters && letters === ownTitle ? 3 : Math.min(3, 4 * shareOfTitle)) +
        (unit.headingTag === 1 ? 3 : unit.headingTag > 0 || isHeading[i] ? 1 : 0) +
        (isContent[i] ? 0.5 : -Math.min(1.5, Math.max(0, firstContent - i) / 20)) -
        (letters === siteName || letters === '' ? 3 : 0) -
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

/** The title that a page gives itself, without its site's name. */
export function titleOf({ title, socialTitle, siteName }: PageMeta): string {
  const whole = socialTitle || title;
  const parts = whole
    .slice(0, 4 * MAX_LENGTH)
    .split(TITLE_SEPARATOR)
    .filter((part) => part !== siteName);
  return parts.reduce((longest, part) => (part.length > longest.length ? part : longest), '') || whole;
}
