import { afterAll, beforeAll, expect, test } from "vitest";
import { SOURCES } from "../fakes/sources.ts";
import { connect } from "../support/client.ts";
import { sellingAt } from "../support/market.ts";

const NOW = "2027-02-01T07:50:00+01:00";
const TRIP = { origin: "Ahorntal", destination: "Dornbach" };

// The 08:00 train is 2 minutes late, which leaves 6 for a change that needs 4.
let service = null;
beforeAll(async () => {
  const world = SOURCES.feeds.makeWorld();
  world.run("regional-8").delay = 2;
  world.run("tram-8").delay = 0;
  service = await SOURCES.feeds.start(world, NOW);
});
afterAll(() => service.fake.close());

async function inProfile(profile, ask) {
  const env = { ...sellingAt(), ...service.env, PERRON_SOURCES: "feeds", PERRON_NOW: NOW, PERRON_PROFILE: profile };
  const perron = await connect({ env });
  await ask(perron.ask).finally(perron.close);
}

test("dvb shows a tight change as a field and in words", () =>
  inProfile("dvb", async (ask) => {
    const { Routes } = await ask("get_route_details", TRIP);
    const tram = Routes[0].PartialRoutes.at(-1);
    expect(tram.ChangeoverStatus).toMatch(/^tight$/i);
    expect(JSON.stringify(tram)).toContain("TIGHT");
  }));

test("sbb shows a tight change in a trip and in its offer", () =>
  inProfile("sbb", async (ask) => {
    const [trip] = (await ask("findTrips", TRIP)).trips;
    const { offers } = await ask("getTripPricing", { tripId: trip.id, passengers: [{ id: "1", age: 35 }] });
    for (const shown of [trip, offers[0]]) {
      expect(shown.connections).toMatchObject([{ status: "tight", minutes: 6 }]);
      expect(JSON.stringify(shown)).toContain("TIGHT");
    }
  }));

test("eurotrain shows a change from the search to the booking, which goes by planned times", () =>
  inProfile("eurotrain", async (ask) => {
    const passengers = { adults: 1 };
    const { search_id, offers } = await ask("search-trains", { ...TRIP, date: "2027-02-01", passengers });
    const chosen = { search_id, offer_ref: offers[0].offer_ref };
    for (const shown of [offers[0], await ask("get-offer-details", chosen)])
      expect(shown.connections).toMatchObject([{ status: "tight", warning: '"Birkenau" aktarmasının süresi dar.' }]);
    const session = await ask("create-booking-session", { ...chosen, passengers });
    const status = await ask("get-booking-status", { booking_reference: session.booking_reference });
    for (const shown of [session, status]) expect(shown.connections).toMatchObject([{ status: "unknown", minutes: 8 }]);
  }));
