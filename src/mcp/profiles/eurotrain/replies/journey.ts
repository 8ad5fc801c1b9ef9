import { plainText } from "../../../../lib/text.ts";
import type { JudgedJourney } from "../../../../model/connection.ts";
import { isAtRisk } from "../../../../model/connection.ts";
import { type Journey, lastLeg, type Ride, ridesOf, transfersOf } from "../../../../model/journey.ts";
import type { Place } from "../../../../model/place.ts";
import { type Instant, isoTime } from "../../../../model/time.ts";
import { noteTexts } from "../../../notices/say.ts";
import { minutesBetween, optionalList, optionalText } from "../../../shapes/fields.ts";
import { riskNote } from "../../../shapes/row-notes.ts";
import { specialText } from "../../../text/words.ts";
import type { Words } from "../locale.ts";
import { inLanguage } from "../notes.ts";

/** As planned, by the station's own clock. */
function endAt(stop: Place, time: Instant) {
  const datetime = isoTime(time, stop.zone);
  return {
    stop,
    name: plainText(stop.name),
    time,
    datetime,
    date: datetime.slice(0, 10),
    clock: datetime.slice(11, 16),
  };
}
type End = ReturnType<typeof endAt>;

/** From the first ride to the last, as a ticket reads: a walk to the station must not pass for the train's time. */
export function endsOf(journey: Journey): { from: End; to: End } {
  const rides = ridesOf(journey);
  const [{ from }, { to }] = [rides[0] ?? journey.legs[0], rides.at(-1) ?? lastLeg(journey)];
  return { from: endAt(from.stop, from.departure.planned), to: endAt(to.stop, to.arrival.planned) };
}

/** This family sells one way only. An order with a return, made through another, is shown by its way out. */
export function outward<J extends Journey>([journey]: readonly J[]): J {
  if (!journey) throw new Error("An offer has no journey.");
  return journey;
}

export const routeOf = ({ from, to }: ReturnType<typeof endsOf>): string => `${from.name} → ${to.name}`;

export const timesOf = ({ from, to }: ReturnType<typeof endsOf>) => ({
  departure: from.clock,
  arrival: to.clock,
  departure_datetime: from.datetime,
  arrival_datetime: to.datetime,
  duration_minutes: minutesBetween(from.time, to.time),
});

export function trainOf(journey: Journey) {
  const rides = ridesOf(journey);
  return {
    operator: optionalText([...new Set(rides.flatMap(({ operator }) => operator ?? []))].join(" + ")),
    train_number: plainText(rides.map(nameOf).join(" + ")),
    changes: transfersOf(journey) || undefined,
  };
}

function nameOf(ride: Ride): string {
  const { line, number } = ride;
  const [name, special] = [number && !line.includes(number) ? `${line} ${number}` : line, specialText(ride)];
  return special ? `${name} (${special})` : name;
}

export const connectionsOf = ({ connections }: JudgedJourney, words: Words) =>
  optionalList(
    connections.map((connection) => ({
      station: plainText(connection.stop.name),
      status: connection.status,
      minutes: connection.minutes,
      needed_minutes: connection.neededMinutes,
      warning: isAtRisk(connection) ? noteTexts([inLanguage(riskNote(connection), words)])[0] : undefined,
    })),
  );

export const uncoveredOf = (journey: Journey, legs: { leg: number; journey?: number }[] = []) =>
  optionalList(
    legs
      .flatMap(({ journey: way = 0, leg }) => (way === 0 && journey.legs[leg]) || [])
      .map(({ from, to }) => ({ from: plainText(from.stop.name), to: plainText(to.stop.name) })),
  );

/** `15 Şubat 2025 Cumartesi` */
export const longDate = ({ time, stop }: End, { locale }: Words): string =>
  new Intl.DateTimeFormat(locale, { dateStyle: "full", timeZone: stop.zone }).format(time);
