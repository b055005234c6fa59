import type { Outline } from '../../analysis/structure/types.ts';
import { scanTokens } from '../../analysis/text/tokens.ts';
import { outboundLinks } from './links.ts';
import { keyOf, pack, quoteOf, type Section, type SectionedPage, sectionsOf, withoutNumbering } from './sections.ts';
import type { Searchable } from './types.ts';

/** A term that no query has, so that a phrase cannot run from one line into the next. */
const LINE_END = '¶';

/** A word as people type it. `pg_dump` is one. */
export const WRITTEN_WORD = /[\p{L}\p{M}\p{N}_]+/gu;

/** Words that can be mistyped: not numbers, not very short or long, and not in a script without spaces. */
export const SPELLED_WORD = /^(?=.*\p{L})[^\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{3,60}$/u;

/** A list of links with such a title is a manual's own index. It may fill dozens of pages, and none is worth suggesting. */
const INDEX_TITLE = /(?<!\p{L})(index|[ií]ndice|stichwortverzeichnis)(?!\p{L})/iu;

/** All that a collection keeps of a page in order to find it. */
export function searchableOf(outline: Outline, { path, title }: { path: string; title: string }): Searchable {
  const page = sectionsOf(outline, title);
  const { sections } = page;
  const { meta, lines, clutter } = outline;
  const labels = sections.map(({ label }) => label);
  // The entries of an index or a list of contents only point to where things are defined.
  const places = page.linkShare > 0.5 ? sections.slice(0, 1) : sections;
  const suggested = page.linkShare > 0.5 && INDEX_TITLE.test(title) ? [] : places;
  const terms = lines.flatMap(({ block, kind, text }) => (block === 'term' && kind !== 'heading' ? text : []));
  return {
    terms: {
      title: termsIn([title]),
      headings: termsIn([...labels, ...terms]),
      text: termsIn(sections.flatMap(({ label, text }) => [label, text])),
      clutter: termsIn([meta.title, meta.description ?? '', ...clutter.map(({ text }) => text)]),
      names: [...new Set(places.flatMap(namesOf))].join(' '),
    },
    sections: pack(page),
    outbound: outboundLinks(outline, path),
    places: suggested.map((section) => {
      const { label, defines, anchor } = section;
      return { label, defines, anchor, quote: quoteOf(section, lines) };
    }),
    words: wordsOf(page),
  };
}

function termsIn(texts: string[]): string {
  const terms: string[] = [];
  for (const text of texts) {
    const scan = scanTokens(text, '');
    for (let token = 0, lineEnd = -1; token < scan.count; token++) {
      if (scan.starts[token] > lineEnd) {
        if (terms.length > 0) terms.push(LINE_END);
        lineEnd = text.indexOf('\n', scan.starts[token]);
        if (lineEnd < 0) lineEnd = text.length;
      }
      terms.push(scan.termAt(token));
    }
  }
  return terms.join(' ');
}

/** The keys by which a section is asked for by name. `os.path.join` is also `path.join` and `join`. */
function namesOf({ label, defines, entries = [] }: Section): string[] {
  const parts = defines ? label.split(/\.|::/) : [withoutNumbering(label)];
  return [...parts.map((_, at) => keyOf(parts.slice(at).join(''))), ...entries];
}

/** A page's words in lower case, each once and with spaces between them, and the parts of those like `pg_dump`. */
export function wordsOf({ sections }: SectionedPage): string {
  // Unicode's classes are slow to match, so they only get to see each distinct run that is not plain.
  const runs = new Set<string>();
  for (const { label, text } of sections)
    for (const run of `${label} ${text}`.toLowerCase().match(/[\w\x80-\uffff]+/g) ?? []) runs.add(run);
  const words: string[] = [];
  for (const run of runs) {
    if (/^[a-z]{3,60}$/.test(run)) words.push(run);
    else {
      const written = run.match(WRITTEN_WORD) ?? [];
      if (written[0] === run && SPELLED_WORD.test(run)) words.push(run);
      for (const part of written[0] === run ? run.split('_') : written) runs.add(part);
    }
  }
  return words.join(' ');
}
