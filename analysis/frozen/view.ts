import { type CheerioAPI, load } from 'cheerio';
import { escapeUTF8 } from 'entities';
import { fileTypeOf, type PageSource } from '../../files/file-type.ts';
import { outlineOf, readSource } from '../analyse.ts';
import { decode } from '../read/decode.ts';
import type { Outline } from '../structure/types.ts';

/** Style sheets and images by their absolute addresses. */
export type Assets = Map<string, PageSource>;

/** Whatever runs, fetches, navigates or changes how the bytes are read. */
const REMOVED =
  'script, template, iframe, frame, frameset, noframes, noembed, object, embed, applet, portal, fencedframe, source, track, link, base, ' +
  'meta:not([name=viewport]), meta[http-equiv], animate, set';
const OUTSIDE_ATTRIBUTE =
  /^(on.*|src|srcset|srcdoc|background|poster|ping|action|formaction|target|download|manifest|autofocus|contenteditable)$/;
const CSS_IMPORT = /@import\s*(?:url\([^)]*\)|"[^"]*"|'[^']*')[^;]*;?/gi;
const CSS_OUTSIDE_URL = /url\((?!\s*["']?(?:data:|#))[^()]*\)/gi;

/** Some pages hide or lock themselves until a script has run. */
const UNVEIL =
  '<style>html, body { visibility: visible !important; opacity: 1 !important } html { overflow: auto !important }</style>';

function parse(source: PageSource): { $: CheerioAPI; resolve: (address?: string) => string | undefined } {
  // Without scripts a browser shows what is in <noscript>, which is often a page's only real images.
  const $ = load(decode(source), { scriptingEnabled: false });
  // A page saved from a browser has its <noscript> markup as text, and that text would be written out as markup again.
  for (const element of $('noscript')) {
    if ($(element).children().length === 0 && $(element).text().includes('<')) $(element).remove();
    else $(element).replaceWith($(element).contents());
  }
  // Fetching a tracking pixel would tell a third party of the study.
  $('img[width=1], img[width=0]').remove();
  const base = URL.parse($('base[href]').attr('href') ?? '', source.url)?.href ?? source.url;
  return { $, resolve: (address) => (address ? URL.parse(address.trim(), base)?.href : undefined) };
}

const SHEETS = 'link[rel~=stylesheet i]:not([rel~=alternate i], [media=print])';

/** Lazy loaders keep the real address beside a placeholder. */
function imageAddress({ attribs }: { attribs: Record<string, string> }): string | undefined {
  return attribs['data-src'] ?? attribs.src;
}

/** The addresses of a page's style sheets and then of its images. */
export function listAssets(source: PageSource): string[] {
  const { $, resolve } = parse(source);
  const addresses = [...[...$(SHEETS)].map((link) => link.attribs.href), ...[...$('img')].map(imageAddress)];
  return [...new Set(addresses.map(resolve))].filter((url): url is string => /^https?:/.test(url ?? ''));
}

function ownCss(css: string): string {
  return css
    .replaceAll(CSS_IMPORT, '')
    .replaceAll(CSS_OUTSIDE_URL, 'none')
    .replaceAll('</', String.raw`<\/`);
}

function dataUrl(asset: PageSource | undefined): string | undefined {
  const type = asset?.contentType?.match(/^image\/[\w.+-]+/)?.[0];
  return type && `data:${type};base64,${Buffer.from(asset!.bytes).toString('base64')}`;
}

/**
 * A page as one document that needs no script and no network, and whose links lead nowhere else unless it `keepsLinks`.
 * The content security policy that it is served under enforces the same; this makes it look right there, and safe where
 * it is saved.
 */
export function frozenView(source: PageSource, assets: Assets, { keepsLinks = false } = {}): string {
  const { $, resolve } = parse(source);
  const assetAt = (address?: string): PageSource | undefined => assets.get(resolve(address) ?? '');
  for (const link of $(SHEETS)) {
    const sheet = assetAt(link.attribs.href);
    if (sheet) $(link).replaceWith($('<style>').attr('media', link.attribs.media).text(decode(sheet)));
  }
  for (const style of $('style')) $(style).text(ownCss($(style).text()));
  $(REMOVED).remove();
  for (const element of $('*')) {
    if (!('attribs' in element)) continue;
    const { attribs, name } = element;
    const address = name === 'img' ? imageAddress(element) : undefined;
    for (const attribute of Object.keys(attribs)) if (OUTSIDE_ATTRIBUTE.test(attribute)) delete attribs[attribute];
    const image = address?.startsWith('data:image/') ? address : dataUrl(assetAt(address));
    if (image) attribs.src = image;
    if (attribs.style) attribs.style = ownCss(attribs.style);
    if (attribs.href === undefined || attribs.href.startsWith('#')) continue;
    const target = keepsLinks && name === 'a' && resolve(attribs.href);
    attribs.href = target && /^https?:/.test(target) ? target : '#';
  }
  // A field would take the answer keys for typing.
  $('input, textarea, select, button').attr('disabled', '');
  $('html').attr('data-frozen', '');
  $('head').prepend('<meta charset="utf-8">').append(UNVEIL);
  return $.html();
}

/** The view of a page that has no markup of its own, such as a PDF. */
export function plainView({ title, lines, clutter }: Outline): string {
  const tagOf = ({ kind, block }: Outline['lines'][number]): string =>
    kind === 'heading' ? 'h2' : block === 'code' ? 'pre' : 'p';
  const all = [...lines, ...clutter].sort((a, b) => a.unit - b.unit);
  const body = all.map((line) => `<${tagOf(line)}>${escapeUTF8(line.text)}</${tagOf(line)}>`).join('\n');
  return `<!doctype html><html data-frozen><meta charset="utf-8"><title>${escapeUTF8(title)}</title>
<style>body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 Georgia, serif }</style>
<h1>${escapeUTF8(title)}</h1>\n${body}`;
}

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
