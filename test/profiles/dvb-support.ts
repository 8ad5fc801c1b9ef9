import { fakeVvo } from "../fakes/vvo.ts";
import { makeWorld } from "../fakes/world.ts";

export const NOW = "2027-02-01T08:05:00+01:00";
export const at = (clock) => `2027-02-01T${clock}:00+01:00`;

const NAMES = ["Albertplatz", "Postplatz", "Hauptbahnhof", "Prohlis"];
const IDS = ["33000013", "33000037", "33000028", "33000241"];

/**
 * The VVO fake, and how to start the profile on it. Each hour, RE 1 leaves Albertplatz at :00, Postplatz at :21 and is at
 * Hauptbahnhof at :40; bus 61 goes straight there from :10 to :55; tram 7 leaves Postplatz for Prohlis at :28.
 */
export async function dresden() {
  const world = makeWorld({ lat: 51.04, lon: 13.73, ids: IDS });
  for (const [n, stop] of world.stops.entries()) stop.name = NAMES[n];
  for (const run of world.runs) run.towards = run.calls.at(-1).stop.name;
  const fake = await fakeVvo(world);
  const env = { PERRON_SOURCES: "vvo", PERRON_VVO_URL: fake.url, PERRON_NOW: NOW };
  return { world, fake, launch: { args: ["--profile", "dvb"], env } };
}

/** Of a tool's reply, be it a sentence or an error. */
export const textOf = ({ content }) => content[0].text;
