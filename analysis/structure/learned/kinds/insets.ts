import { scratch } from '../../../scratch.ts';
import { findTeasers } from '../../content/teasers.ts';
import { hasLegalTitle } from '../../run-in-headings.ts';
import type { Verdict } from '../content-roles.ts';
import { PURPOSES } from '../purposes.ts';
import { proseOf, WITHIN, type Region } from '../regions.ts';
import type { Survey } from '../survey.ts';

// What a site sets into or after an article. Labels disagree on these too often for the trees to be sure of them.

/** So much prose must be left, or the inset is the page. */
const LEAST_REST = 250;
/** A box with so high a mean score is the page's own, whatever it is called. */
const SURE = { margin: 0.6, overlay: 0.92 };
/** A larger "drawer" or "modal" is part of the page's layout. */
const MAX_OVERLAY_SHARE = 0.3;
const MAX_BLURB_LENGTH = 350;
const LEAST_PICTURES = 3;
const MAX_LABEL_LENGTH = 45;
/** A disclaimer is among so many lines at either end. */
const EDGE_LINES = 3;
const MAX_DISCLAIMER_LENGTH = 900;

const ADVERT_LABEL =
  /^\W*(?:ad|advert|advertisements?|advertising|sponsored(?: content| links?)?|anzeige|werbung|publicité|publicidade?|pubblicità|реклама|广告|(?:story |article )?continue[sd]?(?: reading)? (?:below|after)\b.*|scroll to continue.*)\W*$/i;
export const OVER_TEASERS =
  /^(?:related\b|recommended\b|more (?:from|stories|news|on|like)\b|you (?:may|might) (?:also )?(?:like|enjoy)|read (?:more|next)|most (?:read|popular)|trending|similar\b|also read|(?:latest|recent|popular) (?:posts|news|articles|stories))/i;
/** It leads to another story. "See also" and "Main article" lead on within a subject, and are back matter. */
const STORY_LABEL =
  /^\W*(?:read (?:more|next|also|this)|also (?:read|see)|must[ -]read|related(?: (?:stor(?:y|ies)|articles?|news|coverage|content|reading|posts?))?|more(?: on this|(?=:))|recommended|don['’]t miss|lesen sie auch|auch interessant|(?:à )?lire aussi|lee también|leia também|leggi anche|читайте также) ?(?:[:|»>–—]+|- |$)/i;
const MAX_STORY_LINK_LENGTH = 200;
const GALLERY_NAME = /gallery|slideshow|carousel/i;
const DISCLAIMER =
  /^\W*(?:disclaimer|(?:affiliate )?disclosure)\b|accepts? no (?:liability|responsibility)|(?:views|opinions)\b.{0,60}\b(?:are|is) (?:solely )?(?:those of|the author)|\b(?:not|nothing|no content)\b.{0,80}\b(?:legal|financial|medical|investment|professional)\b.{0,30} advice|(?:may|might) (?:earn|receive) (?:an? )?(?:\w+ )?commission/i;

/** Drops teasers, "Read more" lines, galleries, sidebars, pop-ups, adverts' labels and disclaimers from a page's own text. */
export function dropInsets(verdict: Verdict): void {
  const { survey, roles, headline, contentBefore } = verdict;
  const { page, regions, wordings } = survey;
  const isKept = (i: number): boolean => roles[i] !== 'clutter' && i !== headline;
  for (const i of findTeasers(page, isKept)) roles[i] = 'clutter';
  const isArticle = verdict.body !== undefined || ((survey.purposes | survey.declared) & PURPOSES.article) > 0;
  const kept: number[] = [];
  const proseBefore = scratch.doubles(roles.length + 1);
  for (let i = 0; i < roles.length; i++) {
    if (isKept(i) && isAdvert(survey, i)) roles[i] = 'clutter';
    if (isKept(i) && (isArticle || survey.regionOf[i].article)) roles.fill('clutter', i, endOfStoryLinks(survey, i));
    if (isKept(i)) kept.push(i);
    proseBefore[i + 1] = proseBefore[i] + (isKept(i) ? proseOf(wordings[i], page.units[i]) : 0);
  }
  const total = proseBefore[roles.length];
  const isLegal = hasLegalTitle(page, headline);
  for (const region of regions) {
    const { first, last, ownPurposes } = region;
    const prose = proseBefore[last + 1] - proseBefore[first];
    if (prose === 0 || total - prose < LEAST_REST || (first <= headline && headline <= last)) continue;
    const score = (contentBefore[last + 1] - contentBefore[first]) / region.length;
    const isInArticle = verdict.body !== undefined || region.article !== undefined;
    if (
      (proseBefore[first] > Math.max(LEAST_REST, prose) && holdsTeasers(survey, region)) ||
      (ownPurposes & PURPOSES.overlay && score < SURE.overlay && prose < MAX_OVERLAY_SHARE * total) ||
      (ownPurposes & PURPOSES.margin && score < SURE.margin && region.units > 2 && proseBefore[first] >= LEAST_REST) ||
      (2 * prose < total && isInArticle && isGallery(region)) ||
      (ownPurposes & PURPOSES.disclaimer && !isLegal)
    )
      roles.fill('clutter', first, last + 1);
  }
  if (isLegal || total < 2 * LEAST_REST) return;
  for (const i of [...kept.slice(0, EDGE_LINES), ...kept.slice(-EDGE_LINES)]) {
    const { text } = page.units[i];
    if (text.length <= MAX_DISCLAIMER_LENGTH && DISCLAIMER.test(text)) roles[i] = 'clutter';
  }
}

/** An advert's label, or a link to another story in an aside. */
function isAdvert({ page, regionOf }: Survey, i: number): boolean {
  const { text, linkShare, innerLinkShare, block } = page.units[i];
  if (regionOf[i].within & WITHIN.aside && linkShare - innerLinkShare > 0.8) return true;
  return text.length <= MAX_LABEL_LENGTH && block === 'paragraph' && ADVERT_LABEL.test(text);
}

/** The first unit past a line such as "Read more: Another story", or past that label and the links under it. */
function endOfStoryLinks({ page: { units }, regionOf }: Survey, first: number): number {
  const { text, linkShare, innerLinkShare, block } = units[first];
  const label = text.length <= MAX_STORY_LINK_LENGTH && block !== 'code' ? STORY_LABEL.exec(text)?.[0] : undefined;
  if (!label) return first;
  const titleShare = 1 - label.length / text.length;
  if (titleShare > 0) {
    // Where the link is a script's, the label's capitals still set the line apart.
    const isShouted = /^\W*[A-Z]+ [A-Z]+\W*$/.test(label);
    return isShouted || linkShare - innerLinkShare > 0.7 * titleShare ? first + 1 : first;
  }
  // A label that is a link ends a card, and the link after it opens the next.
  if (linkShare > 0) return first;
  let end = first + 1;
  while (
    end <= regionOf[first].wider.last &&
    units[end].headingTag === 0 &&
    units[end].linkShare - units[end].innerLinkShare > 0.8
  )
    end++;
  return end > first + 1 ? end : first;
}

/** A box that is named or headed as such, with several links to other pages and a few words on each. */
function holdsTeasers(
  { page: { units }, wordings }: Survey,
  { first, last, prose, ownPurposes, wider }: Region,
): boolean {
  if (last - first < 2) return false;
  const isHeaded =
    wider.first < first && wordings[first].length <= MAX_LABEL_LENGTH && OVER_TEASERS.test(units[first].text);
  if (!isHeaded && !(ownPurposes & PURPOSES.teaser)) return false;
  let links = 0;
  for (let i = first; i <= last; i++) if (units[i].linkShare - units[i].innerLinkShare > 0.8) links++;
  return links > 1 && prose <= MAX_BLURB_LENGTH * links;
}

function isGallery({ ownPurposes, images, prose, element }: Region): boolean {
  return (
    (ownPurposes & PURPOSES.caption) > 0 &&
    images >= LEAST_PICTURES &&
    prose <= MAX_BLURB_LENGTH * images &&
    GALLERY_NAME.test(`${element.attributes.class} ${element.attributes.id}`)
  );
}
