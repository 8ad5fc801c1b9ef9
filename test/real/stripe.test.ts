import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { newRequest } from "../contracts/provider.ts";
import { startFake } from "../fakes/server.ts";
import { fakeStripe } from "../fakes/stripe.ts";
import { openStripe } from "../fakes/stripe-client.ts";
import { openApi } from "./openapi.ts";

const file = (path) =>
  JSON.parse(readFileSync(new URL(`../../../shared/services/stripe/${path}`, import.meta.url), "utf8"));
const recorded = (name) => file(`recorded/${name}.json`).response;
const examples = file("examples/fixtures.json");
const fixtures = examples.resources ?? examples;

const clock = () => Date.parse("2027-02-01T08:00:00Z");
const dollars = (minor) => ({ minor, currency: "USD" });
const request = {
  reference: "PN-1",
  amount: dollars(2900),
  email: "buyer@example.org",
  language: "tr",
  made: clock(),
  expires: clock() + 60_000,
  returnUrl: "https://perron.example/checkout/PN-1/return",
};

describe("against the specification of 2023", () => {
  /** In the SDK's types, which are current and check these, but not yet in the specification. */
  const NEWER = /^(allowed_payment_method_types|adaptive_pricing)\[/;
  const api = openApi(file("spec/openapi-subset-2023.json"));
  const withoutNewer = (sent) => ({
    ...sent,
    text: String(new URLSearchParams([...new URLSearchParams(sent.text)].filter(([name]) => !NEWER.test(name)))),
  });

  async function traffic() {
    const fake = await fakeStripe({ clock });
    onTestFinished(fake.close);
    const gateway = await openStripe(fake.settings, clock);
    await gateway.check(newRequest());
    const [paid, voided, left] = await Promise.all([1, 2, 3].map(() => gateway.begin(request, newRequest())));
    await Promise.all([fake.approve(paid), fake.approve(voided)]);
    await gateway.capture(paid, request.amount, newRequest());
    await gateway.refund(paid, dollars(1000), newRequest());
    await gateway.read(paid, newRequest());
    await gateway.void(voided, newRequest());
    for (const payment of [left, paid]) await gateway.close(payment, newRequest());
    return fake.exchanges;
  }

  test("every kind of request and reply is valid", async () => {
    const exchanges = await traffic();
    expect(new Set(exchanges.map(({ request }) => request.method + request.path.replace(/(cs|pi)_\w+/, ""))).size).toBe(
      8,
    );
    for (const { request, reply } of exchanges) {
      api.checkRequest(withoutNewer(request));
      api.checkReply(request, reply);
    }
  });

  test("a wrong request or reply is found out", async () => {
    const { request, reply } = (await traffic()).find(({ request }) => request.method === "POST");
    const sent = withoutNewer(request);
    expect(() => api.checkRequest(request)).toThrow();
    expect(() => api.checkRequest({ ...sent, text: sent.text.replace("manual", "later") })).toThrow("capture_method");
    expect(() => api.checkReply(sent, { body: { ...reply.body, status: "paid" } })).toThrow("status");
  });
});

describe("Stripe's recordings and examples", () => {
  const payment = { token: { session: "cs_1", reference: "PN-1" }, url: "" };
  const [held, captured] = ["requires-capture", "capture"].map((name) => recorded(`payment-intent-${name}`).body);

  /** None of them is a session with its payment expanded, so that is put together from two. */
  async function replaying({ intent, refunds = [], posted }) {
    const fake = await startFake(({ method, path }) => {
      if (method === "POST") return { status: posted.status, body: posted.body };
      if (path === "/v1/refunds") return { body: { data: refunds, has_more: false } };
      return { body: { ...recorded("checkout-session-create").body, payment_intent: intent } };
    });
    onTestFinished(fake.close);
    return openStripe({ PERRON_STRIPE_URL: fake.url, PERRON_STRIPE_SECRET_KEY: "sk_test_a" }, clock);
  }

  test.each([
    ["recorded", recorded("checkout-session-create").body],
    ["example", fixtures["checkout.session"]],
  ])("the %s session gives its page", async (_, body) => {
    const gateway = await replaying({ posted: { body } });
    expect(await gateway.begin(request, newRequest())).toEqual({
      token: { session: body.id, reference: "PN-1" },
      url: body.url,
    });
  });

  const parts = [1, 2].map((part) => recorded(`refund-partial-${part}`).body);
  const charged = (refunded) => ({ status: "charged", amount: dollars(2900), refunded, refunding: 0 });
  test.each([
    ["a new session", { intent: null }, { status: "open" }],
    ["the example payment", { intent: fixtures.payment_intent }, { status: "open" }],
    ["3-D Secure", { intent: recorded("payment-intent-requires-action").body }, { status: "open" }],
    ["an authorisation", { intent: held }, { status: "authorised", amount: dollars(2900) }],
    ["a capture", { intent: captured }, charged(0)],
    ["two partial refunds", { intent: captured, refunds: parts }, charged(1500)],
    ["the example refund", { intent: captured, refunds: [fixtures.refund] }, charged(100)],
  ])("%s is read", async (_, replies, state) => {
    expect(await (await replaying(replies)).read(payment, newRequest())).toEqual(state);
  });

  test.each([
    ["capture", "payment-intent-capture", "accepted"],
    ["capture", "error-402-card-declined", "refused"],
    ["refund", "refund-partial-1", "accepted"],
    ["refund", "error-400-invalid-amount", "refused"],
  ])("a %s answered by %s is %s", async (request, name, reaction) => {
    const gateway = await replaying({ intent: held, posted: recorded(name) });
    expect(await gateway[request](payment, dollars(1000), newRequest())).toBe(reaction);
  });
});
