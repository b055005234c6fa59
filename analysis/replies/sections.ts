import { depthsOf } from '../formats/depths.ts';
import type { Line } from '../structure/types.ts';
import { inlineText } from './frame.ts';

const TITLE_TOKENS = 24;
const ALIKE_SECTIONS = 12;
const PLAIN_ANCHOR = /^[\p{L}\p{N}_.:%+-]{1,100}$/u;
/** A signature is known by its name, but a heading such as "split() and join() in Practice" is more than one. */
const GOES_ON = /\(\) \p{L}/u;
const RANGE = /^@(\d+)(?:\.(\d+))?-(\d+)$/;

/** The lines from `start` up to `end`. Of the first, the characters before `offset` have been read already. */
export interface Range {
  start: number;
  end: number;
  offset?: number;
}

/** A heading with all that hangs under it. */
export interface Section extends Range {
  title: string;
  depth: number;
  /** Another section has the same title. */
  ambiguous?: true;
  /** How to ask for it, other than by its title: its `#anchor` or, if it needs a key and has none, its range. */
  key?: string;
}

export function writeRange({ start, offset, end }: Range): string {
  return `@${start}${offset ? `.${offset}` : ''}-${end}`;
}

/** Letter case, punctuation and Markdown's escapes do not count when names are compared. */
const essenceOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, '');

export function listSections(lines: readonly Line[]): Section[] {
  const depths = depthsOf(lines);
  const sections: Section[] = [];
  const open: Section[] = [];
  const anchors = new Set<string | undefined>();
  lines.forEach(({ kind, text, defines, anchor, noSnippet }, start) => {
    while (open.length > depths[start]) open.pop()!.end = start;
    // A line has the nearest anchor before it, which is its own only where it first appears.
    const ownsAnchor = !anchors.has(anchor) && PLAIN_ANCHOR.test(anchor ?? '');
    anchors.add(anchor);
    if (kind !== 'heading') return;
    const key = ownsAnchor ? `#${anchor}` : undefined;
    open.push({
      start,
      end: lines.length,
      title: defines && !GOES_ON.test(text) ? defines : text,
      depth: depths[start],
      key,
    });
    if (!noSnippet) sections.push(open.at(-1)!);
  });
  const uses = new Map<string, number>([['', 1]]);
  const names = sections.map(({ title }) => essenceOf(title));
  for (const name of names) uses.set(name, (uses.get(name) ?? 0) + 1);
  sections.forEach((section, index) => {
    if (uses.get(names[index])! === 1) return;
    section.ambiguous = true;
    section.key ??= writeRange(section);
  });
  return sections;
}

export function titleOf({ title }: Pick<Section, 'title'>): string {
  return inlineText(title, TITLE_TOKENS);
}

export function labelOf(section: Section): string {
  return section.key ? `${titleOf(section)} (${section.key})` : titleOf(section);
}

/** What a name stands for: a range, an anchor, a heading or a part of one. It is ambiguous if it gives several. */
export function rangesNamed(name: string, lines: readonly Line[], sections: Section[]): Range[] {
  // A label may come back whole, as in "Usage (#usage)".
  const key = /\(([#@][^\s()]+)\)$/.exec(name)?.[1] ?? name;
  const [, start, offset, end] = RANGE.exec(key)?.map(Number) ?? [];
  if (start !== undefined) return start < end && end <= lines.length ? [{ start, end, offset: offset || 0 }] : [];

  const anchor = key.replace(/^#/, '');
  const title = name.split('›').at(-1)!.trim();
  const essence = essenceOf(title);
  const byTitle = (test: (section: Section) => boolean): Section[] => (essence ? sections.filter(test) : []);
  const ways: (() => Range[])[] = [
    () => sections.filter((section) => section.key === `#${anchor}`),
    () => byTitle((section) => section.title === title),
    () => byTitle((section) => [section.title, lines[section.start].text].some((text) => essenceOf(text) === essence)),
    () => fromAnchor(anchor, lines, sections),
    () => byTitle((section) => essenceOf(section.key ?? '') === essence),
    () => (key.startsWith('#') ? [] : byTitle((section) => essenceOf(section.title).includes(essence))),
  ];
  return ways.reduce<Range[]>((found, way) => (found.length > 0 ? found : way()), []);
}

/** The sections whose titles share words with a name that fits none, those with the most letters in common first. */
export function sectionsLike(name: string, sections: Section[]): Section[] {
  const words = [
    ...new Set(
      name
        .slice(0, 200)
        .toLowerCase()
        .match(/[\p{L}\p{N}]{3,}/gu),
    ),
  ];
  const likeness = ({ title }: Section): number =>
    words.filter((word) => title.toLowerCase().includes(word)).join('').length;
  const alike = sections.filter((section) => likeness(section) > 0);
  return alike.sort((a, b) => likeness(b) - likeness(a)).slice(0, ALIKE_SECTIONS);
}

/** For each section of a list in page order, how many of the others it lies in. */
export function depthsAmong(sections: Section[]): number[] {
  const open: number[] = [];
  return sections.map(({ start, end }) => {
    while (open.at(-1)! <= start) open.pop();
    return open.push(end) - 1;
  });
}

/** An anchor in the middle of a section stands for the rest of that section. */
function fromAnchor(anchor: string, lines: readonly Line[], sections: Section[]): Range[] {
  const start = lines.findIndex((line) => line.anchor === anchor);
  if (start < 0) return [];
  const around = sections.findLast((section) => section.start <= start && start < section.end);
  return [{ start, end: around?.end ?? lines.length }];
}
