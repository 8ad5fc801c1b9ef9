import * as z from "zod/v4";
import type { FaresQuestion } from "../../../../booking/direct/fares.ts";
import { id, text, whole } from "../../../tools/shared-arguments.ts";
import { REDUCTIONS } from "./words.ts";

export const MOST_PASSENGERS = 9;

export const bookingId = id("From createBooking");

export const passengerId = z.string().max(40);

export const Pricing = z.object({
  tripId: id("A trip's id from findTrips"),
  passengers: z
    .array(
      z.object({
        id: passengerId.describe("Any label but a name, such as p1"),
        age: z.int().min(0).max(120).describe("On the day of travel"),
        reduction: text(`${Object.keys(REDUCTIONS).join(", ")}. Default none`, 40),
      }),
    )
    .max(MOST_PASSENGERS)
    .refine(({ length }) => length > 0, "a list of at least one passenger"),
  travelClass: whole(1, 2, "Default 2"),
  productId: whole(0, 999_999_999, "Only offers with this product"),
});

export const faresQuestion = ({
  tripId,
  passengers,
  travelClass,
  productId,
}: z.output<typeof Pricing>): FaresQuestion => ({
  journeyId: tripId,
  passengers: passengers.map(({ id, age, reduction = "none" }) => ({
    id,
    age,
    cards: reduction.toLowerCase() === "none" ? [] : [reduction],
  })),
  class: travelClass === undefined ? undefined : travelClass === 1 ? "first" : "second",
  productId,
});
