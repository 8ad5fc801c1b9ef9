import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { LIMITS, refusal } from "./limits.ts";

const LF = 10;
const CR = 13;

/** A file's text in blocks of whole lines, each line ending in "\n", whatever its encoding and line ends were. */
export async function* textBlocks(file: string, chunks: AsyncIterable<Buffer>): AsyncIterable<string> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of withoutUtf16(chunks)) {
    const end = Math.max(chunk.lastIndexOf(LF), chunk.lastIndexOf(CR)) + 1;
    if (end > 0) yield decode(Buffer.concat([rest, chunk.subarray(0, end)]));
    rest = end > 0 ? chunk.subarray(end) : Buffer.concat([rest, chunk]);
    if (rest.length > LIMITS.rowBytes) {
      throw refusal(`${file} has a row of more than ${LIMITS.rowBytes / 2 ** 20} MB. Check that it is a CSV file.`);
    }
  }
  if (rest.length > 0) yield `${decode(rest)}\n`;
}

async function* withoutUtf16(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let utf16: ReturnType<typeof iconv.getDecoder> | false | undefined;
  for await (const chunk of chunks) {
    utf16 ??= ["fffe", "feff"].includes(chunk.toString("hex", 0, 2)) && iconv.getDecoder("utf-16");
    yield utf16 ? Buffer.from(utf16.write(chunk)) : chunk;
  }
  if (utf16) yield Buffer.from(utf16.end() ?? "");
}

function decode(bytes: Buffer): string {
  // Line by line, so that one row edited on Windows does not garble its UTF-8 neighbours.
  const text = isUtf8(bytes) ? bytes.toString() : bytes.toString("latin1").replace(/[^\r\n]+/g, decodeLine);
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

function decodeLine(latin1: string): string {
  const bytes = Buffer.from(latin1, "latin1");
  return isUtf8(bytes) ? bytes.toString() : iconv.decode(bytes, "windows-1252");
}
