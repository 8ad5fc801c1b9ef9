import { readFile } from "node:fs/promises";

/** From a search to a checkout for a refundable offer, through a connected MCP client. */
export async function searchAndCheckOut({ ask }, { travellers, language, ...search }) {
  const { journeys } = await ask("plan_journey", search);
  const { offers } = await ask("get_offers", { journey_id: journeys[0].id, travellers, refundable: true, language });
  return ask("start_checkout", { offer_id: offers[0].id, language });
}

/** Fills in those of the given fields that this seller asks for, and gives consent. */
export async function fillForm(page, { email, travellers }) {
  for (const [index, traveller] of travellers.entries()) {
    for (const [kind, value] of Object.entries(traveller)) {
      const name = `${kind}${index + 1}`;
      if (await page.locator(`select#${name}`).count()) await page.selectOption(`#${name}`, value);
      else if (await page.locator(`#${name}`).count()) await page.fill(`#${name}`, value);
    }
  }
  await page.fill("#email", email);
  await page.check("#consent");
}

/** Each of our pages has one form at most, besides that for the language. */
export const sendForm = (page) => page.locator("form button").click();

/** Also through waiting pages. */
export const arriveAt = (page, title) => page.getByRole("heading", { level: 1, name: title }).waitFor();

export const payInSandbox = (page, choice = "approve") => page.locator(`button[value=${choice}]`).click();

/** Follows the first link with this text, and gives the file's name and bytes. */
export async function download(page, text) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: text }).first().click(),
  ]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

export const bookingLinkIn = (mail) => /http\S+\/key\/[\w-]+/.exec(mail.text)[0];

/** From the booking page to the quote for these tickets. */
export async function askForRefund(page, ticketIds) {
  for (const box of await page.locator("input[name=ticket]").all()) {
    await box.setChecked(ticketIds.includes(await box.inputValue()));
  }
  await sendForm(page);
  await page.waitForURL(/\/refund\//);
}
