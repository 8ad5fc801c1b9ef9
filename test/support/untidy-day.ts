import fc from "fast-check";
import { realtime, secondsOf } from "./realtime.ts";
import { gtfs } from "./timetable.ts";

/* A small railway on one day, with live data as carelessly written as publishers write it. */

const MIDNIGHT = secondsOf("2027-03-10T00:00:00+01:00");
const [SERVICE_DAY, DAY_AFTER] = ["20270310", "20270311"];
const TOWNS = ["Arbon", "Brugg", "Chur", "Davos", "Emmen", "Flims"];
const LINES = ["RE 1", "RE 2", "RE 3"];
/** In minutes of the service day: a morning, and a night whose trains run on past 24:00. */
const STARTS = [8 * 60, 23 * 60 + 20];

const between = (min, max) => fc.integer({ min, max });
const sometimes = (arbitrary, oneIn) => fc.oneof({ arbitrary: fc.constant(undefined), weight: oneIn - 1 }, arbitrary);
const town = between(0, TOWNS.length - 1);
const delay = fc.oneof(between(-3, 6), between(5, 45), between(-70, 130));

const stopUpdate = fc.record({
  call: between(0, 4),
  names: fc.constantFrom("sequence", "stop", "both", "wrong sequence"),
  says: fc.constantFrom("delay", "time", "both", "arrival", "departure", "SKIPPED", "NO_DATA", "platform"),
  delay,
  /** How far its second value is off its first. */
  discord: fc.oneof(fc.constant(0), between(-12, 12)),
});

const update = fc.record({
  names: fc.constantFrom("id", "id and day", "id and next day", "route", "other id"),
  kind: fc.constantFrom(...Array(6).fill("SCHEDULED"), "CANCELED", "DELETED", "REPLACEMENT", "ADDED", "DUPLICATED"),
  stops: fc.array(stopUpdate, { maxLength: 4 }),
  isInOrder: fc.boolean(),
  delay: sometimes(delay, 4),
  age: sometimes(between(0, 90), 4),
  wheelchairAccessible: sometimes(fc.constantFrom("WHEELCHAIR_ACCESSIBLE", "WHEELCHAIR_INACCESSIBLE"), 4),
});

const trip = fc.record({
  line: fc.constantFrom(...LINES),
  start: between(-30, 100),
  /** It is the vehicle of the trip before, after standing for so long. */
  stands: sometimes(between(0, 12), 3),
  calls: fc.array(fc.record({ town, ride: between(2, 25), dwell: between(0, 3) }), { minLength: 2, maxLength: 5 }),
  updates: fc.oneof(fc.constant([]), fc.tuple(update), fc.tuple(update), fc.tuple(update, update)),
});

const closure = fc.record({
  of: fc.constantFrom("line", "trip", "stop", "line at stop"),
  which: between(0, 11),
  town,
  /** From and until, in minutes after the start. Without it, it always holds. */
  period: sometimes(fc.tuple(between(-60, 90), between(10, 120)), 2),
});

export const untidyDays = fc.record({
  start: fc.constantFrom(...STARTS),
  now: between(0, 50),
  trips: fc.array(trip, { minLength: 4, maxLength: 12, size: "max" }),
  closure: sometimes(closure, 2),
});

const clock = (minutes) => [Math.floor(minutes / 60), minutes % 60].map((n) => String(n).padStart(2, "0")).join(":");
const seconds = (minutes) => MIDNIGHT + minutes * 60;

/** With ids, numbers and times. A trip may come back to a town, but not at once. */
function timed({ start, trips }) {
  const all = [];
  for (const [index, one] of trips.entries()) {
    const before = one.stands === undefined ? undefined : all.at(-1);
    const last = before?.calls.at(-1);
    const calls = [];
    for (const { town, ride, dwell } of one.calls) {
      const previous = calls.at(-1);
      const arrival = previous ? previous.departure + ride : last ? last.arrival + one.stands : start + one.start;
      const other = town === previous?.town ? (town + 1) % TOWNS.length : town;
      calls.push({
        town: previous ? other : (last?.town ?? town),
        arrival,
        departure: arrival + (previous ? dwell : 0),
      });
    }
    calls.at(-1).departure = calls.at(-1).arrival;
    all.push({ ...one, id: `t${index}`, number: String(4100 + index), block: before?.block ?? `b${index}`, calls });
  }
  return all;
}

const platform = (town, number = 1) => `${TOWNS[town]}${number}`;

const callsText = (calls) =>
  calls.map(({ town, arrival, departure }) => `${platform(town)} ${clock(arrival)}-${clock(departure)}`).join(", ");

function timetableOf(trips) {
  const stops = TOWNS.flatMap((name, n) => [
    [name, [name, 48 + n / 8, 9 + (n % 2) / 5, { location_type: 1 }]],
    ...[1, 2].map((code) => [
      platform(n, code),
      [name, 48 + n / 8, 9 + (n % 2) / 5, { parent_station: name, platform_code: code }],
    ]),
  ]);
  return gtfs({
    stops: Object.fromEntries(stops),
    trips: trips.map(({ line, calls, id, number, block }) => [
      line,
      106,
      callsText(calls),
      { trip_id: id, trip_short_name: number, block_id: block },
    ]),
  });
}

function stopTimeUpdate({ call, names, says, delay, discord }, { calls }) {
  const position = call % calls.length;
  const { town, arrival, departure } = calls[position];
  const which = {
    ...(names !== "stop" && { stopSequence: position + (names === "wrong sequence" ? 2 : 1) }),
    ...(names !== "sequence" && { stopId: platform(town) }),
  };
  const byDelay = { arrival: { delay: delay * 60 }, departure: { delay: (delay + discord) * 60 } };
  const byTime = {
    arrival: { time: seconds(arrival + delay) },
    departure: { time: seconds(departure + delay + discord) },
  };
  const what = {
    delay: byDelay,
    time: byTime,
    both: {
      arrival: { ...byTime.arrival, ...byDelay.departure },
      departure: { ...byTime.departure, ...byDelay.arrival },
    },
    arrival: { arrival: byDelay.arrival },
    departure: { departure: byTime.departure },
    platform: { ...byDelay, stopTimeProperties: { assignedStopId: platform(town, 2) } },
  };
  return { ...which, ...(what[says] ?? { scheduleRelationship: says }) };
}

function tripUpdate({ names, kind, stops, isInOrder, delay, age, wheelchairAccessible }, trip, now) {
  const byStart = { routeId: trip.line, startTime: `${clock(trip.calls[0].departure)}:00`, startDate: SERVICE_DAY };
  const descriptor = {
    id: { tripId: trip.id },
    "id and day": { tripId: trip.id, startDate: SERVICE_DAY },
    "id and next day": { tripId: trip.id, startDate: DAY_AFTER },
    route: { ...byStart, directionId: 0 },
    "other id": { ...byStart, tripId: `${trip.id}-revised` },
  }[names];
  const alongTheWay = (a, b) => (a.call % trip.calls.length) - (b.call % trip.calls.length);
  const copy = {
    tripId: `${trip.id}-copy`,
    startDate: SERVICE_DAY,
    startTime: `${clock(trip.calls[0].departure + 33)}:00`,
  };
  return {
    trip: { ...descriptor, scheduleRelationship: kind },
    stopTimeUpdate: (isInOrder ? stops.toSorted(alongTheWay) : stops).map((one) => stopTimeUpdate(one, trip)),
    ...(kind === "DUPLICATED" && { tripProperties: { ...copy, tripShortName: `9${trip.number}` } }),
    ...(delay !== undefined && { delay: delay * 60 }),
    ...(age !== undefined && { timestamp: seconds(now - age) }),
    ...(wheelchairAccessible && { vehicle: { wheelchairAccessible } }),
  };
}

function alertOf({ of, which, town, period }, trips, start) {
  const { id, line } = trips[which % trips.length];
  const selector = {
    line: { routeId: line },
    trip: { trip: { tripId: id, startDate: SERVICE_DAY } },
    stop: { stopId: TOWNS[town] },
    "line at stop": { routeId: line, stopId: TOWNS[town] },
  }[of];
  return {
    informedEntity: [selector],
    effect: "NO_SERVICE",
    headerText: { translation: [{ text: "No trains" }] },
    ...(period && {
      activePeriod: [{ start: seconds(start + period[0]), end: seconds(start + period[0] + period[1]) }],
    }),
  };
}

/** What the live data cancels beyond doubt, worked out apart from Perron: by train number, true or the towns. */
function cancellations(trips, closure) {
  const closed = closure?.period === undefined && closure && { ...closure, trip: trips[closure.which % trips.length] };
  const ofTrip = (trip) => {
    const [only, second] = trip.updates;
    const isPlain = only && !second && only.names === "id and day";
    // Another trip's update may be taken for this one's, if it names no more than their line and start.
    const hasNamesake = trips.some(
      (one) => one !== trip && one.line === trip.line && one.calls[0].departure === trip.calls[0].departure,
    );
    if (isPlain && !hasNamesake && ["CANCELED", "DELETED"].includes(only.kind)) return true;
    const isOfLine = closed && closed.trip.line === trip.line;
    if ((closed?.of === "line" && isOfLine) || (closed?.of === "trip" && closed.trip === trip)) return true;
    return closed?.of === "stop" || (closed?.of === "line at stop" && isOfLine) ? [TOWNS[closed.town]] : [];
  };
  return new Map(trips.map((trip) => [trip.number, ofTrip(trip)]));
}

/** The files and the message of such a day, with its `now` in milliseconds. */
export function publish(day) {
  const trips = timed(day);
  const now = day.start + day.now;
  const tripUpdates = trips.flatMap((trip) => trip.updates.map((one) => tripUpdate(one, trip, now)));
  const alerts = day.closure ? [alertOf(day.closure, trips, day.start)] : [];
  const cancelled = cancellations(trips, day.closure);
  return {
    now: seconds(now) * 1000,
    towns: [...new Set(trips.flatMap(({ calls }) => calls.map(({ town }) => TOWNS[town])))],
    files: timetableOf(trips),
    described: [
      `At ${clock(now)}:`,
      ...trips.map(({ id, line, block, calls }) => `${id} ${line} ${block}: ${callsText(calls)}`),
      ...[...tripUpdates, ...alerts].map((entity) => JSON.stringify(entity)),
    ].join("\n"),
    message: realtime(seconds(now) * 1000, { tripUpdates, alerts }),
    /** Whether travellers surely cannot get on or off this train there, in the hours after `now`. */
    isOff: (number, town) => cancelled.get(number) === true || Boolean(cancelled.get(number)?.includes(town)),
  };
}
