import { randomUUID } from "node:crypto";
import { HOUR, instantIn, isoTime, MINUTE } from "../../src/model/time.ts";

export const PLACES = [
  ["CH:zurich_hb", "Zürich HB", "8503000", "Europe/Zurich", 47.3782, 8.5402],
  ["CH:bern", "Bern", "8507000", "Europe/Zurich", 46.9488, 7.4391],
  ["CH:basel_sbb", "Basel SBB", "8500010", "Europe/Zurich", 47.5474, 7.5896],
  ["FR:paris_nord", "Paris Gare du Nord", "8727100", "Europe/Paris", 48.8809, 2.3553],
  [
    "GB:london_st_pancras_international",
    "London St Pancras International",
    "7015400",
    "Europe/London",
    51.5319,
    -0.1263,
  ],
].map(([code, label, uicCode, timezone, lat, lon]) => ({
  id: uicCode,
  type: "station",
  code,
  label,
  localLabel: label,
  uicCode,
  timezone,
  location: { lat, lon },
}));

/** A search from a city gives the trains from its station. */
export const CITIES = [
  ["FR:paris", "Paris", 48.8566, 2.3522],
  ["GB:london", "London", 51.5074, -0.1278],
].map(([code, label, lat, lon]) => {
  const { timezone } = stationOf({ code, type: "city" });
  return { id: code, type: "city", code, label, localLabel: label, timezone, location: { lat, lon } };
});

function stationOf({ code, type }) {
  return PLACES.find((station) => (type === "city" ? station.code.startsWith(`${code}_`) : station.code === code));
}

export const prices = (cents) => ({ selling: { sellingPrice: { amount: { value: cents / 100, currency: "EUR" } } } });

const FARES = [
  ["Saver", "STANDARD", 2995, "NO", "Non refundable."],
  ["Flexi", "STANDARD", 5810, "WITH_CONDITION", "Refundable before departure for a fee of 10 EUR."],
  ["Flexi First", "COMFORT", 9920, "WITH_CONDITION", "Refundable before departure for a fee of 10 EUR."],
];
const TRAINS_PER_PAGE = 2;

export const REQUIRED = {
  defaultTravelerInformationRequirements: ["TITLE", "FIRST_NAME", "LAST_NAME"].map(requirement),
  leadTravelerInformationRequirements: ["EMAIL", "PHONE_NUMBER"].map(requirement),
  travelerInformationEligibleToCheckInLater: [],
};

function requirement(name) {
  return { type: "traveler-information", name };
}

const wallClock = (instant, { timezone }) => isoTime(instant, timezone).slice(0, 19);

/** The next trains of a search, on the hour. Each offer is also entered in `shelf`, by its location. */
export function nextPage(search, shelf, now) {
  const { id, travelers } = search;
  const skipped = TRAINS_PER_PAGE * search.pages++;
  const shares = travelers.map(({ age, cards }) => (age < 12 || cards?.length ? 0.5 : 1));
  const offers = [];
  const legs = search.legs.map(({ origin, destination, departure }) => {
    const first = Math.ceil(instantIn(departure, origin.timezone) / HOUR) + skipped;
    const solutions = Array.from({ length: TRAINS_PER_PAGE }, (_, index) =>
      solution(stationOf(origin), stationOf(destination), first + index),
    );
    for (const { id: legSolution, segments } of solutions) {
      for (const [productCode, comfort, each, refundable] of FARES) {
        const offerId = randomUUID();
        const location = `/offers/point-to-point/searches/${id}/offers/${offerId}`;
        const cents = shares.reduce((sum, share) => sum + Math.round(each * share), 0);
        const expires = now + 30 * MINUTE;
        shelf.set(location, { cents, expires, travelers, refundable: refundable !== "NO" });
        offers.push({
          id: offerId,
          location,
          legSolution,
          prices: prices(cents),
          expirationDate: new Date(expires).toISOString(),
          comfortCategory: { code: comfort },
          fareOffers: [{ fares: [{ productCode, segments: [segments[0].id], travelers: travelers.map((t) => t.id) }] }],
        });
      }
    }
    return { origin, destination, departure, solutions };
  });
  const products = FARES.map(([code, , , refundable, text]) => ({
    type: "point-to-point",
    code,
    label: code,
    refundable,
    exchangeable: refundable,
    fare: { conditions: `<p>Refunds: ${text}&nbsp;</p>` },
  }));
  return { id, legs, travelers, offers, products };
}

function solution(origin, destination, hour) {
  const isSwiss = origin.code.startsWith("CH:") && destination.code.startsWith("CH:");
  const run = {
    origin,
    destination,
    departure: wallClock(hour * HOUR, origin),
    arrival: wallClock(hour * HOUR + (isSwiss ? 56 : 137) * MINUTE, destination),
  };
  const vehicle = {
    type: isSwiss ? "Inter-City" : "High-Speed",
    lineName: { text: isSwiss ? "IC" : "Eurostar" },
    reference: String((isSwiss ? 800 : 9000) + (hour % 24)),
  };
  const operatingCarrier = isSwiss ? undefined : "EUROSTAR";
  const segments = [{ id: randomUUID(), ...run, operatingCarrier, vehicle, type: { type: "train" } }];
  return { id: randomUUID(), ...run, segments, travelerInformationRequired: REQUIRED };
}
