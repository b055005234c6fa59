const SLOTS = 1024;

/** Looks up an ASCII name in any letter case where it stands in a page, without making a string of it. */
export class NameTable<T> {
  readonly #names: string[] = Array.from({ length: SLOTS }, () => '');
  readonly #values: (T | undefined)[] = Array.from({ length: SLOTS });

  constructor(entries: Iterable<readonly [string, T]>) {
    for (const [name, value] of entries) {
      const slot = this.#slotOf(name, 0, name.length);
      this.#names[slot] = name;
      this.#values[slot] = value;
    }
  }

  get(source: string, start: number, end: number): T | undefined {
    return this.#values[this.#slotOf(source, start, end)];
  }

  #slotOf(source: string, start: number, end: number): number {
    const length = end - start;
    let slot = (lowerAt(source, start) * 131 + lowerAt(source, end - 1) * 17 + length * 7) % SLOTS;
    for (; this.#names[slot] !== ''; slot = (slot + 1) % SLOTS) {
      const name = this.#names[slot];
      if (name.length !== length) continue;
      let at = 0;
      while (at < length && name.charCodeAt(at) === lowerAt(source, start + at)) at++;
      if (at === length) break;
    }
    return slot;
  }
}

function lowerAt(text: string, at: number): number {
  return text.charCodeAt(at) | 0x20;
}
