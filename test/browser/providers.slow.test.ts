import { expect, onTestFinished, test } from "vitest";
import { CATALOGUES } from "../../src/i18n/catalogue.ts";
import { openShop } from "../support/market.ts";
import { fakeProviders } from "../support/providers.ts";
import { scratchFolder } from "../support/scratch.ts";
import { startSmtp } from "../support/smtp.ts";
import { describeInChromium, SCREENS } from "./chromium.ts";
import { arriveAt, askForRefund, bookingLinkIn, download, fillForm, sendForm } from "./steps.ts";

const words = CATALOGUES.en.pages;
const BUYER = {
  email: "lukasz@example.org",
  travellers: [
    {
      title: "mr",
      firstName: "Lukas",
      lastName: "O'Neil",
      birthDate: "20.05.1985",
      phone: "+41 79 123 45 67",
      countryOfResidence: "CH",
      documentType: "passport",
      documentNumber: "X1234567",
      documentCountry: "CH",
      documentExpires: "31.12.2099",
    },
  ],
};

const minorOf = ({ amount }) => Number(amount.replace(".", ""));
const inThreeWeeks = () => `${new Date(Date.now() + 21 * 86_400_000).toISOString().slice(0, 10)} 09:00`;
const pdfsSentBy = ({ exchanges }) =>
  exchanges.filter(({ reply }) => reply.headers?.["content-type"] === "application/pdf").map(({ reply }) => reply.body);

describeInChromium("buying from real providers' fakes", (newPage) => {
  test.each([
    ["rail-europe", "payten", "Paris Gare du Nord", "London St Pancras"],
    ["swiss-mobility", "stripe", "Zürich HB", "Bern"],
  ])("buys and refunds through %s with %s", { timeout: 180_000 }, async (sellerName, gatewayName, from, to) => {
    const [market, smtp] = await Promise.all([fakeProviders([sellerName], gatewayName), startSmtp()]);
    onTestFinished(smtp.close);
    const [{ gateway }, [seller]] = [market, market.sellers];
    const shop = await openShop(scratchFolder(), { ...market.env, PERRON_SMTP_URL: smtp.url });
    onTestFinished(() => shop.stop());
    gateway.sendWebhooksTo?.(new URL("/payments/stripe/webhook", shop.url).href);

    const { offers } = await shop.ask("get_offers", { from, to, time: inThreeWeeks(), refundable: true });
    const { reference, checkout_url, total } = await shop.ask("start_checkout", { offer_id: offers[0].id });
    const page = await newPage(SCREENS.desktop);
    await page.goto(checkout_url);
    await fillForm(page, BUYER);
    await sendForm(page);
    const approve = page.getByRole("button", { name: "Approve" });
    await approve.or(page.getByRole("link", { name: words.progress.payButton })).waitFor();
    if (!(await approve.count())) await page.getByRole("link", { name: words.progress.payButton }).click();
    expect(seller.books().sales).toBe(0);
    await approve.click();
    await arriveAt(page, words.booking.status.confirmed);
    expect(seller.books()).toMatchObject({ sales: 1, refunds: 0 });
    expect(gateway.books(reference)).toMatchObject({ held: 0, captures: 1, captured: minorOf(total), refunded: 0 });

    const ticket = await download(page, words.booking.download);
    expect(pdfsSentBy(seller)).toContainEqual(ticket.bytes);
    const mail = await smtp.received();
    expect(mail.to.text).toBe(BUYER.email);
    expect(mail.attachments.map(({ content }) => content)).toContainEqual(ticket.bytes);

    const { tickets, refund } = await shop.ask("get_booking", { reference, refund_quote: true });
    expect(minorOf(refund.amount)).toBeGreaterThan(0);
    await page.goto(bookingLinkIn(mail));
    await askForRefund(
      page,
      tickets.map(({ id }) => id),
    );
    await sendForm(page);
    await arriveAt(page, words.booking.status.refunded);
    expect(seller.books()).toMatchObject({ sales: 1, refunds: 1 });
    expect(gateway.books(reference)).toMatchObject({ captures: 1, refunded: minorOf(refund.amount) });
    expect((await smtp.received((later) => later !== mail)).text).toContain(refund.amount.amount);
  });
});
