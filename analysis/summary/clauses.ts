import type { Span } from '../text/tokens.ts';

const CLAUSE_BREAK =
  /[,;:،؛](?=\s)|[，；：、]|(?<=\S)(?=\s[–—-]\s|—|\s(?:which|whereas|while|because|so that|such as|including|compared (?:to|with)|as well as)\s)|[([（]|[)\]）]/g;

const words = (list: string): string => list.trim().split(/\s+/).join('|').replaceAll('_', ' ');

/** Words that deny, limit or set a condition. A sentence without them may say the opposite of what its page says. */
const QUALIFIER = new RegExp(
  `(?<![\\p{L}\\p{M}])(?:${words(`
    not no never none nor neither cannot without unless if except only but until provided providing assuming when
    whenever as_long_as false untrue wrong myth
    nicht kein\\p{L}* nie niemals ohne wenn falls sofern außer nur aber
    ne n['’]\\p{L}+ pas jamais aucun\\p{L}? sans si s['’]ils? sauf mais lorsqu\\p{L}? seulement à_moins
    nunca ningun\\p{L}? ningún sin salvo excepto pero solo sólo a_menos não sem exceto mas caso apenas
    non mai senza se tranne ma niet geen nooit zonder tenzij indien behalve maar
    inte ikke ej aldrig aldri utan uden uten hvis men ei jos
    bez jeśli jeżeli chyba ale pokud není nu fără dacă değil eğer ancak tidak bukan jika kecuali không nếu trừ nhưng
    не нет ни без если кроме но только ні якщо δεν μην αν εάν εκτός αλλά
    و?لا و?لم و?لن ليس إذا إلا بدون و?لكن اگر مگر نیست اما לא אין אם אלא ללא אבל नहीं अगर यदि लेकिन`)})(?![\\p{L}\\p{M}])` +
    `|n['’]t\\b|[不没沒未无無非否若但]|如果|只有|ない|なく|ません|ず|場合|なら|れば|たら|ただし|않|없|못|아니|경우|면\\s|ไม่|ถ้า|หาก|ยกเว้น|แต่`,
  'iu',
);

export function hasQualifier(text: string): boolean {
  return QUALIFIER.test(text);
}

const PREAMBLE = new RegExp(
  `^\\P{L}{0,3}(?:(?:and|but|or|so),? )?(?:${words(`
    If When Whenever Whether While Since Because Although Though Unless Once After Before As For In On At By With
    Without To From During Despite Unlike According Given Based Among Even Instead Rather Of Like (?<=^.?)\\p{L}+ing
    Wenn Falls Da Weil Obwohl Um Als Si Quand Lorsque Pour Comme Dans Cuando Para Aunque Como En Se Quando Per Если Когда Чтобы`)}) `,
  'iu',
);

/** Whether a clause may only lead up to the point, as "Since …," and "In 2019," do. */
export function opensWithPreamble(clause: string): boolean {
  return PREAMBLE.test(clause);
}

/** The offsets at which a clause of a sentence ends, without its comma. None is inside brackets. */
export function clauseEnds(sentence: string): number[] {
  const ends: number[] = [];
  let depth = 0;
  for (const { 0: sign, index } of sentence.matchAll(CLAUSE_BREAK)) {
    if (sign && '([（'.includes(sign)) depth++;
    else if (sign && ')]）'.includes(sign)) depth = Math.max(0, depth - 1);
    else if (depth === 0 && index > (ends.at(-1) ?? 0) + 1 && sentence[index - 1] !== ' ') ends.push(index);
  }
  return ends;
}

/** Whether ending a sentence here would drop a denial or a condition, or stop in the middle of one. */
export function losesQualifier(sentence: string, cut: number): boolean {
  return cut < sentence.length && hasQualifier(sentence.slice(clauseEnds(sentence).findLast((end) => end <= cut) ?? 0));
}

/** A span without the white space at its ends. */
export function trimmed(text: string, start: number, end: number): Span {
  while (start < end && /\s/.test(text[start])) start++;
  while (end > start && /\s/.test(text[end - 1])) end--;
  return { start, end };
}

/** Whether a clause, from the comma before it, is the verb of a subject that "…, which …," has parted it from. */
export function opensWithVerb(clause: string): boolean {
  return /^, (?:\p{L}+ly )?(?:is|are|was|were|has|have|had|can|could|will|would|should|may|must|said|says|\p{Ll}{2,}ed)\b/u.test(
    clause,
  );
}
