import { CONTEXT_FEATURES, contextRow, UNIT_FEATURES, unitRow } from './features.ts';
import type { Lines } from './traits.ts';

export function headingFeatureNames(offsets: number[]): string[] {
  return offsets.flatMap((offset) =>
    offset === 0 ? UNIT_FEATURES : CONTEXT_FEATURES.map((name) => `${name}(${offset > 0 ? '+' : ''}${offset})`),
  );
}

/** Calls `use` with each line's features. The row is only good until `use` returns. */
export function mapHeadingRows<T>(lines: Lines, offsets: number[], use: (row: Float32Array) => T): T[] {
  const row = new Float32Array(headingFeatureNames(offsets).length);
  return lines.traits.map((_, line) => {
    let filled = 0;
    for (const offset of offsets) {
      const part = offset === 0 ? unitRow(lines, line) : contextRow(lines, line, line + offset);
      row.set(part, filled);
      filled += part.length;
    }
    return use(row);
  });
}
