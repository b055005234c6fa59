import { baseOf, safeLinks, sliceBlock } from './read/blocks.ts';
import type { Page } from './read/types.ts';
import { findConsentBanners } from './structure/content/consent.ts';
import { titleOfPage } from './structure/titles.ts';
import type { Line, Outline, SectionNode, Structure } from './structure/types.ts';

/** Joins a page and a method's verdict on it into plain data. */
export function toOutline(page: Page, structure: Structure): Outline {
  const { roles, parents, leads, secondHeadline, contentScores } = structure;
  const { url, meta, units, truncated } = page;
  const outline: Outline = { url, title: titleOfPage(page, structure), meta, lines: [], clutter: [], truncated };
  const lineOfUnit = new Int32Array(units.length).fill(-1);
  const base = baseOf(page);
  const hasLead = new Set(leads);
  const banners = new Set(structure.consentBanners ?? findConsentBanners(page));
  /** The line of the last run-in heading, while the text goes on under it. */
  let runIn = -1;
  units.forEach(
    ({ text, block, anchor, cells, labels, links, edits, ordinal, listDepth, leadLength, noSnippet }, unit) => {
      const role = roles[unit];
      if (role === 'headline' || unit === secondHeadline) return;
      const line: Line = {
        kind: role === 'heading' ? 'heading' : 'text',
        text,
        block,
        anchor,
        cells,
        labels,
        links: role === 'clutter' ? undefined : safeLinks(links, base),
        edits,
        ordinal,
        listDepth,
        noSnippet,
        parent: parents[unit] < 0 ? -1 : lineOfUnit[parents[unit]],
        unit,
        confidence: contentScores?.[unit] ?? Number(role !== 'clutter'),
        inConsentBanner: (role === 'clutter' && banners.has(unit)) || undefined,
      };
      if (role === 'clutter') return void outline.clutter.push(line);
      if (hasLead.has(unit)) {
        runIn = outline.lines.length;
        return void outline.lines.push(...splitLead(line, leadLength, runIn));
      }
      if (runIn >= 0 && role === 'text' && line.parent === outline.lines[runIn].parent) line.parent = runIn;
      else runIn = -1;
      lineOfUnit[unit] = outline.lines.push(line) - 1;
    },
  );
  return outline;
}

/** A paragraph as its run-in heading, which will be line number `at`, and the rest of it. */
function splitLead(line: Line, leadLength: number, at: number): Line[] {
  const end = leadLength + /^[\s.:–—-]*/.exec(line.text.slice(leadLength))![0].length;
  return [
    { ...line, ...sliceBlock(line, 0, line.text.slice(0, end).trimEnd().length), kind: 'heading' },
    { ...line, ...sliceBlock(line, end), parent: at, ordinal: undefined },
  ];
}

/** The main content as a tree. */
export function sectionsOf({ lines }: Outline): SectionNode[] {
  const top: SectionNode[] = [];
  const nodes = lines.map(({ kind, text, block, anchor, cells, labels, links }): SectionNode => ({
    kind,
    text,
    block,
    anchor,
    cells,
    labels,
    links,
    ...(kind === 'heading' && { children: [] }),
  }));
  lines.forEach(({ parent }, i) => (nodes[parent]?.children ?? top).push(nodes[i]));
  return top;
}

/** The main content as text, a line for each block, without the headline. */
export function mainText({ lines }: Outline): string {
  return lines.map((line) => line.text).join('\n');
}
