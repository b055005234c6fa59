export type Role = 'clutter' | 'text' | 'heading' | 'headline';

export interface Mark {
  role: Role;
  /** Of a heading, from 1. Otherwise 0. */
  level: number;
}

export const MAX_LEVEL = 6;

/** The marks with some lines changed. A page has one headline, so an earlier one becomes a heading. */
export function withMark(marks: readonly Mark[], lines: number[], change: (mark: Mark) => Mark): Mark[] {
  const changed = [...marks];
  for (const line of lines) changed[line] = change(marks[line]);
  const headline = lines.find((line) => changed[line].role === 'headline');
  if (headline === undefined) return changed;
  return changed.map((mark, line) =>
    mark.role === 'headline' && line !== headline ? { role: 'heading', level: 1 } : mark,
  );
}

export function shifted(mark: Mark, step: number): Mark {
  return mark.role === 'heading' ? { ...mark, level: Math.min(MAX_LEVEL, Math.max(1, mark.level + step)) } : mark;
}

/** How many headings each line hangs under: the tree that the levels give. */
export function depthsOf(marks: readonly Mark[]): number[] {
  const open: number[] = [];
  return marks.map(({ role, level }) => {
    if (role !== 'heading') return role === 'text' ? open.length : 0;
    while ((open.at(-1) ?? 0) >= level) open.pop();
    return open.push(level) - 1;
  });
}
