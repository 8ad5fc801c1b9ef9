import { isAscii, isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { quoted } from "../../lib/text.ts";
import { LIMITS, refusal } from "../../timetable/build/limits.ts";
import type { ArchiveFile } from "./archive.ts";
import { MIXED_ENCODING } from "./values.ts";

/** A table that is not Unicode, or not all of it. */
export interface Recoded {
  file: string;
  /** What it was read as. */
  encoding: string;
  /** A value as read, by which a person can tell whether that was right. */
  example: string;
}

export interface Decoding {
  /** A table's text in blocks of whole lines, each ending in "\n". `chunks` are its bytes. */
  textBlocks(file: string, chunks: AsyncIterable<Buffer>): AsyncIterable<string>;
  recoded(): Recoded[];
  /** What the tables that are not Unicode were read as, if there were any. */
  codePage(): string | undefined;
}

/** UTF-16 only with a byte order mark: without one, a single zero in a short table passes for it. */
const EUROPEAN = [
  ...["ascii", "utf-8", "utf-8-sig", "utf-16"],
  ...Array.from({ length: 8 }, (_, digit) => `windows-125${digit}`),
  ...["iso-8859-2", "iso-8859-4", "iso-8859-5", "iso-8859-7", "koi8-r", "macroman"],
  // What a spreadsheet saves as "CSV (MS-DOS)".
  ...["cp850", "cp852", "cp857", "cp866"],
];
const UTF8_MARK = Buffer.from("\uFEFF");
/** A longer string would get memory of its own, which V8 is slow to give and take back. */
const BLOCK_BYTES = 2 ** 16;
const SAMPLE_BYTES = 2 ** 20;
const EXAMPLE_LENGTH = 60;
const BEYOND_ASCII = /\P{ASCII}/gu;
const UNREADABLE = /\uFFFD/g;
/** A zero is half of a letter in UTF-16, of which no line may be left out. */
const TELLING_LINE = /^[^\r\n\0\x80-\xff]*[\0\x80-\xff].*[\r\n]/gm;

/** Reads a feed's tables. Those that are not Unicode share one code page: `given`, or else the detector's. */
export function openDecoding(tables: ReadonlyMap<string, ArchiveFile>, given?: string): Decoding {
  const recoded = new Map<string, Recoded>();
  const sampled = new Map<ArchiveFile, { sample: Buffer; found: string | undefined }>();
  let codePage: string | undefined;

  /** Once for each table, as a sample can take reading all of it. */
  async function examine(table: ArchiveFile) {
    if (!sampled.has(table)) {
      const sample = await sampleOf(table);
      sampled.set(table, { sample, found: await detect(sample) });
    }
    return sampled.get(table)!;
  }

  async function encodingOf(table: ArchiveFile): Promise<string> {
    const found = table.encoding ?? (await examine(table)).found;
    if (given === MIXED_ENCODING && found !== "utf-16") return given;
    if (found && isUnicode(found)) return found;
    codePage ??= given ?? (await detectCodePage());
    return codePage;
  }

  /** From all such tables together, since one may have a single accent. */
  async function detectCodePage(): Promise<string> {
    const samples: Buffer[] = [];
    for (const table of tables.values()) {
      const { sample, found } = await examine(table);
      if (!isUnicode(found)) samples.push(sample);
    }
    // Control characters, such as a padding of zeros, leave the detector without an answer.
    return (await detect(Buffer.concat(samples))) ?? "utf-8";
  }

  /** Keeps the most telling value of the first text that has any such characters. */
  function note(file: string, encoding: string, text: string, telling: RegExp): void {
    if (recoded.has(file) || text.search(telling) < 0) return;
    // Code pages share many Western letters, so "côté" may look right beside a misread "routičre".
    const weigh = (sum: number, letter: string) => sum + (letter > "\xff" ? 10 : 1);
    const rate = (value: string) =>
      [...new Set(value.match(telling))].reduce(weigh, 0) / (value.length > EXAMPLE_LENGTH ? 100 : 1);
    const example = text.split(/[,;\t|"\n]/).reduce((best, value) => (rate(value) > rate(best) ? value : best));
    recoded.set(file, { file, encoding, example: example.trim() });
  }

  function mixedText(file: string, latin1: string): string {
    const bytes = Buffer.from(latin1, "latin1");
    if (isUtf8(bytes)) return bytes.toString();
    const lines = latin1.split("\n");
    if (lines.length > 1) return lines.map((line) => mixedText(file, line)).join("\n");
    const text = iconv.decode(bytes, "windows-1252");
    note(file, MIXED_ENCODING, text, BEYOND_ASCII);
    return text;
  }

  async function* textBlocks(file: string, chunks: AsyncIterable<Buffer>): AsyncIterable<string> {
    let encoding = "ascii";
    async function* texts() {
      let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
      let isFirst = true;
      for await (const whole of chunks) {
        const chunk =
          isFirst && UTF8_MARK.equals(whole.subarray(0, UTF8_MARK.length)) ? whole.subarray(UTF8_MARK.length) : whole;
        isFirst = false;
        // ASCII is the same in them all, so most large tables never need the detector, nor a second reading for it.
        if (!decoder && !isAscii(chunk)) {
          encoding = await encodingOf(tables.get(file)!);
          decoder = iconv.getDecoder(encoding === MIXED_ENCODING ? "latin1" : (encoding as iconv.Encoding));
        }
        for (let at = 0; at < chunk.length; at += BLOCK_BYTES) {
          const piece = chunk.subarray(at, at + BLOCK_BYTES);
          yield decoder ? decoder.write(piece) : piece.toString("latin1");
        }
      }
      yield decoder?.end() ?? "";
    }
    for await (const block of wholeLines(file, texts())) {
      if (encoding === MIXED_ENCODING) yield mixedText(file, block);
      else {
        note(file, encoding, block, isUnicode(encoding) ? UNREADABLE : BEYOND_ASCII);
        yield block;
      }
    }
  }

  return {
    textBlocks,
    recoded: () => [...recoded.values()],
    codePage: () => [...recoded.values()].find(({ encoding }) => !isUnicode(encoding))?.encoding,
  };
}

/** The name as it is stored. Refuses one that is no code page. */
export function checkedEncoding(typed: string): string {
  const name = typed.trim().toLowerCase();
  const ascii = "stop_id,+-\n";
  if (name === MIXED_ENCODING) return name;
  if (iconv.encodingExists(name) && iconv.decode(Buffer.from(ascii), name) === ascii) return name;
  throw refusal(
    `${quoted(typed)} is no code page that Perron knows.`,
    "Give one such as windows-1250, iso-8859-2 or cp852; " +
      "tables in UTF-8 need none, and UTF-16 must be saved with a byte order mark.",
  );
}

const isUnicode = (encoding = ""): boolean => ["ascii", "utf-8", "utf-16"].includes(encoding);

async function detect(bytes: Buffer): Promise<string | undefined> {
  // Loading the detector takes as long as importing a small feed.
  if (isUtf8(bytes) && !bytes.includes(0)) return "utf-8";
  const { chardet } = await import("jschardet");
  const { encoding } = chardet.detect(bytes, { includeEncodings: EUROPEAN, maxBytes: bytes.length });
  // To the decoder a byte order mark is no other encoding.
  return encoding?.toLowerCase().replace(/-sig$/, "");
}

/**
 * The header, and the lines that are more than ASCII, wherever they are. A table may be too large to give whole, and
 * the detector rates code pages by its first 16 KB alone.
 */
async function sampleOf(table: ArchiveFile): Promise<Buffer> {
  let sample = "";
  let rest = "";
  for await (const chunk of table.read()) {
    const text = rest + chunk.toString("latin1");
    const end = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
    const header = sample === "" && end > 0 ? text.slice(0, text.search(/[\r\n]/) + 1) : "";
    sample += header + (text.slice(header.length, end).match(TELLING_LINE)?.join("") ?? "");
    rest = text.slice(end);
    if (sample.length > SAMPLE_BYTES || rest.length > 2 * LIMITS.rowBytes) return Buffer.from(sample, "latin1");
  }
  // Or an accent at the very end would pass for UTF-8 that was cut short. Two bytes keep UTF-16 whole.
  return Buffer.from(`${sample}${rest}\n\n`, "latin1");
}

async function* wholeLines(file: string, texts: AsyncIterable<string>): AsyncIterable<string> {
  let rest = "";
  for await (const text of texts) {
    // A "\r" at the very end may be the half of a line end.
    const feed = text.lastIndexOf("\n") + 1;
    const end = feed + text.slice(feed, -1).lastIndexOf("\r") + 1;
    if (end > 0) yield withLineFeeds(rest + text.slice(0, end));
    rest = end > 0 ? text.slice(end) : rest + text;
    if (rest.length > LIMITS.rowBytes) {
      throw refusal(`${file} has a row of more than ${LIMITS.rowBytes / 2 ** 20} MB.`, "Check that it is a CSV file.");
    }
  }
  if (rest !== "") yield withLineFeeds(`${rest}\n`);
}

const withLineFeeds = (text: string): string => (text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text);
