import { PerronError } from "../../model/errors.ts";
import type { Ride } from "../../model/journey.ts";
import { isTrain } from "../../model/mode.ts";
import { currencyIn, type Money, parseCurrency, parseMoney, percentOf } from "../../model/money.ts";
import type { Place } from "../../model/place.ts";
import type { CheckQuestion, Claim } from "./question.ts";

const RULES = {
  eu: "Regulation (EU) 2021/782, Article 19: 25% of the fare from 60 minutes late, 50% from 120",
  swiss: "Swiss passenger rights: 25% of the fare from one hour late, 50% from two",
  pass: "Passes and season tickets follow the carrier's own scheme, not a percentage of a fare",
};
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
): { claim?: Claim; notes: string[] } {
  const trains = rides.filter(({ mode }) => isTrain(mode));
  const countries = trains.flatMap(({ from, to }) => [countryOf(from.stop), countryOf(to.stop)]);
  const { fare, notes } = readFare(paid, countries[0]?.currency);
  if (delayMinutes !== undefined && isOnPass(trains, paid)) {
    const conditions = ["Keep a record of this delay, and ask the carrier whether short ones add up."];
    return { claim: delayMinutes > 0 ? { rule: RULES.pass, delayMinutes, conditions } : undefined, notes: [] };
  }
  const percent = delayMinutes === undefined || delayMinutes < 60 ? 0 : delayMinutes < 120 ? 25 : 50;
  if (percent === 0 && paid.farePaid === undefined) return { notes: [] };

  const none = (reason: string) => ({ notes: [`No claim is estimated: ${reason}`] });
  if (trains.length === 0) return none("rail passenger rights do not cover these services. Ask the operator.");
  if (countries.includes(undefined))
    return none("only the rules of the EU and Switzerland are known. Ask the carrier.");
  if (delayMinutes === undefined) return none("the delay at the destination is not known. Give `final_arrival`.");

  const laws = new Set(countries.map((country) => country?.law));
  const law = laws.has("eu") ? "eu" : "swiss";
  const share = fare && percentOf(fare, percent);
  const isBelow = (currency: string, minor: number) => share?.currency === currency && share.minor < minor;
  const isTooSmall = law === "swiss" && isBelow("CHF", SWISS_LEAST_CENTIMES);
  const mayBeExempt = trains.some(({ mode }) => mode === "regional" || mode === "suburban" || mode === "rail");
  const conditions = [
    isTooSmall && "Nothing is paid under CHF 5.",
    law === "swiss" && delayMinutes % 60 === 0 && delayMinutes <= 120 && "At exactly this delay, it may be less.",
    law === "eu" && isBelow("EUR", EU_THRESHOLD_CENTS) && "Carriers may withhold amounts under EUR 4.",
    law === "eu" && "None is due in extraordinary circumstances.",
    law === "eu" && mayBeExempt && "Regional services may be exempt.",
    laws.size > 1 && "Delay that arose outside the EU does not count.",
    rides.length > 1 && "One ticket must cover the whole journey.",
    trains.some(({ pass }) => pass?.covered === "yes") && "It applies only to a ticket bought besides the pass.",
    trains.length < rides.length && "Only delay caused by the trains counts.",
  ].filter((condition): condition is string => percent > 0 && Boolean(condition));
  return {
    claim: {
      rule: RULES[law],
      delayMinutes,
      percent,
      amount: share && isTooSmall ? { ...share, minor: 0 } : share,
      conditions: [...conditions, "Passes and season tickets follow the carrier's own scheme."],
    },
    notes,
  };
}

/** Where the cover is unknown, a fare that was paid says that there is a ticket. */
const isOnPass = (trains: Ride[], { farePaid }: Fare): boolean =>
  trains.length > 0 &&
  trains.every(({ pass }) => pass?.covered === "yes" || (pass?.covered === "unknown" && farePaid === undefined));

function readFare({ farePaid, currency }: Fare, local: string | undefined): { fare?: Money; notes: string[] } {
  const stated = currency === undefined ? undefined : naming("currency", () => parseCurrency(currency));
  if (farePaid === undefined) return { notes: [] };
  const given = stated ?? naming("fare_paid", () => currencyIn(farePaid));
  const code = given ?? local;
  return {
    fare: code === undefined ? undefined : naming("fare_paid", () => parseMoney(farePaid, code)),
    notes: given ? [] : [`\`fare_paid\` was taken to be in ${code}; give \`currency\` if it is not.`],
  };
}

function naming<T>(argument: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof PerronError ? new PerronError(error.code, `\`${argument}\` ${error.message}`) : error;
  }
}

/** The UIC number goes first: a timetable often gives its stops abroad the zone of its own country. */
function countryOf({ uic, zone }: Place): Country | undefined {
  const found = COUNTRIES.find(([code, city]) => (uic ? uic.startsWith(code) : zone === `Europe/${city}`));
  return found && { law: found[2] === "CHF" ? "swiss" : "eu", currency: found[2] };
}
