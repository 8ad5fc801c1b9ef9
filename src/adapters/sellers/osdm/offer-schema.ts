import * as z from "zod/v4";
import { Id, list, maybe, Price, Reference, Text, Time } from "./fields.ts";
import { Coverage } from "./trips.ts";

const Conditions = list(
  z.object({ condition: Text, validFrom: maybe(Time), validUntil: maybe(Time), afterSaleFee: maybe(Price) }),
);
const AncillaryGroups = list(
  z.object({ minGroupItemsToBeBooked: z.int(), ancillaryGroup: z.object({ ancillaryRefs: list(Reference) }) }),
);
const ReservationGroups = list(
  z.object({ minGroupItemsToBeBooked: z.int(), reservationGroup: z.object({ reservationRefs: list(Reference) }) }),
);
const AvailablePlaces = list(z.object({ accommodationType: Text }));

/** An admission, a reservation or an ancillary. */
const Part = z.object({
  id: Id,
  summary: Text,
  price: Price,
  passengerRefs: list(z.string()),
  tripCoverage: maybe(Coverage),
  products: list(z.object({ productId: Id })),
  refundable: Text,
  exchangeable: Text,
  // The standard itself spells this in two ways.
  afterSalesConditions: Conditions,
  afterSaleConditions: Conditions,
  requestedInformation: Text,
  returnTags: list(z.string()),
  offerTag: maybe(z.object({ isMandatory: maybe(z.boolean()) })),
  feeRefs: list(Reference),
  reservations: ReservationGroups,
  ancillaries: AncillaryGroups,
  availablePlaces: AvailablePlaces,
  isReservationRequired: maybe(z.boolean()),
  includedReservations: list(z.object({ availablePlaces: AvailablePlaces })),
});
export type Part = z.infer<typeof Part>;

export const Offer = z.object({
  offerId: Id,
  summary: Text,
  preBookableUntil: maybe(Time),
  passengerRefs: z.array(z.string()),
  offerSummary: maybe(z.object({ minimalPrice: Price, overallTravelClass: Text, overallAccommodationType: Text })),
  tripCoverage: maybe(Coverage),
  products: list(
    z.object({
      id: Id,
      summary: Text,
      travelClass: Text,
      conditions: list(z.object({ type: Text, description: Text })),
    }),
  ),
  admissionOfferParts: list(Part),
  reservationOfferParts: list(Part),
  ancillaryOfferParts: list(Part),
  fees: list(z.object({ id: Id, summary: Text, price: Price, refundable: Text, transactionContext: Text })),
});
export type Offer = z.infer<typeof Offer>;
