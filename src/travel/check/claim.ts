import { PerronError } from "../../model/errors.ts";
import type { Ride } from "../../model/journey.ts";
import { isTrain } from "../../model/mode.ts";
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

/** What the traveller may be entitled to. There is no claim without a delay to go by and a law that covers the trains. */
export function estimateClaim(
  rides: Ride[],
  delayMinutes: number | undefined,
  paid: Fare,
): { claim?: Claim; notes: Notice[] } {
  const trains = rides.filter(({ mode }) => isTrain(mode));
  const countries = trains.flatMap(({ from, to }) => [countryOf(from.stop), countryOf(to.stop)]);
  const { fare, notes } = readFare(paid, countries[0]?.currency);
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
  ];
  const conditions = percent > 0 ? caveats.filter((caveat) => caveat !== false) : [];
  return {
    claim: {
      scheme: law,
      delayMinutes,
      percent,
      amount: share && isTooSmall ? { ...share, minor: 0 } : share,
      conditions: ["estimate", ...conditions, "passes_differ"],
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

/** The UIC number goes first: a timetable often gives its stops abroad the zone of its own country. */
function countryOf({ uic, zone }: Place): Country | undefined {
  const found = COUNTRIES.find(([code, city]) => (uic ? uic.startsWith(code) : zone === `Europe/${city}`));
  return found && { law: found[2] === "CHF" ? "swiss" : "eu", currency: found[2] };
}
