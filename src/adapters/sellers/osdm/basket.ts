import { plainText } from "../../../lib/text.ts";
import type { Phrase } from "../../../model/offer.ts";
import { totalOf } from "../fares.ts";
import type { PhrasedLine } from "../phrased.ts";
import type { Offer, Part } from "./offer-schema.ts";
import { positionOf } from "./passengers.ts";

/** An offer as `POST /bookings` names it. */
export interface Selection {
  offerId: string;
  passengerRefs: string[];
  optionalReservationSelections?: { reservationId: string }[];
  optionalAncillarySelections?: { ancillaryId: string; passengerRefs: string[] }[];
}

/** What must be bought of an offer: its admissions, the cheapest of what they require, and the fees on these. */
export function basketOf(offer: Offer) {
  const admissions = offer.admissionOfferParts;
  const reservations = required(
    offer.reservationOfferParts,
    admissions
      .flatMap((part) => part.reservations)
      .map((group) => [group.minGroupItemsToBeBooked, group.reservationGroup.reservationRefs]),
  );
  const ancillaries = required(
    offer.ancillaryOfferParts,
    [...admissions, ...reservations.parts]
      .flatMap((part) => part.ancillaries)
      .map((group) => [group.minGroupItemsToBeBooked, group.ancillaryGroup.ancillaryRefs]),
  );
  const extras = [...reservations.parts, ...ancillaries.parts];
  const all = [...admissions, ...offer.reservationOfferParts, ...offer.ancillaryOfferParts];
  const isOn = (parts: Part[], feeId: string) => parts.some(({ feeRefs }) => feeRefs.some(({ id }) => id === feeId));
  const fees = offer.fees
    .filter(({ transactionContext }) => transactionContext !== "AFTER_SALES")
    .filter(({ id }) => isOn([...admissions, ...extras], id) || !isOn(all, id));

  const lines = [
    ...admissions.map((part) => lineOf({ code: "ticket" }, part)),
    ...reservations.parts.map((part) => lineOf({ code: "reservation" }, part)),
    ...ancillaries.parts.map((part) => lineOf({ code: "supplement" }, part)),
    ...fees.map((fee) => lineOf({ code: "carrier_fee" }, { ...fee, passengerRefs: [] })),
  ];
  const { currency, minor } = totalOf(lines.map(({ amount }) => amount));
  // The offer never costs less than its minimum, even where the parts do not show why.
  const minimum = offer.offerSummary?.minimalPrice;
  if (minimum?.currency === currency && minimum.minor > minor) {
    lines.push({ label: { code: "other_charges" }, amount: { currency, minor: minimum.minor - minor } });
  }

  const selection: Selection = { offerId: offer.offerId, passengerRefs: offer.passengerRefs };
  if (reservations.chosen.length > 0) {
    selection.optionalReservationSelections = reservations.chosen.map(({ id }) => ({ reservationId: id }));
  }
  if (ancillaries.chosen.length > 0) {
    selection.optionalAncillarySelections = ancillaries.chosen.map(({ id, passengerRefs }) => ({
      ancillaryId: id,
      passengerRefs,
    }));
  }
  const lacksReservation =
    admissions.some((part) => part.isReservationRequired) &&
    reservations.parts.length === 0 &&
    admissions.every((part) => part.includedReservations.length === 0);
  return { admissions, extras, fees, lines, selection, lacksReservation };
}

/** `chosen` are those where there was a choice. The provider books the others unasked. */
function required(offered: Part[], groups: [least: number, members: { id: string }[]][]) {
  const [parts, chosen] = [new Set<Part>(), new Set<Part>()];
  for (const [least, members] of groups) {
    const choices = offered.filter((part) => members.some(({ id }) => id === part.id));
    if (choices.length < least) throw new Error("A required part is not on offer.");
    for (const part of choices.sort((a, b) => a.price.minor - b.price.minor).slice(0, least)) {
      parts.add(part);
      if (choices.length > least) chosen.add(part);
    }
  }
  return { parts: [...parts], chosen: [...chosen] };
}

const lineOf = (
  kind: Phrase,
  { summary, price, passengerRefs }: Pick<Part, "summary" | "price" | "passengerRefs">,
): PhrasedLine => ({
  label: plainText(summary ?? "") || kind,
  traveller: passengerRefs.length === 1 ? positionOf(passengerRefs[0]) : undefined,
  amount: price,
});
