import { transpose, type Plane } from '../../analysis/read/snapshot/image.ts';

export interface CannySettings {
  sigma: number;
  /** Shares of the page's strongest gradient. An edge starts above `high`, and goes on while it stays above `low`. */
  low: number;
  high: number;
}

export const FINE_EDGES: CannySettings = { sigma: 1, low: 0.01, high: 0.02 };
export const COARSE_EDGES: CannySettings = { sigma: 5, low: 0.01, high: 0.16 };

/** Grey values are scaled up to fill 16 bits, so that blurring loses nothing to rounding. */
const GAIN = 85;

function blurRows({ width, height, values }: Plane<Uint16Array>, sigma: number, gain: number): Plane<Uint16Array> {
  const radius = Math.ceil(3 * sigma);
  const bell = Float64Array.from({ length: 2 * radius + 1 }, (_, i) =>
    Math.exp(-((i - radius) ** 2) / (2 * sigma ** 2)),
  );
  const scale = gain / bell.reduce((sum, weight) => sum + weight);
  const blurred = new Uint16Array(values.length);
  const row = new Uint16Array(width + 2 * radius);
  for (let start = 0; start < values.length; start += width) {
    row.fill(values[start], 0, radius).fill(values[start + width - 1], radius + width);
    row.set(values.subarray(start, start + width), radius);
    let lastChange = 2 * radius;
    for (let x = 0; x < width; x++) {
      if (row[x + 2 * radius] !== row[x + 2 * radius - 1]) lastChange = x + 2 * radius;
      // Most of a page is flat.
      if (lastChange <= x) blurred[start + x] = row[x] * gain;
      else {
        let sum = 0;
        for (let i = 0; i < bell.length; i++) sum += bell[i] * row[x + i];
        blurred[start + x] = Math.round(sum * scale);
      }
    }
  }
  return { width, height, values: blurred };
}

/** Canny's edge detector: 1 on an edge, else 0. */
export function cannyEdges(grey: Plane<Uint16Array>, { sigma, low, high }: CannySettings): Plane<Uint8Array> {
  const { width, height, values } = transpose(blurRows(transpose(blurRows(grey, sigma, GAIN)), sigma, 1));
  const strengths = new Float32Array(values.length);
  /** The step to the next pixel along the gradient. */
  const steps = new Int32Array(values.length);
  let strongest = 0;
  for (let y = 0; y + 1 < height; y++) {
    for (let at = y * width; at + 1 < (y + 1) * width; at++) {
      const dx = values[at + 1] - values[at] + values[at + width + 1] - values[at + width];
      const dy = values[at + width] - values[at] + values[at + width + 1] - values[at + 1];
      if (!dx && !dy) continue;
      strengths[at] = Math.sqrt(dx * dx + dy * dy);
      strongest = Math.max(strongest, strengths[at]);
      const slope = Math.abs(dy / dx);
      steps[at] = slope < Math.SQRT2 - 1 ? 1 : slope > Math.SQRT2 + 1 ? width : width + Math.sign(dx * dy);
    }
  }

  const edges = new Uint8Array(values.length);
  const isRidge = (at: number, least: number): boolean =>
    strengths[at] > least * strongest &&
    strengths[at] > (strengths[at - steps[at]] ?? 0) &&
    strengths[at] >= (strengths[at + steps[at]] ?? 0);
  // The last column has no gradient, so no edge leads round the side into another row.
  const neighbours = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1];
  for (let seed = 0; seed < edges.length; seed++) {
    if (edges[seed] || !isRidge(seed, high)) continue;
    edges[seed] = 1;
    for (const stack = [seed]; stack.length;) {
      const at = stack.pop()!;
      for (const step of neighbours) {
        if (edges[at + step] !== 0 || !isRidge(at + step, low)) continue;
        edges[at + step] = 1;
        stack.push(at + step);
      }
    }
  }
  return { width, height, values: edges };
}
