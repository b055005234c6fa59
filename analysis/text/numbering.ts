import { scratch } from '../scratch.ts';

/** Random, so that no page can be written to crowd a table. No number depends on it. */
const SCATTER = (Math.random() * 2 ** 32) | 1;

/** Numbers hashes from 0, in the order in which they first come. It is a quicker `Map` for just that. */
export class Numbering {
  size: number = 0;
  /** Pairs of a hash and its number plus one. At least half of them are empty. */
  #slots: Int32Array;

  constructor(expected: number) {
    this.#slots = scratch.integers(4 << (32 - Math.clz32(expected)));
  }

  /** A hash's number, or -1 if it has none. */
  find(hash: number): number {
    return this.#slots[slotOf(this.#slots, hash) + 1] - 1;
  }

  /** A new hash gets the number that `size` had. */
  numberOf(hash: number): number {
    const slots = this.#slots;
    const slot = slotOf(slots, hash);
    if (slots[slot + 1] !== 0) return slots[slot + 1] - 1;
    slots[slot] = hash;
    slots[slot + 1] = ++this.size;
    if (this.size * 4 > slots.length) this.#slots = enlarged(slots);
    return this.size - 1;
  }
}

function slotOf(slots: Int32Array, hash: number): number {
  const mask = slots.length - 2;
  let slot = (Math.imul(hash, SCATTER) >>> Math.clz32(mask)) & mask;
  while (slots[slot + 1] !== 0 && slots[slot] !== hash) slot = (slot + 2) & mask;
  return slot;
}

function enlarged(slots: Int32Array): Int32Array {
  const larger = new Int32Array(slots.length * 4);
  for (let old = 0; old < slots.length; old += 2) {
    if (slots[old + 1] === 0) continue;
    const slot = slotOf(larger, slots[old]);
    larger[slot] = slots[old];
    larger[slot + 1] = slots[old + 1];
  }
  return larger;
}
