import { expect, test } from "vitest";
import { fare, openBookingService, SECRET, scriptedSeller } from "../../../booking/testing/booking-service.ts";
import { createToolDispatcher } from "../../server/dispatcher.ts";
import { eurotrainProfile } from "./profile.ts";

const SEARCH = { origin: "Dresden", destination: "London", date: "today", passengers: { adults: 1 } };

async function selling(options?) {
  const opened = await openBookingService(options);
  const dispatcher = createToolDispatcher({
    tools: eurotrainProfile().tools,
    useCases: { bookingService: async () => opened.bookingService },
    log: { info() {}, error() {} },
    demo: false,
  });
  async function ask(name, args) {
    const outcome = await dispatcher.call(name, args, opened.as("ann"));
    return (outcome.reply ?? outcome).structured;
  }
  return { ...opened, ask };
}

test("an offer is over after 15 minutes", async () => {
  const { ask, wait } = await selling();
  const { search_id, offers } = await ask("search-trains", SEARCH);
  const chosen = { search_id, offer_ref: offers[0].offer_ref };
  wait(14);
  expect((await ask("get-offer-details", chosen)).success).toBe(true);
  wait(1);
  const expired = { error_code: "OFFER_EXPIRED", technical_message: expect.stringContaining("Call search-trains") };
  expect(await ask("get-offer-details", chosen)).toMatchObject(expired);
  expect(await ask("create-booking-session", { ...chosen, passengers: SEARCH.passengers })).toMatchObject(expired);
});

test("unknown terms are left out, and a ride that is not covered and a fare that does not divide are said", async () => {
  const odd = fare(8000, { refundable: "unknown", uncovered: [{ journey: 0, leg: 0 }] });
  const { ask } = await selling({ sellers: [scriptedSeller([odd])] });
  const passengers = { adults: 3 };
  const { search_id, offers } = await ask("search-trains", { ...SEARCH, passengers });
  expect(offers[0]).not.toHaveProperty("is_refundable");
  expect(offers[0]).toMatchObject({ price: { amount: 26.67, average: true }, total_price: 84 });
  const chosen = { search_id, offer_ref: offers[0].offer_ref };
  const details = await ask("get-offer-details", chosen);
  const session = await ask("create-booking-session", { ...chosen, passengers });
  for (const { uncovered_legs } of [offers[0], details, session]) expect(uncovered_legs).toHaveLength(1);
});

test("a day without trains is an empty list", async () => {
  const found = await (await selling()).ask("search-trains", { ...SEARCH, date: "today 20:00" });
  expect(found).toMatchObject({ success: true, offers: [], offers_count: 0, date: "2027-01-15" });
});

test("a booking is no longer CONFIRMED once tickets have gone back", async () => {
  const { ask, booked, bookingService, as } = await selling();
  const reference = await booked();
  const ann = { ...as("ann"), progress() {} };
  async function afterRefundOf(ticketId) {
    const { refund } = await bookingService.booking({ reference, ticketIds: [ticketId] }, ann);
    await bookingService.cancel({ reference, quoteId: refund.id }, { ...ann, elicit: () => "yes" });
    return ask("get-booking-status", { booking_reference: reference });
  }
  const partly = await afterRefundOf("T1");
  expect(partly).toMatchObject({ status: "PARTIALLY_REFUNDED", tickets_available: true, pricing: { refunded: 30 } });
  const wholly = await afterRefundOf("T2");
  expect(wholly).toMatchObject({ status: "REFUNDED", tickets_available: false, pricing: { total_paid: 84 } });
  expect(JSON.stringify([partly, wholly])).not.toContain(SECRET);
});
