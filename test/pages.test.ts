import { describe, expect, test } from "vitest";
import { post } from "../src/booking/orders/transitions.ts";
import { CATALOGUES, LANGUAGES } from "../src/i18n/catalogue.ts";
import { DAY, MINUTE } from "../src/model/time.ts";
import { EVERYTHING, startSite } from "../src/web/pages/testing/site.ts";
import { newVisitor } from "../src/web/pages/testing/visitor.ts";
import { pageRoutes } from "../src/web/routes.ts";

const en = CATALOGUES.en.pages;
const FILLED = { firstName1: "Şeyma", lastName1: "O'Neil", email: "seyma@example.org", consent: "yes" };
const PERSONAL = /Şeyma|Neil|seyma@/;
const CHILD = { age: 9, cards: [] };

async function atForm(options = {}) {
  const site = await startSite(options);
  const buyer = newVisitor();
  return { site, buyer, form: await buyer.open(site.links.checkout) };
}

async function atGateway(options = {}) {
  const scene = await atForm(options);
  return { ...scene, gateway: await scene.form.send(FILLED) };
}

async function booked() {
  const scene = await atGateway();
  await scene.gateway.send({ choice: "approve" });
  await scene.site.advance();
  return { ...scene, booking: await scene.buyer.open(scene.site.links.booking) };
}

describe("a child whose age was not given", () => {
  const GUESSED = { party: [{ age: 11, cards: [], isAgeOpen: true }] };
  const bornIn = (year) => ({ ...FILLED, birthDate1: `1.1.${year}` });

  test.each(LANGUAGES)(
    "is asked for it, and shown the fare for the real one before paying, in %s",
    async (language) => {
      const { site, buyer } = await atForm(GUESSED);
      const { checkout, faults } = CATALOGUES[language].pages;
      const form = await buyer.open(`${site.links.checkout}?lang=${language}`);
      expect(form.text).toContain(checkout.ageOpen);
      expect((await form.send(FILLED)).text).toContain(faults.missing);

      const again = await form.send(bornIn(2010));
      const { state, price, party } = await site.order();
      expect([again.status, state, party[0].age, price.fare.minor]).toEqual([409, "details", 17, 4310]);
      expect(again.text).toContain(checkout.pricedAnew("\0", "\0").split("\0").at(-1));
      expect((await form.send(bornIn(2010))).status).toBe(403);
      await again.send(bornIn(2010));
      expect(await site.order()).toMatchObject({ state: "paying", price, consent: { total: price.total } });
    },
  );

  test.each([11, 14])("goes straight on at %i, which costs the same, and the date is not kept", async (age) => {
    const { site, form } = await atForm(GUESSED);
    const { price } = await site.order();
    await form.send(bornIn(2027 - age));
    const order = await site.order();
    expect(order).toMatchObject({ state: "paying", price, party: [{ age }], details: { travellers: [{ age }] } });
    expect(order.details.travellers[0]).not.toHaveProperty("birthDate");
  });

  test("can correct a slip, and cannot be unborn", async () => {
    const { site, form } = await atForm(GUESSED);
    const { price } = await site.order();
    expect((await form.send(bornIn(2030))).text).toContain(en.faults.date);
    const corrected = await (await form.send(bornIn(1917))).send(bornIn(2017));
    await corrected.send(bornIn(2017));
    expect(await site.order()).toMatchObject({ state: "paying", price, party: [{ age: 10 }] });
  });

  test.each(["offers:error", "offers:refuse"])("does not pay for the guess after %s", async (fail) => {
    const { site, form } = await atForm(GUESSED);
    site.world.fail = fail;
    expect((await form.send(bornIn(2010))).text).toContain(en.checkout.notPriced);
    expect(await site.order()).toMatchObject({ state: "details", party: [{ age: 11 }] });
  });
});

test.each(LANGUAGES)("a page on the buyer's own computer says what to do if it is gone, in %s", async (language) => {
  const textAt = async (options) => {
    const { site, buyer } = await atForm(options);
    return (await buyer.open(`${site.links.checkout}?lang=${language}`)).text;
  };
  expect(await textAt({})).toContain(CATALOGUES[language].pages.local);
  expect(await textAt({ publicUrl: "https://tickets.example" })).not.toContain(CATALOGUES[language].pages.local);
});

describe("the form", () => {
  test("changes nothing by being opened, and asks only for what the seller needs", async () => {
    const site = await startSite({ offer: { needs: { lead: ["phone"], others: [] } }, party: [CHILD, CHILD] });
    const before = await site.orders.get(site.reference);
    const { html } = await newVisitor().open(site.links.checkout);
    const fields = [...html.matchAll(/ id="(\w+)" name=/g)].map(([, name]) => name);
    expect(fields).toEqual(["firstName1", "lastName1", "phone1", "firstName2", "lastName2", "email", "consent"]);
    expect(await site.orders.get(site.reference)).toEqual(before);
  });

  test.each(LANGUAGES)("keeps what was typed, says what to mend and stores the notice, in %s", async (language) => {
    const { site, buyer } = await atForm();
    const form = await buyer.open(`${site.links.checkout}?lang=${language}`);
    const again = await form.send({ firstName1: '"><script>', lastName1: "Dvořák", email: "nobody" });
    expect(again.status).toBe(422);
    expect(again.html).toContain('value="Dvořák"');
    expect(again.html).toContain('value="&quot;&gt;&lt;script&gt;"');
    for (const fault of ["name", "email", "consent"])
      expect(again.text.split(CATALOGUES[language].pages.faults[fault])).toHaveLength(3);
    expect(again.text).toContain(CATALOGUES[language].pages.checkout.contractsNotice);
    await again.send(FILLED);
    expect(await site.order()).toMatchObject({
      language,
      consent: { notice: CATALOGUES[language].pages.checkout.contractsNotice },
    });
  });

  test("holds a birth date to the priced age and a document to the day of travel", async () => {
    const { site, form } = await atForm({ party: [CHILD], offer: { needs: { lead: EVERYTHING, others: [] } } });
    const typed = {
      ...FILLED,
      title1: "ms",
      phone1: "0041 79 123 45 67",
      countryOfResidence1: "CH",
      documentType1: "passport",
      documentNumber1: "x12 34567",
      documentCountry1: "TR",
    };
    const again = await form.send({ ...typed, birthDate1: "10.3.2017", documentExpires1: "9.3.2027" });
    expect(again.text).toContain(en.faults.age);
    expect(again.text).toContain(en.faults.documentExpired);
    await again.send({ ...typed, birthDate1: "11.3.2017", documentExpires1: "10 March 2027" });
    expect((await site.order()).details.travellers[0]).toMatchObject({
      birthDate: "2017-03-11",
      phone: "+41 791234567",
      document: { type: "passport", number: "X1234567", country: "TR", expires: "2027-03-10" },
    });
  });

  test("is refused from another site, without its token, or too large", async () => {
    const { site, buyer, form } = await atForm();
    const chunked = { method: "POST", body: new Blob(["x".repeat(70_000)]).stream(), duplex: "half" };
    const replies = [
      await form.send(FILLED, { "sec-fetch-site": "cross-site" }),
      await form.send(FILLED, { origin: "https://elsewhere.example" }),
      await form.send({ ...FILLED, csrf: "guess" }),
      await form.send({ ...FILLED, total: "1" }),
      await form.send({ ...FILLED, email: "x".repeat(70_000) }),
      await buyer.open(site.links.checkout, chunked),
    ];
    expect(replies.map(({ status }) => status)).toEqual([403, 403, 403, 403, 413, 413]);
    expect((await site.order()).state).toBe("details");
  });

  test("of no stated length is read, as is a gateway's callback, up to its limit", async () => {
    const { site, buyer, form } = await atForm();
    const chunked = (text) => ({ method: "POST", body: new Blob([text]).stream(), duplex: "half" });
    expect((await buyer.open(site.links.checkout, chunked("x".repeat(64 * 1024)))).status).toBe(403);
    const { url } = await form.send(FILLED);
    const unknown = new URL("/payments/sandbox/none", url).href;
    expect((await buyer.open(unknown, chunked("x".repeat(2 ** 20)))).status).toBe(404);
    expect((await buyer.open(unknown, chunked("x".repeat(2 ** 20 + 1)))).status).toBe(413);
    await buyer.open(url, chunked("choice=approve"));
    expect((await site.order()).state).toBe("confirmed");
  });

  test("sent twice at once leads to one payment page", async () => {
    const { site, form } = await atForm();
    const [first, second] = await Promise.all([form.send(FILLED), form.send(FILLED)]);
    expect(first.url).toContain("/payments/sandbox/");
    expect(second.url).toBe(first.url);
    expect((await site.books()).pages).toBe(1);
  });

  test("sent from a second tab with another name shows the name that counts", async () => {
    const { form } = await atGateway();
    const page = await form.send({ ...FILLED, firstName1: "Other" });
    expect(page.title).toBe(en.progress.pay);
    expect(page.text).toContain("Şeyma O'Neil");
  });

  test("that has outlived its cookie comes back filled in, and can then be sent", async () => {
    const { site, buyer, form } = await atForm();
    await buyer.open(site.links.checkout, { headers: { cookie: "" } });
    const again = await form.send(FILLED);
    expect(again.text).toContain(en.checkout.resend);
    expect(again.html).toContain('value="Şeyma"');
    expect((await again.send(FILLED)).url).toContain("/payments/sandbox/");
  });

  test("belongs to the first browser that sends it", async () => {
    const { site, form } = await atForm();
    const other = newVisitor();
    const theirs = await other.open(site.links.checkout);
    await form.send(FILLED);
    for (const page of [await theirs.send({ ...FILLED, firstName1: "Other" }), await other.open(site.links.checkout)]) {
      expect(page.status).toBe(403);
      expect(page.html).not.toMatch(PERSONAL);
    }
    expect((await other.open(`${site.links.checkout}x`)).status).toBe(404);
  });
});

describe("on the way to a ticket", () => {
  test("a dearer hold needs agreeing to, at the total that was shown", async () => {
    const { site, gateway: page } = await atGateway({ fail: "hold:dearer" });
    expect(page.title).toBe(en.progress.repriced);
    const { price, newPrice } = await site.order();
    expect((await page.send({ total: price.total.minor })).title).toBe(en.progress.repriced);
    expect((await page.send()).url).toContain("/payments/sandbox/");
    expect((await site.order()).consent.total).toEqual(newPrice.total);
  });

  test("details that the seller turns down come back to be mended", async () => {
    const { gateway: page } = await atGateway({ fail: "hold:bad_details" });
    expect(page.text).toContain(en.checkout.rejected);
    expect(page.html).toContain('value="Şeyma"');
  });

  test("a sold-out hold says so, and a silent seller is waited for", async () => {
    expect((await atGateway({ fail: "hold:sold_out" })).gateway.title).toBe(en.endings.sold_out);
    const { gateway: page } = await atGateway({ fail: "hold:error" });
    expect([page.title, page.headers.get("refresh")]).toEqual([en.progress.holding, "2"]);
  });

  test("a form that is sent too late orders nothing", async () => {
    const { site, form } = await atForm();
    site.world.now += 31 * MINUTE;
    expect((await form.send(FILLED)).title).toBe(en.endings.expired);
    expect((await site.order()).details).toBeUndefined();
  });

  test("a forged or repeated return proves nothing", async () => {
    const { site, buyer } = await atGateway();
    const forged = { method: "POST", body: "paid=yes", headers: { "sec-fetch-site": "cross-site" } };
    for (const _ of [1, 2]) {
      expect((await newVisitor().open(site.links.afterPayment, forged)).title).toBe(en.locked.heading);
      await site.advance();
    }
    expect((await buyer.open(site.links.checkout)).title).toBe(en.progress.pay);
  });

  test.each([
    ["not_paid", ({ bank }, { payment }) => bank.decline(payment)],
    ["wrong_amount", ({ bank }, { payment, price }) => bank.approve(payment, { ...price.total, minor: 1 })],
    [
      "expired",
      ({ bank, world }, { payment }) => {
        world.now += 31 * MINUTE;
        return bank.approveLate(payment);
      },
    ],
  ])("a payment that ends as %s leaves no ticket and no money held", async (ending, act) => {
    const { site, buyer } = await atGateway();
    await act(site, await site.order());
    await buyer.open(site.links.afterPayment);
    await site.advance();
    const page = await buyer.open(site.links.checkout);
    expect(page.title).toBe(en.endings[ending]);
    expect(page.text).toContain("Nothing has been charged");
    expect(await site.books()).toMatchObject({ held: 0, captured: 0 });
  });

  test("going back after paying, and sending either form again, ends at the one booking", async () => {
    const { site, form, gateway, buyer } = await booked();
    const pages = [
      await buyer.open(site.links.checkout),
      await form.send(FILLED),
      await gateway.send({ choice: "approve" }),
    ];
    for (const { title } of pages) expect(title).toBe(en.booking.status.confirmed);
    expect((await site.books()).captures).toBe(1);
  });
});

describe("the booking", () => {
  test("shows a stranger the same as a booking that does not exist", async () => {
    const { site } = await booked();
    const unknown = "PN-0000000000000000";
    for (const path of ["", "/receipt", "/calendar", "/tickets/T1/1", "/refund/q_1", "/key/guess"]) {
      const real = await newVisitor().open(site.links.booking + path);
      const none = await newVisitor().open(`${site.url}/booking/${unknown}${path}`);
      expect(real.title).toBe(en.locked.heading);
      for (const [one, other] of [
        [real, none],
        [await real.send(), await none.send()],
      ]) {
        expect([one.status, one.text.replace(site.reference, unknown)]).toEqual([other.status, other.text]);
      }
    }
  });

  test("opens through a mailed link until that expires", async () => {
    const { site } = await booked();
    const phone = newVisitor();
    await (await phone.open(site.links.booking)).send();
    await expect.poll(() => site.mails.at(-1).kind).toBe("link");
    const { link } = site.mails.at(-1);
    expect(await phone.open(link)).toMatchObject({ url: site.links.booking, title: en.booking.status.confirmed });
    site.world.now += 30 * DAY;
    expect((await phone.open(site.links.booking)).title).toBe(en.locked.heading);
    expect((await newVisitor().open(link)).text).toContain(en.locked.oldLink);
  });

  test("passes a document on unchanged, and never as a page", async () => {
    const { site, buyer } = await booked();
    const download = () => buyer.open(`${site.links.booking}/tickets/T1/1`);
    expect((await download()).html).toBe("%PDF Şeyma O'Neil");
    const { order, version } = await site.orders.get(site.reference);
    order.tickets[0].documents[0].mediaType = "text/html";
    await site.orders.replace(order, version, { flagged: false });
    expect(Object.fromEntries((await download()).headers)).toMatchObject({
      "content-type": "application/octet-stream",
      "content-disposition": expect.stringMatching(/^attachment/),
    });
  });

  test("refunds once, on a confirmed quote that still holds", async () => {
    const { site, booking } = await booked();
    expect((await booking.send()).text).toContain(en.refund.faults.noneChosen);
    const stale = await booking.send({ ticket: "T1" });
    site.world.now += 21 * MINUTE;
    expect((await stale.send()).text).toContain(en.refund.faults.stale);
    const quote = await booking.send({ ticket: "T1" });
    expect((await quote.send({ csrf: "guess" })).status).toBe(403);
    expect((await site.books()).refunds).toBe(0);
    await Promise.all([quote.send(), quote.send()]);
    expect((await quote.send()).title).toBe(en.booking.status.refunded);
    expect((await site.books()).refunds).toBe(1);
  });

  test.each([
    ["quote_refund:refuse", "notRefundable"],
    ["quote_refund:error", "unavailable"],
  ])("says what came of %s", async (fail, fault) => {
    const { site, booking } = await booked();
    site.world.fail = fail;
    expect((await booking.send({ ticket: "T1" })).text).toContain(en.refund.faults[fault]);
  });

  test("is closed to its buyer too once it is erased", async () => {
    const { site, buyer } = await booked();
    site.world.now += 60 * DAY;
    await site.advance();
    const page = await buyer.open(site.links.booking);
    expect(page.text).toContain(en.locked.erased);
    expect(page.html).not.toMatch(PERSONAL);
  });
});

test("every response is private, and a failure leaves nothing in the log", async () => {
  const { site, buyer, form, gateway, booking } = await booked();
  const others = [await buyer.open(`${site.url}/booking/x/y`), await buyer.open(`${site.links.booking}/receipt`)];
  site.orders.get = () => Promise.reject(new Error(`No ${FILLED.email}`));
  const failed = await form.send(FILLED);
  expect(failed.status).toBe(500);
  for (const { headers } of [form, gateway, booking, failed, ...others]) {
    expect(Object.fromEntries(headers)).toMatchObject({
      "content-security-policy": expect.stringMatching(/^default-src 'none'.*frame-ancestors 'none'/),
      "cache-control": "no-store",
      "referrer-policy": "no-referrer",
      "x-content-type-options": "nosniff",
    });
  }
  const log = JSON.stringify(site.logged);
  expect(log).not.toMatch(PERSONAL);
  for (const secret of site.links.checkout.split("/").slice(-2)) expect(log).not.toContain(secret);
});

test("cookies are the order's own and secure on https, and forms may lead to the gateway", async () => {
  const { site, form } = await atForm({ publicUrl: "https://tickets.example", origins: ["https://pay.example"] });
  expect(form.headers.getSetCookie().map((line) => line.replace(/.*Path=/, ""))).toEqual(
    ["checkout", "booking"].map((area) => `/${area}/${site.reference}; HttpOnly; Secure; SameSite=Lax`),
  );
  expect(form.headers.get("content-security-policy")).toContain("form-action 'self' https://pay.example;");
});

describe("the language", () => {
  const languageOf = ({ html }) => /<html lang="(\w+)"/.exec(html)[1];
  const csrfOn = ({ html }) => /name="csrf" value="([^"]+)"/.exec(html)[1];
  const choose = (visitor, site, language, fields) =>
    visitor.open(`${site.links.booking}/language?lang=${language}`, {
      method: "POST",
      body: new URLSearchParams(fields),
    });

  test("that the buyer chooses holds in their other browsers, and leaves the consent as it was", async () => {
    const { site, buyer, booking } = await booked();
    const { consent } = await site.order();
    expect(consent).toMatchObject({
      language: "en",
      fare: { name: "Flexible", terms: { baggage: CATALOGUES.en.fares.two_bags } },
    });

    const elsewhere = newVisitor();
    await choose(elsewhere, site, "tr", { csrf: csrfOn(await elsewhere.open(site.mails[0].link)) });
    expect(await site.order()).toMatchObject({ language: "tr", consent, state: "confirmed" });
    expect([languageOf(booking), languageOf(await buyer.open(site.links.booking))]).toEqual(["en", "tr"]);
    expect(languageOf(await elsewhere.open(`${site.links.booking}/nothing`))).toBe("tr");
  });

  test("is not changed by opening a link, by a stranger or without the form's token", async () => {
    const { site, buyer } = await booked();
    const before = await site.orders.get(site.reference);
    const [preview, stranger] = [newVisitor(), newVisitor()];
    await preview.open(`${site.mails[0].link}?lang=de`);
    expect(languageOf(await preview.open(`${site.links.booking}/language?lang=de`))).toBe("de");
    await buyer.open(`${site.links.booking}?lang=de`);
    expect((await choose(buyer, site, "de", { csrf: "guess" })).status).toBe(403);
    const locked = await stranger.open(`${site.links.booking}?lang=de`);
    await choose(stranger, site, "de", { csrf: csrfOn(locked) });
    expect(await site.orders.get(site.reference)).toEqual(before);

    await locked.send();
    await expect.poll(() => site.mails.at(-1).kind).toBe("link");
    expect((await site.order()).language).toBe("en");
  });

  test("is chosen without leaving a refund's quote, and leads nowhere else", async () => {
    const { site, buyer, booking } = await booked();
    const quote = await booking.send({ ticket: "T1" });
    const from = (back) => choose(buyer, site, "fr", { csrf: csrfOn(quote), back });
    expect((await from(new URL(quote.url).pathname)).url).toBe(quote.url);
    expect((await from("/checkout/elsewhere")).url).toBe(site.links.booking);
    expect((await site.order()).refunds).toEqual([]);
  });

  test("that is chosen while the payment is being opened does not change the request for it", async () => {
    const { site, buyer, form } = await atForm({ fail: "begin:error" });
    await form.send(FILLED);
    await choose(buyer, site, "de", { csrf: csrfOn(form) });
    Object.assign(site.world, { fail: "", now: site.world.now + MINUTE });
    await site.advance();
    const { language, payment } = await site.order();
    expect([language, languageOf(await buyer.open(new URL(payment.url, site.url)))]).toEqual(["de", "en"]);
  });

  test("of the tickets in a later mail is the one chosen, while the order keeps them as issued", async () => {
    const { site, buyer, booking } = await booked();
    await choose(buyer, site, "tr", { csrf: csrfOn(booking) });
    const { order, version } = await site.orders.get(site.reference);
    await site.orders.replace(post("tickets")(order, site.world.now), version, { flagged: false });
    await site.advance();
    const printedIn = ({ tickets }) => tickets[0].documents[0].language;
    expect([...site.mails, await site.order()].map(printedIn)).toEqual(["en", "tr", "en"]);
  });

  test("of the browser is used even when the pages cannot be opened", async () => {
    const routes = pageRoutes({ pages: () => Promise.reject(new Error()), hosts: ["localhost"], log: { error() {} } });
    const reply = await routes.request("/booking/x", { headers: { host: "localhost", "accept-language": "de-AT" } });
    expect([reply.status, await reply.text()]).toEqual([503, `${CATALOGUES.de.pages.unavailable}\n`]);
  });

  test("is English for an order whose own is no longer in the list", async () => {
    const { site, buyer } = await booked();
    const { order, version } = await site.orders.get(site.reference);
    await site.orders.replace({ ...order, language: "zu" }, version, { flagged: false });
    const page = await buyer.open(site.links.booking, { headers: { "accept-language": "de" } });
    expect(page.title).toBe(en.booking.status.confirmed);
  });

  test("of a seller's own words is marked on the page", async () => {
    const offer = { phrasing: undefined, language: "fr", fareName: "<b>Prem's", terms: { refund: "Sans frais." } };
    const { form } = await atForm({ offer });
    expect(form.html).toContain('<span lang="fr">&lt;b&gt;Prem&#39;s</span>');
    expect(form.html).toContain('<span lang="fr">Sans frais.</span>');
  });

  test("of a ticket stays the one that it was issued in while the seller gives no other", async () => {
    const { site, buyer } = await booked();
    site.world.fail = "tickets:error";
    const { status, html } = await buyer.open(`${site.links.booking}/tickets/T1/1?lang=de`);
    expect([status, html]).toEqual([200, "%PDF Şeyma O'Neil"]);
  });
});
