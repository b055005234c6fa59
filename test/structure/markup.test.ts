import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sectionsOf, toOutline } from '../../analysis/outline.ts';
import { readPage } from '../../analysis/read/read.ts';
import { loadStructureMethod } from '../../analysis/structure-methods.ts';
import { packagePath } from '../../files/package-path.ts';

const FIXTURES = packagePath('test/fixtures/markup');

const linesOf = (nodes, indent = '') =>
  nodes.flatMap(({ kind, text, children = [] }) => [
    indent + (kind === 'heading' ? '# ' : '') + text.replaceAll('\n', '\\n'),
    ...linesOf(children, `${indent}  `),
  ]);

// A folder is a case: page.html, and in expected.txt its outline as a reader would give it.
for (const method of ['learned', 'rules']) {
  test.each(readdirSync(FIXTURES))(`${method}: %s`, async (name) => {
    const page = readPage({ bytes: readFileSync(`${FIXTURES}/${name}/page.html`) });
    const outline = toOutline(page, (await loadStructureMethod({ structure: method }))(page));
    const found = [`Title: ${outline.title}`, ...linesOf(sectionsOf(outline)), ''].join('\n');
    expect(found).toBe(readFileSync(`${FIXTURES}/${name}/expected.txt`, 'utf8'));
  });
}
