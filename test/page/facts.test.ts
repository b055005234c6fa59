import { expect, test } from 'vitest';
import { extract } from '../../analysis/index.ts';

const STORY = '<p>The night ferry leaves the north quay at ten, and it reaches the island shortly before dawn.</p>';
const linked = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
const factsOf = async (head, below = '', language = 'en') =>
  (await extract(`<html lang=${language}><title>Night ferry</title>${head}<h1>Night ferry</h1>${below}${STORY}`)).facts;

test.each(
  Object.entries({
    'JSON-LD': linked({
      '@graph': [
        { '@type': 'NewsArticle', datePublished: '2024-03-09', dateModified: '2024-04-01', author: { '@id': '#a' } },
        { '@type': 'Person', '@id': '#a', name: 'Ada Reed' },
      ],
    }),
    'JSON-LD in CDATA': `<script type="application/ld+json">/*<![CDATA[*/{"@type":"Article","author":"Ada Reed",
      "datePublished":"2024-03-09","dateModified":"2024-04-01"}/*]]>*/</script>`,
    'meta tags': `<meta property=article:published_time content=2024-03-09><meta name=author content="Ada Reed">
      <meta property=article:modified_time content=2024-04-01>`,
    microdata: `<div itemscope itemtype=https://schema.org/BlogPosting><meta itemprop=datePublished content=2024-03-09>
      <time itemprop=dateModified datetime=2024-04-01></time><meta itemprop=author content="Ada Reed"></div>`,
  }),
)('dates and author are read from %s', async (_, head) => {
  expect(await factsOf(head)).toEqual({ published: '2024-03-09', modified: '2024-04-01', author: 'Ada Reed' });
});

test.each([
  ['<p>By Ada Reed | March 9, 2024</p>', { author: 'Ada Reed', published: '2024-03-09' }],
  [
    '<p>Written by</p><p>Ada Reed</p><p>Last updated</p><p>9 Mar 2024</p>',
    { author: 'Ada Reed', modified: '2024-03-09' },
  ],
  ['<p>Mar. 9, 2024 · notes from the harbour office</p>', { published: '2024-03-09' }],
  ['<p><time datetime="2024-03-09">2 days ago</time></p>', { published: '2024-03-09' }],
  ['<p>Von Ada Reed · 9. März 2024</p>', { author: 'Ada Reed', published: '2024-03-09' }, 'de'],
  ['<p>The quay was shut on 9 March 2024 for repairs.</p>', undefined],
  ['<p>03/09/2024</p>', undefined],
])('the byline %s', async (below, facts, language = 'en') => {
  expect(await factsOf('', below, language)).toEqual(facts);
});

test.each([
  '<dl><dd><b>Joined:</b> Tue Feb 02, 2016 8:15 pm</dd></dl>',
  '<dl><dt>Member since</dt><dd>2 Feb 2016</dd></dl>',
  '<div>Registriert: 02.02.2016</div>',
  '<div>Joined <time datetime="2016-02-02">8 years ago</time></div>',
  '<figure><img src=a.jpg><figcaption>North quay, 2 February 2016</figcaption></figure>',
  '<div class="wp-caption"><img src=a.jpg><p>2 February 2016</p></div>',
  '<p>The quay on 2 February 2016. Photo by Tom Hill</p>',
  '<p>Next review due: 2 February 2027</p>',
])('the date in %s is not that of the page', async (other) => {
  expect(await factsOf('', `${other}<p>By Ada Reed | 9 March 2024</p>`)).toEqual({
    author: 'Ada Reed',
    published: '2024-03-09',
  });
});

test('a review changes a page, and does not publish it', async () => {
  const byline = '<p>Fact checked by Bo Li, RN on 1 April 2024 · Written by Ada Reed on 9 March 2024</p>';
  expect(await factsOf('', byline)).toEqual({ author: 'Ada Reed', published: '2024-03-09', modified: '2024-04-01' });
});

test.each(['<div class="commentlist">', '<h2>2 responses</h2><div>'])(
  'a comment after %s gives the page neither date nor author',
  async (opening) => {
    const comment = `${opening}<p class="author">Tom Hill</p><p>2 May 2024</p><p>Thanks.</p></div>`;
    expect(await factsOf('', STORY + comment)).toBeUndefined();
  },
);

test("a product's price and rating are its own, not those of what the shop suggests", async () => {
  const product = (name, price) => ({
    '@type': 'Product',
    name,
    offers: { price, priceCurrency: 'EUR' },
    aggregateRating: { ratingValue: '4,5', reviewCount: 12 },
  });
  expect(await factsOf(linked([product('Deck chair', 80), product('Night ferry', '1.299,00')]))).toEqual({
    price: { amount: 1299, currency: 'EUR' },
    rating: { value: 4.5, best: 5, count: 12 },
  });
});

test('a price is read from the text of one offer, and not from a list of them', async () => {
  const offer =
    '<p>4.5 out of 5 stars (12)</p><p><del>£30</del> <ins>£24.50</ins></p><p><button>Add to basket</button>';
  expect(await factsOf('', offer)).toEqual({
    price: { amount: 24.5, currency: 'GBP' },
    rating: { value: 4.5, best: 5, count: 12 },
  });
  expect(await factsOf('', `<h2><a href=/a>Cabin</a></h2>${offer}`)).toBeUndefined();
});
