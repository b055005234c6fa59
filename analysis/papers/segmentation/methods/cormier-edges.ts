import type { Plane } from '../../../read/snapshot/image.ts';

/**
 * Gradients are ranked on this many levels: zero has its own, and the strong ones are 9% apart. Counts of two levels
 * share a 32-bit word, so a window of any size is moved by one pixel in 32 additions.
 */
const LEVELS = 64;
const WORDS = LEVELS / 2;
const STRONGEST_GRADIENT = 4 * 765;
const LEVEL_OF = Uint8Array.from({ length: STRONGEST_GRADIENT + 1 }, (_, gradient) =>
  Math.ceil(((LEVELS - 1) * Math.log1p(gradient / 12)) / Math.log1p(STRONGEST_GRADIENT / 12)),
);

/** For each level, what one pixel of it adds to the packed counts of "at most this level". */
const COUNTS_OF = Int32Array.from({ length: LEVELS * WORDS }, (_, i) => {
  const [level, word] = [Math.floor(i / WORDS), i % WORDS];
  return (level <= 2 * word ? 1 : 0) + (level <= 2 * word + 1 ? 0x10000 : 0);
});

/** The level of the Sobel gradient from above to below each pixel. */
function gradientLevels({ width, height, values }: Plane<Uint16Array>): Uint8Array {
  const levels = new Uint8Array(values.length);
  for (let y = 0; y < height; y++) {
    const above = Math.max(0, y - 1) * width;
    const below = Math.min(height - 1, y + 1) * width;
    let middle = values[below] - values[above];
    let left = middle;
    for (let x = 0; x < width; x++) {
      const right = x + 1 < width ? values[below + x + 1] - values[above + x + 1] : middle;
      levels[y * width + x] = LEVEL_OF[Math.abs(left + 2 * middle + right)];
      left = middle;
      middle = right;
    }
  }
  return levels;
}

/**
 * For each pixel, the probability that it lies on a horizontal edge: that its gradient stands out from the texture in
 * a window above it or one below it. Each window is `reach` rows by `2 * reach + 1` columns, and at most 65,535 pixels.
 */
export function edgeProbabilities(grey: Plane<Uint16Array>, reach: number, prior: number): Plane<Float32Array> {
  const { width, height } = grey;
  const levels = gradientLevels(grey);
  const values = new Float32Array(levels.length);
  // Padded with empty columns, so that a window may hang over the sides.
  const columns = new Int32Array((width + 2 * reach + 1) * WORDS);
  const window = new Int32Array(WORDS);

  function countRow(y: number, sign: number): void {
    for (let x = 0; x < width; x++) {
      const level = levels[y * width + x];
      // A pixel that takes the place of its like changes nothing, which holds for most of a page.
      const opposite = y - sign * reach;
      if (opposite >= 0 && opposite < height && levels[opposite * width + x] === level) continue;
      const column = (x + reach + 1) * WORDS;
      for (let word = level >> 1; word < WORDS; word++)
        columns[column + word] += sign * COUNTS_OF[level * WORDS + word];
    }
  }
  const atMost = (level: number): number => (window[level >> 1] >>> ((level & 1) << 4)) & 0xffff;
  function addSide(pixel: number, size: number): void {
    const level = levels[pixel];
    const weaker = (atMost(level) + (level ? atMost(level - 1) : 0)) / 2;
    const texture = 1 - (weaker + 0.5) / (size + 2);
    const side = (prior * (1 + texture - prior * texture)) / (prior + texture - prior * texture);
    values[pixel] += side - values[pixel] * side;
  }

  // The window of the rows before `end` lies above row `end`, and below the row just before the window.
  for (let end = 0; end <= height + reach; end++) {
    if (end >= 1 && end <= height) countRow(end - 1, 1);
    const rowAbove = end - reach - 1;
    if (rowAbove >= 0) countRow(rowAbove, -1);
    const rows = Math.min(end, height) - Math.max(0, end - reach);
    window.fill(0);
    for (let i = 0; i < (2 * reach + 1) * WORDS; i++) window[i % WORDS] += columns[i];
    for (let x = 0; x < width; x++) {
      const leaving = x * WORDS;
      const entering = (x + 2 * reach + 1) * WORDS;
      for (let word = 0; word < WORDS; word++) window[word] += columns[entering + word] - columns[leaving + word];
      const size = rows * (Math.min(width - 1, x + reach) - Math.max(0, x - reach) + 1);
      if (end < height) addSide(end * width + x, size);
      if (rowAbove >= 0) addSide(rowAbove * width + x, size);
    }
  }
  return { width, height, values };
}
