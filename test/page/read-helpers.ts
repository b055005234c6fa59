import { readPage } from '../../analysis/read/read.ts';

export const pageOf = (html, more = {}) => readPage({ bytes: Buffer.from(html), ...more });
export const unitsOf = (html, more = {}) => pageOf(html, more).units;
export const textsOf = (html, more = {}) => unitsOf(html, more).map((unit) => unit.text);
