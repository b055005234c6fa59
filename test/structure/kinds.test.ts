import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { commentsOf, mainText, sectionsOf, toOutline } from '../../analysis/outline.ts';
import { readPage } from '../../analysis/read/read.ts';
import { findGroups } from '../../analysis/structure/groups.ts';
import { PASSES } from '../../analysis/structure/learned/decide.ts';
import { findStructure } from '../../analysis/structure/learned/method.ts';

const STORY = [
  'The ferry between the two islands will run through the winter for the first time since the old pier was closed.',
  'Islanders had asked for the crossing for years, because the only other way to the surgery is a flight that fog often grounds.',
  'The council will pay for a second crew from November, and the boat will leave at eight and at three on every weekday.',
  'Fares stay as they are in summer, and pupils of the secondary school will travel free until the end of the spring term.',
  'The skipper said that the boat can cross in winds of up to force seven, so he expects to lose about ten days to the weather.',
  'If fewer than twenty people a day use the service, the council will look at the timetable again at its meeting in March.',
];
const paragraphs = (texts) => texts.map((text) => `<p>${text}</p>`).join('');

function outlineOf(title, body, { head = '', url = undefined } = {}) {
  const menu = '<nav><a href="/">Home</a> <a href="/about">About</a> <a href="/login">Log in</a></nav>';
  const html = `<!doctype html><title>${title}</title>${head}${menu}${body}<footer>© Sound and Skerry</footer>`;
  const page = readPage({ bytes: Buffer.from(html), url });
  return toOutline(page, findStructure(page));
}

function storyWith({ inside = '', atEnd = '', after = '' }) {
  const text = `${paragraphs(STORY.slice(0, 3))}${inside}${paragraphs(STORY.slice(3))}${atEnd}`;
  return outlineOf(
    'Winter ferry returns',
    `<main><article><h1>Winter ferry returns</h1>${text}</article>${after}</main>`,
  );
}

const textsOf = (sections) => sections.map(({ children }) => children.map(({ text }) => text).join('\n'));

describe('a thread', () => {
  const TITLE = 'Outboard stalls at idle';
  const POSTS = [
    [
      'morag',
      'My outboard runs well at speed but stalls as soon as I let it idle at the pier. The fuel is fresh. What should I look at first?',
    ],
    [
      'ewan_k',
      'Clean the pilot jet. It is the narrowest passage in the carburettor, and the engine depends on it only when it idles.',
    ],
    ['tormod', 'Same here.'],
    ['morag', 'That was it, thanks!'],
  ];
  const each = (write) => POSTS.map(([name, text], n) => write(name, text, n + 1)).join('');
  const words = (n) => `${n} May 2024`;
  const iso = (n) => `2024-05-0${n}`;

  test.each([
    [
      'boxes with a profile and a signature',
      words,
      each(
        (name, text, n) => `<div class="post bg${n % 2}" id="p${n}">
          <dl class="postprofile"><dt><a href="/member.php?u=${n}">${name}</a><dd>Posts: ${40 + n}<dd>Joined: 2 Jan 2011</dl>
          <div class="postbody"><p class="author">${words(n)}</p><div class="content">${text}</div>
          <div class="signature">A bad day on the water beats a good day at the desk, says ${name}.</div></div></div>`,
      ),
    ],
    [
      'a table for each post',
      words,
      each(
        (name, text, n) => `<table class="tborder" id="p${n}"><tr><td class="thead" colspan=2>${words(n)}
          <tr><td class="alt2"><a class="bigusername" href="member.php?u=${n}">${name}</a><div>Posts: ${40 + n}</div>
          <td class="alt1"><div id="post_message_${n}">${text}</div></table>`,
      ),
    ],
    [
      'articles with meaningless class names',
      iso,
      each(
        (name, text, n) => `<article class="x7f2a" id="p${n}"><div class="q91"><a href="/u/${name}">${name}</a>
          <time datetime="${iso(n)}">May ${n}</time></div><div class="z0c"><p>${text}</p></div>
          <div class="k33"><button>Like</button> <button>Reply</button></div></article>`,
      ),
    ],
    [
      'nested replies',
      (n) => `${n} days ago`,
      each(
        (name, text, n) => `<ul><li class="comment" id="p${n}"><div class="head"><a href="/user/${name}">${name}</a>
          ${n} days ago</div><div class="md"><p>${text}</p></div>`,
      ) + '</li></ul>'.repeat(POSTS.length),
    ],
  ])('in %s has a section for each post, with its facts apart from its text', (_, dateOf, posts) => {
    const url = 'https://boats.example/forum/outboard-stalls';
    const sections = sectionsOf(outlineOf(TITLE, `<h1>${TITLE}</h1><div>${posts}</div>`, { url }));
    expect(textsOf(sections)).toEqual(POSTS.map(([, text]) => text));
    expect(sections.map(({ post }) => post)).toMatchObject(
      POSTS.map(([author], n) => ({ author, date: dateOf(n + 1), anchor: `p${n + 1}` })),
    );
  });

  const FORUM = { url: 'https://boats.example/forum/outboard-stalls' };
  const withProfile = ([name, text], n, number = n + 1) => `<div class="post">
    <div class="cell who"><a href="/u/${name}">${name}</a><p>Old hand</p><p>Joined 2 Jan 2011</p><p>Posts: ${40 + n}</p></div>
    <div class="cell what"><p>${words(n + 1)}</p><p><a href="#p${number}">#${number}</a></p><div class="text">${text}</div></div></div>`;

  test('was published on the day of its opening post', () => {
    const posts = POSTS.map((post, n) => withProfile(post, n)).join('');
    expect(outlineOf(TITLE, `<h1>${TITLE}</h1><div>${posts}</div>`, FORUM).meta.published).toBe('2024-05-01');
  });

  test('with no replies is one post, though its cells are built alike', () => {
    const outline = outlineOf(TITLE, `<h1>${TITLE}</h1><div>${withProfile(POSTS[0], 0)}</div>`, FORUM);
    expect(textsOf(sectionsOf(outline))).toEqual([POSTS[0][1]]);
    expect(outline.posts).toMatchObject([{ role: 'opening', author: 'morag', date: words(1) }]);
  });

  test('of two posts stays two, though the box around them is named as a post', () => {
    const post = ([name, text], n) =>
      `<div class="x7"><p><a href="/u/${name}">${name}</a> ${words(n + 1)}</p><p>${text}</p></div>`;
    const body = `<h1>${TITLE}</h1><div class="post-container">${POSTS.slice(0, 2).map(post).join('')}</div>`;
    expect(outlineOf(TITLE, body, FORUM).posts).toMatchObject([{ role: 'opening' }, { role: 'reply' }]);
  });

  test.each([
    ['reply', "its posts' numbers", { from: 21 }],
    ['reply', 'its address', { from: 870_412, url: `${FORUM.url}?page=2` }],
    ['reply', 'its title', { from: 870_412, title: `${TITLE} | Page 2` }],
    ['opening', 'numbers that are ids', { from: 870_411 }],
    ['opening', 'a first post that every page repeats', { from: 1, url: `${FORUM.url}/page-2` }],
  ])('starts with a post of the role %s, given %s', (role, _, { from, url = FORUM.url, title = TITLE }) => {
    const posts = POSTS.map((post, n) => withProfile(post, n, from + n)).join('');
    const outline = outlineOf(title, `<h1>${TITLE}</h1><div>${posts}</div>`, { url });
    expect(outline.posts.map((post) => post.role)).toEqual([role, 'reply', 'reply', 'reply']);
  });

  test('keeps its question on a later page of answers', () => {
    const post = ([name, text], n) =>
      `<div class="post" itemtype="https://schema.org/${n ? 'Answer' : 'Question'}">
        <p><a href="/u/${name}">${name}</a> ${words(n + 1)}</p><p>${text}</p></div>`;
    const outline = outlineOf(TITLE, `<h1>${TITLE}</h1>${POSTS.map(post).join('')}`, { url: `${FORUM.url}?page=2` });
    expect(outline.posts.map(({ role }) => role)).toEqual(['opening', 'reply', 'reply', 'reply']);
  });

  test.each([0, 1, 3])('with %i answers has the remarks under its posts as comments', (count) => {
    const remark = (n, k) => `Did you try that with the ${['cowl', 'tank'][k]} off, as it says on page ${n + 7}?`;
    const remarks = (n) =>
      [0, 1].map(
        (k) => `<li class="comment" id="c${n}${k}"><div class="comment-body"><span>${remark(n, k)}</span>
          <div>– <a href="/users/9">ishbel</a></div> <span>${words(9)}</span></div>`,
      );
    const [first, ...rest] = POSTS.slice(0, count + 1).map(
      ([name], n) => `<div class="${n ? 'answer' : 'question'}"><div class="prose">${paragraphs([STORY[n]])}</div>
        <div class="user-info">${words(n + 1)} <a href="/users/${n}">${name}</a></div>
        <div class="comments"><ul>${remarks(n).join('')}</ul></div></div>`,
    );
    const body = `<h1>${TITLE}</h1>${first}<div id="answers"><h2>${count} Answers</h2>${rest.join('')}</div>`;
    const outline = outlineOf(TITLE, body, FORUM);
    expect(textsOf(sectionsOf(outline))).toEqual(STORY.slice(0, count + 1));
    expect(textsOf(commentsOf(outline))).toEqual([first, ...rest].flatMap((_, n) => [remark(n, 0), remark(n, 1)]));
    expect(commentsOf(outline)[0].post).toEqual({ role: 'comment', author: 'ishbel', date: words(9), anchor: 'c00' });
  });

  const [[asker, question], ...answers] = POSTS;
  const answered = (write) =>
    `<h1>${TITLE}</h1><div class="question"><p>${question}</p></div><div>${answers.map(write).join('')}</div>`;

  test('keeps short replies that have neither name nor date', () => {
    const outline = outlineOf(
      TITLE,
      answered(([, text]) => `<div class="reply"><p>${text}</p></div>`),
    );
    expect(textsOf(sectionsOf(outline))).toEqual(POSTS.map(([, text]) => text));
  });

  test('has votes and the accepted answer from its markup', () => {
    const answer = ([name, text], n) => `<div class="answer${n === 0 ? ' accepted-answer' : ''}">
      <div class="vote-count">${[12, 0, -1][n]}</div><div class="prose"><p>${text}</p></div>
      <div class="user-info">answered ${words(n + 1)} <a href="/users/${n}">${name}</a></div></div>`;
    const outline = outlineOf(TITLE, answered(answer));
    expect(textsOf(sectionsOf(outline))).toEqual(POSTS.map(([, text]) => text));
    expect(outline.posts.map(({ role, votes, accepted }) => [role, votes, accepted])).toEqual([
      ['opening', undefined, undefined],
      ['reply', 12, true],
      ['reply', 0, undefined],
      ['reply', -1, undefined],
    ]);
  });

  test('has the facts that only its JSON-LD gives', () => {
    const [acceptedAnswer, ...suggestedAnswer] = answers.map(([name, text], n) => ({
      text,
      author: { name },
      upvoteCount: 5 - n,
    }));
    const mainEntity = { text: question, author: asker, dateCreated: iso(1), acceptedAnswer, suggestedAnswer };
    const head = `<script type="application/ld+json">${JSON.stringify({ '@type': 'QAPage', mainEntity })}</script>`;
    const body = answered(([, text]) => `<div class="answer"><p>${text}</p></div>`);
    expect(outlineOf(TITLE, body, { head }).posts).toEqual([
      { role: 'opening', author: 'morag', date: iso(1) },
      { role: 'reply', author: 'ewan_k', votes: 5, accepted: true },
      { role: 'reply', author: 'tormod', votes: 4 },
      { role: 'reply', author: 'morag', votes: 3 },
    ]);
  });

  test('loses a quotation of an earlier post, with the line that names its author', () => {
    const quote = `<cite style="display: block">morag wrote:</cite><blockquote>${POSTS[0][1]}</blockquote>`;
    const posts = each(
      (name, text, n) => `<div class="post" id="p${n}"><p class="author">${name}, ${words(n)}</p>
        <div class="content">${n === 2 ? quote : ''}<p>${text}</p></div></div>`,
    );
    const outline = outlineOf(TITLE, `<h1>${TITLE}</h1>${posts}`, { url: 'https://boats.example/forum/1' });
    expect(textsOf(sectionsOf(outline))).toEqual(POSTS.map(([, text]) => text));
  });

  test('is not what a list of questions and answers is', () => {
    const entries = STORY.map(
      (text, n) => `<h2>What changes on route ${n}?</h2><div class="answer"><p>${text}</p></div>`,
    );
    const outline = outlineOf('Ferry questions', `<h1>Ferry questions</h1>${entries.join('')}`);
    expect(outline.posts).toBeUndefined();
    expect(textsOf(sectionsOf(outline))).toEqual(STORY);
  });
});

describe('comments under an article', () => {
  const remark = (n) =>
    `I have made that crossing ${n + 2} times in January, and I would not care to do it again without a heated cabin and a flask of tea.`;
  const MARKUPS = {
    'a named list': (all) =>
      `<div id="comments"><h2>Comments</h2><ol>${all.map((n) => `<li class="comment"><cite>Reader ${n}</cite> <time>${n + 1} May 2024</time><p>${remark(n)}</p>`).join('')}</ol></div>`,
    'boxes that only their heading names': (all) =>
      `<section><h2>${all.length} comments</h2>${all.map((n) => `<div class="c8x"><div><b>Reader ${n}</b> ${n + 1} May 2024</div><p>${remark(n)}</p></div>`).join('')}</section>`,
    microdata: (all) =>
      `<section>${all.map((n) => `<div itemscope itemtype="https://schema.org/Comment"><div><b>Reader ${n}</b> ${n + 1} May 2024</div><p>${remark(n)}</p></div>`).join('')}</section>`,
  };

  test.each(Object.keys(MARKUPS))('in %s are kept apart from its text, however many they are', (name) => {
    fc.assert(
      fc.property(fc.integer({ min: 2, max: 28 }), (count) => {
        const all = [...Array(count).keys()];
        const outline = storyWith({ after: MARKUPS[name](all) });
        expect(mainText(outline)).toBe(STORY.join('\n'));
        expect(textsOf(commentsOf(outline))).toEqual(all.map(remark));
        expect(outline.posts).toMatchObject(all.map((n) => ({ role: 'comment', author: `Reader ${n}` })));
      }),
      { numRuns: 8, seed: 1 },
    );
  });
});

describe('an article loses', () => {
  const OTHERS = [
    [
      'Lighthouse gets a new lamp',
      'The lamp that has turned since the war was lowered to the rocks on Monday and replaced by one a tenth of its size.',
    ],
    [
      'School roll rises again',
      'Four families have moved to the north end since the spring, and the school has opened its second classroom.',
    ],
    [
      'Seal count is the highest yet',
      'Volunteers counted more pups on the outer skerries than in any autumn since their records began.',
    ],
  ];
  const cards = OTHERS.map(
    ([title, text], n) => `<div><h3><a href="/news/${n}">${title}</a></h3><p>${text}</p></div>`,
  ).join('');
  const slides = OTHERS.map(([, text], n) => `<div><img src="${n}.jpg"><p>${text}</p></div>`).join('');

  test.each([
    ['teasers under a heading', { atEnd: `<section><h2>More from the islands</h2>${cards}</section>` }],
    ['teasers in a named box', { atEnd: `<div class="related-stories">${cards}</div>` }],
    ['teasers that nothing names', { after: `<div>${cards}</div>` }],
    ['a gallery of other stories', { inside: `<div class="photo-gallery">${slides}</div>` }],
    ["an advert's label", { inside: '<div>Story continues below</div>' }],
    ['a link to another story', { inside: `<aside><a href="/news/1">Popular: ${OTHERS[0][0]}</a></aside>` }],
    [
      'a line that leads to another story',
      { inside: `<p><b>READ MORE: <a href="/news/1">${OTHERS[0][0]}</a></b></p>` },
    ],
    ['such a line that is all a link', { inside: `<p><a href="/news/1">Related | ${OTHERS[0][0]}</a></p>` }],
    ['such a line with no link', { inside: `<p>ALSO READ: ${OTHERS[0][0]}</p>` }],
    ['such a label above its link', { inside: `<p>Read more:</p><p><a href="/news/1">${OTHERS[0][0]}</a></p>` }],
    [
      'a named disclaimer',
      {
        atEnd:
          '<div class="disclaimer"><p>Timetables are printed as the operator gave them to us, and may have changed since.</p></div>',
      },
    ],
    [
      'a disclaimer in its last lines',
      { atEnd: '<p>The views in this article are those of the author, and not of the paper or its owners.</p>' },
    ],
  ])('%s', (_, parts) => expect(mainText(storyWith(parts))).toBe(STORY.join('\n')));
});

test('a sentence that only opens like a link to another story stays', () => {
  const sentence = 'Related: the <a href="/pier">old pier</a> will be pulled down as soon as the terns have left it.';
  expect(mainText(storyWith({ inside: `<p>${sentence}</p>` }))).toContain('the terns have left');
});

describe('the date of an entry', () => {
  const ENTRIES = [0, 1, 2];
  const day = (n) => `May ${20 - n}, 2024`;
  const time = (n) => `1${8 - n}.05 BST`;
  const heading = (n) => `<h2 id="v${n}">Version 2.${9 - n}.0</h2>`;
  const text = (n) => paragraphs(STORY.slice(2 * n, 2 * n + 2));
  const log = (write, top = '') =>
    outlineOf('Changes', `<main><h1>Changes</h1>${top}${ENTRIES.map(write).join('')}</main>`);

  test.each([
    ['above its heading in a box', day, (n) => `<div><time>${day(n)}</time>${heading(n)}${text(n)}</div>`],
    ['above its heading with no box', day, (n) => `<p>${day(n)}</p>${heading(n)}${text(n)}`],
    [
      'in a column',
      day,
      (n) => `<div><div><p>${day(n)}</p><p>Stable</p></div><div>${heading(n)}${text(n)}</div></div>`,
    ],
    ['as a time alone', time, (n) => `<article><p>${time(n)}</p>${heading(n)}${text(n)}</article>`],
  ])('%s is the first line of its section', (_, dateOf, write) => {
    expect(sectionsOf(log(write)).map(({ children }) => children[0])).toMatchObject(
      ENTRIES.map((n) => ({ text: dateOf(n), anchor: `v${n}` })),
    );
  });

  test.each([
    ['', ''],
    [", though the page's own date stands above the first", `<p>${day(-1)}</p>`],
  ])('at the end of its section stays there%s', (_, top) => {
    const sections = sectionsOf(log((n) => `${heading(n)}${text(n)}<p>Released ${day(n)}</p>`, top)).slice(-3);
    expect(sections.map(({ children }) => children.at(-1).text)).toEqual(ENTRIES.map((n) => `Released ${day(n)}`));
  });
});

describe("a product's page", () => {
  const DESCRIPTION = [
    'This smock is cut from waxed cotton that turns a whole day of spray, and its hood closes with one hand.',
    'The seams are sewn twice and taped, and the front pocket takes a chart folded in four and a pair of gloves.',
  ];
  const OTHERS = ['Deck boots with a felt lining', 'Knitted cap of island wool', 'Canvas bag for wet clothes'];
  const REVIEWS = [
    'I wore it on the creel boat all through March and stayed dry, though the sleeves are a little long for me.',
    'My second one, as the first was borrowed by my daughter and never came back from the mainland with her.',
  ];
  const head = `<script type="application/ld+json">{"@type": "Product", "name": "Skipper smock"}</script>`;
  const cards = OTHERS.map(
    (name, n) =>
      `<div class="k"><a href="/p/${n}"><img src="${n}.jpg">${name}</a><p>${STORY[n]}</p><span>£${30 + n}.00</span></div>`,
  ).join('');
  const textWith = (rest, description = paragraphs(DESCRIPTION)) =>
    mainText(
      outlineOf('Skipper smock', `<main><h1>Skipper smock</h1><p>£120.00</p>${description}${rest}</main>`, { head }),
    );

  test.each([
    ['cards of other products', `<div>${cards}</div>`, [...OTHERS, ...STORY]],
    ['reviews under a heading', `<section><h2>Customer reviews (2)</h2>${paragraphs(REVIEWS)}</section>`, REVIEWS],
    ['reviews in a named box', `<div class="reviews"><p>4.5 of 5</p>${paragraphs(REVIEWS)}</div>`, REVIEWS],
    ['terms of delivery', `<section><h2>Delivery and returns</h2>${paragraphs(STORY.slice(0, 3))}</section>`, STORY],
  ])('loses %s', (_, rest, unwanted) => {
    const text = textWith(rest);
    expect(text).toContain(DESCRIPTION.join('\n'));
    expect(unwanted.filter((line) => text.includes(line))).toEqual([]);
  });

  test('keeps the section after its reviews', () => {
    const care = 'Brush the salt off when it is dry, and rub fresh wax into the shoulders before every winter.';
    expect(textWith(`<h2>Reviews</h2>${paragraphs(REVIEWS)}<h2>Care</h2><p>${care}</p>`)).toContain(care);
  });

  test.each(['Recommended use', 'Delivery of warmth'])('keeps a section called "%s"', (heading) => {
    expect(textWith(`<section><h2>${heading}</h2>${paragraphs(STORY.slice(0, 3))}</section>`)).toContain(STORY[2]);
  });

  test("keeps a table of its ratings, which are no customers'", () => {
    const table = '<table><tr><th>Test<th>Rating<tr><td>Water column<td>10,000 mm<tr><td>Wind<td>Force nine</table>';
    expect(textWith(`<section><h2>Ratings</h2>${table}<p>${STORY[4]}</p></section>`)).toContain('10,000 mm');
  });

  test.each(['Payments', 'Feedback', 'Delivery'])('of a service keeps its section on %s', (heading) => {
    const section = `<section><h2>${heading}</h2>${paragraphs(STORY.slice(0, 3))}</section>`;
    const outline = outlineOf('Tiller', `<main><h1>Tiller</h1>${paragraphs(DESCRIPTION)}${section}</main>`, { head });
    expect(mainText(outline)).toContain(STORY.slice(0, 3).join('\n'));
  });

  test.each(['Skipper smock review', 'A winter in the Skipper smock'])('is not a magazine\'s "%s"', (title) => {
    const body = `<main><h1>${title}</h1>${paragraphs(DESCRIPTION)}<div class="review-body">${paragraphs(STORY)}</div></main>`;
    expect(mainText(outlineOf(title, body, { head }))).toContain(STORY.join('\n'));
  });

  test('keeps a description that is folded away in a dialog', () => {
    const dialog = `<div role="dialog"><h2>Product details</h2>${paragraphs(DESCRIPTION)}<p>Close</p></div>`;
    expect(textWith(dialog, paragraphs(STORY.slice(0, 3)))).toContain(DESCRIPTION.join('\n'));
  });

  test('has a description once, though a tab repeats it', () => {
    const text = textWith(`<div class="tab"><h2>Description</h2>${paragraphs(DESCRIPTION)}</div>`);
    expect(text.split(DESCRIPTION[0])).toHaveLength(2);
  });

  test("is not a shop's list, whose cards stay", () => {
    const text = mainText(outlineOf('Clothing', `<main><h1>Clothing</h1><div>${cards}</div></main>`, { head }));
    for (const line of STORY.slice(0, 3)) expect(text).toContain(line);
  });
});

test('reviews are the content of a page that is headed so', () => {
  const reviews = STORY.map(
    (text, n) =>
      `<div class="review"><h2>Crossing number ${n + 1}</h2><span>${n + 3} May 2025</span><p>${text}</p></div>`,
  );
  const lead =
    'Each month one of our writers takes a ferry without saying who they are, and tells you here how the boat, the crew and the tea stood up to the weather on that day, and whether they would go again.';
  const body = `<main><h1>Ferry reviews</h1><p>${lead}</p><div class="reviews">${reviews.join('')}</div></main>`;
  const text = mainText(outlineOf('Ferry reviews', body));
  expect(STORY.filter((line) => !text.includes(line))).toEqual([]);
});

test('the name of a group of rows stays with its rows, whatever its score', () => {
  const html = '<table><tr><th>Boat<th>Fare<tr><th colspan=2>Sundays<tr><td>Tern<td>£11</table>';
  const roles = ['text', 'clutter', 'text'];
  const page = readPage({ bytes: Buffer.from(html) });
  PASSES['name groups']({ survey: { page }, roles, groups: findGroups(page.units) });
  expect(roles).toEqual(['text', 'text', 'text']);
});

test('a list of bare links stays with the line that leads into it', () => {
  const ports = ['Kirkhaven', 'Northwick', 'Sandsound'];
  const list = ports.map((port) => `<li><a href="/${port}">${port}</a>`).join('');
  const lead = '<p>On its way north, the boat will also call at these three piers if it is asked to:</p>';
  expect(mainText(storyWith({ inside: `${lead}<ul class="menu">${list}</ul>` }))).toContain(ports.join('\n'));
});

describe('a defined term', () => {
  const termsOf = ({ lines }) => lines.flatMap(({ defines, anchor }) => (defines ? [[defines, anchor]] : []));
  const reference = (body) => outlineOf('Reference', `<main><h1>Reference</h1><p>${STORY[0]}</p>${body}</main>`);

  test('of a glossary is a section beside the others, though there are only two', () => {
    const outline = reference(
      '<dl><dt>Skerry<dd>A rock that the sea covers only in a storm.<dt>Sound<dd>The water between an island and the next land.</dl>',
    );
    expect(sectionsOf(outline).slice(1)).toMatchObject([
      { defines: 'Skerry', children: [{ text: 'A rock that the sea covers only in a storm.' }] },
      { defines: 'Sound', children: [{ text: 'The water between an island and the next land.' }] },
    ]);
  });

  test("has its own anchor, and a method has its class's name", () => {
    const entry = (id, signature, more = '') =>
      `<dl><dt id="${id}"><code>${signature}</code></dt><dd><p>${STORY[id.length % 6]}</p>${more}</dd></dl>`;
    const methods = entry('Ferry.board', 'board(cars=0)') + entry('Ferry.sail', 'sail()');
    const outline = reference(entry('Ferry', 'class Ferry(name)', methods) + entry('timetable', 'timetable(day)'));
    expect(termsOf(outline)).toEqual(['Ferry', 'Ferry.board', 'Ferry.sail', 'timetable'].map((name) => [name, name]));
    expect(sectionsOf(outline).map(({ defines }) => defines)).toEqual([undefined, 'Ferry', 'timetable']);
  });

  test('is a heading that calls a name, and not the labels that every entry has', () => {
    const entry = (name, i) =>
      `<a id="a${i}f9"></a><h2>${name}()</h2><p>${STORY[i]}</p><dl><dt>Returns<dd>${STORY[i + 3]}</dl>`;
    expect(termsOf(reference(['board', 'sail'].map((name, i) => entry(name, i + 1)).join('')))).toEqual([
      ['board', 'a1f9'],
      ['sail', 'a2f9'],
    ]);
  });

  const METHODS = ['board', 'sail', 'moor', 'close'];
  const entriesOf = ({ lines }) =>
    lines.flatMap(({ defines, anchor }, i) =>
      METHODS.includes(defines) ? [[defines, anchor, lines.findLast(({ parent }) => parent === i).text]] : [],
    );

  test('is a name above its signature, and keeps a description that a summary has given before', () => {
    const brief = (name) => `Tells the crew to ${name} the ferry now.`;
    const rows = METHODS.map(
      (name) => `<div class="col"><a href="#${name}()">${name}</a>()</div><div class="last">${brief(name)}</div>`,
    );
    const details = METHODS.map(
      (name) => `<li><section class="detail" id="${name}()"><h3>${name}</h3>
        <div class="member-signature">public void ${name}()</div><div class="block">${brief(name)}</div></section>`,
    );
    const outline = reference(`<section><h2>Method Summary</h2><div>${rows.join('')}</div></section>
      <section><h2>Method Details</h2><ul>${details.join('')}</ul></section>`);
    expect(entriesOf(outline)).toEqual(METHODS.map((name) => [name, `${name}()`, brief(name)]));
    expect(
      sectionsOf(outline)
        .at(-1)
        .children.map(({ defines }) => defines),
    ).toEqual(METHODS);
  });

  test('is a signature that opens a folded box, without the link to its source', () => {
    const folded = (id, heading, rest) => `<details open><summary><section id="${id}">
      <a href="/src#${id}">Source</a>${heading}</section></summary><div>${rest}</div></details>`;
    const methods = METHODS.map((name, n) =>
      folded(`method.${name}`, `<h4 class="code-header">pub fn ${name}(&amp;self)</h4>`, `<p>${STORY[n + 1]}</p>`),
    );
    const outline = reference(`<h2>Fields</h2>
      <span id="field.cars" style="display: block"><a href="#field.cars">§</a><code>cars: u8</code></span><p>${STORY[5]}</p>
      <h2>Implementations</h2>${folded('impl-Ferry', '<h3 class="code-header">impl Ferry</h3>', methods.join(''))}`);
    expect(entriesOf(outline)).toEqual(METHODS.map((name, n) => [name, `method.${name}`, STORY[n + 1]]));
    expect(sectionsOf(outline).slice(1)).toMatchObject([
      { children: [{ text: 'cars: u8', defines: 'cars', anchor: 'field.cars', children: [{ text: STORY[5] }] }] },
      { children: [{ text: 'impl Ferry', children: METHODS.map((defines) => ({ defines })) }] },
    ]);
  });

  test('is not the label of a value', () => {
    expect(termsOf(reference('<dl><dt>Length<dd>24 m<dt>Cars<dd>12<dt>Built<dd>1998</dl>'))).toEqual([]);
  });
});

test('a lone subheading that links to itself is a heading', () => {
  const outline = storyWith({ inside: '<p id="fares"><a href="#fares">What it costs</a></p>' });
  expect(sectionsOf(outline).at(-1)).toMatchObject({ kind: 'heading', text: 'What it costs' });
});

test('references and pointers are marked as back matter, and prose under "Notes" is not', () => {
  const sources = [1998, 2004, 2011].map(
    (year) => `<li>Isbister, M. (${year}). Crossings of the Northern Isles, volume ${year % 7}. Skerry Press.`,
  );
  const { lines } = storyWith({
    inside: '<h2>Fares</h2><p>Main article: <a href="/fares">Ferry fares in the islands</a></p>',
    atEnd: `<h2>Notes</h2><p>The boat has no lift, so the crew will carry a wheelchair up the stairs if they are asked.</p><h2>References</h2><ol>${sources.join('')}</ol>`,
  });
  expect(lines.flatMap(({ backMatter, text }) => (backMatter ? [[backMatter, text.slice(0, 12)]] : []))).toEqual([
    ['pointer', 'Main article'],
    ['references', 'References'],
    ...sources.map(() => ['references', 'Isbister, M.']),
  ]);
});
