const SLOTS = 1024;
const LOWER = 0x20;

/** Looks up an ASCII name in any letter case where it stands in a page, without making a string of it. */
export class NameTable<T> {
  readonly #names: string[] = Array.from({ length: SLOTS }, () => '');
  readonly #values: (T | undefined)[] = Array.from({ length: SLOTS });

  constructor(entries: Iterable<readonly [string, T]>) {
    for (const [name, value] of entries) {
      const slot = this.#slotOf(Buffer.from(name), 0, name.length);
      this.#names[slot] = name;
      this.#values[slot] = value;
    }
  }

  get(source: Uint8Array, start: number, end: number): T | undefined {
    return this.#values[this.#slotOf(source, start, end)];
  }

  #slotOf(source: Uint8Array, start: number, end: number): number {
    const length = end - start;
    let slot = ((source[start] | LOWER) * 131 + (source[end - 1] | LOWER) * 17 + length * 7) % SLOTS;
    for (; this.#names[slot] !== ''; slot = (slot + 1) % SLOTS) {
      const name = this.#names[slot];
      if (name.length !== length) continue;
      let at = 0;
      while (at < length && name.charCodeAt(at) === (source[start + at] | LOWER)) at++;
      if (at === length) break;
    }
    return slot;
  }
}
