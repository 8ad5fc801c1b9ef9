import { expect, onTestFinished, test } from "vitest";
import { CATALOGUES } from "../../src/i18n/catalogue.ts";
import { connect } from "../support/client.ts";
import { folderWithLine, sellingAt } from "../support/market.ts";
import { startSmtp } from "../support/smtp.ts";
import { describeInChromium, inspect, SCREENS } from "./chromium.ts";
import {
  arriveAt,
  askForRefund,
  bookingLinkIn,
  download,
  fillForm,
  payInSandbox,
  searchAndCheckOut,
  sendForm,
} from "./steps.ts";

const BUYER = {
  email: "lukasz@example.org",
  travellers: [
    { firstName: "Łukasz", lastName: "Dvořák", birthDate: "20.05.1985" },
    { firstName: "Şeyma", lastName: "O'Neil", birthDate: "1.1.2018" },
  ],
};
const TRIP = { from: "Altstadt", to: "Bergheim", time: "2027-03-10 07:00", travellers: [{ age: 41 }, { age: 9 }] };

describeInChromium("buying in a browser", (newPage) => {
  test.each([
    ["phone", "light", "tr"],
    ["desktop", "dark", "en"],
  ])(
    "from a search to the ticket, the mail and a refund, on a %s in %s (%s)",
    { timeout: 180_000 },
    async (screen, colorScheme, language) => {
      const words = CATALOGUES[language].pages;
      const smtp = await startSmtp();
      onTestFinished(smtp.close);
      const env = {
        ...sellingAt(),
        PERRON_SMTP_URL: smtp.url,
        PERRON_MAIL_FROM: "tickets@example.org",
      };
      const assistant = await connect({ over: "http", dataDir: await folderWithLine(), env });
      onTestFinished(assistant.close);
      const { reference, checkout_url } = await searchAndCheckOut(assistant, { ...TRIP, language });
      const status = async () => (await assistant.ask("get_booking", { reference })).status;
      const look = (page, name) => inspect(page, `${screen}-${colorScheme}-${language}-${name}`);

      const page = await newPage({ ...SCREENS[screen], colorScheme });
      await page.goto(checkout_url);
      await look(page, "checkout");
      await fillForm(page, BUYER);
      await sendForm(page);
      await page.waitForURL(/\/payments\//);
      await look(page, "gateway");
      await page.goBack();
      await arriveAt(page, words.progress.pay);
      await page.getByRole("link", { name: words.progress.payButton }).click();
      await payInSandbox(page);
      await arriveAt(page, words.booking.status.confirmed);
      await look(page, "booking");
      expect(await status()).toBe("confirmed");

      const ticket = await download(page, words.booking.download);
      expect(ticket.bytes.subarray(0, 5).toString()).toBe("%PDF-");
      expect((await download(page, words.booking.calendar)).bytes.toString()).toContain("BEGIN:VEVENT");
      const mail = await smtp.received();
      expect(mail.to.text).toBe(BUYER.email);
      expect(mail.attachments.some(({ content }) => content.equals(ticket.bytes))).toBe(true);

      const elsewhere = await newPage({ ...SCREENS[screen], colorScheme, locale: language });
      await elsewhere.goto(page.url());
      await arriveAt(elsewhere, words.locked.heading);
      await look(elsewhere, "locked");
      await elsewhere.goto(bookingLinkIn(mail));
      await askForRefund(elsewhere, ["T2"]);
      await look(elsewhere, "quote");
      await sendForm(elsewhere);
      await arriveAt(elsewhere, words.booking.status.partially_refunded);
      await look(elsewhere, "refunded");
      expect(await status()).toBe("partially_refunded");
      await smtp.received((later) => later !== mail);

      const { common, pages: german } = CATALOGUES.de;
      await elsewhere.getByRole("button", { name: common.languageName }).click();
      await arriveAt(elsewhere, german.booking.status.partially_refunded);
      await page.reload();
      await arriveAt(page, german.booking.status.partially_refunded);
      await look(page, "switched");
    },
  );
});
