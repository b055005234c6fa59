import { readdirSync, readFileSync } from 'node:fs';
import { load } from 'cheerio';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { readSource } from '../../analysis/analyse.ts';
import { analyse, extract, outline, summarize, summaryText } from '../../analysis/index.ts';
import { SMALL_PAGE } from '../../analysis/structure/learned/content-roles.ts';
import { packagePath } from '../../files/package-path.ts';
import { contentCounts, scoreOf } from '../../training/measures.ts';

// Whole pages of a dozen kinds, which hold the shipped models to what a reader would say of them.
const SUMMARY_WORDS = 60;

/** What the page marks as its main content, between comments that no method can see. */
function mainTextOf(html) {
  const parts = html.match(/(?<=<!--main-->).*?(?=<!--\/main-->)/gs);
  return parts.map((part) => load(part.replaceAll('<', ' <')).text()).join(' ');
}

/** A post is a section without a heading. */
function headingsOf(nodes, indent = '') {
  const headings = nodes.filter(({ kind, text }) => kind === 'heading' && text);
  return headings.map(({ text, children }) => `${indent}${text}\n${headingsOf(children, `${indent}  `)}`).join('');
}

describe.each(readdirSync(packagePath('examples/pages')))('%s', (name) => {
  const html = readFileSync(packagePath('examples/pages', name), 'utf8');
  const expected = parse(readFileSync(packagePath('test/fixtures/pages', name.replace('.html', '.yaml')), 'utf8'));

  test('is too large for the branch that small pages take', async () => {
    expect((await readSource({ bytes: Buffer.from(html) })).units.length).toBeGreaterThan(SMALL_PAGE);
  });

  test('has its headline and its headings', async () => {
    const { title, sections } = await outline(html);
    expect([title, headingsOf(sections)]).toEqual([expected.title, expected.headings]);
  });

  test('has its main content, and little else', async () => {
    const { precision, recall } = scoreOf(contentCounts(mainTextOf(html), (await extract(html)).text));
    expect(precision).toBeGreaterThan(0.95);
    expect(recall).toBeGreaterThan(0.95);
  });

  test.each(Object.entries(expected.answers))('answers "%s"', async (query, answer) => {
    expect(summaryText(await summarize(await analyse(html), { query, words: SUMMARY_WORDS }))).toContain(answer);
  });
});
