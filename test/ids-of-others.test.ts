import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { fakeIssuer } from "./fakes/issuer.ts";
import { connect } from "./support/client.ts";
import { servePerron } from "./support/perron.ts";
import { subscriber } from "./support/subscriber.ts";

const KEYS = ["c1f0a7d94be25836f7d0e9ab41c6352d", "8e3b6d15f9a2c470db81e5f63a9c027b"];
const TRIP = { from: "Zürich HB", to: "Bern", time: "tomorrow 10:00" };

let issuer: Awaited<ReturnType<typeof fakeIssuer>>;
let perron: Awaited<ReturnType<typeof servePerron>>;
beforeAll(async () => {
  issuer = await fakeIssuer();
  const env = { ...issuer.settings, PERRON_API_KEYS: KEYS.join(), PERRON_PROFILE: "perron,sbb" };
  perron = await servePerron({ args: ["--demo"], env });
});
afterAll(() => Promise.all([perron?.stop(), issuer?.close()]));

const CALLERS = {
  person: () => Promise.all(["ann", "bob"].map((sub) => issuer.token(perron.url, { sub }))),
  key: async () => KEYS,
};

test.each([
  ["person", 2026],
  ["person", 2025],
  ["key", 2026],
  ["key", 2025],
])("journey, trip and cursor ids answer only the %s that made them, in %s", async (kind, revision) => {
  const [owner, other] = await Promise.all(
    (await CALLERS[kind]()).map(async (token) => {
      const client = await connect({ url: perron.url, token, revision });
      onTestFinished(client.close);
      return { ...client, ...subscriber(client, revision), token };
    }),
  );
  const { journeys, cursor } = await owner.ask("plan_journey", TRIP);
  const board = await owner.ask("get_departures", { stop: TRIP.from, time: TRIP.time, limit: 1 });
  const [priced] = (await owner.ask("get_offers", TRIP)).journeys;
  const journey_id = journeys[0].id;
  const uri = `perron://journey/${journey_id}`;

  async function overPlainHttp({ token }) {
    const request = { method: "POST", headers: { authorization: `Bearer ${token}` } };
    const response = await fetch(`${perron.url}/tools/check_journey`, {
      ...request,
      body: JSON.stringify({ journey_id }),
    });
    if (!response.ok) throw new Error((await response.json()).error.code);
  }
  const uses = [
    ({ ask }) => ask("check_journey", { journey_id }),
    ({ ask }) => ask("check_journey", { journey_id: priced.id }),
    ({ ask }) => ask("get_offers", { journey_id }),
    ({ ask }) => ask("plan_journey", { cursor }),
    ({ ask }) => ask("get_departures", { cursor: board.cursor }),
    ({ ask }) => ask("get_trip", { trip_id: board.departures[0].trip_id }),
    ({ ask }) => ask("getEcoComparison", { tripId: journey_id }),
    ({ read }) => read(uri),
    ({ subscribe }) => subscribe(uri),
    overPlainHttp,
  ];
  for (const use of uses) {
    await use(owner);
    await expect(use(other), String(use)).rejects.toThrow(/NOT_FOUND|unknown or has expired|Not acknowledged/);
  }
});
