import { PerronError } from "../../model/errors.ts";
import type { Ride } from "../../model/journey.ts";
import { isByRail } from "../../model/mode.ts";
import { type Money, percentOf } from "../../model/money.ts";
import type { Notice, NoticeOf } from "../../model/notice.ts";
import type { ClaimCondition } from "../../model/notices/check.ts";
import type { Place } from "../../model/place.ts";
import { currencyIn, parseCurrency, parseMoney } from "../../model/typed-money.ts";
import type { CheckQuestion, Claim } from "./question.ts";

const SWISS_LEAST_CENTIMES = 500;
const EU_THRESHOLD_CENTS = 400;

type Fare = Pick<CheckQuestion, "farePaid" | "currency">;

export interface Country {
  law: "eu" | "swiss";
  currency: string;
}

/** The countries with railways whose passenger rights are known. `city` is that of the time zone. */
const COUNTRIES: [iso: string, uic: string, city: string, currency: string][] = [
  ["FIN", "10", "Helsinki", "EUR"],
  ["LTU", "24", "Vilnius", "EUR"],
  ["LVA", "25", "Riga", "EUR"],
  ["EST", "26", "Tallinn", "EUR"],
  ["POL", "51", "Warsaw", "PLN"],
  ["BGR", "52", "Sofia", "EUR"],
  ["ROU", "53", "Bucharest", "RON"],
  ["CZE", "54", "Prague", "CZK"],
  ["HUN", "55", "Budapest", "HUF"],
  ["SVK", "56", "Bratislava", "EUR"],
  ["IRL", "60", "Dublin", "EUR"],
  ["ESP", "71", "Madrid", "EUR"],
  ["GRC", "73", "Athens", "EUR"],
  ["SWE", "74", "Stockholm", "SEK"],
  ["HRV", "78", "Zagreb", "EUR"],
  ["SVN", "79", "Ljubljana", "EUR"],
  ["DEU", "80", "Berlin", "EUR"],
  ["AUT", "81", "Vienna", "EUR"],
  ["LUX", "82", "Luxembourg", "EUR"],
  ["ITA", "83", "Rome", "EUR"],
  ["NLD", "84", "Amsterdam", "EUR"],
  ["CHE", "85", "Zurich", "CHF"],
  ["DNK", "86", "Copenhagen", "DKK"],
  ["FRA", "87", "Paris", "EUR"],
  ["BEL", "88", "Brussels", "EUR"],
  ["PRT", "94", "Lisbon", "EUR"],
];

/** The least that the law gives. There is no claim without a delay to go by and a law that covers the trains. */
export async function estimateClaim(
  rides: Ride[],
  delayMinutes: number | undefined,
  paid: Fare,
): Promise<{ claim?: Claim; notes: Notice[] }> {
  const trains = rides.filter(isByRail);
  const countries = await Promise.all(trains.flatMap(({ from, to }) => [countryOf(from.stop), countryOf(to.stop)]));
  // Where no law is known, a fare in dollars need not cost the traveller their verdict.
  const { fare, notes } = readFare(countries.includes(undefined) ? {} : paid, countries[0]?.currency);
  if (delayMinutes !== undefined && isOnPass(trains, paid)) {
    return {
      claim: delayMinutes > 0 ? { scheme: "pass", delayMinutes, conditions: ["estimate", "keep_record"] } : undefined,
      notes: [],
    };
  }
  const percent = delayMinutes === undefined || delayMinutes < 60 ? 0 : delayMinutes < 120 ? 25 : 50;
  if (percent === 0 && paid.farePaid === undefined) return { notes: [] };

  const none = (why: NoticeOf<"no_claim">["why"]) => ({ notes: [{ code: "no_claim", why } as const] });
  if (trains.length === 0) return none("not_rail");
  if (countries.includes(undefined)) return none("other_country");
  if (delayMinutes === undefined) return none("delay_unknown");

  const laws = new Set(countries.map((country) => country?.law));
  const law = laws.has("eu") ? "eu" : "swiss";
  const share = fare && percentOf(fare, percent);
  const isBelow = (currency: string, minor: number) => share?.currency === currency && share.minor < minor;
  const isTooSmall = law === "swiss" && isBelow("CHF", SWISS_LEAST_CENTIMES);
  const mayBeExempt = trains.some(({ mode }) => mode === "regional" || mode === "suburban" || mode === "rail");
  const caveats: (ClaimCondition | false)[] = [
    isTooSmall && "under_swiss_minimum",
    law === "swiss" && delayMinutes % 60 === 0 && delayMinutes <= 120 && "exactly_on_threshold",
    law === "eu" && isBelow("EUR", EU_THRESHOLD_CENTS) && "under_eu_minimum",
    law === "eu" && "extraordinary_circumstances",
    law === "eu" && mayBeExempt && "regional_exempt",
    laws.size > 1 && "outside_eu",
    rides.length > 1 && "one_ticket",
    trains.some(({ pass }) => pass?.covered === "yes") && "besides_pass",
    trains.length < rides.length && "trains_only",
    law === "eu" && "other_rights",
  ];
  const conditions = percent > 0 ? caveats.filter((caveat) => caveat !== false) : [];
  return {
    claim: {
      scheme: law,
      delayMinutes,
      percent,
      amount: share && isTooSmall ? { ...share, minor: 0 } : share,
      conditions: ["legal_minimum", "estimate", ...conditions, "passes_differ"],
    },
    notes,
  };
}

/** Where the cover is unknown, a fare that was paid says that there is a ticket. */
const isOnPass = (trains: Ride[], { farePaid }: Fare): boolean =>
  trains.length > 0 &&
  trains.every(({ pass }) => pass?.covered === "yes" || (pass?.covered === "unknown" && farePaid === undefined));

function readFare({ farePaid, currency }: Fare, local: string | undefined): { fare?: Money; notes: Notice[] } {
  const stated = currency === undefined ? undefined : naming("currency", () => parseCurrency(currency));
  if (farePaid === undefined) return { notes: [] };
  const given = stated ?? naming("fare_paid", () => currencyIn(farePaid));
  const code = given ?? local;
  return {
    fare: code === undefined ? undefined : naming("fare_paid", () => parseMoney(farePaid, code)),
    notes: given || !code ? [] : [{ code: "currency_assumed", currency: code }],
  };
}

function naming<T>(argument: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof PerronError ? error.framed((cause) => ({ code: "in_argument", argument, cause })) : error;
  }
}

/**
 * The UIC number goes first, as it tells whose railway a border station belongs to. The time zone goes last: a timetable
 * often gives its stops abroad the zone of its own country.
 */
async function countryOf({ uic, position, zone }: Place): Promise<Country | undefined> {
  const possible = !uic && position && (await import("../../model/countries/borders.ts")).countriesAt(position);
  const found = COUNTRIES.find(([country, code, city]) => {
    if (uic) return uic.startsWith(code);
    if (possible && !possible.includes(country)) return false;
    return (possible && possible.length === 1) || zone === `Europe/${city}`;
  });
  return found && { law: found[3] === "CHF" ? "swiss" : "eu", currency: found[3] };
}
