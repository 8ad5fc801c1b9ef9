import Papa from "papaparse";
import { LIMITS } from "./limits.ts";

export interface Header {
  delimiter: string;
  columns: string[];
}

/** A row's cells, or undefined where broken quoting leaves them in doubt. */
export type Cells = string[] | undefined;

const DELIMITERS = [",", ";", "\t", "|"];

export function readHeader(line: string): Header {
  const delimiter = DELIMITERS.reduce((best, next) =>
    line.split(next).length > line.split(best).length ? next : best,
  );
  const columns = line
    .split(delimiter)
    .map((cell) => cell.replaceAll('"', "").trim().toLowerCase().replace(/\s+/g, "_"));
  return { delimiter, columns };
}

/**
 * Gives each row of whole lines that hold no quote, as nearly all of a large feed's do. The array is reused, which spares
 * the garbage collector tens of millions of them.
 */
export function eachPlainRow(text: string, { delimiter }: Header, take: (cells: string[]) => void): void {
  const cells: string[] = [];
  let separator = text.indexOf(delimiter);
  for (let from = 0, end = text.indexOf("\n"); end >= 0; from = end + 1, end = text.indexOf("\n", from)) {
    let count = 0;
    for (; separator >= 0 && separator < end; separator = text.indexOf(delimiter, from)) {
      cells[count++] = text.slice(from, separator);
      from = separator + 1;
    }
    cells[count++] = text.slice(from, end);
    if (cells.length > count) cells.length = count;
    take(cells);
  }
}

/**
 * Splits whole lines into rows. Unless they are the file's last, lines whose quote may yet be closed come back
 * as `rest`, to be given again with the next block.
 */
export function parseRows(text: string, header: Header, last: boolean): { rows: Cells[]; rest: string } {
  const { data, errors } = parse(text, header.delimiter);

  const lines = text.split("\n");
  const padded = text.includes(`${header.delimiter} `) && new RegExp(`[${header.delimiter}] +"`).test(text);
  if (errors.length === 0 && data.length === lines.length && !padded && !/^ +"/m.test(text)) {
    return { rows: data, rest: "" };
  }

  const rows: Cells[] = [];
  for (let at = 0; at < lines.length; at++) {
    const cells = wellQuoted(lines[at]!, header);
    if (cells) {
      rows.push(cells);
      continue;
    }
    if (!last && at + LIMITS.linesPerRow >= lines.length) return { rows, rest: lines.slice(at).join("\n") };
    const long = rowOfSeveralLines(lines.slice(at, at + LIMITS.linesPerRow), header);
    rows.push(long ? long.cells : quotesAsText(lines[at]!, header));
    at += long ? long.lines - 1 : 0;
  }
  return { rows, rest: "" };
}

const parse = (text: string, delimiter: string) => Papa.parse<string[]>(text, { delimiter, newline: "\n" });

function wellQuoted(text: string, { delimiter }: Header): Cells {
  if (!text.includes('"')) return text.split(delimiter);
  const paddedCell = new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*)*") *(?=[${delimiter}]|$)`, "g");
  const { data, errors } = parse(text.replace(paddedCell, "$1$2"), delimiter);
  const opensLate = data[0]?.some((cell) => /^ +"[^"]*$/.test(cell));
  return errors.length === 0 && data.length === 1 && !opensLate ? data[0] : undefined;
}

function rowOfSeveralLines(lines: string[], header: Header): { cells: string[]; lines: number } | undefined {
  for (let count = 2; count <= lines.length; count++) {
    if (!lines[count - 1]!.includes('"')) continue;
    const own = lines.slice(0, count);
    const cells = wellQuoted(own.join("\n"), header);
    if (!cells) continue;
    // Two stray quotes look like one long value, but then the first and last line are each a full row.
    const separate = [own[0]!, own.at(-1)!].every((line) => line.split(header.delimiter).length >= cells.length);
    return separate || cells.length > header.columns.length ? undefined : { cells, lines: count };
  }
  return undefined;
}

function quotesAsText(line: string, { delimiter, columns }: Header): Cells {
  const cells = line.split(delimiter);
  if (cells.length !== columns.length) return undefined;
  return cells.map((cell) => cell.trim().replace(/^"(.*)"$|^"([^"]*)$/, "$1$2"));
}
