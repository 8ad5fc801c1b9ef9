import { IntList } from "./lists.ts";

/** Keeps each distinct row of numbers once, and numbers them from 0. */
export class RowPool {
  /** Row r is `values` from `start[r]` up to, but not including, `start[r + 1]`. */
  readonly values = new IntList();
  readonly start = new IntList();
  readonly #hashes = new IntList();
  /** An open hash table of row numbers plus one, at most half full. A Map would end at 16 million rows. */
  #slots = new Int32Array(256);

  constructor() {
    this.start.push(0);
  }

  get count(): number {
    return this.#hashes.length;
  }

  /** The row's number. */
  add(row: IntList): number {
    const { values, length } = row;
    let hash = length;
    for (let i = 0; i < length; i++) hash = Math.imul(hash ^ values[i]!, 0x9e3779b1) ^ (hash >>> 15);
    hash ^= hash >>> 16;

    const mask = this.#slots.length - 1;
    let slot = hash & mask;
    for (; this.#slots[slot] !== 0; slot = (slot + 1) & mask) {
      const known = this.#slots[slot]! - 1;
      if (this.#hashes.values[known] === hash && this.#holds(known, row)) return known;
    }
    for (let i = 0; i < length; i++) this.values.push(values[i]!);
    this.start.push(this.values.length);
    this.#hashes.push(hash);
    this.#slots[slot] = this.count;
    if (2 * this.count > mask) this.#grow();
    return this.count - 1;
  }

  #holds(known: number, { values, length }: IntList): boolean {
    const from = this.start.values[known]!;
    if (this.start.values[known + 1]! - from !== length) return false;
    const kept = this.values.values;
    for (let i = 0; i < length; i++) if (kept[from + i] !== values[i]) return false;
    return true;
  }

  #grow(): void {
    this.#slots = new Int32Array(2 * this.#slots.length);
    const mask = this.#slots.length - 1;
    for (let row = 0; row < this.count; row++) {
      let slot = this.#hashes.values[row]! & mask;
      while (this.#slots[slot] !== 0) slot = (slot + 1) & mask;
      this.#slots[slot] = row + 1;
    }
  }
}
