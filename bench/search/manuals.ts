import { cpSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type CheerioAPI, load } from 'cheerio/slim';
import { seededRandom } from '../../analysis/numbers.ts';

/** A manual as Debian installs it. The index that its authors wrote gives the queries and their right pages. */
export interface Manual {
  name: string;
  /** Under /usr/share/doc. */
  folder: string;
  indexPages: string[];
  /** The pages that would give the answers away. */
  leftOut: RegExp;
  entries($: CheerioAPI): [term: string, href: string][];
}

export const QUERY_KINDS = ['name', 'phrase', 'typo'] as const;

export interface KnownQuery {
  query: string;
  kind: (typeof QUERY_KINDS)[number];
  pages: string[];
}

const QUERIES_OF_A_KIND = 100;

const links =
  (selector: string): Manual['entries'] =>
  ($) =>
    [...$(selector)].map((link) => [$(link).text(), $(link).attr('href') ?? '']);

export const MANUALS: Manual[] = [
  {
    name: 'sqlite',
    folder: 'sqlite3',
    indexPages: ['keyword_index.html'],
    leftOut: /^(keyword_index|doc_\w+_crossref|sitemap|doclist)\.html/,
    entries: links('ul:not([id]) li a'),
  },
  {
    name: 'apache',
    folder: 'apache2-doc/manual/en',
    indexPages: ['mod/directives.html'],
    leftOut: /^(mod\/(directives|quickreference|overrides)|sitemap)\.html/,
    entries: links('#directive-list li a'),
  },
  {
    name: 'octave',
    folder: 'octave/octave.html',
    indexPages: ['Concept-Index.html', 'Function-Index.html'],
    leftOut: /^([\w-]+-Index\.html|XREF)/,
    entries: links('td a[href*="#index-"]'),
  },
];

/** Copies the pages to be searched, without the manual's index. */
export function copyPages({ folder, leftOut }: Manual, root: string, target: string): void {
  const source = join(root, folder);
  const isWanted = (path: string): boolean =>
    existsSync(path) &&
    (statSync(path).isDirectory() || (path.endsWith('.html') && !leftOut.test(relative(source, path))));
  cpSync(source, target, { recursive: true, dereference: true, filter: isWanted });
}

/** A seeded sample of the entries of one word, of those of several, and of both with one slip of the keys. */
export function queriesOf(manual: Manual, root: string): KnownQuery[] {
  const pagesOf = new Map<string, string[]>();
  for (const indexPage of manual.indexPages) {
    for (const [term, href] of manual.entries(load(readFileSync(join(root, manual.folder, indexPage), 'utf8')))) {
      const page = new URL(href, `file:///${indexPage}`).pathname.slice(1);
      const query = term.replace(/[\s,]+/g, ' ').trim();
      if (/\p{L}{2}/u.test(query) && !manual.leftOut.test(page) && existsSync(join(root, manual.folder, page)))
        pagesOf.set(query, [...(pagesOf.get(query) ?? []), page]);
    }
  }
  const random = seededRandom(manual.name);
  const shuffled = [...pagesOf]
    .map(([query, pages]) => ({ query, pages, order: random() }))
    .sort((a, b) => a.order - b.order);
  const sample = (kind: KnownQuery['kind'], reword: (query: string) => string | false): KnownQuery[] =>
    shuffled
      .flatMap(({ query: entry, pages }) => {
        const query = reword(entry);
        return query ? { query, kind, pages } : [];
      })
      .slice(0, QUERIES_OF_A_KIND);
  return [
    ...sample('name', (query) => !query.includes(' ') && query),
    ...sample('phrase', (query) => query.includes(' ') && query),
    ...sample('typo', (query) => mistyped(query, random)),
  ];
}

/** Drops, doubles or swaps a letter within the first long word. */
function mistyped(query: string, random: () => number): string | false {
  const word = /\p{L}{6,}/u.exec(query);
  if (!word) return false;
  const at = word.index + 1 + Math.floor(random() * (word[0].length - 2));
  const [first, second] = query.slice(at);
  const slip = [second, first + first + second, second + first][Math.floor(random() * 3)];
  const typo = query.slice(0, at) + slip + query.slice(at + 2);
  return typo !== query && typo;
}
