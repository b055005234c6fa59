import { toOutline } from '../../analysis/outline.ts';
import { readPage } from '../../analysis/read/read.ts';
import { nodesInOrder } from '../../analysis/summary/plain-text.ts';
import { prepare } from '../../analysis/summary/prepare.ts';
import { summarize } from '../../analysis/summary/summarize.ts';

/** The structure is read off the markup, so that these tests do not depend on a structure method. `<nav>` is clutter. */
export function outlineOf(html) {
  const page = readPage({ bytes: Buffer.from(html), contentType: 'text/html; charset=utf-8' });
  const open = [];
  const roles = [];
  const parents = page.units.map(({ headingTag, node }, unit) => {
    roles.push(node.tag === 'nav' ? 'clutter' : headingTag === 1 ? 'headline' : headingTag ? 'heading' : 'text');
    if (node.tag === 'nav' || headingTag === 1) return -1;
    while (headingTag && open.length > 0 && page.units[open.at(-1)].headingTag >= headingTag) open.pop();
    const parent = open.at(-1) ?? -1;
    if (headingTag) open.push(unit);
    return parent;
  });
  return toOutline(page, { roles, parents });
}

export const summaryOf = (html, query, words, method) => summarize(prepare(outlineOf(html)), { query, words, method });
export const textsOf = (summary) => nodesInOrder(summary.sections).map(({ text }) => text);

/** The texts of the summary at every budget up to `most`. */
export function atEveryBudget(html, query, most = 120) {
  const prepared = prepare(outlineOf(html));
  return Array.from({ length: most }, (_, words) => textsOf(summarize(prepared, { query, words: words + 1 })));
}

export const HARBOUR = `<title>Visiting Skarvik harbour</title><nav>Home Ferries Tickets Contact</nav>
<h1>Visiting Skarvik harbour</h1>
<p>Skarvik is a small fishing harbour on the west side of the island. Visitors come for the seabirds and the smoked herring.</p>
<h2>Getting there</h2>
<h3 id="ferry">By ferry</h3>
<p>The ferry leaves the mainland at eight each morning. Bicycles travel free on the lower deck. A crossing takes about ninety minutes in calm weather.</p>
<h3>By air</h3>
<p>A small plane lands on the beach twice a week. Luggage is limited to ten kilograms for each passenger.</p>
<h2>Where to stay</h2>
<p>The old net loft has been turned into a hostel with twelve beds. Camping is allowed behind the dunes from May to September.</p>
<h2>Wildlife</h2>
<p>Puffins nest on the northern cliffs in early summer. Grey seals haul out on the skerries at low tide. Otters are sometimes seen near the slipway.</p>
<h2>History</h2>
<p>The first stone pier was built in 1811 by the herring company. A storm carried half of the pier away forty years later.</p>`;

export const FILLER = HARBOUR.slice(HARBOUR.indexOf('<h2>Where'));
