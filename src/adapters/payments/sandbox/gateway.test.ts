import { randomUUID } from "node:crypto";
import { expect, test, vi } from "vitest";
import { CATALOGUES, LANGUAGES } from "../../../i18n/catalogue.ts";
import { faultsFrom } from "../../../ports/booking/sandbox.ts";
import { memoryLedger } from "../../store/testing/memory-orders.ts";
import { sandboxGateway } from "./gateway.ts";
import { auditPayments } from "./testing/audit.ts";
import { sandboxBuyer } from "./testing/buyer.ts";

const reference = "PN-7K3M9QX2TB5HW8RD";
const back = `/checkout/${reference}/return`;
const amount = { minor: 8029, currency: "CHF" };
const newRequest = () => ({ key: randomUUID(), signal: new AbortController().signal });

async function till({ language = "en", ...options } = {}) {
  const time = { now: 0 };
  const parts = { ledger: memoryLedger(), clock: () => time.now };
  const gateway = sandboxGateway({ ...parts, ...options });
  const returnUrl = `http://127.0.0.1:1111${back}`;
  const request = { reference, amount, email: "a@example.org", language, returnUrl };
  const payment = await gateway.begin({ ...request, made: 0, expires: 1000 }, newRequest());
  const notify = vi.fn(async () => {});
  const visit = (init, url = payment.url) => gateway.serve(new Request(`http://127.0.0.1:2222${url}`, init), notify);
  return {
    ...parts,
    gateway,
    payment,
    time,
    notify,
    visit,
    buyer: sandboxBuyer(parts),
    choose: (choice, url) => visit({ method: "POST", body: new URLSearchParams({ choice }) }, url),
    status: async () => (await gateway.read(payment, newRequest())).status,
    books: () => auditPayments(parts.ledger, reference),
  };
}

test.each(LANGUAGES)("shows a labelled page in %s, and looking changes nothing", async (language) => {
  const { visit, payment, status, notify } = await till({ language });
  const response = await visit({}, `${payment.url}&choice=approve`);
  const page = await response.text();
  for (const part of [`lang="${language}"`, CATALOGUES[language].sandbox.payment.notice, `href="${back}"`]) {
    expect(page.replaceAll("&#39;", "'")).toContain(part);
  }
  expect(page).toMatch(/80[.,]29/);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "cache-control": "no-store",
    "referrer-policy": "no-referrer",
    "content-security-policy": expect.stringContaining("default-src 'none'"),
  });
  expect(await status()).toBe("open");
  expect(notify).not.toHaveBeenCalled();
});

test("the first choice stands, and every click leads back by a path", async () => {
  const { choose, visit, status, notify, books } = await till({ chargesAtOnce: true });
  const replies = [...(await Promise.all([choose("approve"), choose("approve")])), await choose("decline")];
  for (const reply of replies) expect([reply.status, reply.headers.get("location")]).toEqual([303, back]);
  expect(await status()).toBe("charged");
  expect(await books()).toMatchObject({ captures: 1, captured: 8029 });
  expect(notify).toHaveBeenCalledWith(reference);
  expect(await (await visit()).text()).toContain(CATALOGUES.en.sandbox.payment.approved);
});

test("takes nothing once declined or lapsed", async () => {
  const [declined, lapsed] = [await till(), await till()];
  await declined.choose("decline");
  lapsed.time.now = 1000;
  for (const { choose, status, visit } of [declined, lapsed]) {
    expect(await (await visit()).text()).toContain(CATALOGUES.en.sandbox.payment.closed);
    await choose("approve");
    expect(await status()).toBe("closed");
  }
});

test("refuses an altered address, an unknown choice, a long form and other methods", async () => {
  const { choose, visit, payment, status } = await till();
  for (const url of [payment.url.replace("order=PN-7", "order=PN-8"), `${payment.url}x`, "/payments/sandbox/"]) {
    expect((await choose("approve", url)).status).toBe(404);
  }
  expect((await choose("maybe")).status).toBe(400);
  expect((await choose("x".repeat(2000))).status).toBe(413);
  expect((await visit({ method: "PUT" })).status).toBe(405);
  expect(await status()).toBe("open");
});

test("keeps the reference and the address out of its books", async () => {
  const { ledger, payment } = await till();
  expect(JSON.stringify([payment.token, await ledger.entries("")])).not.toMatch(/7K3M9QX2|example\.org|checkout/);
});

test("without de-duplication, captures and refunds twice", async () => {
  const { gateway, payment, buyer, books } = await till({ deduplicates: false });
  await buyer.approve(payment);
  const request = newRequest();
  for (const step of ["capture", "refund", "refund", "capture"]) await gateway[step](payment, amount, request);
  expect(await books()).toMatchObject({ captures: 2, captured: 16058, refunds: 2, refunded: 16058 });
});

test("takes a wrong amount, or money after closing, when a test says so", async () => {
  const wrong = await till();
  await wrong.buyer.approve(wrong.payment, { ...amount, minor: 1 });
  expect(await wrong.gateway.capture(wrong.payment, amount, newRequest())).toBe("refused");
  expect(await wrong.books()).toMatchObject({ held: 1 });

  const late = await till();
  await late.gateway.close(late.payment, newRequest());
  await late.buyer.approveLate(late.payment);
  expect(await late.status()).toBe("authorised");
});

test("moves nothing when told to refuse", async () => {
  const { gateway, payment, buyer, status } = await till({ faults: faultsFrom("capture:refuse,void:refuse") });
  await buyer.approve(payment);
  expect(await gateway.capture(payment, amount, newRequest())).toBe("refused");
  expect(await gateway.void(payment, newRequest())).toBe("refused");
  expect(await status()).toBe("authorised");
});
