import { expect, onTestFinished, test } from "vitest";
import { SOURCES } from "../fakes/sources.ts";
import { connect } from "../support/client.ts";
import { sellingAt } from "../support/market.ts";
import { describeInChromium } from "./chromium.ts";
import { stage } from "./view-stage.ts";

const NOW = "2027-02-01T07:30:00+01:00";
const TRIP = { from: "Ahorntal", to: "Dornbach" };
const TEXT = { ok: /^(?!.*(TIGHT|MISSED))/s, tight: /TIGHT/, missed: /MISSED/ };
const VIEW = { ok: "Change: ", tight: "Tight change: ", missed: "Missed change: " };

// The train is due 8 minutes before the tram leaves. The feed's rule for that stop is 4 minutes, and a live service
// that names no time gets 5. Each row is the hour, the train's delay, and the verdicts of a feed and of a service.
const CHANGES = [
  [8, 0, "ok", "ok"],
  [9, 2, "tight", "tight"],
  [10, 4, "tight", "missed"],
];

const verdicts = (connections) =>
  connections.map(({ status, minutes, needed_minutes }) => ({ status, minutes, needed_minutes }));

describeInChromium("plan, check, offers, subscriptions and views agree on every change", (newPage) => {
  test.each(Object.entries(SOURCES))("from %s", async (name, { makeWorld, start }) => {
    const world = makeWorld();
    for (const [hour, delay] of CHANGES) {
      world.run(`regional-${hour}`).delay = delay;
      world.run(`tram-${hour}`).delay = 0;
    }
    const service = await start(world, NOW);
    onTestFinished(() => service.fake.close());
    const perron = await connect({ env: { ...sellingAt(), PERRON_SOURCES: name, PERRON_NOW: NOW, ...service.env } });
    onTestFinished(perron.close);
    const planView = await stage(await newPage(), perron, "plan_journey");
    const checkView = await stage(await newPage(), perron, "check_journey");

    for (const [hour, delay, ofFeed, ofService] of CHANGES) {
      const status = name === "feeds" ? ofFeed : ofService;
      const verdict = [{ status, minutes: 8 - delay, needed_minutes: name === "feeds" ? 4 : 5 }];
      const { journeys } = await planView.show({ ...TRIP, time: `${hour}:00`, limit: 10 });
      const position = journeys.findIndex(({ departure }) => Number(departure.slice(11, 13)) === hour);
      const { id, connections } = journeys[position];
      expect(verdicts(connections), "plan").toEqual(verdict);
      expect(await planView.view.locator("summary").nth(position).innerText()).toContain(VIEW[status]);

      const check = await checkView.show({ journey_id: id });
      expect([check.verdict, verdicts(check.connections)], "check").toEqual([status, verdict]);
      expect(await checkView.view.locator("summary").first().innerText()).toContain(VIEW[status]);

      const { contents } = await perron.client.readResource({ uri: `perron://journey/${id}` });
      const followed = JSON.parse(contents[0].text);
      expect([followed.verdict, verdicts(followed.connections)], "subscription").toEqual([status, verdict]);

      const offers = await perron.call("get_offers", { journey_id: id });
      expect(offers.isError ?? false).toBe(status === "missed");
      expect(offers.content[0].text).toMatch(status === "missed" ? /change at ".*Birkenau.*" is missed/ : TEXT[status]);
      if (!offers.isError)
        expect(verdicts(offers.structuredContent.journeys[0].connections), "offers").toEqual(verdict);
    }

    // What a journey was planned for goes with it into its offers, its booking and the check of that.
    const slow = await perron.ask("plan_journey", { ...TRIP, time: "8:00", min_transfer_minutes: 7 });
    const { offers, journeys } = await perron.ask("get_offers", { journey_id: slow.journeys[0].id });
    const { reference } = await perron.ask("start_checkout", { offer_id: offers[0].id });
    const booked = (await perron.ask("get_booking", { reference })).journeys[0];
    const rechecked = await perron.ask("check_journey", { journey_id: booked.id });
    for (const { connections } of [slow.journeys[0], journeys[0], booked, rechecked])
      expect(verdicts(connections)).toEqual([{ status: "tight", minutes: 8, needed_minutes: 7 }]);

    // So does a bike that is saved later, which the 8 minutes are too few for.
    await perron.ask("set_context", { bike: true });
    const { id } = slow.journeys[0];
    const read = await perron.client.readResource({ uri: `perron://journey/${id}` });
    expect(JSON.parse(read.contents[0].text).verdict).toBe("missed");
    expect((await perron.ask("check_journey", { journey_id: id })).verdict).toBe("missed");
    await expect(perron.ask("get_offers", { journey_id: id })).rejects.toThrow("is missed");
  });
});
