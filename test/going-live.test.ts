import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { newBuyer } from "./support/buyer.ts";
import { keyFor } from "./support/keys.ts";
import { openShop } from "./support/market.ts";
import { launch, runPerron } from "./support/perron.ts";
import { fakeProviders } from "./support/providers.ts";
import { bearer } from "./support/rpc.ts";
import { scratchFolder } from "./support/scratch.ts";
import { startSmtp } from "./support/smtp.ts";

const SITE = "https://tickets.example";
const SELLERS = ["rail-europe", "swiss-mobility", "osdm"];
const SERVE = ["serve", "--port", "0"];

async function liveMarket() {
  const [market, smtp] = await Promise.all([fakeProviders(["swiss-mobility"], "payten"), startSmtp()]);
  onTestFinished(smtp.close);
  const env = {
    ...market.env,
    PERRON_SWISS_MOBILITY_TEST: "",
    PERRON_PAYTEN_TEST: "",
    PERRON_PUBLIC_URL: SITE,
    PERRON_AUTH: "none",
    PERRON_METRICS_KEY: keyFor("metrics"),
    PERRON_SMTP_URL: smtp.url,
    PERRON_MAIL_FROM: "tickets@tickets.example",
    PERRON_OPERATOR_NAME: "Rail Shop",
    PERRON_SUPPORT_EMAIL: "help@tickets.example",
    PERRON_TERMS_URL: `${SITE}/terms`,
    PERRON_PRIVACY_URL: `${SITE}/privacy`,
  };
  return { ...market, smtp, env };
}

test("a live shop sells behind its proxy, with no planner, and calls nothing a test", async () => {
  const { env, gateway, sellers, smtp } = await liveMarket();
  const dataDir = scratchFolder();
  const shop = await openShop(dataDir, env);
  onTestFinished(() => shop.stop());
  expect([gateway.requests, sellers[0].requests]).toEqual([[], []]);

  const { offers } = await shop.ask("get_offers", { from: "Zürich HB", to: "Bern", time: "tomorrow 09:00" });
  const { reference, checkout_url, total } = await shop.ask("start_checkout", { offer_id: offers[0].id });
  expect(new URL(checkout_url).origin).toBe(SITE);
  const buyer = newBuyer({}, (link) => (link.startsWith(SITE) ? shop.at(link) : link));
  const approved = await buyer.submit(await buyer.checkOut(checkout_url), { choice: "approve" });
  await buyer.settled(await buyer.submit(approved));

  expect((await shop.ask("get_booking", { reference })).status).toBe("confirmed");
  expect(gateway.books(reference)).toMatchObject({ captures: 1, captured: Math.round(total.amount * 100) });
  const mail = await smtp.received();
  expect(mail.text).toContain(`${SITE}/booking/`);
  expect(mail.subject).not.toMatch(/\btest\b/i);
  expect(readdirSync(join(dataDir, "orders"))).toEqual(["live", "live-sqlite.json"]);
  const metrics = await (
    await fetch(new URL("/metrics", shop.url), { headers: bearer(env.PERRON_METRICS_KEY) })
  ).text();
  expect(metrics).toContain('perron_seller_sales_total{seller="swiss-mobility"} 1\n');
});

test.each([
  [[], {}, 'Use "perron serve"'],
  [SERVE, { PERRON_PUBLIC_URL: "http://tickets.example" }, "an https PERRON_PUBLIC_URL"],
  [SERVE, { PERRON_TERMS_URL: "" }, "needs PERRON_TERMS_URL"],
  [SERVE, { PERRON_NOW: "2027-01-01T00:00Z" }, "Unset PERRON_NOW"],
  [SERVE, { PERRON_PAYTEN_TEST: "true" }, "swiss-mobility is live, payten is test"],
  [SERVE, { PERRON_PAYTEN_SECRET_KEY: "" }, "payten needs PERRON_PAYTEN_SECRET_KEY"],
])("live selling does not start as %j with %j", async (args, change, advice) => {
  const { env } = await liveMarket();
  const { code, stderr } = await runPerron(args, { env: { ...env, ...change } });
  expect([code, stderr]).toEqual([1, expect.stringContaining(advice)]);
});

test.each(["payten", "stripe"])("doctor tries the credentials of every seller and of %s", async (gatewayName) => {
  const { env } = await fakeProviders(SELLERS, gatewayName);
  const secrets = Object.keys(env).filter((name) => /SECRET|PASSWORD/.test(name));
  const wrong = Object.fromEntries(secrets.map((name) => [name, `${env[name]}hush`]));
  const dataDir = scratchFolder();
  const [good, bad] = await Promise.all(
    [env, { ...env, ...wrong }].map((env) => runPerron(["doctor"], { env, dataDir })),
  );
  for (const name of [...SELLERS, gatewayName]) {
    expect(good.stdout).toMatch(new RegExp(`^ok +${name} +Accepts the test credentials`, "m"));
    expect(bad.stdout).toMatch(new RegExp(`^failed +${name} .*refuse`, "m"));
  }
  expect(bad.stdout + bad.stderr).not.toContain("hush");
  expect(readdirSync(dataDir)).toEqual([]);
});

test("the launcher starts nothing that could reach a provider's own host", async () => {
  const { env } = await fakeProviders(SELLERS, "payten");
  const urls = Object.keys(env).filter((name) => name.endsWith("_URL"));
  expect(urls.length).toBeGreaterThan(SELLERS.length);
  for (const name of urls) expect(() => launch({ env: { ...env, [name]: "" } })).toThrow(name);
  expect(launch().env.PERRON_ECB_URL).toBe("none");
});
