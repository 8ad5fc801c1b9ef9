import { type Journey, type Ride, ridesOf } from "../../../model/journey.ts";
import { isTrain } from "../../../model/mode.ts";
import type { Accommodation, Card, PartyMember, Phrase, TravelClass } from "../../../model/offer.ts";
import { metresBetween, type Place } from "../../../model/place.ts";
import { HOUR } from "../../../model/time.ts";
import type { PhrasedLine } from "../phrased.ts";

export interface Product {
  flexible: boolean;
  class: TravelClass;
  accommodation: Accommodation;
}

/** Invented, in cents or rappen. */
const TARIFFS = { EUR: { base: 250, perKm: 17 }, CHF: { base: 280, perKm: 42 } };
const BERTHS = { seat: 0, couchette: 3000, sleeper: 8000 };
/** So that a party that rides free still has something to pay. */
const ISSUE_CHARGE = 100;
const FIRST_CLASS = 1.7;
const SAVER = 0.6;
export const REFUND_FEE_PERCENT = 20;

interface Reduction {
  code: Card | "adult" | "child" | "child_under_6";
  percent: number;
}

const isSwiss = (journeys: Journey[]) => staysIn("switzerland", journeys);
const isGerman = (journeys: Journey[]) => touches("germany", journeys);

const CARD_RULES: Record<Card, { percent: number; validOn(journeys: Journey[]): boolean; under?: number }> = {
  half_fare: { percent: 50, validOn: isSwiss },
  ga_first: { percent: 100, validOn: isSwiss },
  ga_second: { percent: 100, validOn: isSwiss },
  junior_card: { percent: 100, validOn: isSwiss, under: 16 },
  child_card: { percent: 100, validOn: isSwiss, under: 16 },
  bahncard_25: { percent: 25, validOn: isGerman },
  bahncard_50: { percent: 50, validOn: isGerman },
  vorteilscard: { percent: 50, validOn: (journeys) => touches("austria", journeys) },
};

export const currencyOf = (journeys: Journey[]) => (isSwiss(journeys) ? "CHF" : "EUR");

export const validCards = ({ age, cards }: PartyMember, journeys: Journey[]): Card[] =>
  cards.filter((card) => CARD_RULES[card].validOn(journeys) && age < (CARD_RULES[card].under ?? Infinity));

/** Reductions do not add up: the best one counts. */
function reductionOf(member: PartyMember, journeys: Journey[], travelClass: TravelClass): Reduction {
  const byAge: Reduction =
    member.age < 6
      ? { code: "child_under_6", percent: 100 }
      : member.age < 16
        ? { code: "child", percent: 50 }
        : { code: "adult", percent: 0 };
  return validCards(member, journeys)
    .map(
      (card): Reduction => ({
        code: card,
        percent: card === "ga_second" && travelClass === "first" ? 50 : CARD_RULES[card].percent,
      }),
    )
    .reduce((best, next) => (next.percent > best.percent ? next : best), byAge);
}

export function fareLines(product: Product, journeys: Journey[], party: PartyMember[]): PhrasedLine[] {
  const currency = currencyOf(journeys);
  const { base, perKm } = TARIFFS[currency];
  const standard = base * journeys.length + perKm * kilometresOf(journeys);
  const full = standard * (product.class === "first" ? FIRST_CLASS : 1) * (product.flexible ? 1 : SAVER);
  const berth = BERTHS[product.accommodation] * journeys.filter(hasNightTrain).length;

  return party.flatMap((member, traveller) => {
    const line = (label: Phrase, minor: number) => ({ label, traveller, amount: { minor, currency } });
    const { code, percent } = reductionOf(member, journeys, product.class);
    const fare = line({ code }, Math.round((full * (100 - percent)) / 1000) * 10);
    if (berth > 0) return [fare, line({ code: product.accommodation === "sleeper" ? "sleeper" : "couchette" }, berth)];
    return fare.amount.minor > 0 ? [fare] : [fare, line({ code: "ticket_issue" }, ISSUE_CHARGE)];
  });
}

const COUNTRIES = {
  switzerland: { uic: "85", zone: "Europe/Zurich" },
  germany: { uic: "80", zone: "Europe/Berlin" },
  austria: { uic: "81", zone: "Europe/Vienna" },
  britain: { uic: "70", zone: "Europe/London" },
};
type Country = keyof typeof COUNTRIES;

/** A feed may give all its stops its agency's zone, so the UIC number counts first. */
const isIn = (country: Country, { uic, zone }: Place): boolean =>
  uic ? uic.startsWith(COUNTRIES[country].uic) : zone === COUNTRIES[country].zone;

const endsOf = (journeys: Journey[]): Place[] =>
  journeys.flatMap(ridesOf).flatMap(({ from, to }) => [from.stop, to.stop]);

const staysIn = (country: Country, journeys: Journey[]): boolean =>
  endsOf(journeys).every((stop) => isIn(country, stop));

const touches = (country: Country, journeys: Journey[]): boolean =>
  endsOf(journeys).some((stop) => isIn(country, stop));

export const usesChannelTunnel = (journey: Journey): boolean =>
  ridesOf(journey).some(
    ({ mode, from, to }) => isTrain(mode) && isIn("britain", from.stop) !== isIn("britain", to.stop),
  );

export const hasNightTrain = (journey: Journey): boolean => ridesOf(journey).some(({ mode }) => mode === "night");

const kilometresOf = (journeys: Journey[]): number =>
  journeys.flatMap(ridesOf).reduce((sum, ride) => sum + lengthOf(ride), 0);

/** For a ride whose stops have no position. */
const KM_PER_HOUR = 80;

function lengthOf({ from, to }: Ride): number {
  if (from.stop.position && to.stop.position) return metresBetween(from.stop.position, to.stop.position) / 1000;
  return ((to.arrival.planned - from.departure.planned) / HOUR) * KM_PER_HOUR;
}
