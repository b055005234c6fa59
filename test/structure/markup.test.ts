import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sectionsOf, toOutline } from '../../analysis/outline.ts';
import { readPage } from '../../analysis/read/read.ts';
import { loadStructureMethod } from '../../analysis/structure-methods.ts';
import { packagePath } from '../../files/package-path.ts';

const FIXTURES = packagePath('test/fixtures/markup');

const linesOf = (nodes, indent = '') =>
  nodes.flatMap(({ kind, text, post, children = [] }) => [
    indent + (kind === 'heading' ? '# ' : '') + (post ? JSON.stringify(post) : text.replaceAll('\n', '\\n')),
    ...linesOf(children, `${indent}  `),
  ]);

// A folder is a case: page.html, and in expected.txt its outline as a reader would give it. Only the default
// method finds posts, so a thread also has expected-learned.txt.
for (const method of ['learned', 'rules']) {
  test.each(readdirSync(FIXTURES))(`${method}: %s`, async (name) => {
    const page = readPage({ bytes: readFileSync(`${FIXTURES}/${name}/page.html`) });
    const outline = toOutline(page, (await loadStructureMethod({ structure: method }))(page));
    const found = [`Title: ${outline.title}`, ...linesOf(sectionsOf(outline)), ''].join('\n');
    const expected = [`expected-${method}.txt`, 'expected.txt'].map((file) => `${FIXTURES}/${name}/${file}`);
    expect(found).toBe(readFileSync(expected.find(existsSync), 'utf8'));
  });
}
