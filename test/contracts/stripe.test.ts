import { describe, expect, onTestFinished, test } from "vitest";
import { serve } from "../../src/adapters/http/testing/loopback.ts";
import { PerronError } from "../../src/model/errors.ts";
import { DAY, HOUR, MINUTE } from "../../src/model/time.ts";
import { startFake } from "../fakes/server.ts";
import { fakeStripe } from "../fakes/stripe.ts";
import { stripeError } from "../fakes/stripe-books.ts";
import { openStripe } from "../fakes/stripe-client.ts";
import { gatewayContract } from "./gateway.ts";
import { newRequest } from "./provider.ts";

const START = Date.parse("2027-02-01T08:00:00.250Z");
const amount = { minor: 8029, currency: "CHF" };
const request = {
  reference: "PN-1",
  amount,
  email: "seyma@example.org",
  language: "de",
  made: START,
  expires: START + 28 * MINUTE,
  returnUrl: "https://perron.example/checkout/PN-1/return",
};

async function setup(settings = {}) {
  let now = START;
  const clock = () => now;
  const fake = await fakeStripe({ clock });
  onTestFinished(fake.close);
  const gateway = await openStripe({ ...fake.settings, ...settings }, clock);
  async function charged() {
    const payment = await gateway.begin(request, newRequest());
    await fake.approve(payment);
    await gateway.capture(payment, amount, newRequest());
    return payment;
  }
  const pass = (ms) => {
    now += ms;
  };
  return { ...fake, gateway, clock, charged, pass };
}

gatewayContract("Stripe", setup);

describe("the page", () => {
  test("can be asked for until the checkout ends, in the same words each time", async () => {
    const { gateway, pass } = await setup();
    const keyed = newRequest();
    pass(28 * MINUTE);
    const payment = await gateway.begin(request, keyed);
    pass(MINUTE);
    expect(await gateway.begin(request, keyed)).toEqual(payment);
    pass(HOUR);
    expect(await gateway.read(payment, newRequest())).toEqual({ status: "closed" });
  });

  test("stays open after a declined card, and returns the browser after an approved one", async () => {
    const { gateway, pass } = await setup();
    const payment = await gateway.begin(request, newRequest());
    const press = (choice) => fetch(payment.url, { method: "POST", body: `choice=${choice}`, redirect: "manual" });
    expect(await (await press("decline")).text()).toContain("declined");
    expect(await gateway.read(payment, newRequest())).toEqual({ status: "open" });
    expect((await press("approve")).headers.get("location")).toBe(request.returnUrl);
    expect(await gateway.read(payment, newRequest())).toEqual({ status: "authorised", amount });
    pass(7 * DAY);
    expect(await gateway.read(payment, newRequest())).toEqual({ status: "closed" });
  });

  test.each([
    ["tr", "tr", "Biletler PN-1"],
    ["zu", "auto", "Tickets PN-1"],
  ])("for a buyer who reads %s has the locale %s", async (language, locale, name) => {
    const { gateway, requests } = await setup();
    await gateway.begin({ ...request, language }, newRequest());
    expect(Object.fromEntries(new URLSearchParams(requests[0].text))).toMatchObject({
      locale,
      "line_items[0][price_data][product_data][name]": name,
    });
  });

  test.each(["ISK", "MGA"])("is not opened in %s, which Stripe counts in other units", async (currency) => {
    const { gateway, requests } = await setup();
    const priced = { ...request, amount: { minor: 5000, currency } };
    await expect(gateway.begin(priced, newRequest())).rejects.toThrow(`cannot charge ${currency}`);
    expect(requests).toEqual([]);
  });
});

describe("requests", () => {
  test("carry our key and no telemetry, and are not retried", async () => {
    const { gateway, requests, loseReply } = await setup();
    const keyed = newRequest();
    loseReply("begin");
    await expect(gateway.begin(request, keyed)).rejects.toThrow("Stripe could not be reached");
    expect(requests).toHaveLength(1);
    expect(requests[0].headers).toMatchObject({ "idempotency-key": keyed.key, "user-agent": "perron-test" });
    expect(Object.keys(requests[0].headers).filter((name) => name.includes("stripe"))).toEqual(["stripe-version"]);
  });

  test("end when the caller gives up", async () => {
    const { gateway, fail } = await setup();
    const controller = new AbortController();
    fail("hang", () => !controller.abort());
    await expect(gateway.check({ signal: controller.signal })).rejects.toMatchObject({ name: "AbortError" });
  });

  test.each(["forbidden", "throttled", "broken", "errorPage", "empty", "cutOff", "oddShape"])(
    "leave a refund's outcome unknown on the fault %s",
    async (fault) => {
      const { gateway, charged, fail } = await setup();
      const payment = await charged();
      fail(fault, ({ method }) => method === "POST");
      await expect(gateway.refund(payment, amount, newRequest())).rejects.toBeInstanceOf(PerronError);
    },
  );

  test("do not take a key that was used for something else as a refusal", async () => {
    const { gateway, charged } = await setup();
    const [payment, keyed] = [await charged(), newRequest()];
    await gateway.refund(payment, { ...amount, minor: 100 }, keyed);
    await expect(gateway.refund(payment, { ...amount, minor: 200 }, keyed)).rejects.toThrow("no clear answer");
  });

  test("do not take a rate limit that comes as a 400 as a refusal", async () => {
    const busy = await startFake(() => stripeError(400, "rate_limit"));
    onTestFinished(busy.close);
    const gateway = await openStripe(
      { PERRON_STRIPE_URL: busy.url, PERRON_STRIPE_SECRET_KEY: "sk_test_a" },
      () => START,
    );
    const payment = { token: { session: "cs_1", reference: "PN-1" }, url: "" };
    await expect(gateway.close(payment, newRequest())).rejects.toMatchObject({ code: "RATE_LIMIT_EXCEEDED" });
  });

  test("fail with none of Stripe's text", async () => {
    const { gateway } = await setup();
    const error = await gateway
      .begin({ ...request, amount: { ...amount, minor: 1 } }, newRequest())
      .catch((error) => error);
    expect(error).toBeInstanceOf(PerronError);
    expect(JSON.stringify([error, error.stack, error.cause])).not.toMatch(/seyma|amount_too_small/);
  });

  test("check the key by reading only", async () => {
    const { gateway, requests } = await setup();
    await gateway.check(newRequest());
    expect(requests.map(({ method }) => method)).toEqual(["GET", "GET"]);
    const wrong = await setup({ PERRON_STRIPE_SECRET_KEY: "sk_test_other" });
    await expect(wrong.gateway.check(newRequest())).rejects.toThrow(/HTTP 401.*PERRON_STRIPE_SECRET_KEY/);
  });
});

test.each([
  ["pending", "accepted", 8029],
  ["requires_action", "accepted", 8029],
  ["failed", "refused", 0],
  ["canceled", "refused", 0],
])("a refund that is %s has not gone back", async (status, reaction, refunding) => {
  const { gateway, charged, startRefundsAs } = await setup();
  const payment = await charged();
  startRefundsAs(status);
  expect(await gateway.refund(payment, amount, newRequest())).toBe(reaction);
  expect(await gateway.read(payment, newRequest())).toEqual({ status: "charged", amount, refunded: 0, refunding });
});

describe("webhooks", () => {
  const event = JSON.stringify({ data: { object: { name: "Şeyma", metadata: { perron_order: "PN-1" } } } }, null, 1);

  async function post(gateway, body, signature) {
    const notified = [];
    const headers = signature ? { "stripe-signature": signature } : {};
    const delivery = new Request("https://perron.example/payments/stripe/webhook", { method: "POST", headers, body });
    const { status } = await gateway.serve(delivery, async (reference) => void notified.push(reference));
    return [status, ...notified];
  }

  test("name the order of a payment, and of a refund that fails later", async () => {
    const { gateway, charged, sendWebhooksTo, endLastRefund } = await setup();
    const seen = {};
    const url = await serve(async (incoming, response) => {
      const body = Buffer.concat(await incoming.toArray());
      seen[JSON.parse(body).type] = await post(gateway, body, incoming.headers["stripe-signature"]);
      response.end();
    });
    sendWebhooksTo(url);
    const payment = await charged();
    await gateway.refund(payment, amount, newRequest());
    await endLastRefund("failed");
    expect(seen).toMatchObject({
      "checkout.session.completed": [200, "PN-1"],
      "payment_intent.amount_capturable_updated": [200, "PN-1"],
      "refund.failed": [200, "PN-1"],
    });
    expect(await gateway.read(payment, newRequest())).toMatchObject({ refunded: 0, refunding: 0 });
  });

  test("count for five minutes by our clock, with any one good signature", async () => {
    const { gateway, sign, pass } = await setup();
    const signature = sign(event).replace(",", `,v1=${"0".repeat(64)},`);
    pass(5 * MINUTE);
    expect(await post(gateway, event, signature)).toEqual([200, "PN-1"]);
    pass(1000);
    expect(await post(gateway, event, signature)).toEqual([400]);
  });

  test("prompt nothing if unsigned, changed, too large or about other business", async () => {
    const { gateway, sign } = await setup();
    const [large, other] = [event + " ".repeat(2 ** 18), '{"data":{"object":{"metadata":{}}}}'];
    expect(await post(gateway, event)).toEqual([400]);
    expect(await post(gateway, `${event} `, sign(event))).toEqual([400]);
    expect(await post(gateway, "{", sign("{"))).toEqual([400]);
    expect(await post(gateway, large, sign(large))).toEqual([413]);
    expect(await post(gateway, other, sign(other))).toEqual([200]);
  });
});
