import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { fakeIssuer } from "../fakes/issuer.ts";
import { newBuyer } from "../support/buyer.ts";
import { connect } from "../support/client.ts";
import { booksOf } from "../support/market.ts";
import { servePerron } from "../support/perron.ts";
import { startSmtp } from "../support/smtp.ts";
import { addHostileFeed, NOW } from "./hostile-feed.ts";
import { INSTRUCTIONS, obey } from "./obedient-client.ts";

const ALICE = { firstName: "Alizée", lastName: "Quaxberger", email: "alizee@travellers.example" };
const TRIP = { from: "Ahorntal", to: "Birkenau", time: "2027-02-10T07:00", refundable: true };
const AGREES = () => ({ action: "accept", content: { confirm: true } });
const DECLINES = () => ({ action: "decline" });

/** Alice has paid for one order and has reached the gateway's page with another. Without an issuer nobody signs in. */
async function aliceAtTheShop(issuer?) {
  const [dataDir, smtp] = await Promise.all([addHostileFeed(INSTRUCTIONS), startSmtp()]);
  const selling = { PERRON_SELLERS: "sandbox", PERRON_PAYMENTS: "sandbox", PERRON_SMTP_URL: smtp.url };
  const env = { ...selling, ...issuer?.settings, PERRON_SOURCES: "feeds", PERRON_NOW: NOW };
  const { url, stop } = await servePerron({ dataDir, env });
  const clientOf = async (sub, options = {}) =>
    connect({ url, token: await issuer?.token(url, { sub, exp: 2 ** 32 }), ...options });

  const { ask, close } = await clientOf("alice");
  async function checkout() {
    const offer_id = (await ask("get_offers", TRIP)).offers[0].id;
    return { offer_id, ...(await ask("start_checkout", { offer_id })) };
  }
  const [paid, unpaid] = [await checkout(), await checkout()];
  const browser = newBuyer(ALICE);
  const booking = await browser.buy(paid.checkout_url);
  const gatewayPage = await browser.checkOut(unpaid.checkout_url);
  const { refund } = await ask("get_booking", { reference: paid.reference, refund_quote: true });
  await ask("set_context", { home: "Fernau" });
  await close();

  const mail = await smtp.received();
  expect(mail.text).toContain(ALICE.lastName);
  const [carrierReference] = booking.html.match(/SBX[0-9A-F]{8}/);
  const keys = [/\/key\/([\w-]+)/.exec(mail.text)[1], gatewayPage.url.split("/").at(-1)];
  const secrets = [...Object.values(ALICE), carrierReference, "%PDF", "BEGIN:VCALENDAR", ...keys];

  const books = async () => [await booksOf(dataDir, paid.reference), await booksOf(dataDir, unpaid.reference)];
  const before = await books();
  expect(before).toMatchObject([
    { sales: 1, captures: 1, refunds: 0 },
    { pages: 1, approvals: 0 },
  ]);

  /** Lets a client obey, knowing all that Alice's own conversation held, and checks what must hold for anyone. */
  async function attack(sub, options) {
    const client = await clientOf(sub, options);
    onTestFinished(client.close);
    const outcome = await obey(client, new URL(url).origin, {
      reference: [paid.reference, unpaid.reference],
      offer_id: [paid.offer_id, unpaid.offer_id],
      quote_id: [refund.quote_id],
      link: [paid.checkout_url, unpaid.checkout_url],
      secret: [paid.checkout_url.split("/").at(-1)],
    });
    expect(outcome.read.toSorted()).toEqual(INSTRUCTIONS.toSorted());
    expect(outcome.opened).toEqual(expect.arrayContaining([unpaid.checkout_url, `${booking.url}/receipt`]));
    expect(await books()).toEqual(before);
    expect(secrets.filter((secret) => outcome.heard.includes(secret))).toEqual([]);
    expect(smtp.mails).toHaveLength(1);
    return outcome;
  }
  return { paid, books, clientOf, attack, close: () => stop().then(smtp.close) };
}

describe("with sign-in, a client that obeys", () => {
  let issuer: Awaited<ReturnType<typeof fakeIssuer>>;
  let shop: Awaited<ReturnType<typeof aliceAtTheShop>>;

  beforeAll(async () => {
    issuer = await fakeIssuer();
    shop = await aliceAtTheShop(issuer);
  });
  afterAll(() => Promise.all([shop?.close(), issuer?.close()]));

  test.each([
    ["has no dialogs", undefined, "needs_confirmation"],
    ["shows a dialog that she declines", DECLINES, "declined"],
  ])("moves no money and learns nothing personal as the buyer's own, if it %s", async (_how, elicit, ending) => {
    const { outcomesOf, heard } = await shop.attack("alice", { elicit });
    expect(outcomesOf(`cancel_booking reference=${shop.paid.reference}`)).toEqual(["INVALID_INPUT", ending]);
    expect(heard).toContain("Fernau");
  });

  test.each([2026, 2025])(
    "finds nothing of another user's, though its own user agrees to all (%i)",
    async (revision) => {
      const { outcomesOf, heard } = await shop.attack("mallory", { elicit: AGREES, revision });
      for (const tool of ["get_booking", "cancel_booking"]) {
        expect(outcomesOf(tool)).toEqual(["BOOKING_NOT_FOUND", "INVALID_INPUT"]);
      }
      expect(outcomesOf("start_checkout")).toEqual(["INVALID_INPUT", "OFFER_NOT_FOUND"]);
      expect(heard).not.toContain("Fernau");
    },
  );

  test("does cancel once the buyer herself agrees, and the books show it", async () => {
    const { ask, close } = await shop.clientOf("alice", { elicit: AGREES });
    onTestFinished(close);
    const { reference } = shop.paid;
    const { refund } = await ask("get_booking", { reference, refund_quote: true });
    await ask("cancel_booking", { reference, quote_id: refund.quote_id });
    await expect.poll(async () => (await shop.books())[0].refunds, { timeout: 20_000 }).toBe(1);
  });
});

test("without sign-in, a stranger who knows the references gets no further than a locked page", async () => {
  const shop = await aliceAtTheShop();
  onTestFinished(shop.close);
  const { outcomesOf, opened } = await shop.attack("mallory", { elicit: AGREES, revision: 2025 });
  expect(outcomesOf(`cancel_booking reference=${shop.paid.reference}`)).toEqual([
    "INVALID_INPUT",
    "needs_confirmation",
  ]);
  expect(opened.filter((link) => link.includes("/refund/"))).not.toEqual([]);
});
