/** Hands out arrays of one length from one buffer, since a buffer costs far more to make and to collect than a view. */
export class Columns {
  readonly #buffer: ArrayBuffer;
  readonly #length: number;
  #used = 0;

  constructor(columns: number, length: number) {
    this.#buffer = new ArrayBuffer(4 * columns * length);
    this.#length = length;
  }

  integers(): Int32Array {
    return new Int32Array(this.#buffer, 4 * this.#length * this.#used++, this.#length);
  }

  floats(): Float32Array {
    return new Float32Array(this.#buffer, 4 * this.#length * this.#used++, this.#length);
  }
}
