import { expect, test } from "vitest";
import { at, caller, DRESDEN, LONDON, run, scriptedSource, travelOver } from "../testing/scripted-source.ts";

const ASKED = { ...LONDON, name: "Chevroux, village", position: { lat: 46.89, lon: 6.9 } };

function checked(stop, ofBoard) {
  const trip = run("560", 490, 500);
  trip.calls[1] = { stop, arrival: { planned: at(500) } };
  const source = scriptedSource({ runs: [{ ...trip, alerts: ofBoard }] });
  source.place = async (id) => [DRESDEN, ASKED].find((place) => place.id === id);
  source.trip = async () => ({ value: trip, credits: [] });
  return travelOver(source).check({ legs: [{ line: "560", from: DRESDEN.id, to: ASKED.id, time: "8:10" }] }, caller);
}

test.each([
  ["Chevroux, La Motte", [{ asked: ASKED.name, stop: "Chevroux, La Motte", metres: 300 }]],
  ["Chevroux Village", []],
])("a ride that ends at %s beside the stop named says so, if that is another", async (name, expected) => {
  const { notes } = await checked({ ...ASKED, id: "test:beside", name, position: { lat: 46.8927, lon: 6.9 } });
  expect(notes.filter(({ code }) => code === "other_stop_taken")).toMatchObject(expected);
});

test("a ride keeps the alert that only the board has of its stop", async () => {
  const alerts = [{ title: "The Dresden stop is closed", stops: ["Dresden"] }];
  const { journey, notes } = await checked(ASKED, alerts);
  expect(journey.legs[0].alerts).toEqual(alerts);
  expect(notes.map(({ code }) => code)).toContain("ride_may_not_run");
});
