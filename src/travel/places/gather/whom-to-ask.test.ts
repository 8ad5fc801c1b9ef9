import { expect, test } from "vitest";
import { builtInGazetteer } from "../../../adapters/gazetteer/gazetteer.ts";
import { metresBetween } from "../../../model/place.ts";
import { deadlineIn } from "../../../ports/context.ts";
import { place, region } from "../../testing/scripted-region.ts";
import { at, caller, portsOver } from "../../testing/scripted-source.ts";
import { createTravel } from "../../travel.ts";

const DRESDEN = { lat: 51.05, lon: 13.73 };
const BERN = { lat: 46.95, lon: 7.44 };

const sited = (id, name, lat, lon, more) => place(id, name, lat, { position: { lat, lon }, ...more });

const around = (name, centre, km, places) => ({
  ...region(name, places),
  coverage: async ({ position }) => (metresBetween(position, centre) <= km * 1000 ? "live" : "none"),
});

function world(presumedAt) {
  const sources = [
    around("vvo", DRESDEN, 40, [
      sited("vvo:post", "Postplatz", 51.05, 13.73, { region: "Dresden" }),
      sited("vvo:cafe", "Café Milano", 51.06, 13.73, { region: "Dresden", kind: "poi" }),
    ]),
    around("ojp", BERN, 150, []),
    region("motis", [
      sited("motis:hel", "Helsinki asema", 60.172, 24.941),
      sited("motis:street", "Tampere", 41.1, -8.6, { region: "Porto" }),
      sited("motis:tampere", "Tampere asema", 61.4985, 23.7735),
      sited("motis:sto", "Stockholm Central", 59.33, 18.058),
      sited("motis:mora", "Mora station", 61.009, 14.559),
      sited("motis:oslo", "Oslo S", 59.911, 10.753),
      sited("motis:bergen", "Bergen stasjon", 60.39, 5.333),
      sited("motis:midi", "Bruxelles-Midi", 50.8357, 4.3365),
      sited("motis:atomium", "Atomium", 50.8949, 4.3415, { kind: "poi" }),
      sited("motis:halt", "Atomium", 50.1, 8.6),
    ]),
  ];
  const travel = createTravel({ ...portsOver(sources, () => at(8 * 60)), gazetteer: builtInGazetteer() });
  return {
    ask: (useCase, question) => travel[useCase](question, { ...caller, presumedAt, deadline: deadlineIn(60_000) }),
    asked: () => sources.flatMap(({ name, asked }) => (asked.length > 0 ? name : [])).join(),
  };
}

test.each([
  ["12 Rue de Rivoli, Paris", "motis"],
  ["12 Rue de Rivoli 75004 Paris", "motis"],
  ["Calle Mayor 3 Madrid", "motis"],
  ["Wien, Mariahilfer Straße 10", "motis"],
  ["Damrak 1, Amsterdam, Netherlands", "motis"],
  ["Bahnhofstrasse 1, Zürich", "ojp,motis"],
  ["Rue de Lyon 5, Genève", "ojp,motis"],
  ["Prager Straße 5, 01069 Dresden", "vvo,motis"],
  ["Postplatz", "vvo"],
])("%s goes to %s, also where Dresden is presumed", async (query, services) => {
  for (const presumedAt of [undefined, DRESDEN]) {
    const { ask, asked } = world(presumedAt);
    await ask("findPlaces", { query });
    expect(asked()).toBe(services);
  }
});

test.each([undefined, DRESDEN])("a café that is called after a city is still found, from %j", async (presumedAt) => {
  expect((await world(presumedAt).ask("findPlaces", { query: "Café Milano" })).places[0].id).toBe("vvo:cafe");
});

test.each([
  ["Helsinki", "Tampere", "motis:tampere"],
  ["Bruxelles-Midi", "Atomium", "motis:atomium"],
  ["Stockholm", "Mora", "motis:mora"],
  ["Oslo", "Bergen", "motis:bergen"],
])("from %s, %s is no stop or town of that name far away", async (from, to, id) => {
  expect((await world().ask("plan", { from, to })).to.id).toBe(id);
});
