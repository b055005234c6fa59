import { scratch } from '../../scratch.ts';

/** Writes rows of features. Each value is given with its name, so that the two cannot drift apart. */
export class RowWriter {
  readonly values: Float32Array;
  readonly #names: string[] | undefined;
  #at = 0;

  constructor(size: number, names?: string[]) {
    this.values = scratch.floats(size);
    this.#names = names;
  }

  put(name: string, value: number): void {
    this.#names?.push(name);
    this.values[this.#at++] = value;
  }

  flag(name: string, value: boolean): void {
    this.put(name, value ? 1 : 0);
  }

  /** Repeats features that were written before. */
  copy(names: readonly string[], rows: Float32Array, row: number): void {
    this.#names?.push(...names);
    this.values.set(rows.subarray(row * names.length, (row + 1) * names.length), this.#at);
    this.#at += names.length;
  }
}

/** The features that a model sees of a unit, given what is known about its page. */
export class FeatureSet<Known> {
  readonly #describe: (row: RowWriter, known: Known, unit: number) => void;
  readonly #example: () => Known;
  #names: string[] | undefined;

  /** `example` is of any page with a unit: describing it gives the names. */
  constructor(describe: (row: RowWriter, known: Known, unit: number) => void, example: () => Known) {
    this.#describe = describe;
    this.#example = example;
  }

  get names(): readonly string[] {
    if (!this.#names) this.#describe(new RowWriter(0, (this.#names = [])), this.#example(), 0);
    return this.#names;
  }

  rows(known: Known, units: readonly number[]): Float32Array {
    const writer = new RowWriter(units.length * this.names.length);
    for (const unit of units) this.#describe(writer, known, unit);
    return writer.values;
  }
}
