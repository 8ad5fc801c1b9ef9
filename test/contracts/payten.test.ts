import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DAY, HOUR } from "../../src/model/time.ts";
import { formsSentTo, paymentRequest, paytenFrom, paytenOnFake } from "../fakes/payten-client.ts";
import { startFake } from "../fakes/server.ts";
import { gatewayContract } from "./gateway.ts";
import { attempt, newRequest } from "./provider.ts";

const ACTIONS = { begin: "SESSIONTOKEN", capture: "POSTAUTH", void: "VOID", refund: "REFUND" };

for (const preauthorises of [false, true]) {
  gatewayContract(`Payten (pre-authorises: ${preauthorises})`, async () => {
    const { fake, gateway, clock } = await paytenOnFake({ preauthorises });
    return {
      ...fake,
      gateway,
      clock,
      chargesAtOnce: !preauthorises,
      loseReply: (step) => fake.loseReply(ACTIONS[step]),
    };
  });
}

const { reference, amount } = paymentRequest(0);

async function opened(fields) {
  const parts = await paytenOnFake();
  return { ...parts, payment: await parts.gateway.begin(paymentRequest(parts.clock(), fields), newRequest()) };
}

/** The same payment, at a Payten that answers each action from a list whose last reply stands. */
async function scripted(replies) {
  const { fake, clock, payment, wait } = await opened();
  const server = await startFake(({ text }) => {
    const queue = replies[new URLSearchParams(text).get("ACTION")];
    const { status, ...body } = queue.length > 1 ? queue.shift() : queue[0];
    return { status, body };
  });
  onTestFinished(server.close);
  return {
    server,
    payment,
    wait,
    gateway: await paytenFrom({ ...fake.settings, PERRON_PAYTEN_URL: server.url }, clock),
  };
}

const sale = { transactionType: "SALE", transactionStatus: "AP", amount: 18.4, currency: "EUR", pgTranId: "T1" };
const listing = (...transactionList) => ({ responseCode: "00", transactionList });
const requests = (server) =>
  formsSentTo(server)
    .map(({ ACTION }) => ACTION)
    .filter((action) => action === "VOID" || action === "REFUND");

describe("a whole refund", () => {
  const refund = ({ gateway, payment }) => gateway.refund(payment, amount, newRequest({ whole: true }));

  test.for([
    [0, ["VOID"], { voided: 1840, refunded: 0 }],
    [DAY, ["VOID", "REFUND"], { voided: 0, refunded: 1840 }],
  ])("after %i ms is made by %j", async ([delay, actions, books]) => {
    const parts = await opened();
    await parts.fake.approve(parts.payment);
    parts.wait(delay);
    expect(await refund(parts)).toBe("accepted");
    expect(requests(parts.fake)).toEqual(actions);
    expect(parts.fake.books(reference)).toMatchObject(books);
  });

  test.for([
    { responseCode: "98" },
    { responseCode: "99", errorCode: "ERR10019" },
    { responseCode: "99", errorCode: "ERR10078" },
    { responseCode: "42" },
    { status: 502 },
  ])("sends nothing more after a void that was answered with %j", async (reply) => {
    const parts = await scripted({ QUERYTRANSACTION: [listing(sale)], VOID: [reply] });
    await expect(refund(parts)).rejects.toThrow("Payten");
    expect(requests(parts.server)).toEqual(["VOID"]);
  });

  test("goes by the response code and not by the HTTP status", async () => {
    const VOID = [{ status: 400, responseCode: "99", errorCode: "ERR10033" }];
    const parts = await scripted({ QUERYTRANSACTION: [listing(sale)], VOID, REFUND: [{ responseCode: "01" }] });
    expect(await refund(parts)).toBe("accepted");
    expect(requests(parts.server)).toEqual(["VOID", "REFUND"]);
  });
});

describe("an unpaid page", () => {
  const read = async ({ gateway, payment }) => (await gateway.read(payment, newRequest())).status;

  test("is closed once it has lapsed", async () => {
    const parts = await opened();
    parts.wait(HOUR - 1);
    expect(await read(parts)).toBe("open");
    parts.wait(1);
    expect(await read(parts)).toBe("closed");
  });

  test("is closed an hour after that, even if Payten never says so", async () => {
    const QUERYTRANSACTION = [{ responseCode: "99", errorCode: "ERR10034" }];
    const parts = await scripted({ QUERYTRANSACTION, QUERYSESSION: [{ responseCode: "00" }] });
    parts.wait(2 * HOUR - 1);
    expect(await read(parts)).toBe("open");
    parts.wait(1);
    expect(await read(parts)).toBe("closed");
  });

  test("stays open while an attempt is being decided", async () => {
    const parts = await scripted({ QUERYTRANSACTION: [listing({ ...sale, transactionStatus: "MR" })] });
    parts.wait(DAY);
    expect(await read(parts)).toBe("open");
  });

  test("is not closed if it was paid between two questions", async () => {
    const QUERYSESSION = [{ responseCode: "99", errorCode: "ERR10097" }];
    expect(await read(await scripted({ QUERYTRANSACTION: [listing(), listing(sale)], QUERYSESSION }))).toBe("charged");
  });

  test.for([
    { responseCode: "00" },
    { responseCode: "00", transactionCount: null, transactionList: null },
    { responseCode: "98" },
    { ...listing(sale), transactionCount: "2" },
    { ...listing(sale), totalTransactionCount: "2" },
    { ...listing(sale), merchantPaymentId: "another" },
  ])("is not judged by %j", async (reply) => {
    const parts = await scripted({ QUERYTRANSACTION: [reply] });
    parts.wait(DAY);
    await expect(read(parts)).rejects.toThrow("Payten");
  });
});

describe("the browser's return", () => {
  async function comeBack(change, notify = vi.fn(async () => {})) {
    const { fake, gateway, payment } = await opened();
    const form = await fake.approve(payment);
    const body = new URLSearchParams({ ...form, ...change(form) });
    const { RETURNURL } = formsSentTo(fake)[0];
    expect(RETURNURL).toBe(`https://perron.example/payments/payten/return/${reference}`);
    const response = await gateway.serve(new Request(RETURNURL, { method: "POST", body }), notify);
    expect([response.status, response.headers.get("location")]).toEqual([303, `/checkout/${reference}/return`]);
    return notify.mock.calls;
  }

  test("notifies if it is genuine, in either case of letters", async () => {
    expect(await comeBack(() => ({}))).toEqual([[reference]]);
    expect(await comeBack(({ sdSha512 }) => ({ sdSha512: sdSha512.toUpperCase() }))).toEqual([[reference]]);
  });

  test.for(["merchantPaymentId", "customerId", "sessionToken", "responseCode", "random", "sdSha512"])(
    "only redirects if %s was changed",
    async (name) => {
      expect(await comeBack((form) => ({ [name]: `${form[name]}0` }))).toEqual([]);
    },
  );

  test("redirects even if notifying fails", async () => {
    const failing = vi.fn(() => Promise.reject(new Error("The database is away.")));
    expect(await comeBack(() => ({}), failing)).toHaveLength(1);
  });

  test("redirects a GET, and nothing that is not a reference", async () => {
    const { gateway } = await paytenOnFake();
    const notify = vi.fn();
    const get = (rest) => gateway.serve(new Request(`https://perron.example/payments/payten/return/${rest}`), notify);
    expect([(await get(reference)).status, (await get("%2Felsewhere.example")).status]).toEqual([303, 404]);
    expect(notify).not.toHaveBeenCalled();
  });
});

test("check names the settings when credentials are refused, and repeats nothing of the reply", async () => {
  const { fake, gateway, clock } = await paytenOnFake();
  await gateway.check(newRequest());
  const wrong = await paytenFrom({ ...fake.settings, PERRON_PAYTEN_MERCHANT_PASSWORD: "wrong" }, clock);
  const { error } = await attempt(wrong.check(newRequest()));
  expect(error.message).toMatch(/ERR10020.*PERRON_PAYTEN_MERCHANT_PASSWORD/);
  expect(error.message).not.toContain("Traveler");
});

test("an e-mail address that is too long for Payten is left out", async () => {
  const { fake } = await opened({ email: `${"a".repeat(60)}@example.org` });
  expect(formsSentTo(fake)[0]).not.toHaveProperty("CUSTOMEREMAIL");
});

test("the page's address may be set without its last slash", async () => {
  const { fake, clock } = await paytenOnFake();
  const gateway = await paytenFrom({ ...fake.settings, PERRON_PAYTEN_PAGE_URL: `${fake.url}/payment` }, clock);
  const { url } = await gateway.begin(paymentRequest(clock()), newRequest());
  expect(await (await fetch(url)).text()).toContain("18.40 EUR");
  const approved = await fetch(url, { method: "POST", body: "choice=approve" });
  expect(await approved.text()).toContain('name="sdSha512"');
  expect(fake.books(reference).captured).toBe(1840);
});
