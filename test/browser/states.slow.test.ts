import { expect, test } from "vitest";
import { CATALOGUES } from "../../src/i18n/catalogue.ts";
import { EVERYTHING, startSite } from "../../src/web/pages/testing/site.ts";
import { describeInChromium, inspect, SCREENS } from "./chromium.ts";
import { arriveAt, fillForm, payInSandbox, sendForm } from "./steps.ts";

const [en, de] = [CATALOGUES.en.pages, CATALOGUES.de.pages];
const BUYER = { email: "huong@example.org", travellers: [{ firstName: "Thị Hương", lastName: "Nguyễn" }] };
const RATE = {
  from: { currency: "CHF", perEuro: "0.9412" },
  to: { currency: "EUR", perEuro: "1" },
  date: "2027-03-02",
};

describeInChromium("the pages off the straight path", (newPage) => {
  async function submitted(fail, options = { ...SCREENS.phone, colorScheme: "dark" }) {
    const site = await startSite({ fail });
    const page = await newPage(options);
    await page.goto(site.links.checkout);
    await fillForm(page, BUYER);
    await sendForm(page);
    return { site, page };
  }

  test.each([
    ["phone", "dark"],
    ["desktop", "light"],
  ])("the longest form, with its faults, on a %s in %s", async (screen, colorScheme) => {
    const offer = { needs: { lead: EVERYTHING, others: [] }, uncovered: [{ journey: 0, leg: 0 }] };
    const site = await startSite({ offer, rate: RATE });
    const page = await newPage({ ...SCREENS[screen], colorScheme });
    await page.goto(site.links.checkout);
    await page.getByRole("link", { name: CATALOGUES.de.common.languageName }).click();
    await fillForm(page, BUYER);
    await sendForm(page);
    await page.getByRole("heading", { name: de.checkout.mend }).waitFor();
    expect(await page.inputValue("#lastName1")).toBe("Nguyễn");
    const text = await page.innerText("main");
    for (const part of [de.journey.uncovered, "1 EUR = 0,9412 CHF"]) expect(text).toContain(part);
    await inspect(page, `${screen}-${colorScheme}-de-faults`);
  });

  test.each([
    ["hold:dearer", en.progress.repriced],
    ["hold:sold_out", en.endings.sold_out],
  ])("after %s", async (fail, title) => {
    const { page } = await submitted(fail);
    await arriveAt(page, title);
    await inspect(page, fail.replace(":", "-"));
  });

  test("waiting, which then leads on by itself", async () => {
    const { site, page } = await submitted("hold:error");
    await arriveAt(page, en.progress.holding);
    site.world.now += 61_000;
    await page.reload();
    await inspect(page, "waiting");
    site.world.now -= 59_000;
    await page.reload();
    site.world.fail = "";
    await site.advance();
    await arriveAt(page, en.progress.pay);
    await inspect(page, "pay");
  });

  test("without JavaScript", async () => {
    const { page } = await submitted("", { ...SCREENS.phone, javaScriptEnabled: false });
    await payInSandbox(page);
    await arriveAt(page, en.booking.status.confirmed);
    expect(await page.innerText("main")).toContain("Thị Hương Nguyễn");
  });

  test("an order that needs the operator, and its link in another browser", async () => {
    const { site, page } = await submitted("capture:refuse");
    await payInSandbox(page);
    await arriveAt(page, en.progress.attention);
    await inspect(page, "attention");
    await page.context().clearCookies();
    await page.goto(site.links.checkout);
    await arriveAt(page, en.refusals.taken[0]);
    await inspect(page, "taken");
  });
});
