import { MAX_LABEL_LENGTH } from '../limits.ts';
import type { Inbound } from '../links.ts';
import type { Section, SectionedPage } from '../sections.ts';
import type { Counts, Matcher, Naming } from './matcher.ts';

/** What the links to a page, or to one section, say of the query. */
export interface LinkEvidence {
  counts?: Float32Array;
  /** The sum, over the links, of how well each names the query. */
  votes: number;
}

export interface SectionEvidence {
  /** Its index among the page's sections. */
  at: number;
  label: Naming;
  defines: boolean;
  /** The counts in the labels above it, the page's title included. */
  above?: Float32Array;
  text: Counts;
  /** The greatest share of the query that one of its rows or items starts with. */
  entry: number;
  links: LinkEvidence;
}

/** All that a page's score is made from. */
export interface PageEvidence {
  /** Its top, and then the sections that have anything of the query. */
  sections: SectionEvidence[];
  sectionCount: number;
  /** Its first sentence, which often says what it is about. */
  lead: Naming;
  headings: Counts;
  text: Counts;
  links: LinkEvidence;
  linkedFrom: number;
  linkShare: number;
  /** By its title, it tells what changed in a release. */
  isChangelog: boolean;
}

/** A shorter line is a byline or a label, and no sentence. */
const LEAD_WORDS = 5;

const CHANGELOG_TITLE = /\b(release notes|change ?log|what['’]s new|release v?\d+\.\d+)\b/i;

export function evidenceOf({ sections, linkShare }: SectionedPage, inbound: Inbound, matcher: Matcher): PageEvidence {
  const { toPage, toSections } = linkEvidence(sections, inbound, matcher);
  const page: PageEvidence = {
    sections: [],
    sectionCount: sections.length,
    lead: matcher.naming(leadOf(sections)),
    headings: { length: 0 },
    text: { length: 0 },
    links: toPage,
    linkedFrom: inbound.pages,
    linkShare,
    isChangelog: CHANGELOG_TITLE.test(sections[0].label),
  };
  const downTo: (Float32Array | undefined)[] = [];
  for (const [at, section] of sections.entries()) {
    const label = matcher.naming(section.label);
    const text = matcher.count(section.text);
    const above = downTo[section.parent];
    downTo[at] = sum(above, label.counts);
    if (at > 0) add(page.headings, label);
    add(page.text, text);
    const links = toSections.get(at) ?? { votes: 0 };
    if (at > 0 && !label.counts && !text.counts && !links.counts) continue;
    const entry = (section.entries ?? []).reduce((best, key) => Math.max(best, matcher.names.get(key) ?? 0), 0);
    page.sections.push({ at, label, defines: Boolean(section.defines), above, text, entry, links });
  }
  return page;
}

function leadOf(sections: Section[]): string {
  const [{ label: title }] = sections;
  const lines = sections.slice(0, 2).flatMap(({ text }) => text.split('\n', 3));
  const lead = lines.find((line) => line.split(' ', LEAD_WORDS).length === LEAD_WORDS && !line.startsWith(title)) ?? '';
  return lead.slice(0, MAX_LABEL_LENGTH).split('. ')[0];
}

function linkEvidence(
  sections: Section[],
  { links }: Inbound,
  matcher: Matcher,
): { toPage: LinkEvidence; toSections: Map<number, LinkEvidence> } {
  const toPage: LinkEvidence = { votes: 0 };
  const toSections = new Map<number, LinkEvidence>();
  let sectionOf: Map<string | undefined, number> | undefined;
  for (const [anchor, words, pages] of links) {
    const { counts, recall, precision } = matcher.naming(words);
    if (!counts) continue;
    sectionOf ??= new Map(
      sections.flatMap((section, at) =>
        [section.anchor, ...(section.anchors ?? [])].map((each) => [each?.toLowerCase(), at]),
      ),
    );
    const at = sectionOf.get(anchor.toLowerCase()) ?? 0;
    if (!toSections.has(at)) toSections.set(at, { votes: 0 });
    for (const evidence of [toPage, toSections.get(at)!]) {
      evidence.counts = sum(evidence.counts, counts, 1 + Math.log2(pages));
      evidence.votes += pages * (recall * precision) ** 2;
    }
  }
  return { toPage, toSections };
}

function sum(first?: Float32Array, second?: Float32Array, times = 1): Float32Array | undefined {
  return second ? second.map((count, at) => times * count + (first?.[at] ?? 0)) : first;
}

function add(total: Counts, { counts, length }: Counts): void {
  total.counts = sum(total.counts, counts);
  total.length += length;
}
