import type { Matches } from '../match.ts';
import { ASKS, BACK_MATTER, CLUTTER, CODE, HEADING, type PreparedPage, TABLE_ROW, isNumber } from '../prepared-page.ts';
import { Asks } from '../question.ts';
import type { Signals } from './signals.ts';
import { isImperative } from './wording.ts';

// "How to …" is answered by steps in their order, and "best …" by a list's items, though neither has the query's words.

const NUMBERED = /(?:Step |Tip |#)?(\d{1,2})(?:[.):]\s|\s[-–—]\s)|Step (\d{1,2})\b/iy;
/** Under any other title, numbered headings are only the parts of a paper or a manual. */
const TITLE_OF_LIST = /(?:^|\s)\d{1,2}\s|\b(?:best|top|tips|ways|types|ideas|trends|mistakes|reasons|examples)\b/i;
const FEWEST_ITEMS = 3;
/** A list is asked for if the lines above it, with the page's subject, have this share of the query. */
const ASKED_SHARE = 0.8;
/** A list is of steps if this share of its items say what to do. */
const LEAST_IMPERATIVE = 0.4;
/** A later list must fit so many times better than an earlier one. */
const LATER_LIST = 1.1;

function numberOf(page: PreparedPage, passage: number): number {
  const { ordinal, start, lineStart, flags, block, firstToken } = page.passages;
  if (start[passage] !== lineStart[passage] || flags[passage] & (CLUTTER | BACK_MATTER | ASKS)) return -1;
  if (ordinal[passage] >= 0 || block[passage] === CODE || block[passage] === TABLE_ROW) return ordinal[passage];
  const first = firstToken[passage];
  if (!isNumber(page, page.tokens[first]) && !isNumber(page, page.tokens[first + 1])) return -1;
  NUMBERED.lastIndex = start[passage];
  const found = NUMBERED.exec(page.text);
  return found ? Number(found[1] ?? found[2]) : -1;
}

/** Each run of headings, or of other lines, that are numbered from 1 on, as the first passage of each item. */
function numberedLists(page: PreparedPage): number[][] {
  const { flags, parent } = page.passages;
  const lists: number[][] = [];
  const open = new Map<number, number[]>();
  for (let passage = 0; passage < page.count; passage++) {
    const number = numberOf(page, passage);
    if (number < 1) continue;
    const place = 2 * parent[passage] + (flags[passage] & HEADING);
    if (number === 1) lists.push(open.set(place, []).get(place)!);
    if (open.get(place)?.length === number - 1) open.get(place)!.push(passage);
  }
  return lists.filter((items) => items.length >= FEWEST_ITEMS);
}

/** The items of the numbered list that a query asks for, if it asks for one. */
export function listAskedFor(page: PreparedPage, { asks, loose, inTitle }: Matches, signals: Signals): number[] {
  if (asks & ~Asks.steps) return [];
  const { flags } = page.passages;
  const { cover, sharp, topic, inPath, inLeadIn, subjectOf, defining } = signals;
  if (defining !== undefined && subjectOf(defining) > 0) return [];
  let best = { items: [] as number[], merit: 0 };
  for (const items of numberedLists(page)) {
    const [first] = items;
    const above = inPath[first] | inLeadIn[first];
    if (sharp(above | topic) < ASKED_SHARE) continue;
    const areHeadings = flags[first] & HEADING;
    const orders = items.filter((item) => isImperative(page, item)).length / items.length;
    const isNamed = (above & ~topic) !== 0;
    const areSteps = orders >= LEAST_IMPERATIVE || (areHeadings && orders > 0);
    if (!isNamed && !(asks ? areSteps : areHeadings && TITLE_OF_LIST.test(page.title))) continue;
    const inItems = items.reduce((words, item) => words | loose[item], 0);
    const merit =
      1 +
      cover(above | (areHeadings ? inTitle : 0)) +
      cover(inItems) / 4 +
      (asks ? orders : 0) +
      (areHeadings ? 0.5 : 0);
    if (merit > best.merit * LATER_LIST) best = { items, merit };
  }
  return best.items;
}
