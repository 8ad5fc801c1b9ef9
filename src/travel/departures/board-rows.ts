import { compareNames, DUPLICATE_MINUTES, type VehicleName, worthOf } from "../../model/line.ts";
import { metresBetween, type Position } from "../../model/place.ts";
import { signsAgree } from "../../model/same-vehicle.ts";
import { MINUTE } from "../../model/time.ts";
import type { BoardEntry } from "../../model/trip.ts";
import { rowKey } from "../cursor.ts";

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
  duplicates?: string[];
}

/** A city's board has several stations, and each feed has its own position for one. */
const SAME_STATION_METRES = 1000;

/** A row as one of a source's feeds has it. */
export interface Listing extends VehicleName {
  feed: string;
  minute: number;
  position?: Position;
  /** Where it goes, or on an arrival board where it set out. */
  end?: string;
}

/** One vehicle's rows, each from another feed. */
interface Train {
  listings: Listing[];
  /** The row that says most. Absent for a train of an earlier page. */
  entry?: BoardEntry;
}

export function rowOf(entry: BoardEntry): ShownRow {
  const { ref, call, moment, line, number, towards, duplicates } = entry;
  return {
    // With the stop and time, because a vehicle on a loop calls twice.
    key: rowKey(ref.source, ref.key, call.stop.id, moment.planned),
    source: ref.source,
    minute: Math.floor(moment.planned / MINUTE),
    numbers: [line.replace(/\D/g, "") || line.toLowerCase(), ...(number ? [number] : [])],
    towards,
    listing: listingOf(entry),
    duplicates: duplicates?.map(({ key }) => rowKey(key)),
  };
}

/** A row that another source gave accounts for one entry: the most alike of those planned for its minute. */
export function notShown(entries: readonly BoardEntry[], shown: readonly ShownRow[]): BoardEntry[] {
  if (shown.length === 0) return withoutDuplicates([...entries], []);
  const keys = new Set(shown.map(({ key }) => key));
  const left = new Map(entries.map((entry) => [entry, rowOf(entry)]));
  const listed = new Set([...left.values()].map(({ key }) => key));
  for (const old of shown.filter(({ key }) => !listed.has(key))) {
    const [same] = [...left]
      .filter(
        ([, row]) =>
          row.source !== old.source && !keys.has(row.key) && row.minute === old.minute && likeness(old, row) > 0,
      )
      .sort(([, a], [, b]) => likeness(old, b) - likeness(old, a));
    if (same) left.delete(same[0]);
  }
  // A feed update may have given a row other ids since. It then has the same minute, line and sign.
  for (const old of shown.filter(({ key }) => !listed.has(key))) {
    const same = [...left].find(
      ([{ ref }, row]) =>
        ref.mark &&
        row.source === old.source &&
        !keys.has(row.key) &&
        row.minute === old.minute &&
        row.towards === old.towards &&
        row.numbers.join() === old.numbers.join(),
    );
    if (same) left.delete(same[0]);
  }
  const wasShown = ({ ref }: BoardEntry, { key, minute }: ShownRow) =>
    keys.has(key) ||
    shown.some(
      (old) => Math.abs(old.minute - minute) <= DUPLICATE_MINUTES && old.duplicates?.includes(rowKey(ref.key)),
    );
  return withoutDuplicates(
    [...left].filter(([entry, row]) => !wasShown(entry, row)).map(([entry]) => entry),
    shown.flatMap(({ listing }) => listing ?? []),
  );
}

function likeness(a: ShownRow, b: ShownRow): number {
  const sameLine = a.numbers.some((number) => b.numbers.includes(number));
  const sameSign = signsAgree(a.towards, b.towards);
  return (sameLine ? 2 : 0) + (sameSign ? 1 : 0);
}

function listingOf({ feed, mode, line, number, call, moment, origin, towards }: BoardEntry): Listing | undefined {
  if (feed === undefined) return undefined;
  const minute = Math.floor(moment.planned / MINUTE);
  return { feed, mode, line, number, minute, position: call.stop.position, end: origin ?? towards };
}

/** Leaves one row for each train that several feeds list, and none for a train that `shown` has in another feed. */
function withoutDuplicates(entries: readonly BoardEntry[], shown: readonly Listing[]): BoardEntry[] {
  const trains: Train[] = shown.map((listing) => ({ listings: [listing] }));
  const dropped = new Set<BoardEntry>();
  for (const entry of entries) {
    const listing = listingOf(entry);
    if (!listing) continue;
    // Rows of one feed are different vehicles, even with one number: the portions of a train that splits.
    const train = trains
      .filter(({ listings }) => listings.every(({ feed }) => feed !== listing.feed))
      .find(({ listings }) => listings.some((other) => areDuplicates(listing, other, entries)));
    if (!train) {
      trains.push({ listings: [listing], entry });
      continue;
    }
    train.listings.push(listing);
    if (train.entry && worthOf(entry) > worthOf(train.entry)) {
      dropped.add(train.entry);
      train.entry = entry;
    } else dropped.add(entry);
  }
  return entries.filter((entry) => !dropped.has(entry));
}

function areDuplicates(a: Listing, b: Listing, board: readonly BoardEntry[]): boolean {
  if (!mayBeDuplicates(a, b)) return false;
  if (endAlike(a, b)) return true;
  // A feed may end a train at its border. But a portion belongs with the one that goes its way, if that is listed.
  const hasCloser = (own: Listing, feed: string) =>
    board.map(listingOf).some((other) => other?.feed === feed && mayBeDuplicates(own, other) && endAlike(own, other));
  return compareNames(a, b) === "same" && !hasCloser(a, b.feed) && !hasCloser(b, a.feed);
}

const mayBeDuplicates = (a: Listing, b: Listing): boolean =>
  a.minute === b.minute &&
  (!a.position || !b.position || metresBetween(a.position, b.position) <= SAME_STATION_METRES) &&
  compareNames(a, b) !== "different";

const endAlike = (a: Listing, b: Listing): boolean => signsAgree(a.end, b.end);
