import { expect, onTestFinished, test } from "vitest";
import { connector } from "../src/adapters/http/client.ts";
import { ecbRates } from "../src/adapters/payments/ecb/rates.ts";
import { memoryCache } from "../src/adapters/store/memory-cache.ts";
import { HOUR } from "../src/model/time.ts";
import { fakeEcb } from "./fakes/ecb.ts";
import { newBuyer, textOf } from "./support/buyer.ts";
import { booksOf, folderWithLine, openShop, sellingAt } from "./support/market.ts";
import { runPerron } from "./support/perron.ts";

const FRIDAY = "2027-02-26";
const asking = { signal: new AbortController().signal };

async function bank(date = FRIDAY) {
  const ecb = await fakeEcb(date);
  onTestFinished(ecb.close);
  return ecb;
}

function ratesAt(ecb) {
  const time = { now: Date.parse(FRIDAY) };
  const clock = () => time.now;
  const log = { debug() {}, warn() {} };
  const connect = connector({ userAgent: "perron-test/1", cache: memoryCache(clock), clock, log });
  return { time, ...ecbRates({ connect, url: ecb.settings.PERRON_ECB_URL }) };
}

async function shopWithOffer(env) {
  const dataDir = await folderWithLine();
  const shop = await openShop(dataDir, { ...sellingAt(), ...env });
  onTestFinished(() => shop.stop());
  const search = { from: "Altstadt", to: "Bergheim", time: "2027-03-10T07:00", refundable: true };
  const [offer] = (await shop.ask("get_offers", search)).offers;
  return { dataDir, offer, checkOut: (currency?) => shop.ask("start_checkout", { offer_id: offer.id, currency }) };
}

test("rates keep their digits, and are fetched again only after hours", async () => {
  const ecb = await bank();
  const { between, time } = ratesAt(ecb);
  expect(await between("CHF", "GBP", asking)).toEqual({
    from: { currency: "CHF", perEuro: "0.9400" },
    to: { currency: "GBP", perEuro: "0.85000" },
    date: FRIDAY,
  });
  ecb.published.perEuro.CZK = "26.000";
  time.now += 2 * HOUR;
  expect(await between("CZK", "EUR", asking)).toMatchObject({ from: { perEuro: "25.000" }, to: { perEuro: "1" } });
  time.now += 2 * HOUR;
  expect((await between("CZK", "EUR", asking)).from.perEuro).toBe("26.000");
});

test.each(["broken", "errorPage", "empty", "cutOff", "hang"])("the last good rates outlast: %s", async (fault) => {
  const ecb = await bank();
  const { between, time } = ratesAt(ecb);
  const good = await between("EUR", "TRY", asking);
  ecb.fail(fault);
  time.now += 24 * HOUR;
  const both = [between("EUR", "TRY", asking), ratesAt(ecb).between("EUR", "TRY", asking)];
  expect(await Promise.all(both)).toEqual([good, undefined]);
  expect(good.to.perEuro).toBe("50.1234");
});

test.each(["0.0000", "-1.1", "1,1", "1e3", "N/A", ""])("a rate of %j is none, and spoils no other", async (rate) => {
  const ecb = await bank();
  ecb.published.perEuro.USD = rate;
  const { between } = ratesAt(ecb);
  expect(await between("EUR", "USD", asking)).toBeUndefined();
  expect(await between("EUR", "CHF", asking)).toBeDefined();
});

test("a buyer pays in another currency, at the rate that the pages show", async () => {
  const ecb = await bank();
  ecb.published.perEuro.USD = "2.0000";
  const { dataDir, offer, checkOut } = await shopWithOffer({ ...ecb.settings, PERRON_FEE_PERCENT: "0" });
  await expect(checkOut("JPY")).rejects.toThrow(/^INVALID_INPUT: .*one of EUR, USD, GBP, TRY, CHF/);
  expect(ecb.requests).toEqual([]);

  const { reference, total, checkout_url } = await checkOut("usd");
  expect(total).toEqual({ amount: (2 * offer.total.amount).toFixed(2), currency: "USD" });
  const buyer = newBuyer();
  expect(textOf(await buyer.open(checkout_url))).toContain("1 EUR = 2 USD, European Central Bank rate");
  await buyer.buy(checkout_url);
  expect(await booksOf(dataDir, reference)).toMatchObject({
    sales: 1,
    captures: 1,
    captured: Math.round(total.amount * 100),
  });
});

test.each([
  ["old rates", async () => (await bank("2027-02-22")).settings],
  ["no rates", async () => ({ PERRON_ECB_URL: "none" })],
])("with %s only the seller's currency is taken", async (_case, settings) => {
  const { offer, checkOut } = await shopWithOffer(await settings());
  await expect(checkOut("CHF")).rejects.toThrow("There is no recent exchange rate from EUR to CHF");
  expect((await checkOut()).total).toEqual(offer.total);
});

test("doctor warns of rates that are old or cannot be had, and the demo asks for none", async () => {
  const [ecb, dataDir] = await Promise.all([bank(), folderWithLine()]);
  const doctor = (...args) => runPerron(["doctor", ...args], { dataDir, env: { ...sellingAt(), ...ecb.settings } });
  expect((await doctor("--demo")).stdout).not.toContain("exchange rates");
  expect(ecb.requests).toEqual([]);
  expect((await doctor()).stdout).toMatch(/^ok +exchange rates .*2027-02-26/m);
  ecb.published.date = "2027-02-22";
  expect((await doctor()).stdout).toMatch(/^warning +exchange rates .*too old/m);
  ecb.fail("broken");
  expect(await doctor()).toMatchObject({ code: 0, stdout: expect.stringMatching(/^warning +exchange rates .*502/m) });
});
