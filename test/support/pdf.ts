import { inflateSync } from "node:zlib";

/** The lines of a PDF as PDFKit writes one with a single font. A letter that the font lacks reads as U+0000. */
export function pdfText(bytes: Buffer): string {
  const streams = [...bytes.toString("latin1").matchAll(/stream\n(.*?)\nendstream/gs)].map(([, packed]) =>
    inflateSync(Buffer.from(packed, "latin1")).toString("latin1"),
  );
  const hexIn = (text) => [...text.matchAll(/<([\da-f ]+)>/g)].map(([, hex]) => hex.replaceAll(" ", ""));
  const numbersOf = (hex) => hex.match(/.{4}/g).map((digits) => Number.parseInt(digits, 16));
  const arraysIn = (text) => [...text.matchAll(/\[(<.*?)\]/g)].map(([, array]) => hexIn(array));

  const letters = arraysIn(streams.find((stream) => stream.includes("beginbfrange")))
    .flat()
    .map((hex) => String.fromCharCode(...numbersOf(hex)));
  const lines = streams.filter((stream) => stream.includes("] TJ\n")).flatMap(arraysIn);
  const lineOf = (runs) => runs.flatMap(numbersOf).map((glyph) => letters[glyph]);
  return lines.map((runs) => lineOf(runs).join("")).join("\n");
}
