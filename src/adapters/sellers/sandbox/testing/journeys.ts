import { HOUR } from "../../../../model/time.ts";

const stop = (name, zone, lat, lon) => ({ id: `test:${name}`, name, kind: "stop", zone, position: { lat, lon } });

export const ZURICH = stop("Zürich HB", "Europe/Zurich", 47.378, 8.54);
export const BERN = stop("Bern", "Europe/Zurich", 46.949, 7.439);
export const VIENNA = stop("Wien Hbf", "Europe/Vienna", 48.185, 16.376);
export const PARIS = stop("Paris Nord", "Europe/Paris", 48.881, 2.355);
export const LONDON = stop("London St Pancras International", "Europe/London", 51.532, -0.127);

/** 10:00 in Zürich. */
export const DEPARTURE = Date.parse("2027-03-10T09:00Z");

/** By one train, which takes an hour. */
export function bound(from, to, { time = DEPARTURE, ...service } = {}) {
  const ride = {
    kind: "ride",
    ref: { source: "test", key: "1" },
    mode: "long_distance",
    line: "IC",
    number: "712",
    from: { stop: from, departure: { planned: time } },
    to: { stop: to, arrival: { planned: time + HOUR } },
    stops: [],
    ...service,
  };
  return { from, to, time, journey: { legs: [ride] } };
}

export const ADULT = { age: 35, cards: [] };

const NAMES = [
  ["Łukasz", "Dvořák"],
  ["Şeyma", "O'Neil"],
  ["Thị Hương", "Nguyễn"],
];

export const detailsOf = (party) => ({
  email: "lukasz@example.org",
  travellers: party.map((member, index) => {
    const [firstName, lastName] = NAMES[index % NAMES.length];
    return { ...member, firstName, lastName };
  }),
});
