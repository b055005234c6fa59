import { LETTERS, SPACE, kindOf } from '../text/characters.ts';
import type { Span } from '../text/tokens.ts';

const CLAUSE_BREAK =
  /[,;:،؛](?=\s)|[，；：、—([（)\]）]|\s(?=(?:[–—-]|which|whereas|while|because|so that|such as|including|compared (?:to|with)|as well as)\s)/g;

/** A pattern for any of a list's words, in lower case. `_` is a space, and `*` stands for any further letters. */
const words = (list: string): string =>
  list.trim().split(/\s+/).join('|').replaceAll('_', ' ').replaceAll('*', `[${LETTERS}]*`);

/** Words that deny, limit or set a condition. A sentence without them may say the opposite of what its page says. */
const QUALIFIER = new RegExp(
  `(?<![${LETTERS}])(?:${words(`
    not no never none nor neither cannot without unless if except only but until provided providing assuming when
    whenever as_long_as false untrue wrong myth
    nicht kein* nie niemals ohne wenn falls sofern außer nur aber
    ne n['’]* pas jamais aucune? sans si s['’]ils? sauf mais lorsque? seulement à_moins
    nunca ningun[ao]? ningún sin salvo excepto pero solo sólo a_menos não sem exceto mas caso apenas
    non mai senza se tranne ma niet geen nooit zonder tenzij indien behalve maar
    inte ikke ej aldrig aldri utan uden uten hvis men ei jos
    bez jeśli jeżeli chyba ale pokud není nu fără dacă değil eğer ancak tidak bukan jika kecuali không nếu trừ nhưng
    не нет ни без если кроме но только ні якщо δεν μην αν εάν εκτός αλλά
    و?لا و?لم و?لن ليس إذا إلا بدون و?لكن اگر مگر نیست اما לא אין אם אלא ללא אבל नहीं अगर यदि लेकिन`)})(?![${LETTERS}])` +
    `|n['’]t\\b|[不没沒未无無非否若但]|如果|只有|ない|なく|ません|ず|場合|なら|れば|たら|ただし|않|없|못|아니|경우|면\\s|ไม่|ถ้า|หาก|ยกเว้น|แต่`,
);

export function hasQualifier(text: string): boolean {
  return QUALIFIER.test(text.toLowerCase());
}

const LONGEST_OPENING = 32;
const PREAMBLE = new RegExp(
  `^[^${LETTERS}]{0,3}(?:(?:and|but|or|so),? )?(?:${words(`
    if when whenever whether while since because although though unless once after before as for in on at by with
    without to from during despite unlike according given based among even instead rather of like (?<=^.?)[a-z]+ing
    wenn falls da weil obwohl um als si quand lorsque pour comme dans cuando para aunque como en se quando per если когда чтобы`)}) `,
);

/** Whether a clause may only lead up to the point, as "Since …," and "In 2019," do. */
export function opensWithPreamble(clause: string): boolean {
  return PREAMBLE.test(clause.slice(0, LONGEST_OPENING).toLowerCase());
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
export function losesQualifier(sentence: string, cut: number): boolean {
  return cut < sentence.length && hasQualifier(sentence.slice(clauseEnds(sentence).findLast((end) => end <= cut) ?? 0));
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
