import type { Role, Thread } from '../../types.ts';
import { branchFrom } from '../regions.ts';
import type { Group, Survey } from '../survey.ts';
import { ENDINGS } from '../wording.ts';
import { dateIn } from './post-facts.ts';

const MAX_DATELINE_LENGTH = 80;
/** A tag or an author's name may stand beside the date. */
const MAX_LINES = 3;
/** A live blog gives only the time, and a changelog may give only the month, or the day without its year. */
const PART_OF_DATE =
  /^\d\d?(?::\d\d(?!\d)|\.\d\d ?(?:[ap]\.?m\b|[A-Z]{2,3}T\b))|^(?:\d\d? )?(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?(?: \d\d?| \d{4})?$/;

interface Dateline {
  date: number;
  heading: number;
  /** The first line of the box that the date opens and shares with the heading, if there is one. */
  boxStart: number | undefined;
}

/**
 * In a series of entries that each have their date above their heading, as in a changelog or a live blog, the heading
 * of each such date and of the short lines beside it. Else they would end the entry before, and give it a wrong date.
 */
export function findDatelines(survey: Survey, roles: Role[], thread?: Thread): Map<number, number> {
  const series = new Map<Group, Dateline[]>();
  for (let heading = 1; heading < roles.length; heading++) {
    // The date above a heading in a post is the post's.
    if (roles[heading] !== 'heading' || thread?.postOf.has(heading)) continue;
    const found = datelineAbove(survey, roles, heading);
    if (found && !series.get(survey.sameLook[heading])?.push(found)) series.set(survey.sameLook[heading], [found]);
  }
  const headingOf = new Map<number, number>();
  // A lone date is more likely the page's own.
  if ([...series.values()].flat().length < 2) return headingOf;
  for (const datelines of series.values()) {
    const isAbove = datelines.length > 1 && openEntries(survey, roles, datelines);
    for (const { date, heading, boxStart } of datelines) {
      if (boxStart === undefined && !isAbove) continue;
      for (let i = boxStart ?? date; i < heading; i++) if (roles[i] === 'text') headingOf.set(i, heading);
    }
  }
  return headingOf;
}

function datelineAbove(survey: Survey, roles: Role[], heading: number): Dateline | undefined {
  const isShort = (i: number): boolean =>
    i >= Math.max(0, heading - MAX_LINES) &&
    (roles[i] === 'text' || roles[i] === 'clutter') &&
    survey.wordings[i].length <= MAX_DATELINE_LENGTH;
  for (let date = heading - 1; isShort(date); date--) {
    if (!isDateline(survey, date)) continue;
    const own = branchFrom(survey.regionOf[date], heading);
    let top = date;
    while (top > own.parent.first && isShort(top - 1)) top--;
    if (top === own.parent.first) return { date, heading, boxStart: top };
    // A date that ends a box of text is that text's.
    return date === heading - 1 && own.units === 1 ? { date, heading, boxStart: undefined } : undefined;
  }
  return undefined;
}

function isDateline({ page, wordings }: Survey, i: number): boolean {
  const { text, block, node } = page.units[i];
  const { digits, ending, length } = wordings[i];
  if (node.tag === 'time') return true;
  if (digits === 0 || length > MAX_DATELINE_LENGTH || ending === ENDINGS.sentence) return false;
  return block !== 'code' && block !== 'table-row' && (PART_OF_DATE.test(text) || dateIn(text) !== undefined);
}

/** With no boxes to go by, dates open their entries if the first entry has one above it and none follows the last. */
function openEntries(survey: Survey, roles: Role[], datelines: Dateline[]): boolean {
  const { sameLook, sameKind } = survey;
  const [first, last] = [datelines[0], datelines.at(-1)!];
  if (roles.some((role, i) => i < first.heading && role === 'heading' && sameLook[i] === sameLook[first.heading]))
    return false;
  return !roles.some(
    (role, i) => i > last.heading && role === 'text' && sameKind[i] === sameKind[last.date] && isDateline(survey, i),
  );
}
