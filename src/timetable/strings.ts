/** A column of strings as UTF-8, so that a feed's names cost nothing until one is read. */
export interface Strings {
  bytes: Uint8Array;
  start: Int32Array;
}

/** Writing texts together is much quicker, but a whole column may be more than a string can hold. */
const JOINED_TEXTS = 256;

export function packStrings(values: readonly string[]): Strings {
  const start = new Int32Array(values.length + 1);
  const pieces: Buffer[] = [];
  for (let first = 0; first < values.length; first += JOINED_TEXTS) {
    const texts = values.slice(first, first + JOINED_TEXTS);
    const joined = texts.join("");
    const together = Buffer.from(joined);
    const isAscii = together.length === joined.length;
    texts.forEach((text, at) => {
      start[first + at + 1] = start[first + at]! + (isAscii ? text.length : Buffer.byteLength(text));
    });
    // Joined, the lone surrogates of two broken texts make one character, which is shorter than the two.
    const fits = together.length === start[first + texts.length]! - start[first]!;
    pieces.push(fits ? together : Buffer.concat(texts.map((text) => Buffer.from(text))));
  }
  const bytes = Buffer.concat(pieces);
  return { bytes: new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length), start };
}

export const countOf = (strings: Strings): number => strings.start.length - 1;

export function stringAt({ bytes, start }: Strings, index: number): string {
  const from = start[index]!;
  const length = start[index + 1]! - from;
  return length === 0 ? "" : Buffer.from(bytes.buffer, bytes.byteOffset + from, length).toString();
}

/** The positions of `values` in the order that `indexOf` expects. */
export function sortedOrder(values: readonly string[]): Int32Array {
  // A plain array's sort gains from stretches that are in order already, as most ids are.
  const order = values.map((_, position) => position);
  return new Int32Array(order.sort((a, b) => (values[a]! < values[b]! ? -1 : +(values[a]! > values[b]!))));
}

export function indexOf(strings: Strings, order: Int32Array, value: string): number | undefined {
  let low = 0;
  let high = order.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const found = stringAt(strings, order[middle]!);
    if (found === value) return order[middle];
    if (found < value) low = middle + 1;
    else high = middle;
  }
  return undefined;
}
