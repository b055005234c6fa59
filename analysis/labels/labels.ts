import { createHash } from 'node:crypto';
import type { Block } from '../read/types.ts';
import type { Role, Structure } from '../structure/types.ts';

export const LABEL_VERSION = 1;
export const HASH_LENGTH = 12;

/** Names a line by its text, so that labels survive changes to how the rest of the page is split. */
export interface LineName {
  hash: string;
  /** Which of the page's lines with this hash it is, from 1. The first if left out. */
  occurrence?: number;
}

export interface LineLabel extends LineName {
  role: Role;
  /** Of a heading: 1 is the top. A line hangs under the nearest earlier heading, a heading under one of a lower level. */
  level?: number;
  /** Says where it hangs, whatever the levels: under this heading, or with null at the top. */
  parent?: LineName | null;
}

/** One line of a label file. The page's lines that it does not list are clutter. */
export interface PageLabels {
  id: string;
  /** The saved page, relative to the label file. */
  source: string;
  url?: string;
  contentType?: string;
  pageType?: string;
  labelledBy?: string;
  lines: LineLabel[];
}

type Texts = readonly (Pick<Block, 'text'> & Partial<Pick<Block, 'block' | 'edits'>>)[];

/** The runs of letters and digits, in lower case: the form in which labels and measures compare texts. */
export function plainWords(text: string): string[] {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** Those words with nothing between them. */
export function lettersOf(text: string): string {
  return plainWords(text).join('');
}

/** Spacing, punctuation and letter case do not count, unless the line has nothing else. */
export function hashLine(text: string): string {
  const essence = lettersOf(text) || text.replaceAll(/\s/g, '');
  return createHash('sha256').update(essence).digest('hex').slice(0, HASH_LENGTH);
}

export function keyOf({ hash, occurrence = 1 }: LineName): string {
  return `${hash}#${occurrence}`;
}

/** The name of each of a page's units. */
export function nameLines(units: Texts): LineName[] {
  const seen = new Map<string, number>();
  return units.map(({ text }) => {
    const hash = hashLine(text);
    const occurrence = (seen.get(hash) ?? 0) + 1;
    seen.set(hash, occurrence);
    return occurrence > 1 ? { hash, occurrence } : { hash };
  });
}

/** Follows the headings that are open as lines go by in order. */
class OpenHeadings {
  private readonly open: { unit: number; level: number }[] = [];

  /** Where a line hangs by levels alone. Only headings have a level. */
  place(unit: number, level?: number): number {
    while (level !== undefined && (this.open.at(-1)?.level ?? 0) >= level) this.open.pop();
    const parent = this.open.at(-1)?.unit ?? -1;
    if (level !== undefined) this.open.push({ unit, level });
    return parent;
  }
}

/** Labels for a structure. Headings get levels, and a line names its parent only where those would mislead. */
export function labelsFromStructure(units: Texts, { roles, parents }: Structure): LineLabel[] {
  const names = nameLines(units);
  const levels = new Map<number, number>();
  const headings = new OpenHeadings();
  return roles.flatMap((role, unit) => {
    if (role === 'clutter') return [];
    const label: LineLabel = { ...names[unit], role };
    if (role === 'headline') return label;
    if (role === 'heading') levels.set(unit, (label.level = (levels.get(parents[unit]) ?? 0) + 1));
    if (headings.place(unit, label.level) !== parents[unit]) label.parent = names[parents[unit]] ?? null;
    return label;
  });
}

/**
 * Code, table rows and lines with marks in them are put into words by the reader, and an earlier release chose other
 * words. Labels that name no line therefore go, in order, to such lines between their neighbours' lines, which take
 * their names. Gives the labels left over where several lines have become one.
 */
function renameRewritten(units: Texts, names: LineName[], labels: readonly LineLabel[]): LineLabel[] {
  const unitOf = new Map(names.map((name, unit) => [keyOf(name), unit]));
  const places = labels.map((label) => unitOf.get(keyOf(label)));
  const isLabelled = new Set(places);
  const absorbed: LineLabel[] = [];
  for (let start = 0, end = 1; start < labels.length; start = end++) {
    if (places[start] !== undefined) continue;
    while (end < labels.length && places[end] === undefined) end++;
    // With no neighbour at all, these are another page's labels.
    if (end - start === labels.length) break;
    const free: number[] = [];
    for (let unit = (places[start - 1] ?? -1) + 1; unit < (places[end] ?? units.length); unit++) {
      const { block, edits } = units[unit];
      if (!isLabelled.has(unit) && (edits || block === 'code' || block === 'table-row')) free.push(unit);
    }
    const nearest = start === 0 ? free.slice(start - end) : free.slice(0, end - start);
    nearest.forEach((unit, n) => {
      names[unit] = labels[start + n];
      isLabelled.add(unit);
    });
    if (nearest.length > 0) absorbed.push(...labels.slice(start + nearest.length, end));
  }
  return absorbed;
}

/** The structure that labels give a page, and those of them that name no line of it. */
export function structureFromLabels(
  units: Texts,
  labels: readonly LineLabel[],
): Structure & { unmatched: LineLabel[] } {
  const unmatched = new Map(labels.map((label) => [keyOf(label), label]));
  const headings = new OpenHeadings();
  const earlierHeadings = new Map<string, { unit: number; level: number }>();
  const roles: Role[] = [];
  const parents: number[] = [];
  const names = nameLines(units);
  for (const label of renameRewritten(units, names, labels)) unmatched.delete(keyOf(label));
  names.forEach((name, unit) => {
    const label = unmatched.get(keyOf(name));
    unmatched.delete(keyOf(name));
    roles.push(label?.role ?? 'clutter');
    parents.push(-1);
    if (label?.role !== 'heading' && label?.role !== 'text') return;
    const named = label.parent ? earlierHeadings.get(keyOf(label.parent)) : undefined;
    const level = label.role === 'heading' ? (label.level ?? (named?.level ?? 0) + 1) : undefined;
    const byLevel = headings.place(unit, level);
    parents[unit] = label.parent === undefined ? byLevel : (named?.unit ?? -1);
    if (level) earlierHeadings.set(keyOf(name), { unit, level });
  });
  return { roles, parents, unmatched: [...unmatched.values()] };
}

/** The text of a label file. */
export function formatLabels(pages: readonly PageLabels[]): string {
  return pages.map((page) => `${JSON.stringify({ version: LABEL_VERSION, ...page })}\n`).join('');
}
