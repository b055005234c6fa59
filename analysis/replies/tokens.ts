/**
 * A tokenizer's vocabulary takes megabytes, and we do not know which one a model uses. But tokens end between some pairs of
 * characters far more often than between others, so a table of pairs counts nearly as well. The figures are a least
 * squares fit to the larger count of OpenAI's o200k_base and cl100k_base, on articles, manuals and code in 16 languages.
 */
const KINDS = [' ', '\n', ...'abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', '0123456789'];
const OTHER = KINDS.length;

/** Tenths of a token, as a digit in base 36, for a character of the column's kind after one of the row's. */
const AFTER = [
  '122303524045052032122262272d1e1', // space
  'b0a503939875887a7d8ab96757778a9', // line break
  '76g000ga0b052001b02040414006cf7', // a
  '79063f363a42806506930a17783a987', // b
  '860406070127048618400027770a790', // c
  '3702302a4709b467354304005627493', // d
  '461101100364320141000150001f0d1', // e
  '85267520690777740974b3179706964', // f
  '19308905000869204970a4687703ce3', // g
  '452266386528de001a60829767278a0', // h
  'f94000200bg77110016220805ab00cd', // i
  '97e7780788977777077667a98777e9e', // j
  '5b940b4354576075c1870e376939890', // k
  '58245025b50771460067133677160a5', // l
  '25236309j80796241075051a47gae93', // m
  '661900330c0a4303264c00405749fa2', // n
  '680313c00a341000018065030409ed7', // o
  '64366c177447600310a0300795778a4', // p
  '3787878778577077777687077777a89', // q
  '412911200i3004600815012257096e3', // r
  '233935036207055210f3002ka708gh3', // s
  '380935100007d274107120294507043', // t
  '990012372e4782052090007a8c7e69e', // u
  'b707830777077a976779d7778757b9c', // v
  '3a39793570374061167400776797969', // w
  '4b060715771775177077509886089j3', // x
  '35450229a60789040170217827841a2', // y
  '8a29872747a7789b187888a857a8a90', // z
  '662c0023905f45100374564065381i7', // capital
  '5c6cb8d89c7a98c9a78eb5999ea9d33', // digit
  'b48b6889b8b776999773666b966aae3', // any other
].map((row) => Array.from(row, (digit) => Number.parseInt(digit, 36) / 10));

/** Tokens for a character outside ASCII. One of any other script counts as its bytes, which no tokenizer exceeds. */
const SCRIPTS: [first: number, last: number, tokens: number][] = [
  [0x80, 0x24f, 0.9], // accented Latin
  [0x370, 0x3ff, 0.9], // Greek
  [0x400, 0x45f, 0.42], // Cyrillic
  [0x5d0, 0x5ea, 1.1], // Hebrew
  [0x600, 0x66f, 0.66], // Arabic
  [0x900, 0x97f, 1], // Devanagari
  [0xe00, 0xe7f, 1], // Thai
  [0x1e00, 0x1eff, 0.2], // Vietnamese, whose other letters already count high
  [0x2000, 0x206f, 1], // punctuation
  [0x3000, 0x30ff, 1], // kana and their punctuation
  [0x4e00, 0x9fff, 1.27], // Chinese
  [0xac00, 0xd7af, 0.9], // Korean
  [0xd800, 0xdfff, 1.8], // half of an emoji
  [0xff00, 0xffef, 1], // full-width forms
];

/** The fit is right on average, and a budget must hold nearly always. Short texts stray further. */
const withMargin = (tokens: number): number => Math.ceil(1.07 * tokens + Math.sqrt(tokens));

const kindOf = new Uint8Array(0x10000).fill(OTHER);
KINDS.forEach((characters, kind) => [...characters].forEach((character) => (kindOf[character.charCodeAt(0)] = kind)));
const tokensOf = new Float32Array(0x10000).fill(2, 0x80).fill(3, 0x800);
for (const [first, last, tokens] of SCRIPTS) tokensOf.fill(tokens, first, last + 1);

/** How many tokens a language model will count in a text, erring on the high side. */
export function estimateTokens(text: string): number {
  return withMargin(likelyTokens(text));
}

/** The same without a margin, so that the counts of a text's parts add up. */
export function likelyTokens(text: string): number {
  let tokens = 0;
  let before = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const kind = kindOf[code];
    tokens += code < 0x80 ? AFTER[before][kind] : tokensOf[code];
    before = kind;
  }
  return tokens;
}

/**
 * The largest count, up to `most`, for which `write` gives a text within the budget. It is 0 if none does. The search
 * starts from `guess`, in steps that double, which keeps the work in step with the budget however long the page is.
 */
export function mostThatFit(most: number, budget: number, write: (count: number) => string, guess = 1): number {
  const fits = (count: number): boolean => estimateTokens(write(count)) <= budget;
  let [fitting, tooMany] = [0, most + 1];
  for (let next = Math.max(1, Math.min(guess, most)), step = 1; tooMany - fitting > 1; step *= 2) {
    if (fits(next)) [fitting, next] = [next, next + step];
    else [tooMany, next] = [next, next - step];
    if (next <= fitting || next >= tooMany) next = (fitting + tooMany) >> 1;
  }
  // A whole text has no note on what is missing, so it may fit where a part does not.
  return tooMany < most && tooMany * 4 > most && fits(most) ? most : fitting;
}

/** About how many words make so many tokens, and at least one. */
export function wordsWithin(tokens: number): number {
  return Math.ceil(tokens * 0.7);
}
