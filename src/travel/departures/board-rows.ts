import { nameMatcher } from "../../model/names.ts";
import { TWIN_MINUTES } from "../../model/same-train.ts";
import { MINUTE } from "../../model/time.ts";
import type { BoardEntry } from "../../model/trip.ts";
import { rowKey } from "../cursor.ts";
import { type Listing, listingOf, withoutTwins } from "./board-twins.ts";

/** What a cursor keeps of a row, to know it again from the same source or from another. */
export interface ShownRow {
  key: string;
  source: string;
  minute: number;
  /** Its line and its train number, each without the letters that sources disagree on. */
  numbers: string[];
  towards?: string;
  listing?: Listing;
  /** Stand-ins for the same run in other feeds, which new live data may put in its place. */
  twins?: string[];
}

export function rowOf(entry: BoardEntry): ShownRow {
  const { ref, call, moment, line, number, towards, twins } = entry;
  return {
    // With the stop and time, because a vehicle on a loop calls twice.
    key: rowKey(ref.source, ref.key, call.stop.id, moment.planned),
    source: ref.source,
    minute: Math.floor(moment.planned / MINUTE),
    numbers: [line.replace(/\D/g, "") || line.toLowerCase(), ...(number ? [number] : [])],
    towards,
    listing: listingOf(entry),
    twins: twins?.map(({ key }) => rowKey(key)),
  };
}

/** A row that another source gave accounts for one entry: the most alike of those planned for its minute. */
export function notShown(entries: readonly BoardEntry[], shown: readonly ShownRow[]): BoardEntry[] {
  if (shown.length === 0) return withoutTwins([...entries], []);
  const keys = new Set(shown.map(({ key }) => key));
  const left = new Map(entries.map((entry) => [entry, rowOf(entry)]));
  for (const old of shown.filter(({ source }) => source !== entries[0]?.ref.source)) {
    const [same] = [...left]
      .filter(([, row]) => row.minute === old.minute && likeness(old, row) > 0)
      .sort(([, a], [, b]) => likeness(old, b) - likeness(old, a));
    if (same) left.delete(same[0]);
  }
  const wasShown = ({ ref }: BoardEntry, { key, minute }: ShownRow) =>
    keys.has(key) ||
    shown.some((old) => Math.abs(old.minute - minute) <= TWIN_MINUTES && old.twins?.includes(rowKey(ref.key)));
  return withoutTwins(
    [...left].filter(([entry, row]) => !wasShown(entry, row)).map(([entry]) => entry),
    shown.flatMap(({ listing }) => listing ?? []),
  );
}

function likeness(a: ShownRow, b: ShownRow): number {
  const sameLine = a.numbers.some((number) => b.numbers.includes(number));
  const sameSign = a.towards && b.towards && (nameMatcher(a.towards)(b.towards) || nameMatcher(b.towards)(a.towards));
  return (sameLine ? 2 : 0) + (sameSign ? 1 : 0);
}
