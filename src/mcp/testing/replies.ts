import { judged } from "../../model/connection.ts";

const zones = { London: "Europe/London" };

/** A time on 14 January 2027 in central Europe; hours past 24 reach into the next days. */
export function at(clock) {
  const [hours, minutes] = clock.split(":").map(Number);
  return Date.UTC(2027, 0, 14, hours - 1, minutes);
}

/** `08:00`, or with live data `08:00+6`. */
export function moment(text) {
  const [clock, delay] = text.split("+");
  return { planned: at(clock), ...(delay && { expected: at(clock) + Number(delay) * 60_000 }) };
}

export const stop = (name, more = {}) => ({
  id: `test:${name.replaceAll(" ", "")}`,
  name,
  kind: "stop",
  zone: zones[name] ?? "Europe/Berlin",
  ...more,
});

export const call = (name, time, more = {}) => ({
  stop: stop(name),
  arrival: moment(time),
  departure: moment(time),
  ...more,
});

const service = {
  ref: { source: "test", key: "1" },
  tripId: "t1",
  mode: "regional",
  line: "RE 1",
  towards: "Endstadt",
};

export const ride = (from, to, more = {}) => ({ kind: "ride", ...service, from, to, stops: [], ...more });

export const entry = (time, more = {}) => ({ ...service, call: call("Aheim", time), moment: moment(time), ...more });

export const reply = (more = {}) => ({
  now: at("07:55"),
  zone: "Europe/Berlin",
  credits: [{ name: "test", attribution: "Test Transit, CC0" }],
  notes: [],
  ...more,
});

export const plan = (journeys, more = {}) =>
  reply({
    from: stop("Aheim"),
    to: stop("Cedorf"),
    time: at("07:55"),
    arriveBy: false,
    journeys: journeys.map((legs, index) => judged({ id: `j${index + 1}`, legs })),
    ...more,
  });

export const board = (entries, more = {}) =>
  reply({ stop: stop("Aheim"), time: at("07:55"), arrivals: false, entries, alerts: [], ...more });

export const trip = (calls, more = {}) => reply({ trip: { ...service, calls }, ...more });
