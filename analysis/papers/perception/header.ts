import { bottomOf } from '../../read/snapshot/boxes.ts';
import type { Page, Unit } from '../../read/types.ts';
import { shareColumn, type Area } from './areas.ts';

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
export function detectHeader({ units, meta }: Page, body: Area): number {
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
