import { createRequire } from 'node:module';
import { escapeAttribute, escapeText } from 'entities/escape';
import type { MarkdownIt } from 'markdown-it';
import { extensions } from './markdown-extensions.ts';

// The libraries are loaded with the first Markdown page, which most runs never meet.
const require = createRequire(import.meta.url);
let parser: MarkdownIt | undefined;

/** YAML between lines of "---", or TOML between lines of "+++". A rule followed by prose is neither. */
const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n((?:#.*\n)*[\w"'-][^\n:=]*[:=][^]*?\n)?(?:\1|\.\.\.)[ \t]*(?:\n|$)/;
const FIELD = /^(\w+)[ \t]*[:=][ \t]*(?![>|[{])(["']?)(.+)\2$/gm;
const OWN_ID = /\s*\{#([\w:.-]+)\}$/;

/** CommonMark with GitHub's tables and footnotes, as HTML. Front matter becomes the title and the meta tags. */
export function htmlOfMarkdown(markdown: string): string {
  const text = markdown.replace(/\r\n?/g, '\n');
  const [frontMatter = '', , fields = ''] = FRONT_MATTER.exec(text) ?? [];
  const body = (parser ??= makeParser()).render(text.slice(frontMatter.length));
  let head = '';
  let headline = '';
  for (const [, name, , value] of fields.matchAll(FIELD)) {
    if (name !== 'title') head += `<meta name="${name}" content="${escapeAttribute(value)}">`;
    else {
      head += `<title>${escapeText(value)}</title>`;
      if (!body.startsWith('<h1')) headline = `<h1>${escapeText(value)}</h1>`;
    }
  }
  return `${head}<main><article>${headline}${body}</article></main>`;
}

function makeParser(): MarkdownIt {
  const Parser: typeof import('markdown-it').default = require('markdown-it');
  const made = new Parser({ html: true, linkify: true }).use(require('markdown-it-footnote')).use(extensions);
  // Without this, the name of a file such as README.md would be a link to Moldova.
  made.linkify.set({ fuzzyLink: false });
  made.core.ruler.before('inline', 'heading_ids', ({ tokens }) => nameHeadings(tokens));
  return made;
}

/** Gives headings the ids that GitHub gives them, so that the document's own links to them work. */
function nameHeadings(tokens: ReturnType<MarkdownIt['parse']>): void {
  const uses = new Map<string, number>();
  tokens.forEach((token, i) => {
    if (token.type !== 'heading_open') return;
    const words = tokens[i + 1];
    const id = OWN_ID.exec(words.content.slice(-200))?.[1] ?? slugOf(words.content);
    if (words.content.endsWith(`{#${id}}`)) words.content = words.content.slice(0, -id.length - 3).trimEnd();
    const earlier = uses.get(id) ?? 0;
    uses.set(id, earlier + 1);
    token.attrSet('id', earlier > 0 ? `${id}-${earlier}` : id);
  });
}

function slugOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/\]\([^()]*\)|<\/?[a-z][^<>]*>(?![^`]*`)|[^\p{L}\p{M}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}
