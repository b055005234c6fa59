import { describe, expect, test } from 'vitest';
import { nodesInOrder, summaryText } from '../../analysis/summary/plain-text.ts';
import { FILLER, HARBOUR, atEveryBudget, summaryOf, textsOf } from './pages.ts';

/** Whenever the first text shows in full, at any budget that holds both, so does the second. */
function expectTogether(html, query, text, companion) {
  const both = `${text} ${companion}`.split(' ').length;
  const having = atEveryBudget(html + FILLER, query)
    .slice(both - 1)
    .filter((texts) => texts.includes(text));
  expect(having.length).toBeGreaterThan(0);
  for (const texts of having) expect(texts).toContain(companion);
}

const cutsOf = (sentence, query) => [...new Set(atEveryBudget(`<p>${sentence}</p>`, query, 70).flat())];

describe('cuts', () => {
  const opening =
    'The mooring fee covers water and electricity at every berth along the eastern quay of the inner harbour';
  const middle = 'and the harbour office collects the money from each skipper on the first Monday of the month';

  test('a long sentence is cut after a telling word, visibly', () => {
    const sentence = `${opening}, ${middle}.`;
    expect(textsOf(summaryOf(`<p>${sentence}</p>`, 'mooring fee', 20))).toEqual([`${opening}…`]);
    expect(textsOf(summaryOf(`<p>${sentence}</p>`, 'mooring fee', 40))).toEqual([sentence]);
  });

  test('no cut falls inside a name or after a number', () => {
    const cuts = cutsOf('Each berth reads harbour.tide.level and costs 20 million crowns to build again.', 'berth');
    expect(cuts).toContain('Each berth reads harbour.tide.level…');
    expect(cuts.filter((text) => /(harbour|tide|20)\.?…$/.test(text))).toEqual([]);
  });

  test('code is cut at a line, and a row at a cell', () => {
    const lead = '<p>Ferry tickets are sold at the quay.</p>';
    const cutsIn = (html) =>
      [...new Set(atEveryBudget(lead + html, 'ferry tickets sold quay', 30).flat())].filter(
        (text) => text.endsWith('…') && !text.startsWith('Ferry'),
      );
    expect(cutsIn('<pre>book --seat 4 --deck upper\npay --card mine</pre>')).toEqual(['book --seat 4 --deck upper…']);
    expect(cutsIn('<table><tr><td>Night boat north<td>two hours flat</table>')).toEqual(['Night boat north…']);
  });

  test('every budget is nine tenths used', () => {
    const queries = ['ferry bicycles', 'seals', 'camping', 'stone pier', 'plane luggage'];
    for (let words = 25; words <= 120; words++) {
      const used = queries.reduce((sum, query) => sum + summaryOf(HARBOUR, query, words).words, 0);
      expect(used / queries.length).toBeGreaterThanOrEqual(0.9 * words);
    }
  });

  test.each(['but not for visiting yachts', 'unless the boat is over twelve metres', "though it doesn't cover fuel"])(
    'no cut loses "%s"',
    (ending) => {
      const claims = cutsOf(`${opening}, ${middle}, ${ending}.`, 'mooring fee').filter((text) =>
        text.includes('covers'),
      );
      expect(claims).toContain(`${opening}, ${middle}, ${ending}.`);
      for (const text of claims) expect(text).toMatch(/but not|unless|doesn't/);
    },
  );

  test.each(['for the men who fish there', 'as the rain falls', 'and is provided by the town'])(
    'a word that qualifies nothing in English stops no cut: %s',
    (ending) => {
      const html = `<p>${opening}, ${middle}, all the year round ${ending}.</p>`;
      expect(textsOf(summaryOf(html, 'mooring fee', 36))).toEqual([`${opening}, ${middle}…`]);
    },
  );

  test.each([
    ['en', `${opening}, ${middle}, provided the boat is under twelve metres.`, 'mooring'],
    [
      'de',
      'Die Gebühr deckt Wasser und Strom an jedem der Plätze im inneren Hafen, falls das Boot klein ist.',
      'Gebühr',
    ],
  ])('a condition stays in %s', (_language, sentence, query) => {
    const claims = cutsOf(sentence, query).filter((text) => /covers|Wasser/.test(text));
    expect(claims).toContain(sentence);
    for (const text of claims) expect(text).toMatch(/provided|falls/);
  });

  test('code is not split at its dots', () => {
    const code = 'ferry.book(seat). Then = ferry.pay(card);\nferry.board();';
    expect(textsOf(summaryOf(`<pre>${code}</pre>${FILLER}`, 'ferry book', 30))).toContain(code);
  });
});

describe('context', () => {
  test('"It" brings what it refers to', () => {
    const html = '<p>The tower was finished in 1902. It flashes a green beam every ten seconds.</p>';
    expectTogether(html, 'green beam', 'It flashes a green beam every ten seconds.', 'The tower was finished in 1902.');
  });

  test('an "It" that stands for nothing brings nothing', () => {
    const html = '<p>The tower was finished in 1902. It is wise to book a green cabin early.</p>';
    expect(textsOf(summaryOf(html + FILLER, 'book green cabin', 10))).toEqual([
      'It is wise to book a green cabin early.',
    ]);
  });

  test('a claim brings the sentence that takes it back', () => {
    const html = '<p>Many say that gulls sleep while they fly. This is not true.</p>';
    expectTogether(html, 'gulls sleep', 'Many say that gulls sleep while they fly.', 'This is not true.');
  });

  test('a table row keeps its labels', () => {
    const html = '<table><tr><th>Boat<th>Seats<tr><td>Tern<td>12<tr><td>Skua<td>40<tr><td>Eider<td>8</table>';
    expectTogether(html, 'skua', 'Skua | 40', 'Boat | Seats');
  });

  const fares = (name) =>
    ['Weekdays', 'Sundays']
      .map((days, n) => `${name(days)}<tr><td>Tern<td>£1${n}<tr><td>Skua<td>£2${n}<tr><td>Eider<td>£3${n}`)
      .join('');
  test.each([
    `<table><tr><th>Boat<th>Fare${fares((days) => `<tr><th colspan=2>${days}`)}</table>`,
    `<table><thead><tr><th>Boat<th>Fare${fares((days) => `<tbody><tr><td><b>${days}</b><td>`)}</table>`,
    `<table>${fares((days) => `<tr><td colspan=2>${days}`)}</table>`,
    `${fares((days) => `</table><table><caption>${days}</caption><tr><th>Boat<th>Fare`)}</table>`,
  ])('a row stands under the name of its own group in %s', (html) => {
    const summaries = atEveryBudget(html + FILLER, 'skua fare', 60).slice(8);
    for (const [n, days] of ['Weekdays', 'Sundays'].entries()) {
      const above = summaries.flatMap((texts) => {
        const at = texts.indexOf(`Skua | £2${n}`);
        return at < 0 ? [] : [texts.slice(0, at).findLast((text) => text.endsWith('days'))];
      });
      expect(new Set(above)).toEqual(new Set([days]));
    }
    expect(textsOf(summaryOf(html + FILLER, 'skua sundays', 8))).toContain('Skua | £21');
  });

  test('a row that only lacks its values names no group', () => {
    const html = '<table><tr><th>Boat<th>Seats<tr><th>Tern<td>12<tr><th>Eider<td><tr><th>Skua<td>40</table>';
    expect(textsOf(summaryOf(html, 'skua', 6))).toEqual(['Boat | Seats', 'Skua | 40']);
  });

  test('text in a row without cells names no group', () => {
    const html = '<table><tr><th>Boat<th>Seats<tr>Sundays<tr><td>Tern<td>12<tr><td>Skua<td>40</table>';
    expect(textsOf(summaryOf(html, 'skua', 6))).toContain('Skua | 40');
  });

  test('a command keeps the labels of the tabs that it is in', () => {
    const tabs = (panels) =>
      `<div><div role=tablist>${Object.keys(panels)
        .map((name) => `<button role=tab>${name}</button>`)
        .join('')}</div>
      ${Object.values(panels)
        .map((panel) => `<div role=tabpanel>${panel}</div>`)
        .join('')}</div>`;
    const linux = tabs({ Debian: '<pre>apt install tides</pre>', Fedora: '<pre>dnf install tides</pre>' });
    const html = tabs({ Windows: '<pre>scoop install tides</pre>', Linux: linux });
    expect(textsOf(summaryOf(html + FILLER, 'dnf', 5))).toEqual(['Linux', 'Fedora', 'dnf install tides']);
  });

  test('an item keeps the "not" that introduces its list', () => {
    const html = '<p>A ticket does not include:</p><ul><li>Meals on board<li>Parking for caravans</ul>';
    expectTogether(html, 'caravan parking', 'Parking for caravans', 'A ticket does not include:');
  });

  test('a definition keeps its term, and a question its answer', () => {
    const html =
      '<dl><dt>max_load<dd>Sets a limit. The default is forty tonnes.</dl><p>Can dogs come aboard?</p><p>On a lead they can.</p>';
    expectTogether(html, 'default tonnes', 'The default is forty tonnes.', 'max_load');
    expectTogether(html, 'dogs aboard', 'Can dogs come aboard?', 'On a lead they can.');
  });

  test('a sentence that the page breaks across lines shows as one', () => {
    const html = '<p>The pilot boat meets every tanker at the</p><p>outer buoy before dawn.</p>';
    expectTogether(html, 'outer buoy', '…outer buoy before dawn.', 'The pilot boat meets every tanker at the…');
  });

  test('a line that repeats its heading is left out', () => {
    const html = '<h2>Oilskin coat</h2><p>Oilskin coat</p><p>Ninety crowns</p>';
    expect(textsOf(summaryOf(html, 'oilskin', 50))).toEqual(['Oilskin coat', 'Ninety crowns']);
  });

  test('a heading that comes twice brings the one above it', () => {
    const html =
      '<h2>Tern</h2><h3>Fare</h3><p>Nine crowns a head.</p><h2>Skua</h2><h3>Fare</h3><p>Twelve crowns with coffee.</p>';
    expect(summaryText(summaryOf(html + FILLER, 'coffee', 50))).toContain('Skua\nFare\nTwelve crowns with coffee.');
  });

  test('a sentence that the page repeats shows once, and the title not at all', () => {
    const sentence = 'The night ferry sails at eleven from the north pier.';
    const texts = textsOf(
      summaryOf(
        `<h1>Night ferry</h1><p>Night ferry</p><p>${sentence}</p>${FILLER}<p>${sentence}</p>`,
        'night ferry',
        280,
      ),
    );
    expect(texts.filter((text) => /ferry/.test(text))).toEqual([sentence]);
  });
});

describe('query words', () => {
  test('those that the page lacks are named as typed', () => {
    expect(summaryOf(HARBOUR, 'Skarvik Helicopters ferries', 50)).toMatchObject({
      missing: ['Helicopters'],
      matched: true,
    });
  });

  test('a page without any shows its opening and outline', () => {
    const summary = summaryOf(HARBOUR, 'quantum chromodynamics', 70);
    expect(summary).toMatchObject({ matched: false, missing: ['quantum', 'chromodynamics'] });
    expect(summary.sections[0].text).toMatch(/^Skarvik is a small fishing harbour/);
    expect([...textsOf(summary), ...summary.folded.map(({ text }) => text)]).toEqual(
      expect.arrayContaining(['By ferry', 'Wildlife', 'History']),
    );
  });

  test('an abbreviation that the page defines stands for its words, both ways', () => {
    const html = `<p>We follow the Harbour Safety Code (HSC).</p>${FILLER}<p>The HSC bans swimming.</p><p>Swimming is fun.</p><p>The harbour safety code bans fires.</p><p>Fires are warm.</p>`;
    expect(textsOf(summaryOf(html, 'harbour safety code swimming', 12))).toContain('The HSC bans swimming.');
    expect(textsOf(summaryOf(html, 'HSC fires', 12))).toContain('The harbour safety code bans fires.');
  });

  test('a compound has its parts', () => {
    const html =
      '<html lang="de"><p>Der Hafen ist sehr alt.</p><p>Das Meer ist kalt.</p><p>Der Winterfahrplan gilt ab November.</p>';
    const summary = summaryOf(html, 'Fahrplan', 5);
    expect([textsOf(summary), summary.missing]).toEqual([['Der Winterfahrplan gilt ab November.'], []]);
  });

  test.each([
    ['de', 'Am Sonntag gibt es frisches Schwarzbrot.', 'Brot'],
    ['nl', 'Op zondag is er verse erwtensoep.', 'soep'],
    ['de', 'Am Sonntag gibt es frisches Brot.', 'Bauernbrot'],
  ])('in %s, a short part of a compound counts: %s', (language, sentence, query) => {
    expect(summaryOf(`<html lang="${language}"><p>${sentence}</p>`, query, 20)).toMatchObject({
      matched: true,
      missing: [],
    });
  });

  test.each([
    ['he', 'כל בוקר יוצאת הספינה אל הים.', 'ספינה', 'הספינה'],
    ['he', 'כל בוקר יוצאת ספינה אל הים.', 'הספינה', 'ספינה'],
    ['he', 'הדייגים נחים בנמל כל ערב.', 'הנמל', 'בנמל'],
    ['ar', 'يعود الصيادون بالسمك كل مساء.', 'سمك', 'بالسمك'],
    ['ar', 'هذا فندق قديم قرب البحر.', 'الفندق', 'فندق'],
  ])('in %s, a word is found and marked with or without its article: %s', (language, sentence, query, marked) => {
    const [{ text, marks }] = summaryOf(`<html lang="${language}"><p>${sentence}</p>`, query, 20).sections;
    expect(marks.map(({ start, end }) => text.slice(start, end))).toEqual([marked]);
  });

  test('a page is off the topic if it lacks the telling words, and not if it lacks a common one', () => {
    expect(summaryOf(HARBOUR, 'helicopter visiting', 50).offTopic).toBe(true);
    expect(summaryOf(HARBOUR, 'best skarvik ferry', 50)).toMatchObject({ missing: ['best'], offTopic: undefined });
  });

  test('a sentence that was taken for clutter is rescued if it answers, and a menu never', () => {
    const html = `${HARBOUR}<nav>The customs office opens at nine on weekdays and closes at four.</nav>`;
    expect(summaryText(summaryOf(html, 'customs office opens', 40))).toContain('The customs office opens at nine');
    expect(summaryText(summaryOf(html, 'ferry tickets', 280))).not.toMatch(/customs|Tickets/);
  });

  test('a trail of links that ends with the title is never rescued', () => {
    const html = `<nav>Home / travel / islands / north / Visiting Skarvik harbour</nav>${HARBOUR}`;
    expect(summaryText(summaryOf(html, 'visiting skarvik harbour', 280))).not.toContain('islands / north');
  });

  test('a consent banner is never rescued, however well it matches', () => {
    const plea = '<nav>We and our partners use cookies to store information on your device.</nav>';
    const html = `<div class="cookie-consent">${plea}<button>Accept all</button></div>${HARBOUR}`;
    expect(summaryText(summaryOf(html, 'partners store information', 280))).not.toContain('cookies');
  });

  test('markup in a page or a query is only text', () => {
    const [node] = summaryOf('<p>Write &lt;script&gt; before the C++ (or C) code.</p>', 'c++ ( <script>', 30).sections;
    expect(node.marks.map(({ start, end }) => node.text.slice(start, end))).toEqual(['script', 'C++']);
  });
});

describe('scripts without spaces', () => {
  test.each([
    ['zh', '港口每天早上都有很多渔船出海。', '灯塔在夜里发出绿色的光。', '灯塔'],
    ['ja', '港では毎朝たくさんの漁船が出ていきます。', '灯台は夜になると緑色に光ります。', '灯台'],
  ])('%s is split, matched and budgeted by its characters', (language, other, answer, query) => {
    const summary = summaryOf(
      `<p>${other.repeat(20)}${answer}${other.repeat(20)}</p>`,
      query,
      language === 'zh' ? 8 : 7,
    );
    expect(summary.language).toBe(language);
    expect(nodesInOrder(summary.sections)).toMatchObject([{ text: answer, marks: [{ start: 0, end: 2 }] }]);
  });
});
