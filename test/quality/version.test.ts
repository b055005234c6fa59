import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { analyse, summarize, summaryText } from '../../analysis/index.ts';
import { STRUCTURE_METHODS } from '../../analysis/structure-methods.ts';
import { SUMMARY_METHODS } from '../../analysis/summary/methods.ts';
import { SUMMARISER_VERSION } from '../../analysis/version.ts';
import { packagePath } from '../../files/package-path.ts';
import { makePdf } from '../helpers/pdf.ts';

// Stored analyses and launched studies rely on one version giving one output. If a test here fails because you meant to
// change an output, raise SUMMARISER_VERSION, and then record anew with `npx vitest run test/quality --update`.

const QUERIES = ['', 'how much does it cost', 'when was the first winter'];

const pagesIn = (folder, fileOf) =>
  readdirSync(packagePath(folder)).map((name) => [name, readFileSync(packagePath(folder, fileOf(name)))]);

const PAGES = [
  ...pagesIn('examples/pages', (name) => name),
  ...pagesIn('test/fixtures/markup', (name) => `${name}/page.html`),
  [
    'Markdown',
    '# Mills\n\nA *mill* costs £5.\n\n## Parts\n\n| Part | Wood |\n| - | - |\n| Cog | Apple |\n',
    'text/markdown',
  ],
  [
    'text',
    'MILLS\n\nThe first mill was built in winter.\nIt cost five pounds.\n\n1. Parts\n\nCogs are of apple wood.',
    'text/plain',
  ],
  [
    'PDF',
    makePdf([
      [
        { text: 'Mills', size: 20 },
        { text: 'Costs', bold: true, gap: 12 },
        { text: 'The first mill cost five pounds.' },
      ],
    ]),
  ],
];

/** Scores are left out, since their last digits may differ between processors. */
async function outputsOf(page, contentType) {
  const outputs = [];
  for (const [structure, { needsRendering }] of Object.entries(STRUCTURE_METHODS)) {
    if (!needsRendering) outputs.push(await analyse(page, { contentType, structure }));
  }
  const analysed = await analyse(page, { contentType });
  for (const method of Object.keys(SUMMARY_METHODS)) {
    for (const query of QUERIES) outputs.push(summaryText(await summarize(analysed, { query, method, words: 45 })));
  }
  return JSON.stringify(outputs, (key, value) => (key === 'confidence' ? undefined : value));
}

test.each(PAGES)(`version ${SUMMARISER_VERSION} reads and summarises %s as recorded`, async (_, page, contentType) => {
  const digest = createHash('sha256').update(await outputsOf(page, contentType));
  expect(digest.digest('hex').slice(0, 12)).toMatchSnapshot();
});
