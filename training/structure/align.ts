import { lettersOf } from '../../analysis/labels/labels.ts';

/** A text of this many letters is long enough to be found by itself. Shorter ones are found beside their neighbours. */
const ANCHOR_LENGTH = 30;
const CHUNK_LENGTH = 20;
/** How many units of clutter may lie between two neighbours in the content. */
const MAX_GAP = 12;

/**
 * For each of a page's texts, the share of it that is in the labelled main text. A menu's "Contact" is not content
 * because the article has that word, nor a teaser because it repeats the opening: a match must be in its place.
 */
export function alignContent(texts: string[], mainText: string): Float32Array {
  const aligner = new Aligner(texts.map(lettersOf), mainText.split('\n').map(lettersOf).filter(Boolean));
  aligner.placeAnchors();
  aligner.spread();
  aligner.placeWholeLines();
  aligner.spread();
  return aligner.shares;
}

class Aligner {
  readonly shares: Float32Array;
  readonly #keys: string[];
  readonly #lines: string[];
  readonly #stream: string;
  readonly #taken: Uint8Array;
  /** Where in the stream each placed text starts and ends. */
  readonly #spans: ([number, number] | undefined)[];

  constructor(keys: string[], lines: string[]) {
    this.#keys = keys;
    this.#lines = lines;
    this.#stream = lines.join('');
    this.#taken = new Uint8Array(this.#stream.length);
    this.#spans = keys.map(() => undefined);
    this.shares = new Float32Array(keys.length);
  }

  placeAnchors(): void {
    const occurrences = new Map<string, number>();
    for (const key of this.#keys) occurrences.set(key, (occurrences.get(key) ?? 0) + 1);
    let cursor = 0;
    this.#keys.forEach((key, i) => {
      if (key.length < ANCHOR_LENGTH || occurrences.get(key)! > 1) return;
      const size = key.length / Math.floor(key.length / CHUNK_LENGTH);
      const found: number[] = [];
      let chunks = 0;
      for (let from = 0; from < key.length - 1; from += size, chunks++) {
        const chunk = key.slice(Math.round(from), Math.round(from + size));
        let at = this.#stream.indexOf(chunk, cursor);
        if (at < 0) at = this.#stream.indexOf(chunk);
        if (at >= 0) found.push((cursor = at));
      }
      if (found.length > chunks / 2 && chunks > 1)
        this.#place(i, found[0], cursor + Math.round(size), found.length / chunks);
      else if (chunks === 1 && found.length === 1 && this.#lines.includes(key))
        this.#place(i, cursor, cursor + key.length);
    });
  }

  /** Places the texts that go on where a placed one ends, or end where it starts. */
  spread(): void {
    for (const step of [1, -1]) {
      let [edge, gap] = [-1, 0];
      for (let i = step > 0 ? 0 : this.#keys.length - 1; i >= 0 && i < this.#keys.length; i += step) {
        const key = this.#keys[i];
        if (!this.#spans[i] && key && edge >= 0 && gap++ < MAX_GAP) {
          // A list's numbers may be in the labels and not in the page.
          const starts = [0, 1, 2].map((skip) => (step > 0 ? edge + skip : edge - key.length - skip));
          const start = starts.find(
            (at) => at >= 0 && !this.#taken[at + (key.length >> 1)] && this.#stream.startsWith(key, at),
          );
          if (start !== undefined) this.#place(i, start, start + key.length);
        }
        const span = this.#spans[i];
        if (span) [edge, gap] = [span[step > 0 ? 1 : 0], 0];
      }
    }
  }

  /** Gives each line that is still free to the equal text that lies nearest to where the content has got to. */
  placeWholeLines(): void {
    const textsByKey = new Map<string, number[]>();
    this.#keys.forEach((key, i) => textsByKey.get(key)?.push(i) ?? textsByKey.set(key, [i]));
    const startsAt = new Map(this.#spans.flatMap((span, i) => (span ? [[span[0], i]] : [])));
    let near = Math.max(0, this.#spans.findIndex(Boolean));
    let start = 0;
    for (const line of this.#lines) {
      const free = this.#taken[start + (line.length >> 1)]
        ? []
        : (textsByKey.get(line) ?? []).filter((i) => !this.#spans[i]);
      if (free.length > 0) {
        near = free.reduce((best, i) => (Math.abs(i - near) <= Math.abs(best - near) ? i : best));
        this.#place(near, start, start + line.length);
      } else near = startsAt.get(start) ?? near;
      start += line.length;
    }
  }

  #place(i: number, start: number, end: number, share = 1): void {
    this.#spans[i] = [start, end];
    this.shares[i] = share > 0.8 ? 1 : share;
    if (end - start < 2 * this.#keys[i].length) this.#taken.fill(1, start, end);
  }
}
