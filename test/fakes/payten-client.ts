import { onTestFinished } from "vitest";
import { connector } from "../../src/adapters/http/client.ts";
import { memoryCache } from "../../src/adapters/store/memory-cache.ts";
import { payten } from "../../src/app/selling/providers/payten.ts";
import { fakePayten } from "./payten.ts";

const ignore = () => {};
const log = { debug: ignore, info: ignore, warn: ignore, error: ignore };

/** The gateway with an HTTP client of its own, from a fake's `settings`. */
export function paytenFrom(settings, clock) {
  const connect = connector({ userAgent: "perron-test/1", cache: memoryCache(clock), clock, log });
  return payten((name, kind) => settings[name] && kind.parse(settings[name])).open({ connect, clock });
}

/** A fake that lasts for one test, the gateway that talks to it, and their clock. */
export async function paytenOnFake(options = {}) {
  let now = Date.parse("2027-02-01T08:00:00Z");
  const clock = () => now;
  const fake = await fakePayten({ clock, ...options });
  onTestFinished(fake.close);
  function wait(ms) {
    now += ms;
  }
  return { fake, clock, wait, gateway: await paytenFrom(fake.settings, clock) };
}

export const paymentRequest = (made, fields = {}) => ({
  reference: "PN-7K3M9QX2TB5HW8RD",
  amount: { minor: 1840, currency: "EUR" },
  email: "buyer+rail@example.org",
  language: "de",
  made,
  expires: made + 25 * 60_000,
  returnUrl: "https://perron.example/checkout/PN-7K3M9QX2TB5HW8RD/return",
  ...fields,
});

export const formsSentTo = ({ requests }) => requests.map(({ text }) => Object.fromEntries(new URLSearchParams(text)));
