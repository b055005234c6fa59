import { styleText } from 'node:util';
import type { Post, SectionNode } from '../../analysis/structure/types.ts';
import type { Span } from '../../analysis/text/tokens.ts';
import { printable } from '../messages.ts';

interface ShownNode extends SectionNode {
  marks?: Span[];
}

export interface Terminal {
  /** Lines are wrapped to this many columns. */
  width?: number;
  color?: boolean;
}

export function terminalOf(stream: NodeJS.WriteStream): Terminal {
  return stream.isTTY ? { width: stream.columns, color: stream.hasColors() } : {};
}

/** Longer lines are hard to read, however wide the terminal is. */
const MAX_WIDTH = 110;
const MIN_WIDTH = 20;

/** An outline or a summary as indented text, with the query's words marked on a terminal. */
export function writeTree(
  { title, sections }: { title: string; sections: ShownNode[] },
  terminal: Terminal,
  indent = '',
): string {
  const lines = title
    ? [...writeNode({ kind: 'heading', block: 'heading', text: title }, indent, '', terminal), '']
    : [];
  const visit = (node: ShownNode, margin: string): void => {
    const sign = node.kind === 'heading' ? '▾ ' : node.block === 'list-item' ? '• ' : '';
    const shown = node.post && node.text === '' ? { ...node, text: describePost(node.post) } : node;
    const mark = node.post?.role === 'comment' ? `${sign}(comment) ` : sign;
    for (const line of writeNode(shown, margin, mark, terminal)) lines.push(line);
    for (const child of node.children ?? []) visit(child, `${margin}  `);
  };
  for (const node of sections) visit(node, indent);
  return lines.join('\n');
}

/** In brackets, since these are not the page's words. */
function describePost({ role, author, date, votes, accepted }: Post): string {
  const count = votes === undefined ? undefined : `${votes} ${Math.abs(votes) === 1 ? 'vote' : 'votes'}`;
  const name = role === 'opening' ? 'opening post' : role;
  return `(${[author ? `${name} by ${author}` : name, date, count, accepted && 'accepted'].filter(Boolean).join(', ')})`;
}

function writeNode(node: ShownNode, margin: string, sign: string, { width, color }: Terminal): string[] {
  const { text, kind, block, marks = [] } = node;
  const room = Math.max(MIN_WIDTH, Math.min(width ?? 0, MAX_WIDTH) - margin.length - 2);
  const line = width && block !== 'code' ? new RegExp(`\\S.{0,${room - 1}}(?=\\s|$)|\\S+`, 'gu') : /^.*$/gm;
  return Array.from(text.matchAll(line), ({ 0: piece, index }, i) => {
    let shown = color ? highlight(text, index, index + piece.length, marks) : printable(piece);
    if (color && kind === 'heading') shown = paint('bold', shown);
    return margin + (i === 0 ? sign : ' '.repeat(sign.length)) + shown;
  });
}

function highlight(text: string, from: number, to: number, marks: Span[]): string {
  let shown = '';
  for (const { start, end } of marks) {
    if (end <= from || start >= to) continue;
    shown += printable(text.slice(from, start));
    shown += paint('yellow', printable(text.slice(Math.max(from, start), (from = Math.min(end, to)))));
  }
  return shown + printable(text.slice(from, to));
}

/** A thread has no terminal of its own for Node to check. */
function paint(style: 'bold' | 'yellow', text: string): string {
  return styleText(style, text, { validateStream: false });
}
