import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { newBuyer, textOf } from "./support/buyer.ts";
import { connect } from "./support/client.ts";
import { keyFor } from "./support/keys.ts";
import { servePerron } from "./support/perron.ts";
import { bearer, INITIALIZE, messagesOf, post, post2026, rpc, toolCall } from "./support/rpc.ts";

const LIMITS = "travel=2,resources=2,completions=2,subscriptions=2,sessions=2,failed_sign_ins=2,pages=4,links=1";
const KEYS = Array.from({ length: 30 }, (_, index) => keyFor(index));
const BERN = toolCall("find_places", { query: "Bern" });
const BOOKING = "/booking/PN-0000000000000000";

let perron: Awaited<ReturnType<typeof servePerron>>;
beforeAll(async () => {
  const env = { PERRON_API_KEYS: KEYS.join(), PERRON_TRUSTED_PROXIES: "127.0.0.0/8" };
  perron = await servePerron({ args: ["--demo"], env: { ...env, PERRON_RATE_LIMITS: LIMITS } });
});
afterAll(() => perron?.stop());

/** Each test is a caller of its own. */
const newKey = () => KEYS.pop();
const from = (address) => ({ "x-forwarded-for": address });
const codeOf = ({ result }) => result._meta?.["perron/error"]?.code ?? result.resultType ?? "complete";
const codesOf = async (response) => (await messagesOf(await response)).map(codeOf);

async function inTurn(times, act) {
  const results = [];
  for (let turn = 0; turn < times; turn++) results.push(await act(turn));
  return results;
}

async function clientOf(options) {
  const client = await connect({ url: perron.url, token: newKey(), ...options });
  onTestFinished(client.close);
  return client;
}

test.each([2025, 2026])("a %i client's model reads how long to wait, and other tools go on", async (revision) => {
  const { ask, call } = await clientOf({ revision });
  await inTurn(2, () => ask("find_places", { query: "Bern" }));
  expect(await call("find_places", { query: "Bern" })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(/^RATE_LIMIT_EXCEEDED: .*find_places is 2 a minute.* Wait \d+ seconds/) }],
    _meta: { "perron/error": { code: "RATE_LIMIT_EXCEEDED", retryable: true } },
  });
  expect((await ask("get_departures", { stop: "Bern" })).stop.name).toBe("Bern");
});

test("one count holds across sessions and revisions, and each refusal has Retry-After", async () => {
  const headers = bearer(newKey());
  const session = (await post(perron.url, INITIALIZE, headers)).headers.get("mcp-session-id");
  const ways = [
    () => post(perron.url, BERN, { ...headers, "mcp-session-id": session }),
    () => post2026(perron.url, BERN, headers),
    () => post(new URL("/", perron.url), BERN, headers),
  ];
  const seen = await inTurn(5, async (turn) => {
    const response = await ways[turn % 3]();
    return [response.status, ...(await codesOf(response)), response.headers.get("retry-after")].join(" ");
  });
  const refused = expect.stringMatching(/^200 RATE_LIMIT_EXCEEDED [1-6]?\d$/);
  expect(seen).toEqual(["200 complete ", "200 complete ", refused, refused, refused]);
});

test("a batch counts each call", async () => {
  const batch = [1, 2, 3, 4].map((id) => ({ ...BERN, id }));
  const messages = await messagesOf(await post(perron.url, batch, bearer(newKey())));
  const codes = messages.sort((a, b) => a.id - b.id).map(codeOf);
  expect(codes).toEqual(["complete", "complete", "RATE_LIMIT_EXCEEDED", "RATE_LIMIT_EXCEEDED"]);
});

test.each([2025, 2026])("a %i call counts once, however many questions it asks", async (revision) => {
  let asked = 0;
  const elicit = () => ({ action: "accept", content: { answer: ["Zürich", "Bern"][asked++ % 2] } });
  const { ask } = await clientOf({ revision, elicit });
  await inTurn(2, () => ask("plan_journey"));
  await expect(ask("plan_journey")).rejects.toThrow(/RATE_LIMIT_EXCEEDED/);
  expect(asked).toBe(4);
});

test("an answer is free only for the call that asked, and not for ever", async () => {
  const headers = bearer(newKey());
  const send = (args, requestState?) =>
    codesOf(post2026(perron.url, rpc("tools/call", { name: "plan_journey", arguments: args, requestState }), headers));
  await inTurn(2, () => send({ to: "Bern" }));
  expect(await send({ from: "Zürich", to: "Bern" }, "{}")).toEqual(["RATE_LIMIT_EXCEEDED"]);
  const codes = await inTurn(5, () => send({ to: "Bern" }, "{}"));
  expect(codes.flat()).toEqual([...Array(4).fill("input_required"), "RATE_LIMIT_EXCEEDED"]);
});

test.each([
  INITIALIZE,
  rpc("resources/read", { uri: "perron://status" }),
  rpc("resources/subscribe", { uri: "perron://departures/Bern" }),
  rpc("completion/complete", {
    ref: { type: "ref/prompt", name: "plan-journey" },
    argument: { name: "to", value: "" },
  }),
])("$method past its limit gets 429", async (message) => {
  const headers = bearer(newKey());
  const responses = await inTurn(3, () => post(perron.url, message, headers));
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 429]);
  expect(Number(responses[2].headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await responses[2].json()).error.message).toMatch(/^RATE_LIMIT_EXCEEDED: .* Wait/);
});

test("after failed sign-ins an address is told to wait, while a good key gets in", async () => {
  const list = async (key, address = "192.0.2.1") =>
    (await post(perron.url, rpc("tools/list"), { ...bearer(key), ...from(address) })).status;
  expect(await inTurn(3, () => list("wrong"))).toEqual([401, 401, 429]);
  expect([await list(newKey()), await list("wrong", "192.0.2.2")]).toEqual([200, 401]);
});

test("pages past their limit are refused in the visitor's language, but not a gateway or a buyer's return", async () => {
  const open = (path, address = "192.0.2.3") =>
    fetch(new URL(path, perron.url), { redirect: "manual", headers: { ...from(address), "accept-language": "de" } });
  const responses = await inTurn(5, () => open(BOOKING));
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 200, 200, 429]);
  expect(await responses[4].text()).toContain("Zu viele Anfragen");
  expect(Object.fromEntries(responses[4].headers)).toMatchObject({
    "retry-after": expect.stringMatching(/^\d+$/),
    "cache-control": "no-store",
  });
  const spared = [
    await open(BOOKING, "192.0.2.4"),
    await open("/checkout/PN-0000000000000000/return"),
    ...(await inTurn(6, () => open("/payments/sandbox/unknown"))),
  ];
  expect(spared.map(({ status }) => status)).not.toContain(429);
});

test("asking for the link by mail has a tighter limit", async () => {
  const buyer = newBuyer();
  const locked = await buyer.open(new URL(BOOKING, perron.url));
  expect(textOf(await buyer.submit(locked))).toContain("a link is on its way");
  const refused = await buyer.submit(locked);
  expect([refused.status, textOf(refused)]).toEqual([429, expect.stringContaining("Wait a minute")]);
  expect((await buyer.open(new URL(`${BOOKING}/%6Cink`, perron.url), new URLSearchParams())).status).toBe(429);
});

test("by default an address has ten checkouts a minute, whatever it claims to be forwarded for", async () => {
  const { url, stop, printed } = await servePerron({ args: ["--demo"], env: { PERRON_RATE_LIMITS: "" } });
  onTestFinished(() => stop());
  const start = toolCall("start_checkout", { offer_id: "none" });
  const codes = await inTurn(11, (turn) => codesOf(post(url, start, from(`192.0.2.${turn}`))));
  expect(codes.flat()).toEqual([...Array(10).fill("OFFER_NOT_FOUND"), "RATE_LIMIT_EXCEEDED"]);
  await printed(/set PERRON_TRUSTED_PROXIES/, "stderr");
});
