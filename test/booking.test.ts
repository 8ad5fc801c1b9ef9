import { expect, onTestFinished, test, vi } from "vitest";
import { newBuyer } from "./support/buyer.ts";
import { connect } from "./support/client.ts";

const BOOKING_TOOLS = ["get_offers", "get_offer_terms", "start_checkout", "get_booking", "cancel_booking"];
const TRIP = { from: "Zürich", to: "Bern", time: "tomorrow 10:00" };

async function open(options = {}) {
  const perron = await connect({ args: ["--demo"], ...options });
  onTestFinished(perron.close);
  return perron;
}

/** Buys a refundable ticket through the pages, and has its refund quoted. */
async function buyAndQuote({ ask }) {
  const { offers } = await ask("get_offers", { ...TRIP, refundable: true });
  const { reference, checkout_url } = await ask("start_checkout", { offer_id: offers[0].id });
  const buyer = newBuyer();
  await buyer.buy(checkout_url);
  const booking = await ask("get_booking", { reference, refund_quote: true });
  expect(booking).toMatchObject({ status: "confirmed", total: offers[0].total, test: true, tickets: [{ id: "T1" }] });
  return { buyer, booking, cancelling: { reference, quote_id: booking.refund.quote_id } };
}

test("the booking tools and their prompt are listed only with a seller", async () => {
  const listed = async ({ client }) =>
    [...(await client.listTools()).tools, ...(await client.listPrompts()).prompts].map(({ name }) => name);
  const selling = await open();
  const [all, travelOnly] = [await listed(selling), await listed(await open({ args: ["--sources", "feeds"] }))];
  expect(all.filter((name) => !travelOnly.includes(name))).toEqual([...BOOKING_TOOLS, "payment-safety-reminder"]);
  const { messages } = await selling.client.getPrompt({ name: "payment-safety-reminder" });
  expect(messages[0].content.text).toContain("card details");
});

test.each([
  ["v1", 2025],
  ["v2", 2026],
])("on the %s client, a ticket is cancelled only once the person has ticked the box", async (sdk, revision) => {
  const replies = [
    { action: "decline" },
    { action: "accept", content: { confirm: false } },
    { action: "accept", content: { confirm: true } },
  ];
  const elicit = vi.fn(() => replies.shift());
  const perron = await open({ sdk, revision, elicit });
  const { booking, cancelling } = await buyAndQuote(perron);
  const cancel = (more = {}) => perron.ask("cancel_booking", { ...cancelling, ...more });

  await expect(cancel({ confirm: true })).rejects.toThrow(/INVALID_INPUT/);
  expect(await cancel()).toMatchObject({ outcome: "declined", status: "confirmed" });
  expect(await cancel()).toMatchObject({ outcome: "declined", status: "confirmed" });
  expect(elicit.mock.calls[0][0].message).toContain(`CHF\u00a0${booking.refund.amount.amount} comes back`);
  expect((await cancel()).outcome).not.toBe("declined");
  await expect
    .poll(() => perron.ask("get_booking", { reference: booking.reference }), { timeout: 10_000 })
    .toMatchObject({ status: "refunded", refunded: booking.refund.amount, tickets: [{ status: "refunded" }] });
});

test("a caller over HTTP who cannot be asked gets a link, at which the buyer cancels", async () => {
  const perron = await open({ over: "http" });
  const { buyer, cancelling } = await buyAndQuote(perron);
  const { status, confirm_url } = await perron.ask("cancel_booking", cancelling);
  expect(status).toBe("confirmed");
  await buyer.settled(await buyer.submit(await buyer.open(confirm_url)));
  await expect
    .poll(() => perron.ask("get_booking", { reference: cancelling.reference }), { timeout: 10_000 })
    .toMatchObject({ status: "refunded" });
});

test.each([
  ["v1", 2025, "accept"],
  ["v2", 2026, "decline"],
])("the %s client is offered the link that the reply holds", async (sdk, revision, action) => {
  const elicit = vi.fn(() => ({ action }));
  const { ask } = await open({ sdk, revision, elicit, modes: { url: {} } });
  const { offers } = await ask("get_offers", { ...TRIP, return_time: "18:00" });
  const { checkout_url, total } = await ask("start_checkout", { offer_id: offers[0].id });
  expect(elicit.mock.calls.map(([{ mode, url }]) => [mode, url])).toEqual([["url", checkout_url]]);
  expect([total, offers[0].journey_ids.length]).toEqual([offers[0].total, 2]);
});
