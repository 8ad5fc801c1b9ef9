import { createHash } from "node:crypto";
import * as z from "zod/v4";
import type { PartyMember, TravelClass } from "../../../model/offer.ts";
import { rowsOf } from "../../http/lenient.ts";
import { type Conversation, Currency, isRejection, listOf, Rappen, send, UNCACHED } from "./api.ts";
import { mayRideFree, passengerId, passengersOf } from "./party.ts";

const TimeOfDay = z.union([
  z.iso.time(),
  z
    .object({ hour: z.int().min(0).max(23), minute: z.int().min(0).max(59).default(0) })
    .transform(({ hour, minute }) => [hour, minute].map((part) => `${part}`.padStart(2, "0")).join(":")),
]);
const LocalTime = z.object({ date: z.iso.date(), time: TimeOfDay.optional() });

const Offer = z.object({
  offerIdentifier: z.string().optional(),
  productId: z.int(),
  title: z.string(),
  offerType: z.string(),
  passengerId: z.string(),
  price: Rappen,
  currency: Currency.optional(),
  qualityOfService: z.int().optional(),
  direction: z.string().optional(),
  routeValidity: z
    .object({ direction: z.string(), routes: z.array(z.object({ viaText: z.string().optional() })).optional() })
    .optional(),
  ticketValidity: z.object({ from: LocalTime, to: LocalTime }).optional().catch(undefined),
  salesParameter: z
    .array(z.object({ key: z.string(), optional: z.boolean(), possibleValues: z.array(z.string()).default([]) }))
    .default([]),
  refundable: z.boolean().optional(),
  exchangeable: z.boolean().optional(),
});

const Characteristic = z.object({
  genericCharacteristic: z.array(z.object({ code: z.string(), value: z.string() })).optional(),
});

const Bundle = z.object({
  totalPrice: Rappen,
  currency: Currency,
  qualityOfService: z.int().optional(),
  outwardCharacteristic: Characteristic.optional(),
  returnCharacteristic: Characteristic.optional(),
  offers: z.array(Offer),
  notifications: z.array(z.object({ description: z.string().optional() })).default([]),
});

export type Offer = z.infer<typeof Offer>;
/** Offers that are bought together. */
export type Bundle = z.infer<typeof Bundle> & { class: TravelClass };

/** The one sales parameter that a buyer can be asked for: where they live. */
export const COUNTRY = "STS_HERKUNFTSLAND";

export const requiredOf = ({ salesParameter }: Offer) => salesParameter.filter(({ optional }) => !optional);

const directionOf = (offer: Offer) => offer.routeValidity?.direction ?? offer.direction;

/** Those that take the whole party all the way, and that we are able to buy. */
export async function findBundles(
  conversation: Conversation,
  tripIds: string[],
  party: PartyMember[],
): Promise<Bundle[]> {
  const bundles = await send(conversation, {
    method: "GET",
    path: "/api/trip-offers",
    query: { tripId: tripIds.slice(0, 1), returnTripId: tripIds.slice(1), passengers: passengersOf(party) },
    readOnly: UNCACHED,
    // Such as for a train that has left.
    expect: [400],
    read: (reply) => (isRejection(reply) ? [] : rowsOf(listOf(reply), (row) => Bundle.parse(row)).rows),
  });
  const directions = tripIds.length > 1 ? ["outward", "return"] : ["outward"];
  return bundles
    .flatMap((bundle): Bundle[] => {
      const quality = bundle.qualityOfService ?? bundle.offers[0]?.qualityOfService;
      return quality === 1 || quality === 2 ? [{ ...bundle, class: quality === 1 ? "first" : "second" }] : [];
    })
    .filter((bundle) => canBeBought(bundle, party) && takesEveryone(bundle, party, directions));
}

const canBeBought = ({ offers, totalPrice, currency }: Bundle, party: PartyMember[]): boolean =>
  offers.reduce((sum, { price }) => sum + price, 0) === totalPrice &&
  offers.every(
    (offer) =>
      (offer.offerIdentifier || offer.price === 0) &&
      (offer.currency ?? currency) === currency &&
      party.some((_, position) => passengerId(position) === offer.passengerId) &&
      requiredOf(offer).every(({ key }) => key === COUNTRY),
  );

function takesEveryone(bundle: Bundle, party: PartyMember[], directions: string[]): boolean {
  return party.every((member, position) => {
    const tickets = bundle.offers.filter(
      (offer) =>
        offer.passengerId === passengerId(position) &&
        (offer.offerType.startsWith("TRANSPORT") ||
          (offer.offerType === "CLASS_UPGRADE" && mayRideFree(member, "second"))),
    );
    return (
      mayRideFree(member, bundle.class) ||
      directions.every((direction) => tickets.some((offer) => [direction, "round"].includes(directionOf(offer) ?? "")))
    );
  });
}

/** Tells the same products on the same terms in a later reply, where their ids, price and language may differ. */
export function fingerprintOf(bundle: Bundle): string {
  const products = bundle.offers.map((offer) =>
    JSON.stringify([
      offer.passengerId,
      offer.productId,
      offer.offerType,
      directionOf(offer),
      offer.routeValidity?.routes,
      offer.refundable,
      offer.exchangeable,
    ]),
  );
  const traits = [bundle.outwardCharacteristic, bundle.returnCharacteristic].map((way) =>
    way?.genericCharacteristic?.map(({ code, value }) => `${code}=${value}`).sort(),
  );
  return createHash("sha256")
    .update(JSON.stringify([bundle.class, traits, products.sort()]))
    .digest("base64url");
}
