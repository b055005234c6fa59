import { load } from 'cheerio/slim';
import { decodeHTML } from 'entities';
import { countWords } from '../../analysis/text/words.ts';
import type { EventData } from '../store/rows.ts';

export interface TrialScreen {
  query: string;
  /** Of a summary. */
  title: string;
  words: number;
  /** The answer that an attention check asks for. */
  instruction?: 'relevant' | 'irrelevant';
  pageUrl?: string;
  taskPath?: string;
}

/** What a person would read on a trial's screen. */
export function readTrial(html: string): TrialScreen {
  const $ = load(html);
  const text = $('.stimulus-body').text();
  const asked = /please answer “(Not relevant|Relevant)”/.exec(text)?.[1];
  return {
    query: $('h1').text(),
    title: $('.stimulus-title').text(),
    words: countWords(text),
    instruction: asked === undefined ? undefined : asked === 'Relevant' ? 'relevant' : 'irrelevant',
    pageUrl: $('[data-page]').attr('data-page'),
    taskPath: $('[data-path]').attr('data-path'),
  };
}

/** Which of the titles that a person has seen is the first to stand in a page. */
export function recognise(html: string, titles: Iterable<string>): string | undefined {
  const text = decodeHTML(html);
  return [...titles]
    .filter((title) => text.includes(title))
    .sort((a, b) => text.indexOf(a) - text.indexOf(b) || b.length - a.length)[0];
}

/** The results of a results page, each with the heading of a section that can be opened, if it has one. */
export function readResults(html: string): { hit: EventData['results']['hits'][number]; section: string }[] {
  const $ = load(html);
  return [...$('.result')].map((result, index) => {
    const link = $('h2 a', result);
    const tree = $(`.answer[data-rank="${index + 1}"] .tree`);
    const lines = [...tree.find('summary, p').not('.later, .later *, .closed > div *')].map((line) => $(line).text());
    const hit = {
      page: new URLSearchParams(link.attr('href')!.split('?')[1]).get('id')!,
      rank: index + 1,
      title: link.text(),
      snippet: $('.snippet', result).text(),
      summary: tree.length > 0 ? lines.join('\n') : null,
    };
    return { hit, section: tree.find('.closed > summary').first().text() };
  });
}
