import { beforeEach, describe, expect, test } from "vitest";
import { offerFor } from "../../src/booking/checkout/reprice.ts";
import { abortedRequest, attempt, newRequest, stored } from "./provider.ts";

/**
 * What the order's steps rely on in every seller. Before each test, `setup()` gives a fresh harness:
 *
 * - `seller`
 * - `query`: for two travellers or more, with or without a journey. At least one of its offers is refundable in money.
 * - `details(offer)`: what a buyer would type, with all that the offer needs.
 * - `books(offer)`: `{ sales, refunds }`, as the provider itself counts them.
 * - `loseReply(step)`: the next `hold`, `confirm` or `refund` takes effect, but its reply never arrives.
 * - `lapse(hold)`: moves the provider's time past the end of a hold.
 * - `settle()`, for a provider that works in the background: finishes what is under way.
 */
export function sellerContract(name, setup) {
  describe(`${name} as a seller`, () => {
    let harness = {};
    let seller = {};
    let offer = {};

    beforeEach(async () => {
      harness = await setup();
      seller = harness.seller;
      offer = (await offers()).find(({ refundable }) => refundable === "yes" || refundable === "with_fee");
    });

    const offers = async () => stored((await seller.offers(harness.query, newRequest())).value);
    const books = () => harness.books(offer);

    async function hold(request = newRequest({ again: false })) {
      const holding = await seller.hold(offer, harness.details(offer), request);
      expect(holding.outcome).toBe("held");
      return stored(holding.hold);
    }

    async function buy() {
      const [held, request] = [await hold(), newRequest()];
      let selling = await seller.confirm(held, request);
      await harness.settle?.();
      if (selling.outcome === "open") selling = await (seller.findSale ?? seller.confirm).call(seller, held, request);
      expect(selling.outcome).toBe("sold");
      const sale = stored(selling.sale);
      return { held, request, sale, tickets: await ticketsOf(sale) };
    }

    async function ticketsOf(sale) {
      const issued = await seller.tickets(sale, newRequest());
      await harness.settle?.();
      return stored(issued ?? (await seller.tickets(sale, newRequest())));
    }

    const tokens = (tickets) => tickets.map(({ token }) => token);
    const quoteFor = async (sale, tickets) => stored(await seller.quoteRefund(sale, tokens(tickets), newRequest()));

    async function refund(sale, quote, request = newRequest()) {
      const outcome = await seller.refund(sale, quote, request);
      await harness.settle?.();
      return outcome === "open" ? seller.findRefund(sale, quote, request) : outcome;
    }

    /** An adapter may recover by itself. If it cannot, it throws, and names nobody. */
    function expectNoFalseWord({ result, error }, truths) {
      if (!error) return expect(truths).toContain(result.outcome ?? result);
      const { email, travellers } = harness.details(offer);
      for (const personal of [email, ...travellers.map(({ lastName }) => lastName)]) {
        expect(error.message).not.toContain(personal);
      }
    }

    test("offers every direction at a price whose lines add up, and sells nothing by it", async () => {
      const { bounds, party } = harness.query;
      expect(seller.sells(bounds[0].from, bounds[0].to)).toBe(true);
      expect(offer, "a refundable offer").toBeDefined();
      for (const { journeys, fare, lines } of await offers()) {
        expect(journeys).toHaveLength(bounds.length);
        expect(fare.minor).toBeGreaterThan(0);
        expect(lines.reduce((sum, { amount }) => sum + amount.minor, 0)).toBe(fare.minor);
        for (const { amount, traveller = 0 } of lines) {
          expect(Number.isInteger(amount.minor)).toBe(true);
          expect(amount.currency).toBe(fare.currency);
          expect(traveller).toBeLessThan(party.length);
        }
      }
      expect(await books()).toMatchObject({ sales: 0 });
    });

    test("offers the trains that were asked for, or its own from the time on", async () => {
      const departures = ({ legs }) =>
        legs.filter(({ kind }) => kind === "ride").map((leg) => leg.from.departure.planned);
      for (const [index, { journey, time }] of harness.query.bounds.entries()) {
        for (const { journeys } of await offers()) {
          if (journey) expect(departures(journeys[index])).toEqual(departures(journey));
          else expect(departures(journeys[index])[0]).toBeGreaterThanOrEqual(time);
        }
      }
    });

    test("prices the trains of an offer again for other ages, and holds that", async () => {
      const party = harness.query.party.map((member) => ({ ...member, age: member.age < 18 ? 17 : member.age + 1 }));
      const order = { reference: "PN-0", seller: seller.name, offer, language: "en" };
      const again = stored(await offerFor(order, party, { sellers: [seller] }, newRequest().signal));
      expect(again).toMatchObject({ journeys: offer.journeys, class: offer.class, refundable: offer.refundable });
      const { email, travellers } = harness.details(again);
      const older = travellers.map((one, at) => ({
        ...one,
        age: party[at].age,
        birthDate: one.birthDate?.replace(/^\d+/, (year) => year - (party[at].age - one.age)),
      }));
      const holding = await seller.hold(again, { email, travellers: older }, newRequest({ again: false }));
      expect(holding.hold.fare).toEqual(again.fare);
    });

    test("holds at the offer's fare without selling", async () => {
      const held = await hold();
      expect(held.fare).toEqual(offer.fare);
      expect(held.expires).toBeGreaterThan(0);
      if (seller.findSale) expect(await seller.findSale(held, newRequest())).toEqual({ outcome: "open" });
      await seller.release(held, newRequest());
      expect(await books()).toMatchObject({ sales: 0 });
    });

    test("sells once after a hold whose reply was lost", async () => {
      const request = newRequest({ again: false });
      await harness.loseReply("hold");
      expectNoFalseWord(await attempt(seller.hold(offer, harness.details(offer), request)), ["held"]);
      await seller.confirm(await hold({ ...request, again: true }), newRequest());
      await harness.settle?.();
      expect(await books()).toMatchObject({ sales: 1 });
    });

    test("does not sell a hold that has lapsed", async () => {
      const held = await hold();
      await harness.lapse(held);
      expect(await seller.confirm(held, newRequest())).toEqual({ outcome: "not_sold" });
      expect(await books()).toMatchObject({ sales: 0 });
    });

    test("sells nothing for a caller who has given up", async () => {
      await expect(seller.confirm(await hold(), abortedRequest())).rejects.toThrow();
      expect(await books()).toMatchObject({ sales: 0 });
    });

    test("issues something to travel with, and the same tickets when asked again", async () => {
      const { sale, tickets } = await buy();
      expect(tickets.some((ticket) => ticket.carrierReference || ticket.documents.length > 0)).toBe(true);
      for (const { mediaType, base64 } of tickets.flatMap(({ documents }) => documents)) {
        expect(base64).not.toBe("");
        if (mediaType === "application/pdf") expect(atob(base64)).toMatch(/^%PDF-/);
      }
      expect(tokens(await ticketsOf(sale))).toEqual(tokens(tickets));
      expect(await books()).toMatchObject({ sales: 1, refunds: 0 });
    });

    test("sells once for a repeated confirm, if it says that it de-duplicates", async ({ skip }) => {
      skip(!seller.deduplicates);
      const { held, request } = await buy();
      const repeats = await Promise.all([seller.confirm(held, request), seller.confirm(held, request)]);
      expect(repeats.map(({ outcome }) => outcome)).toEqual(["sold", "sold"]);
      expect(await books()).toMatchObject({ sales: 1 });
    });

    test("neither denies nor repeats a sale whose reply was lost, and finds it if it can be asked", async () => {
      const [held, request] = [await hold(), newRequest()];
      await harness.loseReply("confirm");
      expectNoFalseWord(await attempt(seller.confirm(held, request)), ["sold", "open"]);
      await harness.settle?.();
      if (seller.findSale) {
        const found = await seller.findSale(held, request);
        expect(found.outcome).toBe("sold");
        expect((await ticketsOf(stored(found.sale))).length).toBeGreaterThan(0);
      }
      expect(await books()).toMatchObject({ sales: 1 });
    });

    test("quotes no more than the fare, and refunds nothing by quoting or looking", async () => {
      const { held, sale, tickets } = await buy();
      const quote = await quoteFor(sale, tickets);
      expect(quote).toMatchObject({ kind: "money", amount: { currency: held.fare.currency } });
      expect(quote.amount.minor).toBeGreaterThan(0);
      expect(quote.penalty.minor).toBeGreaterThanOrEqual(0);
      expect(quote.amount.minor + quote.penalty.minor).toBeLessThanOrEqual(held.fare.minor);
      expect(await seller.findRefund(sale, quote, newRequest())).toBe("open");
      expect(await books()).toMatchObject({ refunds: 0 });
    });

    test("refunds tickets, and quotes for them no more", async () => {
      const { sale, tickets } = await buy();
      expect(await refund(sale, await quoteFor(sale, tickets))).toBe("refunded");
      expect(await quoteFor(sale, tickets)).toBeUndefined();
      expect(await books()).toMatchObject({ refunds: 1 });
    });

    test("refunds one ticket and then the rest for no more than the whole, if it parts them", async ({ skip }) => {
      const { held, sale, tickets } = await buy();
      const first = tickets.length > 1 && (await quoteFor(sale, tickets.slice(0, 1)));
      skip(!first);
      expect(await refund(sale, first)).toBe("refunded");
      const rest = await quoteFor(sale, tickets.slice(1));
      expect(await refund(sale, rest)).toBe("refunded");
      expect(first.amount.minor + rest.amount.minor).toBeLessThanOrEqual(held.fare.minor);
      expect(await books()).toMatchObject({ refunds: 2 });
    });

    test("refunds once for a repeated refund, if it says that it de-duplicates", async ({ skip }) => {
      skip(!seller.deduplicates);
      const { sale, tickets } = await buy();
      const [quote, request] = [await quoteFor(sale, tickets), newRequest()];
      expect([await refund(sale, quote, request), await refund(sale, quote, request)]).toEqual([
        "refunded",
        "refunded",
      ]);
      expect(await books()).toMatchObject({ refunds: 1 });
    });

    test("finds a refund whose reply was lost, without repeating it", async () => {
      const { sale, tickets } = await buy();
      const [quote, request] = [await quoteFor(sale, tickets), newRequest()];
      await harness.loseReply("refund");
      expectNoFalseWord(await attempt(seller.refund(sale, quote, request)), ["refunded", "open"]);
      await harness.settle?.();
      expect(await seller.findRefund(sale, quote, request)).toBe("refunded");
      expect(await books()).toMatchObject({ refunds: 1 });
    });
  });
}
