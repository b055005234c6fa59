import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { writeFiles } from '../helpers/files.ts';

/** A data folder with these collections, each given as its files. */
export async function dataWith(collections) {
  const data = scratchFolder();
  for (const [name, files] of Object.entries(collections)) {
    const { code, stderr } = await skimtree(['index', writeFiles(files), '--collection', name, '--data', data]);
    if (code !== 0) throw new Error(stderr);
  }
  return data;
}

const SECTIONS = {
  History:
    'The oldest tide mill yet found stood beside a monastery on a sheltered lough. Monks dug its pond by hand and lined the race with oak. Later mills followed the same plan for a thousand years, because nothing simpler would work.',
  'The pond':
    'A tide mill fills its pond through a gate that the rising sea pushes open. The gate falls shut by itself at high water. A large pond lets the miller grind for five hours, while a small one is empty after two.',
  'The wheel':
    'Most wheels were undershot, since the head of water was never great. The wheel of a tide mill cannot turn until the sea has fallen clear of it. Salt rotted the paddles, which were renewed every few winters.',
  'Working hours':
    'The miller of a tide mill worked two shifts that moved by fifty minutes each day. Families slept in the loft so as to hear the water drop. Few apprentices stayed long in the trade.',
  Decline:
    'Steam engines could run at any hour and beside any railway. Harbours silted up, and the ponds were drained for pasture. By the middle of the last century only a handful were still at work.',
  Visiting:
    'Several restored buildings open to the public in summer. Volunteers sell flour and explain the gears to visitors. Opening times depend on the moon, so ask before you travel.',
};

/** An article that is longer than a summary, with a table of contents whose words repeat the headings. */
export function longArticle({ head = '', extra = '' } = {}) {
  const sections = Object.entries(SECTIONS);
  const paragraph = (text) =>
    `<p>${text}</p><p>${text
      .split('. ')
      .slice(1)
      .map((sentence) => `Old records agree that ${sentence.toLowerCase()}`)
      .join('. ')}</p>`;
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Tide mills</title>${head}
    <nav>${sections.map(([heading], index) => `<a href="#part-${index}">${heading}</a>`).join(' ')}</nav>
    <main><h1>Tide mills</h1>
    ${sections.map(([heading, text], index) => `<h2 id="part-${index}">${heading}</h2>${paragraph(text)}`).join('\n')}
    ${extra}</main></html>`;
}

export const hebrewArticle = `<!doctype html><html lang="he" dir="rtl"><meta charset="utf-8"><title>טחנות גאות</title><main>
  <h1>טחנות גאות</h1>
  <h2>איך הטחנה פועלת</h2><p>טחנת גאות אוספת את מי הים בבריכה גדולה בזמן הגאות. כאשר הים נסוג, המים זורמים החוצה ומסובבים את הגלגל.</p>
  <h2>שעות העבודה</h2><p>הטוחן עבד לפי הירח ולא לפי השמש, ולכן ישן לעתים ביום. כל טחנת גאות פעלה בערך עשר שעות ביממה.</p>
</main></html>`;
