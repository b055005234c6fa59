import { anyWordOf, wordsIn } from './clauses.ts';

/** The kinds of answer that a query can ask for, as bits. */
export const Asks = {
  price: 1,
  time: 2,
  amount: 4,
  name: 8,
  steps: 16,
  reason: 32,
  meaning: 64,
  comparison: 128,
  yesOrNo: 256,
} as const;

/** For each kind: the words that ask for it in English, in other languages with spaces, and in those without. */
const ASKING_WORDS: [kind: number, english: string, spaced: string, unspaced: string][] = [
  [
    Asks.price,
    'price* pricing costs? fees? msrp salary how_much_(?:is|are|does|do|for)',
    'preis* koste[nt] prix coûte* precio* cuesta* preço* custa* prezz* prijs cena цен[аы] стоит стоимость fiyat* giá سعر कीमत',
    '价格|價格|多少钱|値段|価格|가격|ราคา',
  ],
  [
    Asks.time,
    '^when when_(?:is|was|did|does|do|will|to|should) (?:what|which)_(?:year|day|month|time|century|decade) date deadline hours',
    'wann welchem_jahr quand quelle_année cuándo qué_año quando wanneer kiedy când ce_an когда каком_году πότε ne_zaman hangi_yıl* khi_nào năm_nào متى أي_(?:عام|سنة) מתי कब किस_(?:वर्ष|साल)',
    '何时|何時|什么时候|哪一?年|いつ|언제|เมื่อใด|เมื่อไ|ปีใด|ปีอะไร',
  ],
  [
    Asks.amount,
    'how_(?:many|much|long|far|old|big|tall|high|deep|fast|often|large|heavy|hot) number_of percent* population size weight height ' +
      'dimensions capacity temperature default limit max maximum minimum dose dosage calories rate speed',
    'wie_?(?:viel*|lange|hoch|groß|alt) combien cuánt* quant[oaie]s? hoeveel ile câ[tț]* сколько πόσ* kaç* ne_kadar bao_(?:nhiêu|lâu) كم כמה कितन*',
    '多少|多久|多长|多大|几|いくつ|いくら|얼마|몇|กี่|เท่าใด|เท่าไ',
  ],
  [
    Asks.name,
    'who whom whose where name_of',
    'wer wem wen wo ^qui où quién* dónde quem onde chi dove kto gdzie cine unde кто кем где ποιος πού kim kimdi* nere* ai ở_đâu أين איפה कौन किसने कहाँ',
    '谁|誰|哪里|どこ|누구|어디|ใคร|ที่ไหน',
  ],
  [
    Asks.steps,
    'how_(?:to|do_(?:i|you|we)|can_(?:i|you|we)) steps instructions tutorial command example syntax recipe fix',
    'anleitung ^comment ^cómo ^как nasıl ^كيف* ^איך कैसे',
    '如何|怎么|怎样|方法|방법|วิธี',
  ],
  [
    Asks.reason,
    'why causes? reasons?',
    'warum wieso pourquoi por_qué perché waarom dlaczego de_ce почему зачем γιατί neden tại_sao لماذا למה क्यों',
    '为什么|為什麼|なぜ|ทำไม',
  ],
  [
    Asks.meaning,
    "^(?:what|who)(?:_is|_are|_was|'?s) define definition meaning mean stands?_for explained",
    '^was_(?:ist|sind) bedeut* qu.est.ce qué_(?:es|son) o_que_é cos.è wat_is что_такое nedir là_gì ما_ه[وي] क्या_है',
    '是什么|什么是|とは|คืออะไร',
  ],
  [
    Asks.comparison,
    'vs versus differences? compar* better',
    'unterschied* différence* diferencia* разница',
    '区别|違い',
  ],
  [Asks.yesOrNo, '^(?:is|are|can|does|do|should|will|did)', '^(?:ist|kann|est.ce) ли', '吗'],
];

type Patterns = [kind: number, pattern: RegExp][];

// English has no letters that `\b` mistakes, and its patterns are much quicker to compile without the others.
const ENGLISH: Patterns = ASKING_WORDS.map(([kind, english]) => [
  kind,
  new RegExp(`\\b(?:${wordsIn(english, '[a-z]')})\\b`),
]);
const OTHERS: Patterns = ASKING_WORDS.map(([kind, , spaced, unspaced]) => [
  kind,
  new RegExp(`${anyWordOf(wordsIn(spaced))}|${unspaced}`),
]);

/** What a query asks for. People also search in English for pages in other languages. */
export function kindsAskedFor(query: string, language: string): number {
  const text = query.trim().toLowerCase().replace(/^¿/, '');
  const patterns = language === 'en' ? ENGLISH : [...ENGLISH, ...OTHERS];
  return patterns.reduce((kinds, [kind, pattern]) => (pattern.test(text) ? kinds | kind : kinds), 0);
}

/** Words that only say what kind of answer is wanted. A page that gives the answer need not have them. */
const FRAME =
  /^(?:many|much|define|definition|meaning|mean|explained|tutorial|steps|instructions|versus|difference|example)$/i;
const FRAMING_PHRASE = /\b(used) for\W*$|^how does .* (work)\W*$/i;

export function onlyFrames(word: string, query: string): boolean {
  return FRAME.test(word) || FRAMING_PHRASE.exec(query)?.slice(1).includes(word) === true;
}
