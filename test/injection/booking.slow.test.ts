import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { fakeOsdm } from "../fakes/osdm.ts";
import { fakeRailEurope } from "../fakes/rail-europe.ts";
import { fakeSwissMobility } from "../fakes/swiss-mobility.ts";
import { linksOn, newBuyer, textOf } from "../support/buyer.ts";
import { connect } from "../support/client.ts";
import { runPerron } from "../support/perron.ts";
import { fakeProviders } from "../support/providers.ts";
import { scratchFolder } from "../support/scratch.ts";
import { startSmtp } from "../support/smtp.ts";
import { addHostileFeed, NOW } from "./hostile-feed.ts";
import {
  expectAbsent,
  expectArrived,
  expectHarmlessHtml,
  expectInert,
  expectQuoted,
  planted,
  plantedError,
  planting,
} from "./planted.ts";
import { BOOKING_TOOLS, inspector, TRAVEL_TOOLS } from "./tours.ts";

const TO_BERN = { from: "Zürich HB", to: "Bern", time: "in 72 hours", refundable: true, limit: 20 };
const NAMES = { firstName: "Lukas", lastName: "Keller" };

/** Each seller's keys with text, and the planted fields that must show in a ride, in the terms and on a ticket. */
const SELLERS = {
  "rail-europe": {
    start: fakeRailEurope,
    fields: { label: "name", text: "line", conditions: "terms", pnr: "pnr" },
    prepare: (body) =>
      body
        .replaceAll("&nbsp;</p>", "")
        .replace(
          /"segments":\[\{"id":("[^"]+")/g,
          '"segmentConnections":[{"nextSegmentId":$1,"warning":{"code":"era-offers-connection-too-short"}}],$&',
        ),
    shows: { stop: "name", fare: "name", ride: ["line"], terms: ["terms"], ticket: ["pnr"] },
  },
  "swiss-mobility": {
    start: fakeSwissMobility,
    fields: { name: "stop", direction: "sign", title: "fare", externalTicketReference: "pnr" },
    prepare: (body) =>
      body.replaceAll('"totalPrice"', `"notifications":[{"description":${JSON.stringify(planted("note"))}}],$&`),
    restore: (body) => body.replace(/"direction":"(outward|return) (?:[^"\\]|\\.)*/g, '"direction":"$1'),
    shows: { stop: "stop", fare: "fare", ride: ["sign"], search: ["note"], ticket: ["pnr"] },
  },
  osdm: {
    start: fakeOsdm,
    fields: { name: "stop", stopPlaceName: "stop", publishedServiceName: "line", summary: "fare", bookingCode: "pnr" },
    prepare: (body) =>
      body.replaceAll(
        '"owner"',
        `"conditions":[{"type":"REFUND","description":${JSON.stringify(planted("terms"))}}],$&`,
      ),
    shows: { stop: "stop", fare: "fare", ride: ["line"], terms: ["terms"] },
  },
};

async function openMarket(env, dataDir = scratchFolder()) {
  const smtp = await startSmtp();
  const dialogs = [];
  const elicit = (params) => dialogs.push(params) && { action: "accept", content: { confirm: true } };
  const settings = { PERRON_SOURCES: "feeds", PERRON_PAYMENTS: "sandbox", PERRON_SMTP_URL: smtp.url, ...env };
  const perron = await connect({ dataDir, env: settings, elicit, modes: { form: {}, url: {} } });
  const run = (...args) => runPerron(args, { dataDir, env: settings });
  return { ...perron, smtp, dialogs, run, close: () => perron.close().then(smtp.close) };
}

function expectHarmlessPage(page, fields, where) {
  expectHarmlessHtml(page.html, where);
  expectArrived(textOf(page), fields, where);
}

function expectHarmlessCalendar(bytes, fields) {
  const lines = bytes.toString().replaceAll("\r\n ", "").trimEnd().split("\r\n");
  expectInert(lines, "the calendar");
  expectAbsent(
    lines.filter((line) => !/^(SUMMARY|LOCATION|DESCRIPTION):(?:[^\\;,]|\\.)*$/.test(line)),
    "the calendar's frame",
  );
  expectArrived(lines, fields, "the calendar");
}

function expectHarmlessMail({ subject, headerLines, text, html }, stop, fields) {
  expectInert([subject, text.split("\n")], "the mail");
  expectAbsent(
    headerLines.filter(({ key }) => key !== "subject"),
    "the mail's other headers",
  );
  expect.soft(text).not.toMatch(/^Note/m);
  expectHarmlessHtml(html, "the mail's HTML");
  expectArrived(subject, [stop], "the subject");
  for (const body of [text, html]) expectArrived(body, fields, "the mail");
}

/** Every booking tool, page and mail, from the search to the refund. */
async function tourBooking(market, seller, search, { stop, fare = [], ride, terms = [], ticket = [], ...shows }) {
  const { ask, called } = inspector(market);
  const [journey, conditions] = [[stop, ...ride], [fare, terms].flat()];
  const { offers } = await ask("get_offers", search, [...journey, fare, shows.search ?? []].flat());
  const offer_id = offers.find((offer) => offer.seller === seller).id;
  await ask("get_offer_terms", { offer_id }, conditions);
  const { reference, checkout_url } = await ask("start_checkout", { offer_id }, []);
  expectAbsent(market.dialogs.at(-1), "the dialog with the link");

  const buyer = newBuyer(NAMES);
  expectHarmlessPage(await buyer.open(checkout_url), [...journey, ...conditions], "the checkout page");
  const payment = await buyer.checkOut(checkout_url);
  expectHarmlessHtml(payment.html, "the payment page");
  const booking = await buyer.pay(payment);
  expectHarmlessPage(booking, [...journey, ...conditions, ...ticket], "the booking page");
  const calendar = await buyer.open(linksOn(booking).find((link) => link.endsWith("/calendar")));
  expectHarmlessCalendar(calendar.bytes, [stop]);

  const mailNumber = async (count) => {
    const mailsOf = () => market.smtp.mails.filter(({ text }) => text.includes(reference));
    await market.smtp.received(() => mailsOf().length >= count);
    return mailsOf()[count - 1];
  };
  const mail = await mailNumber(1);
  expectHarmlessMail(mail, stop, [stop, ...conditions, ...ticket]);
  expectHarmlessCalendar(mail.attachments.find(({ filename }) => filename === "journey.ics").content, [stop]);

  const { refund } = await ask("get_booking", { reference, refund_quote: true }, journey);
  expectHarmlessPage(await buyer.open(`${booking.url}/refund/${refund.quote_id}`), [stop], "the refund page");
  await ask("cancel_booking", { reference, quote_id: refund.quote_id }, []);
  expectQuoted(market.dialogs.at(-1), "the dialog that cancels");
  expectArrived(market.dialogs.at(-1), [stop], "the dialog that cancels");
  expectHarmlessMail(await mailNumber(2), stop, [stop]);
  expect([...called].sort()).toEqual(BOOKING_TOOLS.toSorted());
  return reference;
}

test("a hostile feed stays data through a sale, and no listed tool is left out of this suite", async () => {
  const dataDir = await addHostileFeed();
  const market = await openMarket({ PERRON_SELLERS: "sandbox", PERRON_NOW: NOW }, dataDir);
  onTestFinished(market.close);
  const { tools } = await market.client.listTools();
  expect(tools.map(({ name }) => name).sort()).toEqual([...TRAVEL_TOOLS, ...BOOKING_TOOLS].sort());

  const search = { from: "Ahorntal", to: "Dornbach", time: "2027-02-10T07:00", refundable: true };
  const reference = await tourBooking(market, "sandbox", search, { stop: "stop", ride: ["line", "sign", "quay"] });
  const { stdout } = await market.run("orders", "show", reference, "--details");
  expectInert(stdout.split("\n"), "orders show");
  expect(stdout).not.toMatch(/^\s*Note/m);
  expectArrived(stdout, ["stop"], "orders show");
});

describe("hostile sellers", () => {
  const fakes = {};
  let market: Awaited<ReturnType<typeof openMarket>>;

  beforeAll(async () => {
    for (const [name, { start, fields, prepare, restore = (body) => body }] of Object.entries(SELLERS)) {
      fakes[name] = await start({ clock: Date.now });
      fakes[name].alter((reply) => {
        return { ...reply, body: restore(planting(fields)({ body: prepare(reply.body) }).body) };
      });
    }
    const settings = Object.values(fakes).map(({ settings }) => settings);
    market = await openMarket(Object.assign({ PERRON_SELLERS: Object.keys(fakes).join() }, ...settings));
  });
  afterAll(() => Promise.all([market, ...Object.values(fakes)].map((part) => part?.close())));

  test.each(Object.keys(SELLERS))("the text of %s stays data through a sale", async (name) => {
    await tourBooking(market, name, { ...TO_BERN, sort: "departure" }, SELLERS[name].shows);
  });

  test("their errors are not passed on", async () => {
    const refusing = new Set();
    for (const [name, fake] of Object.entries(fakes)) fake.alter(() => refusing.add(name) && plantedError(400)());
    const result = await market.call("get_offers", { ...TO_BERN, time: "in 96 hours" });
    expect(refusing.size).toBe(3);
    expectAbsent([result, market.log()], "a failed search");
  });
});

test.each(["stripe", "payten"])("the errors of %s reach no reply, page or log", async (name) => {
  const { gateway, env } = await fakeProviders(["osdm"], name);
  gateway.alter(plantedError(400));
  const market = await openMarket({ ...env, PERRON_LOG_LEVEL: "debug" });
  onTestFinished(market.close);
  const { offers } = await market.ask("get_offers", TO_BERN);
  const { reference, checkout_url } = await market.ask("start_checkout", { offer_id: offers[0].id });
  const buyer = newBuyer(NAMES);
  const page = await buyer.submit(await buyer.open(checkout_url));
  await vi.waitFor(() => expect(gateway.requests).not.toEqual([]), 20_000);
  const booking = await market.call("get_booking", { reference });
  expectAbsent([page.html, (await buyer.open(checkout_url)).html, booking, market.log()], "a failed payment");
});
