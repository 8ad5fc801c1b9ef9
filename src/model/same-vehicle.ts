import { nth } from "../lib/nth.ts";
import type { Ride } from "./journey.ts";
import { compareNames, DUPLICATE_MINUTES, type VehicleName } from "./line.ts";
import { isTrain, type Mode } from "./mode.ts";
import { mayBeTranslated } from "./names/town-apart.ts";
import { nameMatcher } from "./names.ts";
import { metresApart } from "./stations.ts";
import { MINUTE } from "./time.ts";
import { compact } from "./train-categories.ts";
import type { BoardEntry, Call } from "./trip.ts";

/* Two sources share no ids, so one's vehicle is known in the other by where and when it is planned to call. */

/** A vehicle with some of its calls in turn: those of a trip or a ride, or the one of a board's row. */
export interface Course extends VehicleName {
  calls: readonly Call[];
  /** Where it is planned to go, or on an arrival board where it set out. */
  end?: string;
}

export const courseOfRide = ({ mode, line, number, from, stops, to }: Ride): Course => ({
  mode,
  line,
  number,
  calls: [from, ...stops, to],
});

export function courseOfRow(entry: BoardEntry, arrivals: boolean): Course {
  const { mode, line, number, call, moment, origin, towards, plannedTowards } = entry;
  const calls = [{ stop: call.stop, [arrivals ? "arrival" : "departure"]: moment }];
  return { mode, line, number, calls, end: arrivals ? origin : (plannedTowards ?? towards) };
}

export const coursesOfRows = (entries: readonly BoardEntry[], arrivals: boolean) =>
  entries.map((entry) => ({ ...courseOfRow(entry, arrivals), entry }));

/** How far two sources may differ on one call. In the street, stops and vehicles follow more closely. */
export const leewayOf = (mode: Mode) =>
  isTrain(mode) ? { metres: 1000, ms: DUPLICATE_MINUTES * MINUTE } : { metres: 300, ms: MINUTE };

export const signsAgree = (a?: string, b?: string): boolean =>
  !!a && !!b && (nameMatcher(a)(b) || nameMatcher(b)(a) || mayBeTranslated(a, b));

function timeApart(a: Call, b: Call): number {
  const event = a.departure && b.departure ? "departure" : "arrival";
  const [ours, theirs] = [a[event], b[event]];
  return ours && theirs ? Math.abs(ours.planned - theirs.planned) : Infinity;
}

/** For each call of a course that the other has too, its position in both. They are in the same order in each. */
export function sharedCalls(course: Course, other: Course): [own: number, theirs: number][] {
  const leeway = leewayOf(course.mode);
  const pairs = course.calls.flatMap((call, own) =>
    other.calls.flatMap((twin, theirs) => {
      const metres = timeApart(call, twin) <= leeway.ms ? (metresApart(call.stop, twin.stop) ?? Infinity) : Infinity;
      return metres <= leeway.metres ? { own, theirs, metres } : [];
    }),
  );
  const shared: [number, number][] = [];
  for (const { own, theirs } of pairs.sort((a, b) => a.metres - b.metres)) {
    if (shared.every((pair) => (own - pair[0]) * (theirs - pair[1]) > 0)) shared.push([own, theirs]);
  }
  return shared.sort((a, b) => a[0] - b[0]);
}

const isSameLine = (a: VehicleName, b: VehicleName): boolean => compact(a.line) === compact(b.line);

/** One source's tram may be another's metro. */
const namesOf = (a: VehicleName, b: VehicleName) =>
  compareNames(a, isSameLine(a, b) && isTrain(a.mode) === isTrain(b.mode) ? { ...b, mode: a.mode } : b);

export const mayBeSameVehicle = (a: VehicleName, b: VehicleName): boolean => namesOf(a, b) !== "different";

const PROOF = { none: 0, line: 1, way: 2, lineAndWay: 3, number: 4, numberAndWay: 5 };

function proofOf(course: Course, other: Course, shared: [number, number][]): number {
  const names = namesOf(course, other);
  const [first] = shared;
  if (names === "different" || !first) return PROOF.none;
  const isRow = course.calls.length === 1 || other.calls.length === 1;
  if (!isRow && shared.length === 1) return PROOF.none;
  const beyond = course.calls[0]?.departure ? other.calls.slice(first[1] + 1) : other.calls.slice(0, first[1]);
  const goesAlike =
    !isRow || [other.end, ...beyond.map(({ stop }) => stop.name)].some((name) => signsAgree(course.end, name));
  if (names === "same") return goesAlike ? PROOF.numberAndWay : PROOF.number;
  if (isSameLine(course, other)) return goesAlike ? PROOF.lineAndWay : PROOF.line;
  return goesAlike ? PROOF.way : PROOF.none;
}

/** The one among another source's that is this vehicle, if any. Of equals, the first. */
export function sameVehicle<C extends Course>(course: Course, others: readonly C[]): C | undefined {
  const [best, second] = others
    .flatMap((other) => {
      const shared = sharedCalls(course, other);
      const proof = proofOf(course, other, shared);
      const off = Math.min(
        ...shared.map(([own, theirs]) => timeApart(nth(course.calls, own), nth(other.calls, theirs))),
      );
      return proof === PROOF.none ? [] : { other, proof, off };
    })
    .sort((a, b) => b.proof - a.proof || a.off - b.off);
  // A line's name alone does not tell its two directions apart.
  return best?.proof === PROOF.line && (second || best.off >= MINUTE) ? undefined : best?.other;
}
