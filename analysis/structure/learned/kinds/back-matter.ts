import type { Unit } from '../../../read/types.ts';
import { scratch } from '../../../scratch.ts';
import type { BackMatter, Role } from '../../types.ts';
import { PURPOSES } from '../purposes.ts';
import { WITHIN, type Region } from '../regions.ts';
import type { Survey } from '../survey.ts';

const MAX_POINTER_LENGTH = 300;
const MAX_HEADING_LENGTH = 40;

const REFERENCES_NAME =
  /(?:^|[\s_-])(?:references|reflist|ref-list|refbegin|footnotes?|endnotes?|bibliography|citations)(?:[\s_-]|$)/i;
const NAVIGATION_NAME = /navbox|catlinks|sister-?(?:box|bar)|portalbox/i;
const POINTER_NAME = /hatnote|dablink|seealso/i;
const POINTER =
  /^(?:main (?:articles?|pages?)|see(?: also)?|further (?:information|reading)|read (?:more|also|next)|also read|related(?: \w+)?|→? ?hauptartikel|siehe auch|articles? détaillés?|voir aussi|artículo principal|véase también|основная статья) ?:/i;

/** "Notes" and "Sources" may also head prose, so a heading counts only with lines of its kind under it. */
const REFERENCES_HEADING =
  /^[\d. ]*(?:references?(?: cited)?|(?:foot|end)?notes|citations|sources|(?:select(?:ed)? )?bibliography|works cited|literature(?: cited)?|further reading|notes and references|einzelnachweise|literatur|quellen|références|notes et références|bibliographie|referencias|bibliografía|referências|примечания|литература|参考文献|脚注):?$/i;
const NAVIGATION_HEADING =
  /^[\d. ]*(?:see also|external links|(?:related|useful|other) (?:links|pages|articles|topics)|weblinks|siehe auch|liens externes|voir aussi|enlaces externos|véase también|ссылки|см\. также|外部リンク|外部链接):?$/i;
const CITATION = /\b(?:1[6-9]|20)\d\d\b|\bdoi\b|ISBN|https?:|^[\^↑]/i;

/** The units of the content that only lead elsewhere. */
export function findBackMatter(survey: Survey, roles: Role[], parents: number[]): Map<number, BackMatter> {
  const { page, regionOf } = survey;
  const found = new Map<number, BackMatter>();
  // For each heading, its lines, and how many of them are back matter or could be.
  const lines = scratch.integers(roles.length);
  const marked = scratch.integers(roles.length);
  const leading = scratch.integers(roles.length);
  const sections = new Map<number, BackMatter>();
  // Whether a line leads elsewhere matters only under such a heading, and most pages have none.
  let firstNamed = 0;
  while (firstNamed < roles.length && !(roles[firstNamed] === 'heading' && kindByHeading(page.units[firstNamed])))
    firstNamed++;
  for (let i = roles.length - 1; i >= 0; i--) {
    if (roles[i] === 'clutter' || roles[i] === 'headline') continue;
    const unit = page.units[i];
    let kind = kindByMarkup(regionOf[i], survey.regions[0]) ?? (isPointer(unit) ? 'pointer' : undefined);
    if (lines[i] > 0) {
      const named = kindByHeading(unit);
      if (named && 2 * leading[i] > lines[i]) sections.set(i, (kind = named));
      else if (marked[i] === lines[i]) kind ??= found.get(i + 1) ?? 'navigation';
    }
    if (kind) found.set(i, kind);
    if (parents[i] < 0) continue;
    const weight = Math.max(1, lines[i]);
    lines[parents[i]] += weight;
    if (kind) marked[parents[i]] += weight;
    leading[parents[i]] += kind ? weight : lines[i] > 0 ? leading[i] : Number(i > firstNamed && leadsElsewhere(unit));
  }
  for (let i = 0; i < roles.length && sections.size > 0; i++) {
    const kind = sections.get(parents[i]);
    if (kind && !sections.has(i)) sections.set(i, kind);
    if (kind && !found.has(i)) found.set(i, kind);
  }
  return found;
}

/** A name around most of the page says what the page is, as on a manual's page of references. */
function kindByMarkup(region: Region, root: Region): BackMatter | undefined {
  for (let at = region; at.purposes & PURPOSES.backMatter; at = at.parent) {
    if (!(at.ownPurposes & PURPOSES.backMatter) || at.length > 0.8 * root.length) continue;
    const { id, class: classes } = at.element.attributes;
    const names = `${classes} ${at.units > 1 ? id : ''}`;
    if (REFERENCES_NAME.test(names)) return 'references';
    if (NAVIGATION_NAME.test(names)) return 'navigation';
    if (POINTER_NAME.test(names) && at.length <= MAX_POINTER_LENGTH) return 'pointer';
  }
  return region.within & WITHIN.notes ? 'references' : region.within & WITHIN.nav ? 'navigation' : undefined;
}

function kindByHeading({ text }: Unit): BackMatter | undefined {
  if (text.length > MAX_HEADING_LENGTH) return undefined;
  return REFERENCES_HEADING.test(text) ? 'references' : NAVIGATION_HEADING.test(text) ? 'navigation' : undefined;
}

function isPointer({ text, linkShare }: Unit): boolean {
  return linkShare > 0.2 && text.length <= MAX_POINTER_LENGTH && POINTER.test(text);
}

function leadsElsewhere({ text, linkShare, block }: Unit): boolean {
  return linkShare > 0.3 || (block === 'list-item' && linkShare > 0) || (text.length < 600 && CITATION.test(text));
}
