import {
  labelsFromStructure,
  type LineLabel,
  type LineName,
  nameLines,
  structureFromLabels,
} from '../../../analysis/labels/labels.ts';
import type { Page, Unit } from '../../../analysis/read/types.ts';
import { findStructure } from '../../../analysis/structure/learned/method.ts';
import type { Role } from '../../../analysis/structure/types.ts';
import { describeLook } from '../inspection.ts';

export interface EditorLine extends LineName {
  text: string;
  role: Role;
  /** Of a heading, from 1. */
  level: number;
  look: string;
  /** A small likeness of its look, as CSS. */
  style: string;
}

function styleOf({ look, boldShare, linkShare }: Unit): string {
  const size = Math.min(22, Math.max(12, 14 + (look.fontSize - 16) / 2));
  return [
    `font-size:${size.toFixed(1)}px`,
    boldShare > 0.5 && 'font-weight:700',
    look.italic && 'font-style:italic',
    look.uppercase && 'text-transform:uppercase',
    (look.underline || linkShare > 0.5) && 'text-decoration:underline',
    look.preformatted && 'font-family:var(--mono)',
  ]
    .filter(Boolean)
    .join(';');
}

/** A page's lines as they were marked before or else as the default method reads them. */
export function editorLines(page: Page, marked?: LineLabel[], model?: string): EditorLine[] {
  const { units } = page;
  const structure = marked ? structureFromLabels(units, marked) : findStructure(page, model);
  const labels = labelsFromStructure(units, structure).values();
  return nameLines(units).map((name, index) => {
    const role = structure.roles[index];
    const level = role === 'clutter' ? 0 : (labels.next().value!.level ?? 0);
    const unit = units[index];
    return { ...name, text: unit.text, role, level, look: describeLook(unit), style: styleOf(unit) };
  });
}
