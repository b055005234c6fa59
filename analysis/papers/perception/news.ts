import { InputError } from '../../../files/input-error.ts';
import { bottomOf, enclose } from '../../read/snapshot/boxes.ts';
import type { Page, Unit } from '../../read/types.ts';
import { headingsByRules } from '../../structure/heading-rules.ts';
import { nest } from '../../structure/hierarchy.ts';
import type { Role, Structure } from '../../structure/types.ts';
import { type Area, detectAreas, shareColumn, stepsBetween } from './areas.ts';
import { type TextBlock, textBlocks } from './objects.ts';

/** A block of this many characters reads as a paragraph, not as a label. */
const PARAGRAPH = 80;
/** An area counts half once a reader has passed this many characters of running text to reach it. */
const HALVING_PROSE = 2000;
/** In pixels. News is seldom set in a narrower column. */
const NARROW = 400;
/** How many objects may end between two parts of a story whose markup differs: any parts, and long paragraphs. */
const [CLOSE_STEPS, FAR_STEPS] = [1, 3];
const LONG_PARAGRAPH = 200;
/** Text below this share of the body's font size is a caption or a notice. */
const SMALL_PRINT = 0.85;
const SENTENCE_END = /[.!?…。！？؟।:]["'”’»)\]]*$/u;

const proseOf = ({ blocks }: Area): number =>
  blocks.reduce((sum, { size }) => sum + size * Math.min(1, size / PARAGRAPH), 0);

/** The area with the most running text outside links, favouring one that is wide and high on the page. */
function majorArea(areas: Area[]): Area {
  let passed = 0;
  const scores = areas.map((area) => {
    const score = (proseOf(area) * Math.min(1, area.box.width / NARROW)) / (1 + passed / HALVING_PROSE);
    passed += proseOf(area);
    return score;
  });
  return areas[scores.indexOf(scores.reduce((a, b) => Math.max(a, b)))];
}

/** The paragraphs in an area's own format. */
function bodyOf({ blocks, format }: Area): TextBlock[] {
  const inFormat = blocks.filter((block) => block.format === format);
  const paragraphs = inFormat.filter(({ size }) => size >= PARAGRAPH);
  return paragraphs.length ? paragraphs : inFormat;
}

/** Axiom 4: the other news areas have the major one's format, and stand in its column. */
function newsAreas(areas: Area[], major: Area): Area[] {
  const body = bodyOf(major);
  const model = body.reduce((a, b) => (b.size > a.size ? b : a));
  const markupOf = ({ unit: { node } }: TextBlock): string =>
    `${node.tag} ${node.parent?.tag} ${node.parent?.attributes.class}`;
  const markups = new Set(body.map(markupOf));
  const goesOn = (block: TextBlock): boolean => {
    const isAlike = markups.has(markupOf(block)) && block.size >= PARAGRAPH / 2;
    const isNear = stepsBetween(block, model) <= (block.size > LONG_PARAGRAPH ? FAR_STEPS : CLOSE_STEPS);
    return block.format === major.format && (isAlike || isNear);
  };
  return areas.filter(
    (area) =>
      area === major || (area.format === major.format && shareColumn(area.box, major.box) && area.blocks.some(goesOn)),
  );
}

/** Bylines, dates and credits gather at the two ends of the news: what is not a sentence in its format is cut off there. */
function trimmed(blocks: TextBlock[], format: string): TextBlock[] {
  function isBody({ unit, size, format: own }: TextBlock): boolean {
    const [isLong, isSentence] = [size >= PARAGRAPH, SENTENCE_END.test(unit.text)];
    if (own !== format) return isLong && isSentence;
    return isLong || isSentence || unit.listDepth > 0 || unit.block === 'table-row';
  }
  const first = blocks.findIndex(isBody);
  return first < 0 ? blocks : blocks.slice(first, blocks.findLastIndex(isBody) + 1);
}

/** Chen and Xiao (2008): finds the news on a rendered page as a reader does, by function, space and format. */
export function structureByPerception(page: Page): Structure {
  if (!page.elements.some(({ box }) => box)) {
    throw new InputError('The method "perception" reads the layout of a page, and so needs HTML rendered in Chromium.');
  }
  const roles = page.units.map((): Role => 'clutter');
  const blocks = textBlocks(page);
  if (!blocks.length) return { roles, parents: nest(page, roles) };

  const areas = detectAreas(blocks);
  const major = majorArea(areas);
  const news = newsAreas(areas, major);
  // Axiom 3: text that stands between two news areas is news too.
  const box = news.map((area) => area.box).reduce(enclose);
  const inNews = new Set(news.flatMap((area) => area.blocks));
  const between = (block: TextBlock): boolean =>
    block.box.y >= box.y && bottomOf(block.box) <= bottomOf(box) && shareColumn(block.box, major.box);
  const candidates = blocks.filter((block) => inNews.has(block) || between(block));

  const header = detectHeader(page, { ...major, box, blocks: candidates });
  const bodySize = bodyOf(major)[0].unit.look.fontSize;
  const isNews = ({ index, unit }: TextBlock): boolean =>
    index > header && unit.look.fontSize >= SMALL_PRINT * bodySize;
  const isContent = page.units.map(() => false);
  for (const { index } of trimmed(candidates.filter(isNews), major.format)) isContent[index] = true;

  const isHeading = headingsByRules(page, isContent);
  isContent.forEach((content, i) => (roles[i] = !content ? 'clutter' : isHeading[i] ? 'heading' : 'text'));
  if (header >= 0) roles[header] = 'headline';
  return { roles, parents: nest(page, roles) };
}

const MAX_WORDS = 20;
/** In pixels: a lead picture and a byline may stand between the header and the body. */
const NEAR = 1500;

/** Words, and single characters of the scripts that are written without spaces. */
const wordsOf = (text: string): string[] =>
  text.toLowerCase().match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}]+/gu) ?? [];

function shareKnown(words: string[], known: Set<string>): number {
  return words.filter((word) => known.has(word)).length / words.length;
}

/** The index of the news's header: short, near the body, in the largest font around, and about the same thing. Or -1. */
function detectHeader({ units, meta }: Page, body: Area): number {
  const bodyWords = new Set(body.blocks.flatMap(({ unit }) => wordsOf(unit.text)));
  const titleWords = new Set(wordsOf(`${meta.title} ${meta.socialTitle ?? ''}`));
  const bodySize = body.blocks.find(({ format }) => format === body.format)!.unit.look.fontSize;

  function scoreOf({ box, text, look }: Unit): number {
    const standsOut = look.fontSize > bodySize || (look.bold && look.fontSize === bodySize);
    if (
      !box ||
      !standsOut ||
      !shareColumn(box, body.box) ||
      box.y > body.box.y + Math.min(NEAR / 5, body.box.height / 3)
    )
      return 0;
    const words = wordsOf(text);
    if (!words.length || text.split(' ').length >= MAX_WORDS) return 0;
    const distance = Math.max(0, body.box.y - bottomOf(box));
    const likeness =
      ((shareKnown(words, bodyWords) + 2 * shareKnown(words, titleWords)) * Math.min(words.length, 5)) / 15;
    return (Math.min(2, look.fontSize / bodySize) * (0.1 + likeness)) / (1 + distance / NEAR);
  }
  const scores = units.map(scoreOf);
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return best ? scores.indexOf(best) : -1;
}
