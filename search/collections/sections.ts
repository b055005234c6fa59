import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { readRobotsDirectives } from '../../analysis/obstacles/robots-directives.ts';
import type { Quote } from '../../analysis/quotes.ts';
import type { Line, Outline } from '../../analysis/structure/types.ts';
import { MAX_LABEL_LENGTH, MAX_SECTIONS } from './limits.ts';

/** What is scored apart within a page: its top, a heading or a defined term, with the text up to the next. */
export interface Section {
  /** The page's title, the heading, or the term's bare name. */
  label: string;
  /** The label is a name that the section defines. */
  defines?: true;
  anchor?: string;
  /** The index of the section above it. The top has -1. */
  parent: number;
  /** Where it starts among the outline's lines. */
  line: number;
  /** Its lines, and then the parts of the camel-case names in them. */
  text: string;
  /** The names that its table rows and list items start with. */
  entries?: string[];
  /** The anchors of its other lines, which links may lead to. */
  anchors?: string[];
}

/** A page as the ranking reads it. This is several times as quick to unpack as its analysis. */
export interface SectionedPage {
  sections: Section[];
  /** How much of its text is in links to other pages, from 0 to 1. */
  linkShare: number;
}

const NUMBERING = /^(?:\p{L}+ )?(?:\d+|[A-Z](?=\.))(?:\.\d+)*[.):]\s+|^\d+(?:\.\d+)+\s+/u;
const CAMEL_CASE = /\b[A-Z]?[a-z\d]*(?:[a-z][A-Z]|[A-Z]{2}[a-z]{2})[A-Za-z\d]*/g;
const CAMEL_JOINT = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g;

/** A name alone in a row's first cell, or at the start of a line before its arguments, a colon or a dash. */
const ENTRY = /^([\p{L}_$-][\p{L}\p{N}_.:$-]{0,80}?)(?: ?\(| \| |: | [-–—] |$)/u;

/** Neither runs over a line's end, nor into a table's next cell. */
const FIRST_WORDS = { whole: /^[^\n|]{0,79}[^\s|](?!\S)/, few: /^[^\n|]{0,23}[^\s|](?!\S)/ };

/** A page is a list of pointers if so many short lines with a link make up this share of its text. */
const POINTER_LIST = { lines: 20, lineLength: 200, share: 0.8 };

/** Letters and digits alone, in lower case: what `os.path`, "OS path" and `os_path` have in common. */
export function keyOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

/** "5.1. Lists" and "Chapter 5. Lists" are both about lists. */
export function withoutNumbering(heading: string): string {
  return heading.replace(NUMBERING, '');
}

/** `join` for `os.path.join`. */
export function bareName(name: string): string {
  return name.split(/\.|::/).findLast(Boolean) ?? name;
}

/** "get Element By Id" for each name such as `getElementById`, a line each. */
export function camelCaseParts(text: string): string {
  const names = [...new Set(text.match(CAMEL_CASE))];
  return names.map((name) => `\n${name.replace(CAMEL_JOINT, ' ')}`).join('');
}

export function sectionsOf({ title: headline, lines, meta }: Outline, title: string): SectionedPage {
  const sections: Section[] = [{ label: title, parent: -1, line: 0, text: headline === title ? '' : `${headline}\n` }];
  const sectionAt = new Map<number, number>();
  // Labels are shown with results, which a page may forbid.
  const mayBeQuoted = !readRobotsDirectives(meta.robots).noSnippet;
  for (const [at, line] of lines.entries()) {
    const anchor = line.anchor === lines[at - 1]?.anchor ? undefined : line.anchor;
    const starts = (line.kind === 'heading' || line.defines) && mayBeQuoted && !line.noSnippet;
    if (starts && sections.length < MAX_SECTIONS) {
      sectionAt.set(at, sections.length);
      const label = (line.defines ?? line.text).slice(0, MAX_LABEL_LENGTH).replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ');
      const text = label === line.text ? '' : `${line.text}\n`;
      const defines = line.defines ? true : undefined;
      sections.push({ label, defines, anchor, parent: sectionAt.get(line.parent) ?? 0, line: at, text });
    } else addLine(sections.at(-1)!, line, anchor);
  }
  for (const section of sections) section.text += camelCaseParts(`${section.label} ${section.text}`);
  return { sections, linkShare: linkShareOf(lines) };
}

/** How a browser finds a section without an anchor. The words that follow tell a term from its mere mentions. */
export function quoteOf({ anchor, line, parent }: Section, lines: Line[]): Quote | undefined {
  // In a cluster, a page may be replaced between the reading of its sections and of its lines.
  if (anchor || parent < 0 || line >= lines.length) return undefined;
  const [{ text }, next] = lines.slice(line, line + 2);
  const start = FIRST_WORDS.whole.exec(text)?.[0];
  const suffix = start === text && next && !next.noSnippet ? FIRST_WORDS.few.exec(next.text)?.[0] : undefined;
  return start ? { start, suffix } : undefined;
}

function addLine(section: Section, { text, block }: Line, anchor: string | undefined): void {
  section.text += `${text}\n`;
  if (anchor) (section.anchors ??= []).push(anchor);
  const entry = (block === 'table-row' || block === 'term' || block === 'list-item') && ENTRY.exec(text)?.[1];
  if (entry) (section.entries ??= []).push(keyOf(entry));
}

/** In an index or a list of contents, the few words beside a link only describe it, so they count as linked too. */
function linkShareOf(lines: Line[]): number {
  let [all, linked, inPointers, pointers] = [0, 0, 0, 0];
  for (const { text, links = [] } of lines) {
    const before = linked;
    for (const { start, end, href } of links) if (!href.startsWith('#')) linked += end - start;
    all += text.length;
    if (linked === before || text.length > POINTER_LIST.lineLength) continue;
    inPointers += text.length;
    pointers++;
  }
  const isList = pointers >= POINTER_LIST.lines && inPointers >= POINTER_LIST.share * all;
  return all && Math.round((100 * Math.max(linked, isList ? inPointers : 0)) / all) / 100;
}

/** The labels from the outermost heading down to a section's own. */
export function headingsOver(sections: Section[], at: number): string[] {
  return at > 0 ? [...headingsOver(sections, sections[at].parent), sections[at].label] : [];
}

/** Data as it is stored: deflated JSON. */
export function pack(data: unknown): Uint8Array {
  const json = JSON.stringify(data);
  // For a short text, zlib would take longer to clear its full tables than to compress.
  return new Uint8Array(
    deflateRawSync(json, json.length < 8000 ? { level: 4, windowBits: 13, memLevel: 5 } : { level: 5 }),
  );
}

export function unpack<T>(bytes: Uint8Array): T {
  return JSON.parse(inflateRawSync(bytes).toString());
}
