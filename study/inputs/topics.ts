import { load } from 'cheerio/slim';
import { InputError } from '../../files/input-error.ts';
import { parseJsonLine, textOf } from '../../files/json-lines.ts';
import { faultAt, readText } from '../../files/text.ts';
import { oneLine, readTable, TOPIC_NAMES, topicId } from './table.ts';

export interface Topic {
  /** Without white space, and without leading zeros if it is all digits. */
  id: string;
  query: string;
  description?: string;
  narrative?: string;
  /** The right answer to its task. */
  answer?: string;
}

type Draft = Partial<Topic> & { line: number };

/** What a table's columns and a JSON object's keys may be called. */
const REQUIRED = {
  id: ['id', ...TOPIC_NAMES, 'number', 'num', 'no'],
  query: ['query', 'title', 'querytext', 'text', 'keywords', 'question', 'topic'],
};
const OPTIONAL = {
  description: ['description', 'desc', 'question', 'task'],
  narrative: ['narrative', 'narr'],
  answer: ['answer', 'answers'],
};

/** Classic files seldom close a field: it runs to the next of these tags. */
const CLASSIC_TAG = /<(\/?(?:top|num|title|desc|narr|head|dom|con|fac|def|smry|nat|time))\s*>/i;
const CLASSIC_LABEL = /^(?:number|topic|description|narrative)\s*:\s*/i;

/** An array, a comment or a fence is not JSON Lines, but only that reader can say what is wrong with it. */
const JSON_START = /^(?:\s*(?:\/\/|#|```).*\n)*[\s[]*\{/;

/** Gives the line of each of a rising series of offsets. */
function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let counted = 0;
  return (offset) => {
    for (; counted < offset; counted++) if (text[counted] === '\n') line++;
    return line;
  };
}

function classicTopics(text: string): Draft[] {
  const lineAt = lineCounter(text);
  return [...text.matchAll(/<top(?:\s[^<>]*)?>(.*?)(?=<top[\s>]|$)/gis)].map((match) => {
    const parts = match[1].split(CLASSIC_TAG);
    const field = (tag: string): string | undefined => {
      const place = parts.findIndex((part, index) => index % 2 === 1 && part.toLowerCase() === tag);
      if (place < 0) return undefined;
      return oneLine(load(parts[place + 1].replaceAll('<', '&lt;'), { xml: true }).text()).replace(CLASSIC_LABEL, '');
    };
    const [id, query, description, narrative] = ['num', 'title', 'desc', 'narr'].map(field);
    return { line: lineAt(match.index), id, query, description, narrative };
  });
}

function xmlTopics(text: string): Draft[] {
  const $ = load(text, { xml: { lowerCaseTags: true, lowerCaseAttributeNames: true, withStartIndices: true } });
  const lineAt = lineCounter(text);
  return [...$('topic')].map((element) => {
    const topic = $(element);
    const field = (...tags: string[]): string | undefined =>
      tags.map((tag) => oneLine(topic.children(tag).first().text())).find(Boolean);
    return {
      line: lineAt(element.startIndex ?? 0),
      id: (topic.attr('number') ?? topic.attr('id') ?? field('number', 'num', 'id'))?.trim(),
      query: field('query', 'title'),
      description: field('description', 'desc', 'question'),
      narrative: field('narrative', 'narr'),
      answer: field('answer'),
    };
  });
}

function jsonTopics(path: string, text: string): Draft[] {
  return text.split('\n').flatMap((record, at) => {
    if (!record.trim()) return [];
    const value = parseJsonLine(path, { line: at + 1, text: record });
    // As in a table, a key fills only one field.
    const taken = new Set<string>();
    const fields = Object.entries({ ...REQUIRED, ...OPTIONAL }).map(([field, names]) => {
      const name = names.find((each) => !taken.has(each) && textOf(value, [each]));
      if (name) taken.add(name);
      return [field, name && textOf(value, [name])];
    });
    return { line: at + 1, ...Object.fromEntries(fields) };
  });
}

function tableTopics(path: string, text: string): Draft[] {
  // The Million Query track's lists are `907:kelp`.
  const tabbed = /^\s*\d+:/.test(text) ? text.replace(/^ *(\d+):(?:\d:)?/gm, '$1\t') : text;
  const rows = readTable(path, tabbed, {
    required: REQUIRED,
    optional: OPTIONAL,
    positions: (width) => (width === 2 ? ['id', 'query'] : undefined),
    expected: 'an id and a query, parted by a tab or a comma',
  });
  const [first, ...others] = rows.map(({ id }) => /\d/.test(topicId(id)));
  const opensFile = text.split('\n', rows[0].line - 1).every((line) => !/\w/.test(line));
  if (opensFile && !first && others.length > 0 && others.every(Boolean)) {
    throw faultAt(path, rows[0].line, 'this looks like a header. Name its columns "id" and "query".');
  }
  return rows;
}

/** Reads TREC's classic and XML topics, JSON Lines, TSV and CSV, told apart by what they hold. */
export async function readTopicFile(path: string): Promise<Topic[]> {
  const text = await readText(path);
  let drafts: Draft[];
  if (JSON_START.test(text)) drafts = jsonTopics(path, text);
  else if (/<top[\s>]/i.test(text)) drafts = classicTopics(text);
  else if (/^\s*</.test(text)) drafts = xmlTopics(text);
  else drafts = tableTopics(path, text);
  if (drafts.length === 0) throw new InputError(`${path} has no <top> or <topic> element.`);

  const lines = new Map<string, number>();
  return drafts.map(({ line, description, narrative, answer, ...draft }) => {
    if (!draft.id) throw faultAt(path, line, 'this topic has no number.');
    const id = topicId(draft.id);
    if (/\s/.test(id)) throw faultAt(path, line, `the id "${id}" holds a space, which runs and qrels cannot.`);
    if (lines.has(id)) throw faultAt(path, line, `topic ${id} is already on line ${lines.get(id)}.`);
    lines.set(id, line);
    // TREC's topics 201 to 250 have only a description.
    const query = draft.query || description;
    if (!query) throw faultAt(path, line, `topic ${id} has no query, title or description.`);
    return {
      id,
      query: oneLine(query),
      ...(description && { description: oneLine(description) }),
      ...(narrative && { narrative: oneLine(narrative) }),
      ...(answer && { answer: oneLine(answer) }),
    };
  });
}
