/**
 * Each feature's name in model files, and what it measures in the words that the inspector shows. They are in the order
 * in which features.ts writes them. An ablation leaves out one group at a time.
 */
export const FEATURE_GROUPS: Readonly<Record<string, Record<string, string>>> = {
  'first estimate': {
    'rank by formula': 'how many passages match better, with their surroundings',
    'formula against the best': 'how well it matches, with its surroundings',
    'distance from the best': 'how far it is from the best match',
    'formula before': 'how well the passage before it matches, with its surroundings',
  },
  'query words': {
    match: 'how much of the query it has',
    'match against the best': "how near it comes to the page's best match",
    'match for its length': 'how much of the query it has for its length',
    'rank of match': 'how many passages have more of the query',
    'share of query words': "how many of the query's words it has",
    'query words beyond the title': 'query words that the title lacks',
    'words that the best sentence lacks': 'query words that the best match lacks',
    'density of query words': "how often it repeats the query's words",
    'query length': "the query's length",
    'share of query in title': 'how much of the query the title has',
    'best match in page': "how good the page's best match is",
  },
  rarity: {
    'match by rarity in page': 'query words that are rare in the page',
    'match by rarity in language': 'query words that are rare in the language',
    'match of what is asked': "query words beyond the page's subject",
    'what is asked is around': "query words beyond the page's subject in its paragraph or headings",
  },
  proximity: {
    phrases: "query words in the query's order",
    'spread of query words': 'how far apart its query words are',
    'place of first query word': 'how soon a query word comes',
    'match of first half of query': "words from the query's first half",
  },
  headings: {
    'heading match': 'query words in its heading',
    'heading match against the best': 'how near its heading comes to the best one',
    'share of heading in query': 'how much of its heading is query words',
    'heading path match': 'query words in the headings above it',
    'match with heading path': 'query words in it or its headings',
    'match with heading path against the best': 'how near it and its headings come to the best match',
    'best heading match in page': "how well the page's best heading matches",
    'words into section': 'how far into its section it is',
    'section length': "its section's length",
    'section match': 'query words in its section',
    'section density against the best': 'how much its section dwells on the query',
  },
  'kind of section': {
    'section of outcomes': 'whether its section gives results',
    'section of overview': 'whether its section sums up',
    'section of method or background': 'whether its section gives a method or background',
    appendix: 'whether its section is an appendix',
  },
  neighbours: {
    'previous match': 'query words in the passage before',
    'next match': 'query words in the passage after',
    'matches before': 'query words earlier in its section',
    'matches after': 'query words later in its section',
    'match with previous': 'query words in it or the passage before',
    'paragraph match': 'query words in its paragraph',
    'lead-in match': 'query words in the line that introduces it',
    'words after lead-in': 'how far it is from the line that introduces it',
    'place in paragraph': 'how far into its paragraph it is',
    'match of all around against the best': 'query words in its paragraph, headings and introduction',
  },
  numbers: {
    numbers: 'how many numbers it has',
    'kind of number asked for': 'a number of a kind that the query mentions',
  },
  wording: {
    comparison: 'words that compare',
    finding: 'words that report a change or a finding',
    'first person': 'words such as "I" and "we"',
    'second person': 'words such as "you"',
    cause: 'words that give a cause',
    promotion: 'words such as "subscribe" and "click"',
    hedge: 'words such as "may" and "might"',
  },
  form: {
    length: 'its length',
    'list item': 'whether it is in a list',
    'table row': 'whether it is a row of a table',
    code: 'whether it is code',
    'full stop': 'whether it ends with a full stop',
    question: 'whether it is a question',
    colon: 'whether it ends with a colon',
    'refers back': 'whether it refers to the sentence before',
    capitals: 'how many of its words have capitals',
    'stop words': 'how many of its words are small ones, such as "the"',
    'title words': 'how many of its words the title has',
    'place in page': 'how far down the page it is',
    'words before it': 'how many words come before it',
    'content confidence': 'how surely it is main content',
    clutter: 'whether it is outside the main content',
  },
  'kind of answer': {
    'number asked for': 'the price, date or amount that the query asks for',
    'name asked for': 'a name, when the query asks who or where',
    'reason asked for': 'the reason or comparison that the query asks for',
    'step asked for': 'a step or a command, when the query asks how',
    advice: 'words such as "usually" and "recommend"',
    money: 'whether it has a sum of money',
  },
  news: {
    restates: 'how much of it only repeats the query',
    'typical words': 'words that the page uses often',
    'number near query word': 'how near a number is to a query word',
    'match beyond topic': 'query words that are not all over the page',
    'headings beyond topic': 'how close it is under a heading with such words',
    'lead-in beyond topic': 'how close it is after a line with such words',
  },
  opening: {
    'subject match': "whether it says what the query's subject is",
    'meaning asked for': 'a definition, when the query asks for one',
    'after defining sentence': 'how near it is to the opening of what the query names',
    'share of headline in query': 'how much of the headline the query has',
    generality: 'how far the query asks only what the page is about',
    'early for a general query': 'how early it comes, when the query asks what the page is about',
    'heading is named': 'whether the query names its heading',
    'sentences before it': 'how many sentences come before it',
    'sentences into section': 'how many sentences of its section come before it',
  },
  thread: {
    'in question': "whether it is in a thread's question",
    'place of reply': 'how early its reply comes',
    'words into reply': 'how far into its reply it is',
  },
};

export const FEATURE_MEANINGS: Readonly<Record<string, string>> = Object.assign({}, ...Object.values(FEATURE_GROUPS));

/** Older model files may name these cues of medical papers. They are always 0, as they were for any page not in English. */
const RETIRED_FEATURES = ['statistic', 'procedure'];

export const FEATURES: readonly string[] = [...Object.keys(FEATURE_MEANINGS), ...RETIRED_FEATURES];
