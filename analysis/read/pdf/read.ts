import { getDocumentProxy } from 'unpdf';
import type { PageSource } from '../../../files/file-type.ts';
import { InputError } from '../../../files/input-error.ts';
import { readDate } from '../facts/dates.ts';
import { MAX_NAME_LENGTH, MAX_PDF_PAGES } from '../limits.ts';
import { readPage } from '../read.ts';
import type { Page } from '../types.ts';
import { blocksOf, type Face, faceOfFont, type PdfBlock } from './blocks.ts';
import { bookmarksOf, type PdfDocument } from './bookmarks.ts';
import { linesOf, type PdfLine, type TextRun } from './lines.ts';
import { markupOf } from './markup.ts';

/** No code is compiled from the file, no picture is decoded and nothing is printed. */
const READER_OPTIONS = { isEvalSupported: false, disableFontFace: true, maxImageSize: 1, verbosity: 0 };

/** Programs put the file's name, or a word for "none", where the title belongs. */
const NO_TITLE = /^(?:untitled|microsoft word|\S*$)|\.\w{2,4}$/i;

/** Reads a PDF's text into the same units as a web page's. */
export async function readPdf({ bytes, url, truncated }: PageSource, mostPages: number = MAX_PDF_PAGES): Promise<Page> {
  let document: PdfDocument | undefined;
  let blocks: PdfBlock[];
  let info: { Title?: string; Language?: string | null; Author?: string; CreationDate?: string };
  try {
    // pdf.js takes the buffer away from its caller.
    document = await getDocumentProxy(new Uint8Array(bytes), READER_OPTIONS);
    blocks = await readBlocks(document, Math.min(document.numPages, mostPages));
    info = (await document.getMetadata()).info;
    truncated ||= document.numPages > mostPages;
  } catch (error) {
    if ((error as Error).name === 'PasswordException') throw new InputError('This PDF needs a password.');
    throw new InputError(`This PDF is ${truncated ? 'too large or cut short' : 'damaged'}.`, { cause: error });
  } finally {
    await document?.loadingTask.destroy();
  }
  if (blocks.length === 0) throw new InputError('This PDF has no text, only pictures.');
  const title = info.Title?.trim() ?? '';
  const meta = { title: NO_TITLE.test(title) ? '' : title, language: info.Language ?? undefined };
  const page = readPage({
    bytes: Buffer.from(markupOf(blocks)),
    contentType: 'text/html; charset=utf-8',
    url,
    truncated,
  });
  // A date on the first page is the work's own. The file may have been made long after.
  const published = page.meta.published ?? readDate(/^D:(\d{8})/.exec(info.CreationDate ?? '')?.[1]);
  const author = page.meta.author ?? (info.Author?.trim().slice(0, MAX_NAME_LENGTH) || undefined);
  return { ...page, isDeclared: blocks.some(({ level }) => level), meta: { ...page.meta, ...meta, published, author } };
}

async function readBlocks(document: PdfDocument, pageCount: number): Promise<PdfBlock[]> {
  const pages: PdfLine[][] = [];
  const faces = new Map<string, Face>();
  for (let number = 1; number <= pageCount; number++) {
    const page = await document.getPage(number);
    const { items } = await page.getTextContent();
    const lines = linesOf(items as TextRun[], number);
    const newFonts = lines.filter(({ font, uniform }) => uniform && !faces.has(font));
    // A font's name, which tells bold from plain, is known only once a page that uses it has been laid out.
    if (newFonts.length > 0) await page.getOperatorList();
    for (const { font } of newFonts) {
      faces.set(font, faceOfFont((page.commonObjs.has(font) && page.commonObjs.get(font).name) || ''));
    }
    pages.push(lines);
    page.cleanup();
  }
  return blocksOf(pages, faces, await bookmarksOf(document));
}
