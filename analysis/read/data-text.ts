import { unescape } from 'node:querystring';
import { decodeHTML } from 'entities/decode';
import { escapeText } from 'entities/escape';
import { typeOf } from './facts/declared.ts';
import type { Script } from './html/parse.ts';
import { MAX_DATA_DEPTH, MAX_DATA_VALUES } from './limits.ts';
import { objectsIn, parseJson } from './linked-data.ts';
import { htmlOfMarkdown } from './markdown.ts';
import type { LinkedData } from './types.ts';

// A page that a script draws often carries its text as data. These functions give that text as HTML.

const TEXT_KEY =
  /(?:body|content|html|text|markdown|description|rendered|answer|paragraphs?|raw|^value|copy|story|article)$/i;
const TITLE_KEY = /^(?:title|headline|heading|question)$/i;
/** What lies under these is the site's furniture, or is about other pages. */
const FURNITURE_KEY =
  /i18n|intl|messages|translat|locale|dictionar|config|settings|seo|^meta|^og|footer|^header|^nav|menu|cookie|consent|legal|banner|modal|dialog|tooltip|promo|newsletter|related|recommend|popular|trending|comments|author|error|notFound|css|style/i;
const BLOCK_TYPE = /^(?:p|paragraph|block|normal|(?:h|heading[-_]?)([1-6])?)$/i;
const LEAST_PROSE_LENGTH = 80;
/** Where a script hands over its state: `window.__DATA__ =`, `var initialState =` or SvelteKit's call to start. */
const STATE =
  /(?:\b(?:window|self|var|let|const|[A-Z]\w{1,20})[. ]|window\[["'])\s*\w{0,40}(?:__|STATE|State|DATA|Data|Conte[nx]t)\w{0,40}["'\]]*\s*=\s*(?=[{[(]|JSON)|\bkit\.start\(/;
const HTML_TAG = /<\/(?:p|div|li|h\d|a|b|strong|em|span)>|<br ?\/?>/;
const PARTS = 'mainEntity acceptedAnswer suggestedAnswer recipeInstructions step itemListElement liveBlogUpdate'.split(
  ' ',
);
const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const STRING_FIELD = new RegExp(String.raw`[{,]\s*"?(\w+)"?\s*:\s*(${STRING})`, 'g');
const STREAMED_PART = new RegExp(String.raw`^\s*self\.__next_f\.push\(\[1,\s*(${STRING})`);

/** Text that is for subscribers only is not read from behind its wall. */
export function isPaidFor(linkedData: LinkedData[]): boolean {
  return linkedData.some(
    ({ isAccessibleForFree: isFree }) => isFree === false || /^false$/i.test(typeof isFree === 'string' ? isFree : ''),
  );
}

/** The article, recipe, product or questions and answers that JSON-LD holds. */
export function htmlOfLinkedData(linkedData: LinkedData[]): string {
  const write = (object: LinkedData, depth: number): string => {
    const { headline, name, articleBody, text, description, recipeIngredient } = object;
    const title = headline ?? name;
    const body = asHtml(articleBody ?? text ?? description);
    // The comments of a forum's post are its replies.
    const parts = (typeOf(object).includes('Forum') ? ['comment'] : PARTS)
      .flatMap((key) => (depth < 4 ? (object[key] ?? []) : []))
      .map((part) => (objectsIn(part)[0] ? write(objectsIn(part)[0], depth + 1) : asHtml(part)));
    const ingredients = [recipeIngredient ?? []].flat().map((item) => `<li>${asHtml(item)}</li>`);
    const rest = `${body}<ul>${ingredients.join('')}</ul>${parts.join('')}`;
    // A step's name is often only the start of its text.
    const hasTitle = typeof title === 'string' && (depth === 0 || !body.includes(title.slice(0, 30)));
    return (hasTitle ? heading(title, depth + 1) : '') + rest;
  };
  return linkedData
    .flatMap((object): LinkedData[] =>
      /(?:Web|Item)Page/.test(typeOf(object)) ? objectsIn(object.mainEntity) : [object],
    )
    .filter((object) => /Article|Posting|Report|Recipe|HowTo|FAQPage|QAPage|Product|Event/.test(typeOf(object)))
    .map((object) => write(object, 0))
    .reduce((longest, html) => (html.length > longest.length ? html : longest), '');
}

/** The prose in the data that Next, Nuxt and their like leave in a page for their scripts. */
export function htmlOfState(scripts: Script[]): string {
  const writer = new StateWriter();
  let stream = '';
  for (const { type, code } of scripts) {
    if (type.includes('ld+json')) continue;
    const source = code();
    const assignment = STATE.exec(source);
    const streamed = STREAMED_PART.exec(source)?.[1];
    if (streamed) stream += parseJson(streamed) ?? '';
    else if (type === 'application/json') writer.add(parseJson(source));
    else if (assignment)
      writer.add(
        dataIn(
          source
            .slice(assignment.index + assignment[0].length)
            .trimEnd()
            .replace(/;$/, ''),
        ),
      );
  }
  // Next streams rows of JSON, and long texts between them that are counted in bytes.
  const bytes = Buffer.from(stream);
  for (let at = 0; at < bytes.length;) {
    const [head = '', length] = /^[\da-f]*:(?:T([\da-f]+),)?/.exec(bytes.toString('latin1', at, at + 30)) ?? [];
    const start = at + head.length;
    at = length ? start + Number.parseInt(length, 16) : bytes.indexOf('\n', start) + 1 || bytes.length;
    const row = bytes.toString('utf8', start, at);
    writer.add(length ? { text: row } : parseJson(row));
  }
  return writer.html;
}

/** State may be JSON, JSON in a string, or a program, which is never run: only its fields that are strings are read. */
function dataIn(code: string): unknown {
  const encoded = /^JSON\.parse\(decodeURIComponent\(["']([^"]*)["']\)\)$/.exec(code)?.[1];
  if (encoded) return parseJson(unescape(encoded));
  const quoted = /^JSON\.parse\((".*")\)$/s.exec(code)?.[1];
  const data = parseJson(quoted ? String(parseJson(quoted)) : code);
  return data ?? Array.from(code.matchAll(STRING_FIELD), ([, key, value]) => ({ [key]: parseJson(value) }));
}

class StateWriter {
  html = '';
  readonly #written = new Set<string>();
  #valuesLeft = MAX_DATA_VALUES;
  /** Nuxt keeps its values in one list, and has their places in it where they belong. */
  #table: unknown[] | undefined;

  add(data: unknown): void {
    const isTable =
      Array.isArray(data) &&
      (['Reactive', 'ShallowReactive'].includes(data[0]?.[0]) || typeof data[0]?.data === 'number');
    this.#table = isTable ? data : undefined;
    this.html += this.#write(isTable ? 0 : data, '', 0);
  }

  #write(stored: unknown, key: string, depth: number): string {
    const value = this.#valueOf(stored);
    if (depth > MAX_DATA_DEPTH || this.#valuesLeft-- <= 0) return '';
    if (typeof value === 'string') {
      // The answer to a request may be kept as it came.
      if (value.startsWith('{"')) return this.#write(parseJson(value), key, depth + 1);
      return (TEXT_KEY.test(key) || value.startsWith('<p>')) && isProse(value, key) ? this.#once(asHtml(value)) : '';
    }
    if (typeof value !== 'object' || value === null) return '';
    if (Array.isArray(value)) {
      const tag = value[0] === '$' && /^(?:p|li|h[1-6])$/.test(value[1]) ? value[1] : undefined;
      if (tag) return this.#once(`<${tag}>${escapeText(this.#leaves(value[3], depth))}</${tag}>`);
      // A short paragraph counts if it stands among long ones.
      const isText = TEXT_KEY.test(key) && value.every((item) => typeof item === 'string');
      if (isText && value.some((item) => isProse(item, key))) return this.#once(asHtml(value));
      return value.map((item) => this.#write(item, key, depth + 1)).join('');
    }
    const fields = value as LinkedData;
    const block = this.#richText(fields, depth);
    if (block) return this.#once(block);
    const keys = Object.keys(fields).filter((name) => !FURNITURE_KEY.test(name));
    const body = keys.map((name) => this.#write(fields[name], name, depth + 1)).join('');
    const title = this.#valueOf(fields[keys.find((name) => TITLE_KEY.test(name)) ?? '']);
    return body && typeof title === 'string' ? this.#once(heading(title, 2)) + body : body;
  }

  /** A paragraph or a heading as content editors store it: a type, and its text in pieces. */
  #richText(fields: LinkedData, depth: number): string | undefined {
    const type = this.#valueOf(fields.style ?? fields.nodeType ?? fields.type ?? fields._type);
    const match = typeof type === 'string' ? BLOCK_TYPE.exec(type) : null;
    const text = match && this.#leaves(fields, depth);
    if (!text) return undefined;
    return /^h/i.test(match[0]) ? heading(text, Number(match[1] ?? 2)) : asHtml(text);
  }

  #leaves(stored: unknown, depth: number): string {
    const value = this.#valueOf(stored);
    if (typeof value === 'string' || typeof value === 'number') return String(value);
    if (typeof value !== 'object' || value === null || depth > MAX_DATA_DEPTH || this.#valuesLeft-- <= 0) return '';
    if (Array.isArray(value))
      return value[0] === '$'
        ? this.#leaves(value[3], depth + 1)
        : value.map((item) => this.#leaves(item, depth + 1)).join('');
    const { text, value: own, children, content, data } = value as LinkedData;
    return this.#leaves(text ?? own ?? children ?? content ?? data, depth + 1);
  }

  /** An object in the list is given out once, since it may be named many times or hold itself. */
  #valueOf(stored: unknown): unknown {
    if (!this.#table || typeof stored !== 'number') return stored;
    const value = this.#table[stored];
    if (typeof value === 'object' || (typeof value === 'string' && value.length >= LEAST_PROSE_LENGTH))
      this.#table[stored] = undefined;
    return value;
  }

  #once(html: string): string {
    return this.#written.size < this.#written.add(html).size ? html : '';
  }
}

function isProse(text: string, key: string): boolean {
  // Programs describe their own settings, in a sentence or two.
  if (key === 'description' && text.length < 3 * LEAST_PROSE_LENGTH) return false;
  const start = text.slice(0, 2000).replace(/<[^<>]*>/g, ' ');
  return (
    start.length >= LEAST_PROSE_LENGTH &&
    /\p{L}[.!?](?:\s|$)|[。！？]/u.test(start) &&
    !/^\s*[{[]|[;{]\s*\}|=>|function ?\(/.test(start)
  );
}

function heading(text: string, level: number): string {
  return `<h${level}>${escapeText(text)}</h${level}>`;
}

/** A text in data may be HTML, Markdown or plain paragraphs. */
function asHtml(text: unknown): string {
  if (Array.isArray(text)) return text.map((part) => (typeof part === 'string' ? asHtml(part) : '')).join('');
  if (typeof text !== 'string') return '';
  if (HTML_TAG.test(text)) return `<div>${text}</div>`;
  if (text.startsWith('&lt;p')) return `<div>${decodeHTML(text)}</div>`;
  if (/^(?:#{1,6} |```)|\]\((?:http|\/)/m.test(text)) return htmlOfMarkdown(text);
  // The entities that it may have are left for the parser.
  return `<p>${text.replaceAll('<', '&lt;').replace(/\n+/g, '</p><p>')}</p>`;
}
