import Papa from "papaparse";
import { LIMITS } from "../../timetable/build/limits.ts";

export interface Header {
  delimiter: string;
  columns: string[];
}

/** A row's cells, or undefined where broken quoting leaves them in doubt. */
export type Cells = string[] | undefined;

const DELIMITERS = [",", ";", "\t", "|"];

export function readHeader(line: string): Header {
  // Read by a code page, a byte order mark is three letters.
  const names = line.replace(/^\P{ASCII}+|"/gu, "");
  const { delimiter, cells } = DELIMITERS.map((delimiter) => ({ delimiter, cells: unquoted(names, delimiter) })).reduce(
    (best, next) => (next.cells.length > best.cells.length ? next : best),
  );
  return { delimiter, columns: cells.map((cell) => cell.trim().toLowerCase().replace(/\s+/g, "_")) };
}

/**
 * The rows in a block of whole lines. Unless they are the file's last, lines whose quote may yet be closed come back
 * as `rest`, to be given again with the next block.
 *
 * Papa gets blocks and not the stream, in which it would read on from a stray quote to the next, however far that is.
 * A block that does not come out as a row for each line is given to it again, row by row.
 */
export function parseRows(text: string, header: Header, last: boolean): { rows: Cells[]; rest: string } {
  const { data, errors } = parse(text, header.delimiter);
  if (!text.includes('"')) return { rows: data, rest: "" };
  const lines = text.split("\n");
  const isPadded = new RegExp(`(^|[${header.delimiter}]) +"`, "m").test(text);
  if (errors.length === 0 && data.length === lines.length && !isPadded) return { rows: data, rest: "" };

  const rows: Cells[] = [];
  for (let at = 0; at < lines.length; ) {
    let row = firstRow(lines.slice(at, at + 1), header);
    if (!row && !last && at + LIMITS.linesPerRow >= lines.length) return { rows, rest: lines.slice(at).join("\n") };
    row ??= firstRow(lines.slice(at, at + LIMITS.linesPerRow), header);
    rows.push(row ? row.cells : quotesAsText(lines[at]!, header));
    at += row?.lines ?? 1;
  }
  return { rows, rest: "" };
}

const parse = (text: string, delimiter: string, options?: Papa.ParseConfig) =>
  Papa.parse<string[]>(text, { delimiter, newline: "\n", ...options });

const unquoted = (line: string, delimiter: string): string[] =>
  parse(line, delimiter, { fastMode: true }).data[0] ?? [""];

/** The row in one line, or the one that begins in the first of several and goes on. Undefined if its quoting is broken. */
function firstRow(lines: string[], { delimiter, columns }: Header): { cells: string[]; lines: number } | undefined {
  // To Papa a quote after a space is text.
  const padding = new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*)*(?:" *(?=[${delimiter}\n])|$))`, "g");
  const { data, errors } = parse(`${lines.join("\n")}\n`.replace(padding, "$1$2"), delimiter, { preview: 1 });
  const [cells = [""]] = data;
  if (errors.length > 0) return undefined;
  const count = cells.join().split("\n").length;
  if (count === 1) return lines.length === 1 ? { cells, lines: 1 } : undefined;
  // Two stray quotes look like one long value, but then the first and last line are each a full row.
  const areRows = [lines[0]!, lines[count - 1]!].every((line) => unquoted(line, delimiter).length >= cells.length);
  return areRows || cells.length > columns.length ? undefined : { cells, lines: count };
}

/** A name such as `"Old" Town` must not cost the stop, and with it every call there. */
function quotesAsText(line: string, { delimiter, columns }: Header): Cells {
  const cells = unquoted(line, delimiter);
  if (cells.length !== columns.length) return undefined;
  return cells.map((cell) => cell.trim().replace(/^"(.*)"$|^"([^"]*)$/, "$1$2"));
}
