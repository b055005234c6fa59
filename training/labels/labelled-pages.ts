import { statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import type { z } from 'zod';
import { type LineLabel, structureFromLabels } from '../../analysis/labels/labels.ts';
import { labelledPageSchema, namesUnits, toLineLabel } from '../../analysis/labels/schema.ts';
import type { PageSource } from '../../files/file-type.ts';
import { InputError } from '../../files/input-error.ts';
import { readJsonLines } from '../../files/json-lines.ts';
import { MAX_FILE_PAGE_BYTES } from '../../files/limits.ts';
import { readPageFile } from '../../files/page-files.ts';
import { faultAt } from '../../files/text.ts';
import type { GoldLine } from '../measures.ts';

/** What is known of a page, as plain text. A set may have any of these. */
export interface Gold {
  title?: string;
  mainText?: string;
  /** The headline may be the first of them. */
  headings?: GoldLine[];
  /** The main content's lines in order. Those with a level are headings. */
  lines?: GoldLine[];
}

/** A page has either `labels`, which name its units exactly, or the texts of `Gold`, which must be aligned to them. */
export interface LabelledPage extends Gold {
  id: string;
  /** The name of its folder or label file. */
  set: string;
  /** The label's file and line, for messages. */
  where: string;
  /** The saved page's absolute path. */
  path: string;
  url?: string;
  /** Of a page that the editor saved, what stands for its site if it has no address. */
  collection?: string;
  contentType?: string;
  pageType?: string;
  labelledBy?: string;
  labels?: LineLabel[];
  /** The record's other fields. */
  other: Record<string, unknown>;
}

const FOLDER_LABELS = 'gold.jsonl';

/** The editor names a saved page by its hash. */
const SAVED_BY_EDITOR = /^pages\/[\da-f]{16}\.\w+$/;

/** A search result's id names its collection. A study's ids do not, but all of a study's pages have one source. */
function collectionOf(id: string, saved: string, file: string): string | undefined {
  return /^\/collections\/[^/]+/.exec(id)?.[0] ?? (SAVED_BY_EDITOR.test(saved) ? setOf(file) : undefined);
}

function setOf(file: string): string {
  return basename(file) === FOLDER_LABELS ? basename(dirname(resolve(file))) : basename(file, extname(file));
}

function toLabelledPage({ record, where }: Located<z.infer<typeof labelledPageSchema>>, file: string): LabelledPage {
  const { version: _, id, source, path, lines, title, mainText, headings, ...rest } = record;
  const { url, contentType, pageType, labelledBy, ...other } = rest;
  const saved = source ?? path ?? (id && `pages/${id}.html.gz`);
  if (!saved) throw new InputError(`${where}: "source" must give the path of the saved page.`);
  if (/^https?:/i.test(saved)) {
    throw new InputError(
      `${where}: labels hold only for the page as it was. Save it, give its path as "source" and its address as "url".`,
    );
  }
  const absolute = resolve(dirname(file), saved.replaceAll('\\', '/'));
  const origin = { set: setOf(file), where, url, collection: collectionOf(id ?? saved, saved, file) };
  const page = { id: id ?? saved, ...origin, path: absolute, contentType, pageType, labelledBy, other };
  if (lines && namesUnits(lines)) return { ...page, labels: lines.map(toLineLabel) };
  const texts = lines?.map(({ text, level }) => ({ text: text!, level: level ?? undefined }));
  return { ...page, title, mainText, headings: headings ?? texts?.filter((line) => line.level), lines: texts };
}

/** Reads a label file, or a folder with `gold.jsonl` in it. The pages themselves are read by `readLabelledSource`. */
export async function readLabelledSet(path: string): Promise<LabelledPage[]> {
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, FOLDER_LABELS) : path;
  const pages = new Map<string, LabelledPage>();
  for (const located of await readRecords(file, labelledPageSchema)) {
    const page = toLabelledPage(located, file);
    const first = pages.get(page.id);
    if (first) throw new InputError(`${page.where}: the page "${page.id}" is labelled already, at ${first.where}.`);
    pages.set(page.id, page);
  }
  if (pages.size === 0) throw new InputError(`${file}: the file has no labelled pages.`);
  return [...pages.values()];
}

export async function readLabelledSets(paths: readonly string[]): Promise<LabelledPage[]> {
  return (await Promise.all(paths.map(readLabelledSet))).flat();
}

export async function readLabelledSource({ path, where, url, contentType }: LabelledPage): Promise<PageSource> {
  const { bytes, truncated } = await readPageFile(path).catch((error: Error) => {
    throw new InputError(`${where}: the saved page cannot be read. ${error.message}`);
  });
  // The labels are for the whole page.
  if (truncated) throw new InputError(`${where}: ${path} is over ${MAX_FILE_PAGE_BYTES >> 20} MB.`);
  return { bytes, url, contentType };
}

/** A few labels may miss after a change to the unit splitter. More than this share means another page. */
const MAX_UNMATCHED = 0.5;

/** The structure that a page's exact labels give its units. */
export function labelledStructure(
  { labels = [], where, path }: LabelledPage,
  units: readonly { text: string }[],
): ReturnType<typeof structureFromLabels> {
  const structure = structureFromLabels(units, labels);
  if (structure.unmatched.length <= labels.length * MAX_UNMATCHED) return structure;
  throw new InputError(
    `${where}: ${structure.unmatched.length} of the ${labels.length} labelled lines are not in ${path}. Is it the page that was labelled?`,
  );
}

/** Says which of a page's labels name no line of it. They are left out, and may be a slip of the keyboard. */
export function warnOfUnmatchedLabels(page: LabelledPage, units: readonly { text: string }[]): void {
  const unmatched = page.labels ? labelledStructure(page, units).unmatched : [];
  if (unmatched.length === 0) return;
  const first = `lines[${page.labels!.indexOf(unmatched[0])}]`;
  const which = unmatched.length > 1 ? `${first} and ${unmatched.length - 1} more are` : `${first} is`;
  console.error(`skimtree: ${page.where}: ${which} not on the page, and left out.`);
}

/** A page's labels as the texts that the measures take, whichever form they came in. */
export function goldOf(page: LabelledPage, units: readonly { text: string }[]): Gold {
  if (!page.labels) return page;
  const { roles, parents } = labelledStructure(page, units);
  const headline = roles.indexOf('headline');
  const lines = new Map<number, GoldLine>();
  roles.forEach((role, unit) => {
    if (role === 'clutter') return;
    const above = lines.get(parents[unit] < 0 ? headline : parents[unit]);
    const level = role === 'text' ? undefined : (above?.level ?? 0) + 1;
    lines.set(unit, { text: units[unit].text, level, under: above?.text ?? null });
  });
  const content = [...lines].filter(([unit]) => unit !== headline);
  return {
    title: units[headline]?.text,
    mainText: content.map(([, line]) => line.text).join('\n'),
    headings: [...lines.values()].filter((line) => line.level),
    lines: [...lines.values()],
  };
}

export interface Located<T> {
  record: T;
  /** The file and line, with which a message about the record starts. */
  where: string;
}

function describeIssue({ path, message }: z.core.$ZodIssue): string {
  const field = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  return field ? `${field.replace(/^\./, '')}: ${message}` : message;
}

/** The checked records of a JSON Lines file. A null field counts as a missing one. */
export async function readRecords<T>(file: string, schema: z.ZodType<T>): Promise<Located<T>[]> {
  const records: Located<T>[] = [];
  for await (const { line, value } of readJsonLines(file)) {
    const checked = schema.safeParse(Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null)));
    if (!checked.success) throw faultAt(file, line, `${describeIssue(checked.error.issues[0])}.`);
    records.push({ record: checked.data, where: `${file}, line ${line}` });
  }
  return records;
}
