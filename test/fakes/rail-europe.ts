import { randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import { HOUR } from "../../src/model/time.ts";
import { bookingDesk, error, invalid } from "./rail-europe-bookings.ts";
import { CITIES, nextPage, PLACES } from "./rail-europe-trains.ts";
import { startFake } from "./server.ts";

const ACCOUNT = { CLIENT_ID: "perron-test", CLIENT_SECRET: "not-a-real-secret", POINT_OF_SALE: "TEST POS" };
const SEARCHES = "/offers/point-to-point/searches";
const KNOWN = [...CITIES, ...PLACES];

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function ticketPdf() {
  const pdf = new PDFDocument().text("Test ticket. Not valid for travel.");
  pdf.end();
  return buffer(pdf);
}

/**
 * Rail Europe's API, with hourly trains between PLACES. `books()` counts sales and refunds, and `exchanges` holds each
 * request with its reply. Set on `quirks`: `fee` in cents, `soldOut`, `confirmsAs` (a status), and `item` or `refund`
 * (fields laid over a booking's item or a confirmed refund).
 */
export async function fakeRailEurope({ clock = Date.now } = {}) {
  const [tokens, searches, shelf] = [new Map(), new Map(), new Map()];
  const [quirks, exchanges] = [{}, []];
  const desk = bookingDesk({ clock, shelf, quirks, ticketUrl: (id) => `${fake.url}/statics/${id}.pdf` });

  function grant(form) {
    const isKnown = form.get("client_id") === ACCOUNT.CLIENT_ID && form.get("client_secret") === ACCOUNT.CLIENT_SECRET;
    if (!isKnown || form.get("grant_type") !== "client_credentials") return error(401, "invalid_client");
    const token = randomUUID();
    tokens.set(`Bearer ${token}`, clock() + HOUR);
    return { body: { access_token: token, token_type: "Bearer", expires_in: "3600" } };
  }

  function search({ legs: asked = [], travelers = [] } = {}) {
    const known = (place) => KNOWN.find(({ code, type }) => code === place?.code && type === place.type);
    const legs = asked.map((leg) => ({ ...leg, origin: known(leg.origin), destination: known(leg.destination) }));
    const isValid = (leg) => leg.origin && leg.destination && /^[\d-]{10}T[\d:]{8}$/.test(leg.departure);
    if (!legs.length || !legs.every(isValid) || !travelers.length) return invalid("legs", "travelers");
    if (travelers.some(({ cards }) => cards?.length > 1)) return invalid("cards");
    if (new Set(travelers.map(({ cards }) => cards?.[0]?.code)).size > 1) return invalid("cards");
    const party = travelers.map((one) => ({ ...one, id: randomUUID(), type: one.age < 12 ? "CHILD" : "ADULT" }));
    const made = { id: randomUUID(), legs, travelers: party, pages: 0 };
    searches.set(`${SEARCHES}/${made.id}`, made);
    return { status: 201, body: nextPage(made, shelf, clock()) };
  }

  async function answer(request) {
    const { method, path, query, headers, text } = request;
    if (path.startsWith("/statics/"))
      return { headers: { "content-type": "application/pdf" }, body: await ticketPdf() };
    if (method === "POST" && path === "/oauth2/token") return grant(new URLSearchParams(text));
    if (!(clock() < tokens.get(headers.authorization))) return error(401, "unauthorized");
    if (headers["x-point-of-sale"] !== ACCOUNT.POINT_OF_SALE) return invalid("X-Point-Of-Sale");
    if (text && headers["content-type"] !== "application/json") return invalid("Content-Type");
    const json = text ? JSON.parse(text) : undefined;
    if (method === "GET" && path === "/places/autocomplete") {
      return { body: KNOWN.filter(({ label }) => folded(label).includes(folded(query.get("query")))) };
    }
    if (method === "POST" && path === SEARCHES) return search(json);
    if (method === "POST" && searches.has(path) && query.get("page") === "next") {
      return { body: nextPage(searches.get(path), shelf, clock()) };
    }
    return desk.answer(request, json);
  }

  const fake = await startFake(async (request) => {
    const reply = await answer(request);
    exchanges.push({ request, reply });
    return reply;
  });
  const settings = Object.fromEntries(
    Object.entries({ ...ACCOUNT, URL: fake.url, TOKEN_URL: `${fake.url}/oauth2/token`, TEST: "true" }).map(
      ([word, value]) => [`PERRON_RAIL_EUROPE_${word}`, value],
    ),
  );
  return { ...fake, settings, quirks, exchanges, bookings: desk.bookings, books: desk.books };
}
