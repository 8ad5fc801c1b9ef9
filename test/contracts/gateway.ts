import { beforeEach, describe, expect, test } from "vitest";
import { MINUTE } from "../../src/model/time.ts";
import { abortedRequest, attempt, newRequest, stored } from "./provider.ts";

const REFERENCE = "PN-7K3M9QX2TB5HW8RD";
const EMAIL = "seyma@example.org";
const euros = (minor) => ({ minor, currency: "EUR" });
/** 80.29 is not exact in floating point. */
const TOTAL = euros(8029);

/**
 * What the order's steps rely on in every gateway. Before each test, `setup()` gives a fresh harness:
 *
 * - `gateway`, and `clock`, which is the provider's.
 * - `chargesAtOnce`, if an approved payment is never merely authorised.
 * - `approve(payment)` and `decline(payment)`: what the buyer does on the page. On a closed page they do nothing.
 * - `books(reference)`: `{ held, captured, refunded }` in minor units, as the provider itself counts them. A charge
 *   that was voided counts as never captured.
 * - `loseReply(step)`: the next `begin`, `capture`, `void` or `refund` takes effect, but its reply never arrives.
 * - `settle()`, for a provider that works in the background: finishes what is under way.
 */
export function gatewayContract(name, setup) {
  describe(`${name} as a gateway`, () => {
    let harness = {};
    let gateway = {};
    let request = {};

    beforeEach(async () => {
      harness = await setup();
      gateway = harness.gateway;
      const made = harness.clock();
      request = {
        reference: REFERENCE,
        amount: TOTAL,
        email: EMAIL,
        language: "en",
        made,
        expires: made + 25 * MINUTE,
        returnUrl: `https://perron.example/checkout/${REFERENCE}/return`,
      };
    });

    const books = () => harness.books(REFERENCE);
    const begin = async (keyed = newRequest()) => stored(await gateway.begin(request, keyed));
    const partly = () => newRequest({ whole: false });
    const charge = (refunded) => ({ status: "charged", amount: TOTAL, refunded, refunding: 0 });

    async function read(payment) {
      await harness.settle?.();
      return gateway.read(payment, newRequest());
    }

    async function approved() {
      const payment = await begin();
      await harness.approve(payment);
      await harness.settle?.();
      return payment;
    }

    async function charged() {
      const payment = await approved();
      if (!harness.chargesAtOnce) expect(await gateway.capture(payment, TOTAL, newRequest())).toBe("accepted");
      expect(await read(payment)).toEqual(charge(0));
      return payment;
    }

    /** An adapter may recover by itself. If it cannot, it throws, and names nobody. */
    function expectNoRefusal({ result, error }) {
      if (error) expect(error.message).not.toContain(EMAIL);
      else expect(result).toBe("accepted");
    }

    test("opens a page, on our origin or one that it declares, and takes nothing yet", async () => {
      const payment = await begin();
      const ours = new URL(request.returnUrl).origin;
      expect([ours, ...gateway.origins]).toContain(new URL(payment.url, ours).origin);
      expect(await read(payment)).toEqual({ status: "open" });
      expect(await books()).toMatchObject({ held: 0, captured: 0 });
    });

    test("opens a page that works after a reply was lost", async () => {
      const keyed = newRequest();
      await harness.loseReply("begin");
      await attempt(gateway.begin(request, keyed));
      const payment = await begin(keyed);
      await harness.approve(payment);
      expect(await read(payment)).toMatchObject({ amount: TOTAL });
      const { held, captured } = await books();
      expect(held + captured).toBe(TOTAL.minor);
    });

    test("reports an approval with its exact amount", async () => {
      const state = await read(await approved());
      expect(state).toEqual(harness.chargesAtOnce ? charge(0) : { status: "authorised", amount: TOTAL });
      expect(await books()).toMatchObject({ [harness.chargesAtOnce ? "captured" : "held"]: TOTAL.minor });
    });

    test("takes nothing from a card that is declined", async () => {
      const payment = await begin();
      await harness.decline(payment);
      expect(["open", "closed"]).toContain((await read(payment)).status);
      expect(await books()).toMatchObject({ held: 0, captured: 0 });
    });

    test("takes nothing on a page that was closed, twice", async () => {
      const [payment, keyed] = [await begin(), newRequest()];
      await gateway.close(payment, keyed);
      await gateway.close(payment, keyed);
      await harness.approve(payment);
      expect(await read(payment)).toEqual({ status: "closed" });
      expect(await books()).toMatchObject({ held: 0, captured: 0 });
    });

    test("still reports money that came just before the page was closed", async () => {
      const payment = await approved();
      await gateway.close(payment, newRequest());
      expect(await read(payment)).toMatchObject({ amount: TOTAL });
    });

    test("shows a capture whose reply was lost, and takes the money once", async ({ skip }) => {
      skip(Boolean(harness.chargesAtOnce));
      const [payment, keyed] = [await approved(), newRequest()];
      await harness.loseReply("capture");
      expectNoRefusal(await attempt(gateway.capture(payment, TOTAL, keyed)));
      if (gateway.deduplicates) await gateway.capture(payment, TOTAL, keyed);
      expect(await read(payment)).toEqual(charge(0));
      expect(await books()).toMatchObject({ held: 0, captured: TOTAL.minor });
    });

    test("voids an authorisation for good, though a reply was lost", async ({ skip }) => {
      skip(Boolean(harness.chargesAtOnce));
      const [payment, keyed] = [await approved(), newRequest()];
      await harness.loseReply("void");
      expectNoRefusal(await attempt(gateway.void(payment, keyed)));
      await gateway.void(payment, keyed);
      expect(await read(payment)).toEqual({ status: "closed" });
      expect(await gateway.capture(payment, TOTAL, newRequest())).toBe("refused");
      expect(await books()).toMatchObject({ held: 0, captured: 0 });
    });

    test("gives a whole charge back, by a refund or a void", async () => {
      const payment = await charged();
      expect(await gateway.refund(payment, TOTAL, newRequest({ whole: true }))).toBe("accepted");
      expect([charge(TOTAL.minor), { status: "closed" }]).toContainEqual(await read(payment));
      const { captured, refunded } = await books();
      expect(captured - refunded).toBe(0);
    });

    test("refunds in parts, equal ones too, and never more than is left", async () => {
      const payment = await charged();
      for (const total of [3001, 6002]) {
        expect(await gateway.refund(payment, euros(3001), partly())).toBe("accepted");
        expect(await read(payment)).toEqual(charge(total));
      }
      expect(await gateway.refund(payment, euros(3001), partly())).toBe("refused");
      expect(await books()).toMatchObject({ captured: TOTAL.minor, refunded: 6002 });
    });

    test("shows a refund whose reply was lost, and pays it once", async () => {
      const [payment, keyed] = [await charged(), partly()];
      await harness.loseReply("refund");
      expectNoRefusal(await attempt(gateway.refund(payment, euros(1000), keyed)));
      if (gateway.deduplicates) expect(await gateway.refund(payment, euros(1000), keyed)).toBe("accepted");
      expect(await read(payment)).toEqual(charge(1000));
      expect(await books()).toMatchObject({ refunded: 1000 });
    });

    test("moves nothing for a caller who has given up", async () => {
      const payment = await charged();
      await expect(gateway.refund(payment, euros(1000), abortedRequest({ whole: false }))).rejects.toThrow();
      expect(await books()).toMatchObject({ refunded: 0 });
    });
  });
}
