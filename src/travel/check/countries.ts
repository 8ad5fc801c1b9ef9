import type { Place } from "../../model/place.ts";

export interface Country {
  law: "eu" | "swiss";
  currency: string;
}

/** The countries with railways whose passenger rights are known: UIC country code, the city of its time zone, currency. */
const COUNTRIES: [uic: string, city: string, currency: string][] = [
  ["10", "Helsinki", "EUR"],
  ["24", "Vilnius", "EUR"],
  ["25", "Riga", "EUR"],
  ["26", "Tallinn", "EUR"],
  ["51", "Warsaw", "PLN"],
  ["52", "Sofia", "EUR"],
  ["53", "Bucharest", "RON"],
  ["54", "Prague", "CZK"],
  ["55", "Budapest", "HUF"],
  ["56", "Bratislava", "EUR"],
  ["60", "Dublin", "EUR"],
  ["71", "Madrid", "EUR"],
  ["73", "Athens", "EUR"],
  ["74", "Stockholm", "SEK"],
  ["78", "Zagreb", "EUR"],
  ["79", "Ljubljana", "EUR"],
  ["80", "Berlin", "EUR"],
  ["81", "Vienna", "EUR"],
  ["82", "Luxembourg", "EUR"],
  ["83", "Rome", "EUR"],
  ["84", "Amsterdam", "EUR"],
  ["85", "Zurich", "CHF"],
  ["86", "Copenhagen", "DKK"],
  ["87", "Paris", "EUR"],
  ["88", "Brussels", "EUR"],
  ["94", "Lisbon", "EUR"],
];

/** The UIC number goes first: a timetable often gives its stops abroad the zone of its own country. */
export function countryOf({ uic, zone }: Place): Country | undefined {
  const found = COUNTRIES.find(([code, city]) => (uic ? uic.startsWith(code) : zone === `Europe/${city}`));
  return found && { law: found[2] === "CHF" ? "swiss" : "eu", currency: found[2] };
}
