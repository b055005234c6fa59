import { LETTERS, SPACE, kindOf } from '../text/characters.ts';
import type { Span } from '../text/tokens.ts';

const CLAUSE_BREAK =
  /[,;:،؛](?=\s)|[，；：、—([（)\]）]|\s(?=(?:[–—-]|which|whereas|while|because|so that|such as|including|compared (?:to|with)|as well as)\s)/g;

/** A pattern for any of a list's words, in lower case. `_` is a space, and `*` stands for any further letters. */
export const wordsIn = (list: string, letter: string = `[${LETTERS}]`): string =>
  list.trim().split(/\s+/).join('|').replaceAll('_', ' ').replaceAll('*', `${letter}*`);

export const anyWordOf = (pattern: string): string => `(?<![${LETTERS}])(?:${pattern})(?![${LETTERS}])`;

/** Words that deny, limit or set a condition. A sentence without them may say the opposite of what its page says. */
const QUALIFYING_WORDS = wordsIn(`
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
  anyWordOf(wordsIn('falls ne pas sans si sin salvo solo sem mas non mai se ma men ei ale nu')),
);

export function hasQualifier(text: string, language: string): boolean {
  const lower = text.toLowerCase();
  return QUALIFIER.test(lower) || (language !== 'en' && FOREIGN_QUALIFIER.test(lower));
}

/** Words after which a sentence takes back some of what it has claimed, so that its start alone would mislead. */
const EXCEPTING_WORDS = wordsIn(`
  unless if except assuming as_long_as only_when false untrue myth (?:but|though|although)_(?:[a-z]+_){0,2}(?:not|never|only|[a-z]+n['’]t)
  wenn sofern außer aber_nicht sauf s['’]ils? à_moins mais_pas excepto pero_no a_menos exceto mas_não tranne tenzij indien behalve
  hvis jeśli jeżeli chyba pokud dacă eğer jika kecuali nếu если кроме но_не якщо εάν εκτός إذا إلا اگر مگر אם אלא अगर यदि`);
const EXCEPTIONS = `${anyWordOf(`${EXCEPTING_WORDS}|${PROVIDED}`)}|除非|如果|只有|場合|なら|ただし|경우|ถ้า|ยกเว้น`;
const EXCEPTION = new RegExp(EXCEPTIONS, 'g');
const FOREIGN_EXCEPTION = new RegExp(`${EXCEPTIONS}|${anyWordOf(wordsIn('falls si salvo'))}`, 'g');

/** Where a sentence's last word such as "unless" ends, or 0. */
export function endOfExceptions(sentence: string, language: string): number {
  const last = [...sentence.toLowerCase().matchAll(language === 'en' ? EXCEPTION : FOREIGN_EXCEPTION)].at(-1);
  return last ? last.index + last[0].length : 0;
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

/** A span without the white space at its ends. */
export function trimmed(text: string, start: number, end: number): Span {
  while (start < end && kindOf(text.charCodeAt(start)) === SPACE) start++;
  while (end > start && kindOf(text.charCodeAt(end - 1)) === SPACE) end--;
  return { start, end };
}
