import { fileTypeOf, notAPage, type PageSource } from '../files/file-type.ts';
import { InputError } from '../files/input-error.ts';
import { toOutline } from './outline.ts';
import { readPage } from './read/read.ts';
import type { Page } from './read/types.ts';
import { loadStructureMethod, type StructureOptions } from './structure-methods.ts';
import { findStructure } from './structure/learned/method.ts';
import type { Outline, StructureMethod } from './structure/types.ts';

export interface AnalysisOptions extends StructureOptions {
  /** How many pages of a PDF to read. */
  pdfPages?: number;
}

/** Reads HTML, Markdown, plain text, MHTML or a PDF into text units. Any other file is an InputError that says what it is. */
export async function readSource(source: PageSource, { pdfPages }: AnalysisOptions = {}): Promise<Page> {
  const type = fileTypeOf(source.bytes, source.contentType);
  if (type.kind === 'other') throw new InputError(`${notAPage(type.label)}.`);
  if (type.kind === 'pdf') return (await import('./read/pdf/read.ts')).readPdf(source, pdfPages);
  return type.kind === 'mhtml' ? (await import('./read/mhtml.ts')).readMhtml(source) : readPage(source);
}

export function outlineOf(page: Page, method: StructureMethod = findStructure): Outline {
  return toOutline(page, method(page));
}

/** From bytes to main content and sections: all the work that is the same for every query. */
export async function analyse(source: PageSource, options: AnalysisOptions = {}): Promise<Outline> {
  return outlineOf(await readSource(source, options), await loadStructureMethod(options));
}

/** Throws now for an unknown method or a bad model file, which would otherwise fail every page in turn. */
export async function checkAnalysisOptions(options: AnalysisOptions): Promise<Outline> {
  const page = readPage({ bytes: new TextEncoder().encode('<h1>Title</h1><p>Some text.') });
  // It passes for rendered, since some methods refuse any other page.
  page.elements[0].box = { x: 0, y: 0, width: 1, height: 1 };
  return outlineOf(page, await loadStructureMethod(options));
}
