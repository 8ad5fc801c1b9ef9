import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { reactionOf } from "../../src/adapters/payments/payten/api.ts";
import { isGenuine } from "../../src/adapters/payments/payten/session.ts";
import { DAY } from "../../src/model/time.ts";
import { newRequest } from "../contracts/provider.ts";
import { formsSentTo, paymentRequest, paytenFrom, paytenOnFake } from "../fakes/payten-client.ts";
import { startFake } from "../fakes/server.ts";

const file = (name) =>
  JSON.parse(readFileSync(new URL(`../../../shared/services/payten/${name}.json`, import.meta.url), "utf8"));

/** A gateway whose Payten answers each action with the given reply. */
async function replaying(replies) {
  const { fake, clock } = await paytenOnFake();
  const server = await startFake(({ text }) => ({ body: replies[new URLSearchParams(text).get("ACTION")] }));
  onTestFinished(server.close);
  return { clock, gateway: await paytenFrom({ ...fake.settings, PERRON_PAYTEN_URL: server.url }, clock) };
}

test.for(["java", "php"])("the recorded session (%s) gives a page that is open", async (client) => {
  const { gateway, clock } = await replaying({
    SESSIONTOKEN: file(`recorded/sessiontoken-response-${client}`),
    QUERYSESSION: file(`recorded/querysession-response-${client}`),
    QUERYTRANSACTION: { responseCode: "00", transactionCount: "0" },
  });
  const payment = await gateway.begin(paymentRequest(clock()), newRequest());
  expect(new URL(payment.url).pathname).toBe(`/payment/${"X".repeat(48)}`);
  expect(await gateway.read(payment, newRequest())).toEqual({ status: "open" });
});

test("the recorded query is a charge of 19.86 TRY", async () => {
  const { gateway } = await replaying({ QUERYTRANSACTION: file("recorded/querytransaction-response") });
  const payment = { token: { merchantPaymentId: "S-12345223", session: { token: "X", over: 0 } } };
  expect(await gateway.read(payment, newRequest())).toEqual({
    status: "charged",
    amount: { minor: 1986, currency: "TRY" },
    refunded: 0,
    refunding: 0,
  });
});

// No capture, void or refund was recorded. These are the only real replies to a request that moves money.
test.for(["sale-response-java", "sale-response-php", "preauth-response-java", "preauth-response-php"])(
  "%s reads as accepted",
  (name) => expect(reactionOf(file(`recorded/${name}`))).toBe("accepted"),
);

test("the signature example is genuine with its key alone", () => {
  const { form, hashedText } = file("constructed/callback-signature");
  expect(isGenuine(new URLSearchParams(form), hashedText.split("|").at(-1))).toBe(true);
  expect(isGenuine(new URLSearchParams(form), "another-key")).toBe(false);
});

const LONGEST = file("spec/parameter-max-lengths");
const misfits = (form) => Object.keys(form).filter((name) => !(form[name].length <= LONGEST[name]));

test("every field that is sent is one of Payten's, and within its length", async () => {
  const { fake, gateway, clock, wait } = await paytenOnFake({ preauthorises: true });
  const request = paymentRequest(clock(), { email: `${"a".repeat(52)}@example.org` });
  const payment = await gateway.begin(request, newRequest());
  await gateway.read(payment, newRequest());
  await fake.approve(payment);
  await gateway.close(payment, newRequest());
  await gateway.capture(payment, request.amount, newRequest());
  wait(DAY);
  await gateway.refund(payment, request.amount, newRequest({ whole: true }));
  const forms = formsSentTo(fake);
  expect(new Set(forms.map(({ ACTION }) => ACTION))).toEqual(
    new Set(["SESSIONTOKEN", "QUERYTRANSACTION", "QUERYSESSION", "SESSIONKILL", "POSTAUTH", "VOID", "REFUND"]),
  );
  expect(forms.flatMap(misfits)).toEqual([]);
  expect(misfits({ CURRENCY: "EURO", UNKNOWN: "1" })).toEqual(["CURRENCY", "UNKNOWN"]);
});

test("a return address that Payten would not take is refused before it is sent", async () => {
  const { fake, gateway, clock } = await paytenOnFake();
  const returnUrl = `https://${"shop.".repeat(45)}example/`;
  await expect(gateway.begin(paymentRequest(clock(), { returnUrl }), newRequest())).rejects.toThrow(
    `${LONGEST.RETURNURL} characters`,
  );
  expect(fake.requests).toEqual([]);
});
