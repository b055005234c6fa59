import type { Box } from '../types.ts';

/** The computed properties that a snapshot records, by their CSS names. */
export const STYLE_PROPERTIES = [
  'display',
  'visibility',
  'opacity',
  'position',
  'float',
  'color',
  'background-color',
  'background-image',
  'border-top-width',
  'border-bottom-width',
  'border-left-width',
  'font-family',
  'font-size',
  'font-weight',
  'font-style',
  'text-decoration-line',
  'text-transform',
  'text-align',
  'white-space-collapse',
] as const;

export type ComputedStyle = Record<(typeof STYLE_PROPERTIES)[number], string>;

export interface SnapshotNode {
  /** In lower case, or `#text`. */
  tag: string;
  /** An index into `Snapshot.nodes`; -1 for the root. */
  parent: number;
  attributes?: Record<string, string>;
  /** Of a text node, as in the source. */
  text?: string;
  /** An index into `Snapshot.styles`. A text node has its parent's. */
  style: number;
  /** In whole pixels. Only a node that can be seen has one. */
  box?: Box;
}

/** A page as a browser laid it out, as plain data that can cross threads. */
export interface Snapshot {
  url?: string;
  title: string;
  width: number;
  height: number;
  /** Elements and text nodes in document order, from `<html>` down, hidden ones too. At most `MAX_DEPTH` deep. */
  nodes: SnapshotNode[];
  styles: ComputedStyle[];
  /** A PNG with the boxes' coordinates, if one was asked for. Of a very long page it shows only the top. */
  screenshot?: Uint8Array;
  /** The browser was given only the start of the page. */
  truncated?: boolean;
}
