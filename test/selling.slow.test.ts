import { existsSync, readdirSync, rmSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { newBuyer } from "./support/buyer.ts";
import { connect } from "./support/client.ts";
import { booksOf, folderWithLine, openShop, sellingAt, startCheckout } from "./support/market.ts";
import { runPerron, startPerron } from "./support/perron.ts";
import { scratchFolder } from "./support/scratch.ts";
import { startSmtp } from "./support/smtp.ts";

async function mailServer(options?) {
  const smtp = await startSmtp(options);
  onTestFinished(smtp.close);
  return smtp;
}

test("over stdio the pages alone are served, and their links work after a restart", async () => {
  const dataDir = await folderWithLine();
  const first = await connect({ dataDir, env: sellingAt() });
  const { reference, checkout_url } = await startCheckout(first);
  const buyer = newBuyer();
  await buyer.checkOut(checkout_url);
  for (const path of ["/mcp", "/", "/healthz"]) {
    expect((await fetch(new URL(path, checkout_url), { method: "POST" })).status).toBe(404);
  }
  await first.close();

  const second = await connect({ dataDir, env: sellingAt(1) });
  onTestFinished(second.close);
  await vi.waitFor(() => buyer.open(checkout_url), 10_000);
  await buyer.buy(checkout_url);
  expect((await second.ask("get_booking", { reference })).status).toBe("confirmed");
});

test("over stdio processes on one folder share a port, and a mailed link outlives the one that had it", async () => {
  const [dataDir, smtp] = await Promise.all([folderWithLine(), mailServer()]);
  const start = () => connect({ dataDir, env: { ...sellingAt(), PERRON_SMTP_URL: smtp.url } });
  const [first, second] = await Promise.all([start(), start()]);
  onTestFinished(() => Promise.all([first.close(), second.close()]));
  const links = [(await startCheckout(first)).checkout_url, (await startCheckout(second)).checkout_url];
  expect(new URL(links[1]).origin).toBe(new URL(links[0]).origin);
  await newBuyer().buy(links[1]);
  const [link] = /http:\S+\/key\/[\w-]+/.exec((await smtp.received()).text);

  process.kill(first.transport.pid, "SIGKILL");
  await vi.waitFor(() => expect(first.transport.pid).toBeNull(), 10_000);
  await vi.waitFor(async () => expect((await newBuyer().open(link)).html).toMatch(/SBX[0-9A-F]{8}/), 10_000);
});

test("over stdio an open order resumes unasked, its mailed link works, and stdin's end ends the process", async () => {
  const [dataDir, smtp] = await Promise.all([folderWithLine(), mailServer()]);
  const shop = await openShop(dataDir, { ...sellingAt(), PERRON_SANDBOX_FAIL: "capture:hang" });
  const buyer = newBuyer();
  await buyer.submit(await buyer.checkOut((await startCheckout(shop)).checkout_url), { choice: "approve" });
  await shop.printed(/hangs at/, "stderr");
  await shop.stop("SIGKILL");

  const { child, ended } = startPerron({ dataDir, env: { ...sellingAt(2), PERRON_SMTP_URL: smtp.url } });
  onTestFinished(() => child.kill("SIGKILL"));
  const [link] = /http:\S+\/key\/[\w-]+/.exec((await smtp.received()).text);
  expect((await newBuyer().open(link)).html).toMatch(/SBX[0-9A-F]{8}/);
  child.stdin.end();
  expect((await ended).code).toBe(0);
});

test("a server that is stopped first ends the steps under way", async () => {
  const [dataDir, smtp] = await Promise.all([folderWithLine(), mailServer()]);
  const shop = await openShop(dataDir, { ...sellingAt(), PERRON_SMTP_URL: smtp.url });
  const { reference, checkout_url } = await startCheckout(shop);
  const buyer = newBuyer();
  const paying = buyer.submit(await buyer.checkOut(checkout_url), { choice: "approve" }).catch(() => {});
  await shop.printed(/"state":"confirming"/, "stderr");
  const { code, stderr } = await shop.stop();
  await paying;
  expect([code, smtp.mails.length]).toEqual([0, 1]);
  expect(stderr).not.toContain('"level":"error"');
  expect(await booksOf(dataDir, reference)).toMatchObject({ sales: 1, captures: 1 });
});

test("links name the public URL, whose host is let in", async () => {
  const shop = await openShop(await folderWithLine(), {
    ...sellingAt(),
    PERRON_PUBLIC_URL: "https://tickets.example",
    PERRON_AUTH: "none",
  });
  onTestFinished(() => shop.stop());
  const { checkout_url } = await startCheckout(shop);
  expect(checkout_url).toMatch(/^https:\/\/tickets\.example\/checkout\//);
  const statusAs = (host) =>
    new Promise((resolve) => {
      get(shop.at(checkout_url), { headers: { host } }, (response) => resolve(response.resume().statusCode));
    });
  expect([await statusAs("tickets.example"), await statusAs("other.example")]).toEqual([200, 403]);
});

test("the demo keeps its orders apart and sends no mail", async () => {
  const [dataDir, smtp] = [scratchFolder(), await mailServer()];
  const { ask, close } = await connect({ dataDir, args: ["--demo"], env: { PERRON_SMTP_URL: smtp.url } });
  const { offers } = await ask("get_offers", { from: "Zürich HB", to: "Bern", time: "tomorrow 08:00" });
  await newBuyer().buy((await ask("start_checkout", { offer_id: offers[0].id })).checkout_url);
  await expect.poll(() => existsSync(join(dataDir, "orders/demo/outbox")), { timeout: 20_000 }).toBe(true);
  await close();
  expect(readdirSync(join(dataDir, "orders"))).toEqual(["demo", "demo-sqlite.json"]);
  expect(smtp.mails).toEqual([]);
});

test("doctor checks the key, orders that need a person, and the mail server", async () => {
  const [dataDir, smtp] = await Promise.all([folderWithLine(), mailServer({ password: "hush" })]);
  const signedIn = (password) => ({ PERRON_SMTP_URL: smtp.url.replace("//", `//shop:${password}@`) });
  const doctor = (env) => runPerron(["doctor"], { dataDir, env: { ...sellingAt(), ...env } });

  const fresh = await doctor(signedIn("hush"));
  expect(fresh).toMatchObject({ code: 0, stdout: expect.stringMatching(/ok +mail .*accepts the password/) });
  expect(existsSync(join(dataDir, "orders"))).toBe(false);

  const shop = await openShop(dataDir, { ...sellingAt(), PERRON_SANDBOX_FAIL: "capture:refuse" });
  const buyer = newBuyer();
  await buyer.submit(await buyer.checkOut((await startCheckout(shop)).checkout_url), { choice: "approve" });
  await shop.printed(/needs the operator/, "stderr");
  await shop.stop();

  const flagged = await doctor(signedIn("hush2"));
  rmSync(join(dataDir, "orders/test/data.key"));
  const locked = await doctor({ PERRON_DATA_KEY: "hush".repeat(8) });
  expect(flagged.stdout).toMatch(/failed +orders +1 order needs a person.*failed +mail .*refused the user name/s);
  expect(locked.stdout).toMatch(/failed +orders .*another key/);
  expect([flagged.code, locked.code]).toEqual([1, 1]);
  expect(fresh.stdout + flagged.stdout + locked.stdout).not.toContain("hush");
});

test("searches and sales are counted at /metrics, which a proxy is not shown", async () => {
  const shop = await openShop(await folderWithLine(), sellingAt());
  onTestFinished(() => shop.stop());
  const url = new URL("/metrics", shop.url);
  const metrics = async () => (await fetch(url)).text();
  expect(await metrics()).toContain('perron_seller_searches_total{seller="sandbox"} 0\n');
  await startCheckout(shop);
  expect(await metrics()).toMatch(/^perron_seller_look_to_book_ratio\{seller="sandbox"\} [1-9]/m);

  const proxied = [{ host: "tickets.example" }, { "x-forwarded-for": "127.0.0.1" }, { forwarded: "for=127.0.0.1" }];
  for (const headers of proxied) {
    const status = await new Promise((resolve) => get(url, { headers }, (reply) => resolve(reply.resume().statusCode)));
    expect(status).toBe(403);
  }
});
