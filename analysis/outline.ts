import { baseOf, safeLinks, sliceBlock } from './read/blocks.ts';
import { readDate } from './read/facts/dates.ts';
import type { Page } from './read/types.ts';
import { scratch } from './scratch.ts';
import { findConsentBanners } from './structure/content/consent.ts';
import { findGroups } from './structure/groups.ts';
import { titleOfPage } from './structure/titles.ts';
import type { Line, Outline, SectionNode, Structure, Term } from './structure/types.ts';

/** Joins a page and a method's verdict on it into plain data. */
export function toOutline(page: Page, structure: Structure): Outline {
  const { roles, parents, leads, datelines, secondHeadline, contentScores, terms, thread, backMatter } = structure;
  const { url, meta, units, truncated } = page;
  const opening = thread?.posts[0].role === 'opening' ? thread.posts[0] : undefined;
  const outline: Outline = {
    url,
    title: titleOfPage(page, structure),
    // A thread was published when it was opened.
    meta: opening && !meta.published ? { ...meta, published: readDate(opening.date, meta.language) } : meta,
    lines: [],
    clutter: [],
    truncated,
    posts: thread?.posts,
  };
  const lineOfUnit = scratch.integers(units.length).fill(-1);
  const base = baseOf(page);
  const groups = structure.groups ?? findGroups(units);
  const hasLead = new Set(leads);
  const banners = new Set(structure.consentBanners ?? findConsentBanners(page));
  /** The line of the last run-in heading, while the text goes on under it. */
  let runIn = -1;
  for (const unit of readingOrder(units.length, datelines)) {
    const role = roles[unit];
    if (role === 'headline' || unit === secondHeadline) continue;
    const { text, block, anchor, cells, labels, links, edits, ordinal, listDepth, noSnippet } = units[unit];
    const dated = datelines?.get(unit);
    const above = dated ?? parents[unit];
    const parent = above < 0 ? -1 : lineOfUnit[above];
    const term = terms?.get(unit);
    const group = role !== 'clutter' && groups.has(unit) ? lineOfUnit[groups.get(unit)!] : -1;
    const line: Line = {
      kind: role === 'heading' ? 'heading' : 'text',
      text,
      block,
      anchor: dated === undefined ? (term?.anchor ?? anchor) : outline.lines[parent].anchor,
      cells,
      labels,
      links: role === 'clutter' ? undefined : safeLinks(links, base),
      edits,
      ordinal,
      listDepth,
      noSnippet,
      parent,
      unit,
      confidence: contentScores?.[unit] ?? Number(role !== 'clutter'),
      collapsed: units[unit].collapsed || undefined,
      inConsentBanner: (role === 'clutter' && banners.has(unit)) || undefined,
      post: thread?.postOf.get(unit),
      group: group < 0 ? undefined : group,
      defines: term && fullName(term, outline.lines[parent]),
      backMatter: backMatter?.get(unit),
    };
    if (role === 'clutter') outline.clutter.push(line);
    else if (hasLead.has(unit)) {
      runIn = outline.lines.length;
      outline.lines.push(...splitLead(line, units[unit].leadLength, runIn));
    } else {
      if (runIn >= 0 && role === 'text' && parent === outline.lines[runIn].parent) line.parent = runIn;
      else runIn = -1;
      lineOfUnit[unit] = outline.lines.push(line) - 1;
    }
  }
  return outline;
}

/** The units in page order, but with each heading before the datelines that stand above it. */
function readingOrder(count: number, datelines: Structure['datelines']): Int32Array {
  const order = scratch.integers(count);
  for (let unit = 0; unit < count; unit++) order[unit] = unit;
  for (const [line, heading] of datelines ?? []) {
    if (order[heading] !== heading) continue;
    order.copyWithin(line + 1, line, heading);
    order[line] = heading;
  }
  return order;
}

/** A member's name with its class's before it, where its anchor has it so: `deque.append` for "append(x)". */
function fullName({ name, anchor }: Term, above: Line | undefined): string {
  const qualified = `${above?.defines}.${name}`;
  return anchor?.endsWith(qualified) ? qualified : name;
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
export function sectionsOf({ lines, posts }: Outline): SectionNode[] {
  return treeOf(lines, posts);
}

/** The comments under an article or a thread's posts, a section for each, or nothing if it has none. */
export function commentsOf({ clutter, posts }: Outline): SectionNode[] | undefined {
  const lines = clutter.filter(({ post }) => post !== undefined);
  return lines.length > 0 ? treeOf(lines, posts) : undefined;
}

function treeOf(lines: Line[], posts: Outline['posts'] = []): SectionNode[] {
  const top: SectionNode[] = [];
  const nodes = lines.map(toNode);
  const postNodes: SectionNode[] = [];
  lines.forEach(({ parent, post }, i) => {
    let siblings = nodes[parent]?.children ?? top;
    if (post !== undefined && lines[parent]?.post !== post) {
      if (!postNodes[post]) {
        const { anchor } = posts[post];
        postNodes[post] = { kind: 'heading', text: '', block: 'heading', anchor, post: posts[post], children: [] };
        siblings.push(postNodes[post]);
      }
      siblings = postNodes[post].children!;
    }
    siblings.push(nodes[i]);
  });
  return top;
}

function toNode({ kind, text, block, anchor, cells, labels, links, defines, backMatter }: Line): SectionNode {
  const node = { kind, text, block, anchor, cells, labels, links, defines, backMatter };
  return kind === 'heading' ? { ...node, children: [] } : node;
}

/** The main content as text, a line for each block, without the headline. */
export function mainText({ lines }: Outline): string {
  return lines.map((line) => line.text).join('\n');
}
