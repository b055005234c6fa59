import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatLabels, hashLine } from '../../analysis/labels/labels.ts';

/** Sites whose headings only a colour gives away, which no rule and no shipped model knows. */
export function colouredPage(site) {
  const lines = [];
  const add = (role, level, text, colour = 'black') => lines.push({ role, level, text, colour });
  const prose = (place) => {
    add(
      'text',
      undefined,
      `The weavers of valley ${site} keep their looms indoors, and ${place} explains how they dye the wool in autumn.`,
    );
    add('text', undefined, `Noted for ${place}`);
  };
  for (const part of ['wool', 'flax', 'silk'].slice(0, 2 + (site % 2))) {
    add('heading', 1, `All about ${part}`, 'red');
    prose(`the part on ${part}`);
    for (const step of ['washing', 'spinning']) {
      add('heading', 2, `Now ${step} ${part}`, 'red');
      prose(`${step} ${part}`);
    }
  }
  const body = lines.map(
    ({ text, colour, level }) => `<p style="color:${colour}">${level === 2 ? `<i>${text}</i>` : text}</p>`,
  );
  return { html: `<title>Valley ${site}</title><main>${body.join('')}</main>`, lines };
}

/** Writes such pages and their label file, and gives the file's path. */
export function writeColouredSet(folder, sites) {
  const pages = Array.from({ length: sites }, (_, site) => {
    const { html, lines } = colouredPage(site);
    writeFileSync(join(folder, `${site}.html`), html);
    const labels = lines.map(({ text, role, level }) => ({ hash: hashLine(text), role, level }));
    return {
      id: `page ${site}`,
      source: `${site}.html`,
      url: `https://valley${site}.example/`,
      labelledBy: 'a script',
      lines: labels,
    };
  });
  writeFileSync(join(folder, 'valleys.jsonl'), formatLabels(pages));
  return join(folder, 'valleys.jsonl');
}
