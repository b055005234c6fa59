import { closest, commonAncestor } from '../read/elements.ts';
import type { Element, Unit } from '../read/types.ts';

/** A longer line across a table is a note, and no name. */
const MAX_NAME_LENGTH = 80;

interface Group {
  /** The unit that names it. */
  name: number;
  box: Element;
  /** Of a group of rows: how its name is marked up, which tells its level. */
  markup?: string;
}

/**
 * For each unit in a tab's panel, in a group of rows or in a table with a short caption, the unit that names it. Names are
 * no headings, but "£17" means nothing without "Winter". A name may be in a group itself.
 */
export function findGroups(units: Unit[]): Map<number, number> {
  const groups = new Map<number, number>();
  const open: Group[] = [];
  for (let i = 0; i < units.length; i++) {
    const { node, opensPanel, block, text } = units[i];
    while (open.length > 0 && commonAncestor(open.at(-1)!.box, node) !== open.at(-1)!.box) open.pop();
    const group = opensPanel ? { name: i, box: node } : block === 'caption' ? captioned(node, i) : rowsUnder(units, i);
    if (group?.markup && open.at(-1)?.name !== i - 1) closeRows(open, group.markup);
    if (open.length > 0) groups.set(i, open.at(-1)!.name);
    if (group && text.length <= MAX_NAME_LENGTH) open.push(group);
  }
  return groups;
}

function captioned(node: Element, name: number): Group | undefined {
  const box = closest(node, 'caption')?.parent;
  return box && { name, box };
}

/** A row with one text names the rows under it, if it spans them or stands out. Else it is a row that lacks its values. */
function rowsUnder(units: Unit[], name: number): Group | undefined {
  const { cells, node, boldShare } = units[name];
  const next = units[name + 1];
  if (!next?.cells || cells?.some((text, at) => at > 0 && text !== '' && text !== cells[0])) return undefined;
  const row = closest(node, 'tr');
  const box = commonAncestor(node, next.node);
  if (!row || (box !== row.parent && box !== row.parent!.parent) || box.tag === 'td') return undefined;
  const [first, second] = row.children.filter((cell) => cell.tag !== undefined);
  if (!first) return undefined;
  const standsOut = boldShare === 1 && closest(next.node, 'tr')?.children.find(({ tag }) => tag)?.tag !== 'th';
  if (second && !first.attributes.colspan && !standsOut) return undefined;
  return { name, box, markup: `${row.attributes.class} ${first.tag} ${first.attributes.class} ${boldShare}` };
}

/** A group of rows ends the one that is marked up alike, or else all. */
function closeRows(open: Group[], markup: string): void {
  const alike = open.findIndex((group) => group.markup === markup);
  const from = alike >= 0 ? alike : open.findIndex((group) => group.markup !== undefined);
  if (from >= 0) open.length = from;
}
