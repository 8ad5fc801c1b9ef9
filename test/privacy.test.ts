import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { ParsedMail } from "mailparser";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { openLedger } from "../src/adapters/store/sqlite.ts";
import { linksOn, newBuyer } from "./support/buyer.ts";
import { connect } from "./support/client.ts";
import { sellingAt } from "./support/market.ts";
import { mailOf } from "./support/outbox.ts";
import { scratchFolder } from "./support/scratch.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const TYPED = {
  firstName: "Żółwisław",
  lastName: "Quaxberger",
  email: "zolw.quaxberger@hushmail.example",
  birthDate: "17.11.1971",
  phone: "+41 797654321",
  documentNumber: "QX7Z91K44",
};
const TO_LONDON = {
  stops: {
    K: ["Köln Hbf", 50.943, 6.959],

    L: ["London St Pancras", 51.532, -0.126, { stop_timezone: "Europe/London" }],
  },
  trips: [["EST 1", 101, "K 08:00, L 12:30"]],
};
const DATABASE_FILE = /\.sqlite(-wal|-shm)?$/;
const PERSONAL = [...Object.values(TYPED), "1971-11-17", "797654321"];

/** The byte strings that would give a text away. In base64 it has three forms, by where in a group it starts. */
function disguises(text: string): Buffer[] {
  const wide = Buffer.from(text, "utf16le");
  const inBase64 = [0, 1, 2].flatMap((shift) => {
    const shifted = Buffer.concat([Buffer.alloc(shift), Buffer.from(text)]);
    const [start, end] = [Math.ceil((shift * 4) / 3), Math.floor((shifted.length * 4) / 3)];
    return ["base64", "base64url"].map((encoding) => Buffer.from(shifted.toString(encoding).slice(start, end)));
  });
  return [Buffer.from(text), wide, Buffer.from(wide).swap16(), ...inBase64];
}

const foundIn = (content: Buffer | string, texts: string[]): string[] =>
  texts.filter((text) => disguises(text).some((bytes) => Buffer.from(content).includes(bytes)));

const filesIn = (folder: string, pattern: RegExp) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => ({ name, bytes: readFileSync(join(folder, name)) }));

const dataDir = scratchFolder();
const heard = [];
const stored = [];
let perron: Awaited<ReturnType<typeof connect>>;
let personal: string[];
let secrets: string[];
let mails: ParsedMail[];

beforeAll(async () => {
  await addFeed("tunnel", gtfs(TO_LONDON), { dataDir });
  perron = await connect({ dataDir, env: { ...sellingAt(), PERRON_LOG_LEVEL: "debug" } });
  const { client, call } = perron;
  async function ask(name, args) {
    const result = await call(name, args);
    heard.push(result);
    if (result.isError) throw new Error(result.content[0].text);
    return result.structuredContent;
  }
  async function askEverything(reference) {
    const { journeys } = await ask("get_booking", { reference });
    await ask("check_journey", { journey_id: journeys[0].id });
    const { resources } = await client.listResources();
    for (const uri of [...resources.map(({ uri }) => uri), `perron://journey/${journeys[0].id}`]) {
      heard.push(await client.readResource({ uri }));
    }
    for (const { name, arguments: wanted = [] } of (await client.listPrompts()).prompts) {
      const given = wanted.filter(({ required }) => required).map(({ name }) => [name, "Bern"]);
      heard.push(await client.getPrompt({ name, arguments: Object.fromEntries(given) }));
    }
    stored.push(...filesIn(dataDir, DATABASE_FILE));
  }

  // A card makes the sandbox ask for a birth date, and the Channel Tunnel for a document.
  const travellers = [{ age: 40, cards: ["BahnCard 25"] }];
  const journey = { from: "Köln Hbf", to: "London St Pancras", time: "tomorrow 06:00" };
  const [offer] = (await ask("get_offers", { ...journey, travellers, refundable: true })).offers;
  await ask("get_offer_terms", { offer_id: offer.id });
  const { reference, checkout_url } = await ask("start_checkout", { offer_id: offer.id });

  const buyer = newBuyer(TYPED);
  const form = await buyer.open(checkout_url);
  expect(form.html.match(/(?<=name=")(birthDate|documentNumber)/g)).toEqual(["birthDate", "documentNumber"]);
  const refused = await buyer.submit(form, { email: `${TYPED.email},`, phone1: TYPED.phone });
  expect(refused.status).toBe(422);
  // The sandbox asks for no phone number. One that is sent all the same must not turn up either.
  await buyer.submit(form, { phone1: TYPED.phone });
  await askEverything(reference);

  const booking = await buyer.buy(checkout_url);
  const carrierReferences = booking.html.match(/SBX[0-9A-F]{8}/g);
  expect(carrierReferences).toHaveLength(1);
  for (const link of linksOn(booking).filter((url) => /tickets|receipt|calendar/.test(url))) await buyer.open(link);
  await askEverything(reference);

  const { refund } = await ask("get_booking", { reference, refund_quote: true });
  await ask("cancel_booking", { reference, quote_id: refund.quote_id });
  await buyer.refund(booking.url);
  await vi.waitFor(() => expect(filesIn(dataDir, /\.sealed$/)).toHaveLength(2), 20_000);
  await askEverything(reference);
  heard.push(await call("get_booking", { reference, refund_quote: true }));
  expect((await ask("get_booking", { reference })).status).toBe("refunded");
  await perron.close();
  stored.push(...filesIn(dataDir, DATABASE_FILE), ...filesIn(dataDir, /outbox./));

  mails = await mailOf(reference, { dataDir, env: sellingAt() });
  const mailed = mails.map(({ text }) => /\/key\/([\w-]+)/.exec(text)[1]);
  personal = [...PERSONAL, ...carrierReferences, ...mailed, ...buyer.cookieValues().filter(({ length }) => length > 9)];
  secrets = [reference.slice("PN-".length), checkout_url.split("/").at(-1)];
});
afterAll(() => perron?.close());

test("the model hears nothing personal from any tool, resource or prompt", () => {
  expect(foundIn(JSON.stringify(heard), [...personal, ...secrets])).toEqual(secrets);
});

test("the debug log holds nothing personal, and nothing that opens the booking", () => {
  expect(perron.log()).toMatch(/"level":"debug".*"state":"repaying"/s);
  expect(foundIn(perron.log(), [...personal, ...secrets])).toEqual([]);
});

test("nor does any database, write-ahead log, ledger or mail in the outbox, at any stage", () => {
  const names = stored.filter(({ bytes }) => bytes.length > 0).map(({ name }) => name.split(/[\\/]/).at(-1));
  expect(names).toEqual(
    expect.arrayContaining(["orders.sqlite", "orders.sqlite-wal", "sandbox.sqlite", "sandbox.sqlite-wal"]),
  );
  for (const { name, bytes } of stored) expect(foundIn(bytes, [...personal, ...secrets]), name).toEqual([]);
});

test("the details did arrive: the buyer's mail has them", () => {
  const read = mails.map(({ to, text }) => `${to.text} ${text}`).join();
  expect(foundIn(read, personal)).toEqual(expect.arrayContaining([TYPED.email, TYPED.lastName]));
});

test.each([
  ["as it is", (text) => text],
  ...["", "x", "xy"].map((lead) => [
    `in base64 after "${lead}"`,
    (text) => Buffer.from(`${lead}${text}!`).toString("base64"),
  ]),
])("the search finds a detail that is written to a database %s", async (_how, write) => {
  const folder = scratchFolder();
  const ledger = await openLedger(join(folder, "leak.sqlite"));
  await ledger.update("leak", () => personal.map(write));
  const files = filesIn(folder, DATABASE_FILE);
  await ledger.close();
  expect(foundIn(Buffer.concat(files.map(({ bytes }) => bytes)), personal)).toEqual(personal);
});

test("the search finds a detail in UTF-16 of either byte order", () => {
  const wide = Buffer.from(`${TYPED.firstName} `, "utf16le");
  for (const bytes of [wide, Buffer.from(wide).swap16()]) expect(foundIn(bytes, personal)).toEqual([TYPED.firstName]);
});

test.each([
  ["stdio", { PERRON_REMEMBER: "false" }],
  ["http", {}],
])("travel questions and prices over %s with %j leave no file", async (over, env) => {
  const dataDir = scratchFolder();
  const { ask, close } = await connect({ over, env, dataDir, args: ["--demo"] });
  const { journeys } = await ask("plan_journey", { from: "Zürich HB", to: "Bern", time: "tomorrow 08:00" });
  expect((await ask("get_offers", { journey_id: journeys[0].id })).offers).not.toEqual([]);
  await close();
  expect(readdirSync(dataDir)).toEqual([]);
});
