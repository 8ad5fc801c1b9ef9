import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dataKey } from "../src/adapters/store/data-key.ts";
import { openOrders } from "../src/adapters/store/sqlite-orders.ts";
import { sampleOrder } from "../src/adapters/store/testing/sample-order.ts";
import { runPerron } from "./support/perron.ts";
import { scratchFolder } from "./support/scratch.ts";

// A mail needs it for its link.
const env = { PERRON_PUBLIC_URL: "http://127.0.0.1:8080" };
const euros = (minor) => ({ minor, currency: "EUR" });
const confirmed = sampleOrder({ reference: "PN-AAAA110000000000" });
const refused = sampleOrder({
  reference: "PN-AAAA220000000000",
  state: "repaying",
  attention: { trouble: "repayment_refused", since: confirmed.since },
  sale: { id: "sale-\u001b[2J19", lead: "ŁUKASZ DVOŘÁK", passengers: [{ name: "Lukasz Dvorak" }] },
  payment: { token: { id: "payment-23", session: { token: "session-secret" } } },
  tickets: [{ ...confirmed.tickets[0], refunded: true }],
  refunds: [
    {
      id: "Q1",
      ticketIds: ["T1"],
      seller: { token: "quote-37", amount: euros(3000), penalty: euros(1000), kind: "money", expires: 0 },
      amount: euros(3000),
      penalty: euros(1000),
      stage: "cancelled",
    },
  ],
});

/** The demo's data folder with these orders in it, and `perron orders` on that. */
async function deskWith(...seeds) {
  const dataDir = scratchFolder();
  const folder = join(dataDir, "orders", "demo");
  const path = join(folder, "orders.sqlite");
  const orders = await openOrders({ path, key: await dataKey({ dataDir: folder, databasePath: path }) });
  for (const order of seeds) await orders.insert(order, { wake: undefined, flagged: Boolean(order.attention) });
  await orders.close();
  return { dataDir, folder, run: (...args) => runPerron(["orders", ...args, "--demo"], { dataDir, env }) };
}

test("list shows the orders that need a person, and the rest with --all", async () => {
  const { run } = await deskWith(confirmed, refused);
  const { stdout } = await run("list");
  expect(stdout).toMatch(/^PN-AAAA220000000000 .* 42.00 EUR .*\n {2}!! NEEDS ATTENTION .* owed money/);
  expect(stdout).toContain("1 ORDER NEEDS ATTENTION");
  expect(stdout).not.toContain(confirmed.reference);
  expect((await run("list", "--all")).stdout).toMatch(/PN-AAAA110000000000 .* confirmed, test/);
});

test("show gives what the operator needs, and the buyer only when asked", async () => {
  const { run } = await deskWith(confirmed, refused);
  const { stdout } = await run("show", "PN-AAAA22");
  for (const part of ["Zürich HB to Bern", "Refund of 30.00 EUR", "payment id: payment-23", "sale id: sale-[2J19"]) {
    expect(stdout).toContain(part);
  }
  expect(stdout).toMatch(/--as done\n +you repaid the buyer yourself\n.*--as not-done\n +the gateway has no such/);
  expect(stdout).not.toMatch(/ukasz|CARRIER|secret/i);

  const detailed = (await run("show", "aaaa-22", "--details")).stdout;
  for (const part of ["lukasz@example.org", "Dvořák", "CARRIER-31"]) expect(detailed).toContain(part);
  expect(detailed).not.toContain("secret");
});

test("show gives the words that the buyer agreed to, whatever the order's language is by now", async () => {
  const fare = { name: "Spartarif", terms: { refund: "Keine Erstattung." } };
  const consent = { at: confirmed.since, total: confirmed.price.total, notice: "Ein Hinweis.", language: "de", fare };
  const { run } = await deskWith({ ...confirmed, language: "tr", consent });
  expect((await run("show", "PN-AAAA11")).stdout).toMatch(/language de\s+Spartarif\s+Keine Erstattung.\s+Ein Hinweis./);
});

test("what is unclear or comes at the wrong time is refused", async () => {
  const { run } = await deskWith(confirmed, refused);
  for (const [args, message] of [
    [["erase", "PN-AAAA"], /^INVALID_INPUT: 2 orders start with PN-AAAA/],
    [["erase", "PN-"], /^INVALID_INPUT: "PN-" is not a reference/],
    [["erase"], /either a reference or --email/],
    [["erase", refused.reference], /details are still needed/],
    [["erase", "--email", "other@example.org"], /^BOOKING_NOT_FOUND/],
    [["show", "PN-BBBB"], /^BOOKING_NOT_FOUND/],
    [["resolve", confirmed.reference, "--as", "done"], /does not need attention/],
  ]) {
    expect(await run(...args)).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(message) });
  }
});

test("resolve finishes the order and mails the buyer, and erase takes that mail too", async () => {
  const { run, folder } = await deskWith(refused);
  expect((await run("resolve", "PN-AAAA22", "--as", "done")).stdout).toBe(
    "PN-AAAA220000000000: refunded (confirmed), test\n",
  );
  expect(readdirSync(join(folder, "outbox"))).toEqual([expect.stringMatching(/\.sealed$/)]);
  const saved = (await run("mail", "PN-AAAA22", scratchFolder())).stdout.trim();
  expect(readFileSync(saved, "utf8")).toContain("To: lukasz@example.org");
  expect((await run("list")).stdout).toBe("No order needs attention.\n");

  expect((await run("erase", "PN-AAAA22")).stdout).toMatch(/^Erased PN-AAAA220000000000.*\nKept for the books/);
  expect(readdirSync(join(folder, "outbox"))).toEqual([]);
  expect((await run("mail", "PN-AAAA22")).stderr).toMatch(/^NOT_FOUND: .* is erased/);
  const { stdout } = await run("show", "PN-AAAA22", "--details");
  expect(stdout).toMatch(/Total 42.00 EUR.*Erased at/s);
  expect(stdout).not.toMatch(/ukasz|CARRIER|sale-/i);
});

test("retry sends a mail that was waiting, which settles the order", async () => {
  const { run, dataDir, folder } = await deskWith({
    ...confirmed,
    attention: { trouble: "mail_undelivered", since: confirmed.since },
    outbox: [{ id: "M1", kind: "tickets", tries: 9, due: Date.UTC(2099, 0, 1) }],
  });
  const unlinked = await runPerron(["orders", "retry", confirmed.reference, "--demo"], { dataDir });
  expect(unlinked.stdout).toContain("Mail to the buyer is waiting");
  expect((await run("retry", confirmed.reference)).stdout).toBe("PN-AAAA110000000000: confirmed, test\n");
  expect(readdirSync(join(folder, "outbox"))).toHaveLength(1);
});

test("erasing a buyer spares other buyers, and fails for an order that is still needed", async () => {
  const other = sampleOrder({ details: { ...confirmed.details, email: "other@example.org" } });
  const { run } = await deskWith(confirmed, refused, other);
  const { code, stdout } = await run("erase", "--email", "Łukasz <Lukasz@Example.org>");
  expect(code).toBe(1);
  expect(stdout).toContain(`Erased ${confirmed.reference}`);
  expect(stdout).toContain(`NOT ERASED ${refused.reference}`);
  expect((await run("show", other.reference, "--details")).stdout).toContain("other@example.org");
});

test("a lost key is reported, and not replaced", async () => {
  const { run, folder } = await deskWith(confirmed);
  rmSync(join(folder, "data.key"));
  expect(await run("list")).toMatchObject({ code: 1, stderr: expect.stringContaining("their key is missing") });
  expect(readdirSync(folder)).not.toContain("data.key");
});
