import { destinationIn } from "../../model/sign.ts";
import type { StopPattern } from "../../timetable/build/schedule.ts";
import { standIn } from "../../timetable/build/stand-names.ts";
import type { Parts } from "./parts.ts";

/** Leaves of each sign only the destination, and no sign where it names none. The trips must have their names. */
export function keepDestinations({ stops, routes, trips, signs, schedule }: Parts): void {
  const { workings, callSign } = schedule;
  /** By pattern, then by sign and route. */
  const verdicts = new Map<StopPattern, Map<number, number>>();

  trips.list.forEach((trip, index) => {
    const pattern = workings[index]?.pattern;
    if (!pattern) return;
    const isFirst = !verdicts.has(pattern);
    if (isFirst) verdicts.set(pattern, new Map());
    const known = verdicts.get(pattern)!;
    let names: string[] | undefined;

    function judged(sign: number): number {
      names ??= pattern!.stops.map((stop) => stops.list[stop]!.name);
      const text = signs.texts[sign]!;
      // The last stop's own name leads to that of its station, whatever its stands are called.
      if (text === names.at(-1)) return standIn(text) ? 0 : sign;
      const isCourse = text === routes.list[trip.route]!.longName && text.includes(" - ");
      const destination = isCourse
        ? undefined
        : destinationIn(text, { line: trip.line, number: trip.number, stops: names });
      return destination === text ? sign : signs.numberOf(destination ?? "");
    }

    function kept(sign: number): number {
      if (sign === 0) return sign;
      const key = sign * routes.list.length + trip.route;
      if (!known.has(key)) known.set(key, judged(sign));
      return known.get(key)!;
    }

    trip.sign = kept(trip.sign);
    if (!isFirst) return;
    for (let call = pattern.firstCall; call < pattern.firstCall + pattern.stops.length; call++) {
      callSign[call] = kept(callSign[call]!);
    }
  });
}
