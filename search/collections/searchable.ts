import type { Outline } from '../../analysis/structure/types.ts';
import { termsOf } from '../../analysis/text/tokens.ts';
import { outboundLinks } from './links.ts';
import { keyOf, pack, type Section, type SectionedPage, sectionsOf, withoutNumbering } from './sections.ts';
import type { Searchable } from './types.ts';

/** A term that no query has, so that a phrase cannot run from one line into the next. */
const LINE_END = ' ¶ ';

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
      text: termsIn(sections.flatMap(({ label, text }) => [label, ...text.split('\n')])),
      clutter: termsIn([meta.title, meta.description ?? '', ...clutter.map(({ text }) => text)]),
      names: [...new Set(places.flatMap(namesOf))].join(' '),
    },
    sections: pack(page),
    outbound: pack(outboundLinks(outline, path)),
    places: suggested.map(({ label, defines, anchor, parent }) => ({ label, defines, anchor, parent })),
    words: wordsOf(page).join(' '),
  };
}

function termsIn(texts: string[]): string {
  return texts.flatMap((text) => termsOf(text).join(' ') || []).join(LINE_END);
}

/** The keys by which a section is asked for by name. `os.path.join` is also `path.join` and `join`. */
function namesOf({ label, defines, entries = [] }: Section): string[] {
  const parts = defines ? label.split(/\.|::/) : [withoutNumbering(label)];
  return [...parts.map((_, at) => keyOf(parts.slice(at).join(''))), ...entries];
}

/** A page's words in lower case, each once, with the parts of those like `pg_dump`. */
export function wordsOf({ sections }: SectionedPage): string[] {
  const text = sections.map(({ label, text }) => `${label} ${text}`).join(' ');
  const words = new Set(text.toLowerCase().match(WRITTEN_WORD));
  for (const word of words) if (word.includes('_')) for (const part of word.split('_')) words.add(part);
  return [...words].filter((word) => SPELLED_WORD.test(word));
}
