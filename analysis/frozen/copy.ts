import { fileTypeOf, type PageSource } from '../../files/file-type.ts';
import { outlineOf, readSource } from '../analyse.ts';
import { type Assets, frozenView, listAssets, plainView } from './view.ts';

function isHtml({ bytes, contentType }: PageSource): boolean {
  return fileTypeOf(bytes, contentType).kind === 'markup' && !/^\s*text\/(?!html)/i.test(contentType ?? '');
}

/** The addresses of the style sheets and images that a page's view needs. */
export function assetsOf(source: PageSource): string[] {
  return isHtml(source) ? listAssets(source) : [];
}

/** A page of any kind as one HTML document, without scripts or outside references. */
export async function viewOf({
  source,
  assets,
  keepsLinks,
}: {
  source: PageSource;
  assets: Assets;
  keepsLinks?: boolean;
}): Promise<string> {
  if (fileTypeOf(source.bytes, source.contentType).kind === 'mhtml') {
    const saved = await (await import('../read/mhtml.ts')).unpackMhtml(source);
    return viewOf({ source: saved.page, assets: saved.assets, keepsLinks });
  }
  return isHtml(source) ? frozenView(source, assets, { keepsLinks }) : plainView(outlineOf(await readSource(source)));
}
