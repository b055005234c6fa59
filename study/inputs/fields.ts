import { stripVTControlCharacters } from 'node:util';
import { faultAt } from '../../files/text.ts';

export { DOCUMENT_NAMES, fieldOf, plainName, textOf } from '../../files/json-lines.ts';

/** What people call the column of topic ids, in the form that `plainName` gives. */
export const TOPIC_NAMES = ['topic', 'topicid', 'qid', 'queryid', 'topicnumber', 'topicno'];

export function oneLine(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

/** Early TREC topics are numbered `051` and their qrels `51`, and a spreadsheet may write `51.0`, `5.1E+01` or `1,051`. */
export function topicId(text: string): string {
  const plain = text.normalize('NFKC');
  if (/^[1-9](\.\d+)?e\+0\d$/i.test(plain)) return String(Number(plain));
  return /^0*(\d+?)(?:[.,]0)?$/.exec(plain.replace(/(?<=^\d{1,3})[, ](?=\d{3}$)/, ''))?.[1] ?? text;
}

/** A formula's failure starts with `#` as a comment does, but stands where data should. */
export function refuseSpreadsheetError(path: string, line: number, cell: string): void {
  const error = /^"?(#(?:N\/A|(?:DIV\/0|REF|VALUE|NUM|NULL|SPILL)!|NAME\?))/.exec(cell)?.[1];
  if (error) throw faultAt(path, line, `a cell holds the spreadsheet error ${error}.`);
}

/** A number as a program or a spreadsheet writes it. `1,234` could be either of two numbers, and is refused. */
export function parseNumber(path: string, line: number, what: string, text: string): number {
  const signed = text.normalize('NFKC').replace('−', '-');
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(signed)) {
    throw faultAt(path, line, `the comma in the ${what} "${text}" is ambiguous. Use a decimal point and no commas.`);
  }
  const plain = signed.replace(/(?<=\d)(?:[,.](?=\d{3}[,.]\d)| (?=\d{3}))/g, '').replace(',', '.');
  if (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain)) return Number(plain);
  throw faultAt(path, line, `the ${what} "${text}" is not a number.`);
}
