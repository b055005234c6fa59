// Run it with: node examples/library.mjs [FILE [QUERY]]
import { readFile } from 'node:fs/promises';
import { analyse, outline, summarize, toChunks } from 'skimtree';

const SAMPLE = `
  <title>Keeping bees on a roof</title>
  <nav><a href="/">Home</a> <a href="/shop">Shop</a></nav>
  <article>
    <h1>Keeping bees on a roof</h1>
    <p>A flat roof can hold two hives if it has some shade and a safe way up.</p>
    <h2 id="summer">Summer</h2>
    <p>Bees need water close by on hot days. A shallow tray of pebbles lets them drink without drowning.</p>
    <h2 id="winter">Winter</h2>
    <h3 id="feeding">Feeding</h3>
    <p>A colony needs about twenty kilos of honey to last the winter. Add fondant when the hive feels light.</p>
    <h3 id="wind">Wind</h3>
    <p>Strap each hive to a paving slab, and turn its entrance away from the weather.</p>
  </article>`;

const [file, query = 'how much honey for winter'] = process.argv.slice(2);

function show(nodes, indent = '') {
  for (const { kind, text, children = [] } of nodes) {
    console.log(`${indent}${kind === 'heading' ? '# ' : ''}${text}`);
    show(children, `${indent}  `);
  }
}

// Analyse once, then ask as often as you like.
const page = await analyse(file ? await readFile(file) : SAMPLE);

const { title, sections } = await outline(page);
const topHeadings = sections.filter(({ kind }) => kind === 'heading').map(({ text }) => text);
console.log(`${title}: ${topHeadings.join(', ')}\n`);

const summary = await summarize(page, { query, words: 40 });
show(summary.sections);

console.log(`\n${toChunks(page).length} passages`);
