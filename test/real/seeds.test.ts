import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { newBuyer } from "../support/buyer.ts";
import { connect } from "../support/client.ts";

/* The examples in the documents of the servers that the profiles stand in for, run on the demo. */

const seed = (name) => readFileSync(new URL(`../../../shared/seeds/${name}.txt`, import.meta.url), "utf8");
const all = (text, pattern) => [...text.matchAll(pattern)].map(([, ...groups]) => groups);
const between = (text, from, to) => text.split(from)[1].split(to)[0];

async function demo(profile, { env, ...options }) {
  const perron = await connect({ args: ["--demo", "--profile", profile], env, ...options });
  onTestFinished(() => perron.close());
  const { tools } = await perron.client.listTools();
  const argumentsOf = (name) => Object.keys(tools.find((tool) => tool.name === name).inputSchema.properties);
  return { ...perron, argumentsOf };
}

test("dvb's three conversations", async () => {
  const examples = between(seed("dvb"), "## Data Flow Examples", "## State Management");
  const [[origin]] = all(examples, /provides "(.+)"/g);
  const elicit = () => ({ action: "accept", content: { origin } });
  const { ask, argumentsOf } = await demo("dvb", { env: { PERRON_NOW: "2027-02-01T14:11:00+01:00" }, elicit });

  const replies = {};
  for (const [name, written] of all(examples, /[Cc]alls (\w+)(?:\((.*)\)| tool)/g)) {
    // One value alone is the tool's only argument.
    const named = written?.startsWith('"') ? `${argumentsOf(name)[0]}: ${written}` : (written ?? "");
    replies[name] = await ask(name, JSON.parse(`{${named.replace(/(?<=^|, )(\w+):/g, '"$1":')}}`));
  }
  expect(Object.keys(replies)).toHaveLength(6);
  const [[line]] = all(examples, /about line (\d+)/g);
  expect(replies.monitor_departures.Departures.map(({ LineName }) => LineName)).toContain(line);

  const { trip_id, Stops } = replies.get_trip_details;
  expect(trip_id).toBe(replies.get_route_details.Routes[0].MotChain[0].trip_id);
  const shown = all(examples, /^ +[✓→]? ?([\p{L} ]+) \(\d\d:\d\d\)/gmu).map(([name]) => `Dresden ${name}`);
  expect(shown).toHaveLength(4);
  expect(Stops.map(({ Name }) => Name).filter((name) => shown.includes(name))).toEqual(shown);
});

const pathsOf = (value, path = "") =>
  typeof value === "object" && value !== null
    ? Object.entries(Array.isArray(value) ? value.slice(0, 1) : value).flatMap(([key, part]) =>
        pathsOf(part, `${path}.${key}`),
      )
    : [path];

test("eurotrain's four calls, on the day of its document", async () => {
  const text = seed("eurotrain");
  const [[today]] = all(text, /Last Updated:\*\* (\S+)/g);
  const { ask } = await demo("eurotrain", { env: { PERRON_NOW: `${today}T12:00:00Z` } });
  const examples = all(text, /### 3\.\d (\S+).*?```json(.*?)```.*?```json(.*?)```/gs);
  expect(examples).toHaveLength(4);

  // No server knows another's ids, so ours take their place.
  const ids = {};
  const lacking = [];
  for (const [name, input, output] of examples) {
    const args = Object.entries(JSON.parse(input)).map(([key, value]) => [key, ids[key] ?? value]);
    const reply = await ask(name, Object.fromEntries(args));
    ids.search_id ??= reply.search_id;
    ids.offer_ref ??= reply.offers[0].offer_ref;
    ids.booking_reference ??= reply.booking_reference;
    if (reply.checkout_url) await newBuyer({ birthDate3: "1.1.2014" }).buy(reply.checkout_url);
    lacking.push(...pathsOf(JSON.parse(output)).filter((path) => !pathsOf(reply).includes(path)));
  }
  // What no seller states, as the manual says.
  expect(
    lacking.filter((path) => !/amenities|max_weight_kg|documents_required|exchange_policy\.fee/.test(path)),
  ).toEqual([]);
});

test("sbb's tools take every argument that its code reads", async () => {
  const text = seed("sbb");
  const { ask, argumentsOf } = await demo("sbb", { env: { PERRON_DIRECT_BOOKING: "true" } });
  const read = (code) => all(code, /arguments(?:\.get(?:OrDefault)?\(|, )"(\w+)"/g).flat();
  const classOf = (name) => between(text, `public class ${name[0].toUpperCase()}${name.slice(1)}Tool`, "```");
  for (const name of ["findTrips", "getTripPricing", "createBooking", "getBookingDetails"]) {
    expect(read(classOf(name))).not.toEqual([]);
    expect(argumentsOf(name)).toEqual(expect.arrayContaining(read(classOf(name))));
  }
  const request = all(between(text, "new SbbTripsIntervalsRequest(", ")"), /(?<!")\b([a-z]\w+)/g).flat();
  expect(argumentsOf("findTrips")).toEqual(
    expect.arrayContaining(request.filter((name) => !/Uic$|^false$/.test(name))),
  );

  const { trips } = await ask("findTrips", { origin: "8503000", destination: "Bern", date: "tomorrow", time: "9:00" });
  const passengers = all(text, /Reduction codes\*\*: (.+)/g)[0][0]
    .split(", ")
    .map((reduction, id) => ({ id: `${id}`, age: reduction.startsWith("junior") ? 10 : 40, reduction }));
  expect((await ask("getTripPricing", { tripId: trips[0].id, passengers })).prices).not.toEqual([]);
});
