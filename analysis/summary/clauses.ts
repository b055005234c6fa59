import { LETTERS, SPACE, kindOf } from '../text/characters.ts';
import type { Span } from '../text/tokens.ts';

const CLAUSE_BREAK =
  /[,;:،؛](?=\s)|[，；：、—([（)\]）]|\s(?=(?:[–—-]|which|whereas|while|because|so that|such as|including|compared (?:to|with)|as well as)\s)/g;

/** A pattern for any of a list's words, in lower case. `_` is a space, and `*` stands for any further letters. */
const words = (list: string): string =>
  list.trim().split(/\s+/).join('|').replaceAll('_', ' ').replaceAll('*', `[${LETTERS}]*`);

const anyWordOf = (pattern: string): string => `(?<![${LETTERS}])(?:${pattern})(?![${LETTERS}])`;

/** Words that deny, limit or set a condition. A sentence without them may say the opposite of what its page says. */
const QUALIFYING_WORDS = words(`
  not no never none nor neither cannot without unless if except only but until assuming when whenever as_long_as
  false untrue wrong myth
  nicht kein* nie niemals ohne wenn sofern außer nur aber
  n['’]* jamais aucune? s['’]ils? sauf mais lorsque? seulement à_moins
  nunca ningun[ao]? ningún excepto pero sólo a_menos não exceto caso apenas
  senza tranne niet geen nooit zonder tenzij indien behalve maar inte ikke ej aldrig aldri utan uden uten hvis jos
  bez jeśli jeżeli chyba pokud není fără dacă değil eğer ancak tidak bukan jika kecuali không nếu trừ nhưng
  не нет ни без если кроме но только ні якщо δεν μην αν εάν εκτός αλλά
  و?لا و?لم و?لن ليس إذا إلا بدون و?لكن اگر مگر نیست اما לא אין אם אלא ללא אבל नहीं अगर यदि लेकिन`);
/** As in "free, provided you book", and not "was provided by". */
const PROVIDED =
  'provid(?:ed|ing)(?<!\\b(?:is|are|was|were|be|been|has|have|had|by|in|of) \\w+)(?! (?:by|with|for|to) )';
const QUALIFIER = new RegExp(
  `${anyWordOf(`${QUALIFYING_WORDS}|${PROVIDED}`)}|n['’]t\\b|[不没沒未无無非否若但]|如果|只有|` +
    'ない|なく|ません|ず|場合|なら|れば|たら|ただし|않|없|못|아니|경우|면\\s|ไม่|ถ้า|หาก|ยกเว้น|แต่',
);
/** These are other words in English. */
const FOREIGN_QUALIFIER = new RegExp(
  anyWordOf(words('falls ne pas sans si sin salvo solo sem mas non mai se ma men ei ale nu')),
);

export function hasQualifier(text: string, language: string): boolean {
  const lower = text.toLowerCase();
  return QUALIFIER.test(lower) || (language !== 'en' && FOREIGN_QUALIFIER.test(lower));
}

const MAX_OPENING_LENGTH = 32;
const PREAMBLE = new RegExp(
  `^[^${LETTERS}]{0,3}(?:(?:and|but|or|so),? )?(?:${words(`
    if when whenever whether while since because although though unless once after before as for in on at by with
    without to from during despite unlike according given based among even instead rather of like (?<=^.?)[a-z]+ing
    wenn falls da weil obwohl um als si quand lorsque pour comme dans cuando para aunque como en se quando per если когда чтобы`)}) `,
);

/** Whether a clause may only lead up to the point, as "Since …," and "In 2019," do. */
export function opensWithPreamble(clause: string): boolean {
  return PREAMBLE.test(clause.slice(0, MAX_OPENING_LENGTH).toLowerCase());
}

/** The offsets at which a clause of a sentence ends, without its comma. None is inside brackets. */
export function clauseEnds(sentence: string): number[] {
  const ends: number[] = [];
  let depth = 0;
  while (CLAUSE_BREAK.test(sentence)) {
    const at = CLAUSE_BREAK.lastIndex - 1;
    if ('([（'.includes(sentence[at])) depth++;
    else if (')]）'.includes(sentence[at])) depth = Math.max(0, depth - 1);
    else if (depth === 0 && at > (ends.at(-1) ?? 0) + 1 && sentence[at - 1] !== ' ') ends.push(at);
  }
  return ends;
}

/** Whether ending a sentence here would drop a denial or a condition, or stop in the middle of one. */
export function losesQualifier(sentence: string, cut: number, language: string): boolean {
  const clause = clauseEnds(sentence).findLast((end) => end <= cut) ?? 0;
  // A "but" has done its work once it shows. Half a denial would deny more than the page does.
  const kept = sentence.slice(clause, cut).replace(/\bbut(?= \S+ \S+ \S)/i, '');
  return cut < sentence.length && hasQualifier(kept + sentence.slice(cut), language);
}

/** A span without the white space at its ends. */
export function trimmed(text: string, start: number, end: number): Span {
  while (start < end && kindOf(text.charCodeAt(start)) === SPACE) start++;
  while (end > start && kindOf(text.charCodeAt(end - 1)) === SPACE) end--;
  return { start, end };
}

/** Whether a clause, from the comma before it, is the verb of a subject that "…, which …," has parted it from. */
export function opensWithVerb(clause: string): boolean {
  return /^, (?:[A-Za-z]+ly )?(?:is|are|was|were|has|have|had|can|could|will|would|should|may|must|said|says|[a-z]{2,}ed)\b/.test(
    clause,
  );
}
