import { areaOf, enclose } from '../../../read/snapshot/boxes.ts';
import { collapsedText, isVisibleText } from '../../../read/snapshot/tree.ts';
import type { Snapshot } from '../../../read/snapshot/types.ts';
import type { Box } from '../../../read/types.ts';

/** What can be seen of a node and all below it. */
export interface Subtree {
  depth: number;
  characters: number;
  linkCharacters: number;
  textNodes: number;
  /** Runs of text that stand as a heading: by their tag, or larger or bolder than the page's usual text. */
  titles: number;
  headings: number;
  imageArea: number;
  fields: number;
  /** The children that show text. */
  parts: number[];
  /** Its place among its parent's parts. */
  place: number;
  /** Around its text. */
  textBox?: Box;
  /** Its first and last visible text nodes. */
  first: number;
  last: number;
  /** Of the heading tag that it is or lies in, else 0. */
  headingLevel: number;
  inLink: boolean;
}

export interface PageSubtrees {
  subtrees: Subtree[];
  /** The font size of most characters. */
  usualSize: number;
}

const FIELD_TAGS = new Set(['input', 'select', 'textarea', 'button']);
const MEDIA_TAGS = new Set(['img', 'svg', 'video', 'canvas', 'iframe', 'object', 'embed']);
const MAX_TITLE_LENGTH = 100;

export function measureSubtrees({ nodes, styles }: Snapshot): PageSubtrees {
  const subtrees: Subtree[] = [];
  const bySize = new Map<string, number>();
  nodes.forEach((node, index) => {
    const above: Subtree | undefined = subtrees[node.parent];
    const visible = isVisibleText(node);
    const characters = visible ? collapsedText(node).length : 0;
    const size = styles[node.style]['font-size'];
    if (visible) bySize.set(size, (bySize.get(size) ?? 0) + characters);
    subtrees.push({
      depth: above ? above.depth + 1 : 0,
      characters,
      linkCharacters: above?.inLink ? characters : 0,
      textNodes: Number(visible),
      titles: 0,
      headings: 0,
      imageArea: node.box && MEDIA_TAGS.has(node.tag) ? areaOf(node.box) : 0,
      fields: Number(node.box !== undefined && FIELD_TAGS.has(node.tag)),
      parts: [],
      place: 0,
      textBox: visible ? node.box : undefined,
      first: visible ? index : -1,
      last: visible ? index : -1,
      headingLevel: /^h[1-6]$/.test(node.tag) ? Number(node.tag[1]) : (above?.headingLevel ?? 0),
      inLink: node.tag === 'a' || (above?.inLink ?? false),
    });
  });
  const usualSize = parseFloat([...bySize].sort((a, b) => b[1] - a[1])[0]?.[0]) || 16;

  for (let index = nodes.length - 1; index >= 0; index--) {
    const own = subtrees[index];
    const { tag, text, style, parent } = nodes[index];
    own.parts.reverse().forEach((part, place) => (subtrees[part].place = place));
    if (own.characters && /^h[1-6]$/.test(tag)) own.headings = 1;
    if (text !== undefined && own.characters && own.characters <= MAX_TITLE_LENGTH) {
      const standsOut =
        parseFloat(styles[style]['font-size']) > usualSize || Number(styles[style]['font-weight']) >= 600;
      own.titles = Number(standsOut || own.headingLevel > 0);
    }
    if (parent < 0) continue;
    const above = subtrees[parent];
    above.imageArea += own.imageArea;
    above.fields += own.fields;
    if (!own.textBox) continue;
    above.characters += own.characters;
    above.linkCharacters += own.linkCharacters;
    above.textNodes += own.textNodes;
    above.titles += own.titles;
    above.headings += own.headings;
    above.parts.push(index);
    above.textBox = enclose(above.textBox, own.textBox);
    above.first = own.first;
    if (above.last < 0) above.last = own.last;
  }
  return { subtrees, usualSize };
}
