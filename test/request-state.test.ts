import { randomBytes } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { servePerron } from "./support/perron.ts";
import { bearer, messagesOf, post2026, rpc } from "./support/rpc.ts";

const [ANN, BOB, DATA_KEY] = [1, 2, 3].map(() => randomBytes(32).toString("hex"));

let servers = [];
beforeAll(async () => {
  const env = { PERRON_API_KEYS: `${ANN},${BOB}`, PERRON_NOW: "2027-02-01T08:05:00+01:00" };
  const sharing = { PERRON_DATA_KEY: DATA_KEY, PERRON_DIRECT_BOOKING: "true" };
  const args = ["--demo", "--profile", "perron,sbb"];
  servers = await Promise.all([sharing, sharing, {}].map((more) => servePerron({ args, env: { ...env, ...more } })));
});
afterAll(() => Promise.all(servers.map((server) => server.stop())));

async function send({ url }, call, key = ANN) {
  const [{ result }] = await messagesOf(await post2026(url, rpc("tools/call", call), bearer(key)));
  return result;
}

const answering = (call, { requestState, inputRequests }, content) => ({
  ...call,
  requestState,
  inputResponses: { [Object.keys(inputRequests)[0]]: { action: "accept", content } },
});

const PLAN = { name: "plan_journey", arguments: { to: "Bern" } };

test("an answer counts at any instance with the same key, and only for the caller and call that were asked", async () => {
  const [first, second, keyless] = servers;
  const asked = await send(first, PLAN);
  const answer = answering(PLAN, asked, { answer: "Thun" });
  expect((await send(second, answer)).structuredContent.from.name).toBe("Thun");
  const others = await Promise.all([
    send(keyless, answer),
    send(second, answer, BOB),
    send(second, { ...answer, arguments: { to: "Bern", limit: 1 } }),
  ]);
  for (const { inputRequests } of others) expect(inputRequests).toEqual(asked.inputRequests);
});

test("one instance needs no key", async () => {
  const keyless = servers[2];
  const answer = answering(PLAN, await send(keyless, PLAN), { answer: "Thun" });
  expect((await send(keyless, answer)).structuredContent.from.name).toBe("Thun");
});

test("a yes with a state that is not ours books nothing, and the person is asked again", async () => {
  const ask = async (name, args) => (await send(servers[0], { name, arguments: args })).structuredContent;
  const { trips } = await ask("findTrips", { origin: "Bern", destination: "Thun", dateTime: "tomorrow 09:00" });
  const { offers } = await ask("getTripPricing", { tripId: trips[0].id, passengers: [{ id: "a", age: 40 }] });
  const passengers = [{ id: "a", firstname: "Vreni", lastname: "Amstutz", dateOfBirth: "1986-06-01" }];
  const call = { name: "createBooking", arguments: { offerId: offers[0].offerId, passengers } };
  const asked = await send(servers[0], call);
  const yes = answering(call, asked, { confirm: true });
  const [question] = Object.keys(asked.inputRequests);
  const requestState = JSON.stringify({
    version: 1,
    answers: { [question]: "yes" },
    asked: question,
    confirming: true,
  });
  expect((await send(servers[0], { ...yes, requestState })).inputRequests).toEqual(asked.inputRequests);
  expect((await send(servers[0], yes)).structuredContent.status).toBe("COMMITTED");
});
