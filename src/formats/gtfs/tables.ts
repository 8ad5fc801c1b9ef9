import { LIMITS, refusal, tooMany } from "../../timetable/build/limits.ts";
import type { Archive, ArchiveFile } from "./archive.ts";
import { type Cells, type Header, parseRows, readHeader } from "./csv.ts";
import { type Decoding, openDecoding } from "./decoding.ts";

export interface Skipped {
  file: string;
  reason: string;
  count: number;
}

const REQUIRED_FILES = ["agency.txt", "stops.txt", "routes.txt", "trips.txt", "stop_times.txt"] as const;
const CALENDAR_FILES = ["calendar.txt", "calendar_dates.txt"] as const;
const OPTIONAL_FILES = [
  "frequencies.txt",
  "transfers.txt",
  "pathways.txt",
  "translations.txt",
  "feed_info.txt",
  "attributions.txt",
] as const;
const FILES = [...REQUIRED_FILES, ...CALENDAR_FILES, ...OPTIONAL_FILES];
export type FileName = (typeof FILES)[number];

/** How far down a header may be, under a title or a spreadsheet's `sep=` line. */
const HEADER_LINES = 20;

export interface Tables extends Pick<Decoding, "recoded" | "codePage"> {
  /**
   * Gives each row to `take`, which returns a reason if it skips it. Values are trimmed, and "" where absent.
   * The row is reused, and its values are slices of a whole block of text: see `detached`.
   */
  read<Column extends string>(
    file: FileName,
    columns: { required: readonly Column[]; optional?: readonly Column[] },
    take: (row: Readonly<Record<Column, string>>) => string | undefined,
  ): Promise<void>;
  skip(file: FileName, reason: string, count?: number): void;
  skipped(): Skipped[];
}

export function openTables({ files }: Archive, onProgress: (fraction: number) => void, encoding?: string): Tables {
  const missing: string[] = REQUIRED_FILES.filter((name) => !files.has(name));
  if (!CALENDAR_FILES.some((name) => files.has(name))) missing.push(CALENDAR_FILES.join(" or "));
  if (missing.length > 0) throw refusal(`The feed has no ${missing.join(", no ")}.`, "Give a complete GTFS feed.");
  const totalBytes = FILES.reduce((sum, name) => sum + (files.get(name)?.size ?? 0), 0);
  if (totalBytes > LIMITS.unpackedBytes) throw tooMany("GB when unpacked", LIMITS.unpackedBytes / 2 ** 30);

  const present = FILES.filter((name) => files.has(name)).map((name) => [name, files.get(name)!] as const);
  const { textBlocks, recoded, codePage } = openDecoding(new Map(present), encoding);

  let bytesRead = 0;
  async function* counted(file: ArchiveFile) {
    for await (const chunk of file.read()) {
      yield chunk;
      bytesRead += chunk.length;
      onProgress(Math.min(1, bytesRead / totalBytes));
    }
  }

  const skipped = new Map<string, Skipped>();
  function skip(file: FileName, reason: string, count = 1) {
    if (count === 0) return;
    const entry = skipped.get(file + reason) ?? { file, reason, count: 0 };
    entry.count += count;
    skipped.set(file + reason, entry);
  }

  const read: Tables["read"] = async (name, { required, optional = [] }, take) => {
    const file = files.get(name);
    if (!file) return;
    const wanted = [...required, ...optional];
    await readRows(name, textBlocks(name, counted(file)), { required, wanted }, (header) => {
      const takeCells = byColumn(header, wanted, take);
      return (cells) => {
        const reason = cells ? takeCells(cells) : "broken quoting";
        if (reason) skip(name, reason);
      };
    });
  };

  return { read, skip, skipped: () => [...skipped.values()], recoded, codePage };
}

const isBlank = (cell: string): boolean => cell.trim() === "";

/** One row object with a getter for each column serves the whole file, which spares filling one for each line. */
function byColumn<Column extends string>(
  { columns }: Header,
  wanted: readonly Column[],
  take: (row: Record<Column, string>) => string | undefined,
): (cells: string[]) => string | undefined {
  let current: string[] = [];
  const getters = {};
  for (const column of wanted) {
    const at = columns.indexOf(column);
    Object.defineProperty(getters, column, at < 0 ? { value: "" } : { get: () => current[at]?.trim() ?? "" });
  }
  // Inherited, since V8 inlines the getters of a prototype and not those of a hand-built object.
  const row: Record<Column, string> = Object.create(getters);
  const repeatsHeader = (cell: string, at: number) => cell.trim() === columns[at];
  return (cells) => {
    if (isBlank(cells[0]!) && cells.every(isBlank)) return undefined;
    if (cells.length > columns.length && !cells.slice(columns.length).every(isBlank)) return "more values than columns";
    if (repeatsHeader(cells[0]!, 0) && cells.every(repeatsHeader)) return "repeated header";
    current = cells;
    return take(row);
  };
}

async function readRows(
  file: FileName,
  blocks: AsyncIterable<string>,
  { required, wanted }: { required: readonly string[]; wanted: readonly string[] },
  takerFor: (header: Header) => (cells: Cells) => void,
): Promise<void> {
  let table: { header: Header; take: (cells: Cells) => void } | undefined;
  let linesAbove = 0;
  let rest = "";
  for await (let text of blocks) {
    while (!table && text !== "") {
      const end = text.indexOf("\n");
      const line = readHeader(text.slice(0, end));
      text = text.slice(end + 1);
      if (wanted.some((column) => line.columns.includes(column))) {
        table = { header: checked(file, line, required, wanted), take: takerFor(line) };
      } else if (line.columns.some(Boolean) && ++linesAbove > HEADER_LINES) throw noHeader(file, wanted);
    }
    if (!table) continue;
    const parsed = parseRows(rest + text, table.header, false);
    rest = parsed.rest;
    parsed.rows.forEach(table.take);
  }
  if (table) parseRows(rest, table.header, true).rows.forEach(table.take);
  else if (linesAbove > 0 && required.length > 0) throw noHeader(file, wanted);
}

function checked(file: FileName, header: Header, required: readonly string[], wanted: readonly string[]): Header {
  const missing = required.filter((column) => !header.columns.includes(column));
  if (missing.length > 0)
    throw refusal(`${file} has no column ${missing.join(", ")}.`, "Add it, or correct the header.");
  const twice = wanted.find((column) => header.columns.indexOf(column) !== header.columns.lastIndexOf(column));
  if (twice) throw refusal(`${file} has the column ${twice} twice.`, "Remove one.");
  return header;
}

const noHeader = (file: FileName, wanted: readonly string[]) =>
  refusal(`${file} has no header with a column ${wanted[0]}.`, "Name the columns in its first line.");
