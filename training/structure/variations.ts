import type { Random } from '../../analysis/numbers.ts';
import type { Unit } from '../../analysis/read/types.ts';
import type { Example } from './examples.ts';

/** The shares of the pages that are also learned from as an excerpt, and restyled. */
const EXCERPT_SHARE = 0.15;
const RESTYLED_SHARE = 0.15;

/** More pages made from the labelled ones, of kinds that sets of real pages have too few of. */
export function variationsOf(examples: Example[], random: Random): Example[] {
  return examples.flatMap((example) => [
    ...(random() < EXCERPT_SHARE && example.content.includes(0) && example.content.includes(1)
      ? [excerpt(example, random)]
      : []),
    ...(random() < RESTYLED_SHARE && example.heading.includes(1) ? [restyled(example, random)] : []),
  ]);
}

/** A short, plain page: the headline, a stretch of the content, and little or none of the clutter. */
function excerpt(example: Example, random: Random): Example {
  const { page, content, headline } = example;
  const inContent = [...content.keys()].filter((i) => content[i] > 0.5);
  const count = 2 + Math.floor(random() ** 2 * 30);
  const from = random() < 0.5 ? 0 : Math.floor(random() * Math.max(0, inContent.length - count));
  const stretch = new Set(inContent.slice(from, from + count));
  const clutterShare = random() < 0.5 ? 0 : (random() * 15) / content.length;
  const kept = [...content.keys()].filter(
    (i) => stretch.has(i) || headline[i] === 1 || (content[i] === 0 && random() < clutterShare),
  );
  const pick = (truth: Float32Array): Float32Array => Float32Array.from(kept, (i) => truth[i]);
  return {
    ...example,
    page: { ...page, units: kept.map((i) => page.units[i]) },
    content: pick(content),
    heading: pick(example.heading),
    headline: pick(headline),
  };
}

/** The page as if its author had styled paragraphs in place of heading tags, some of them no larger than the text. */
function restyled(example: Example, random: Random): Example {
  const boldFrom = 2 + Math.floor(random() * 4);
  const units = example.page.units.map((unit): Unit => {
    if (unit.headingTag === 0 || (unit.headingTag === 1 && boldFrom < 4)) return unit;
    const look = unit.headingTag >= boldFrom ? { ...unit.look, bold: true, fontSize: 16 } : unit.look;
    return { ...unit, headingTag: 0, block: 'paragraph', look, boldShare: Number(look.bold) };
  });
  return { ...example, page: { ...example.page, units } };
}
