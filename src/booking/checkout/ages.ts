import { lastLeg } from "../../model/journey.ts";
import type { SellerOffer } from "../../model/offer.ts";
import { isoDate, localDay } from "../../model/time.ts";

const OLDEST = 120;

/** No youth or senior fare applies at these ages. "One adult" is priced at one of them, so any adult fits. */
export const paysAdultFare = (age: number): boolean => age >= 28 && age < 60;

/** The local dates on which each journey begins and ends. */
export const travelDays = ({ journeys }: SellerOffer): string[] =>
  journeys.flatMap((journey) => {
    const [{ from }, { to }] = [journey.legs[0], lastLeg(journey)];
    return [localDay(from.departure.planned, from.stop.zone), localDay(to.arrival.planned, to.stop.zone)].map(isoDate);
  });

/** The age to price someone at: `priced` if that fits, and else theirs as they set out. Undefined if nobody has it. */
export function ageToPrice(born: string, offer: SellerOffer, priced: number): number | undefined {
  const [day = ""] = travelDays(offer);
  const age = Number(day.slice(0, 4)) - Number(born.slice(0, 4)) - (day.slice(5) < born.slice(5) ? 1 : 0);
  if (age < 0 || age > OLDEST) return undefined;
  return paysAdultFare(priced) && age >= 18 ? priced : age;
}
