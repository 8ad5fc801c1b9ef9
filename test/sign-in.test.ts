import {
  Client,
  ClientCredentialsProvider,
  discoverOAuthProtectedResourceMetadata,
  extractWWWAuthenticateParams,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { fakeIssuer } from "./fakes/issuer.ts";
import { connect } from "./support/client.ts";
import { keyFor } from "./support/keys.ts";
import { servePerron } from "./support/perron.ts";
import { bearer, INITIALIZE, messagesOf, post, post2026, rpc, toolCall } from "./support/rpc.ts";

const KEYS = ["first", "second"].map(keyFor);
const LIST = rpc("tools/list");
const TRIP = { from: "Zürich", to: "Bern", time: "tomorrow 10:00" };

let issuer: Awaited<ReturnType<typeof fakeIssuer>>;
let perron: Awaited<ReturnType<typeof servePerron>>;
beforeAll(async () => {
  issuer = await fakeIssuer();
  perron = await servePerron({ args: ["--demo"], env: { ...issuer.settings, PERRON_API_KEYS: KEYS.join(", ") } });
});
afterAll(() => Promise.all([perron?.stop(), issuer?.close()]));

const tokenOf = (sub, claims = {}) => issuer.token(perron.url, { sub, ...claims });

async function clientWith(token, options = {}) {
  const client = await connect({ url: perron.url, token: await token, ...options });
  onTestFinished(client.close);
  return client;
}

test("a client without a token is led to the issuer", async () => {
  const response = await post(perron.url, INITIALIZE);
  expect(response.status).toBe(401);
  const { resourceMetadataUrl, scope, error } = extractWWWAuthenticateParams(response);
  expect({ scope, error }).toEqual({ scope: "travel booking", error: undefined });
  const metadata = await discoverOAuthProtectedResourceMetadata(perron.url, { resourceMetadataUrl });
  expect(metadata).toMatchObject({ resource: perron.url, authorization_servers: [issuer.issuer] });
  const atRoot = await fetch(new URL("/.well-known/oauth-protected-resource", perron.url));
  expect(await atRoot.json()).toEqual(metadata);
});

test("the SDK's client finds its way to a token by itself", async () => {
  const secret = { clientId: "app", clientSecret: "secret", expectedIssuer: issuer.issuer };
  const authProvider = new ClientCredentialsProvider({ ...secret, scope: "travel" });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(perron.url), { authProvider }));
  onTestFinished(() => client.close());
  const { structuredContent } = await client.callTool({ name: "find_places", arguments: { query: "Bern" } });
  expect(structuredContent.places[0].name).toBe("Bern");
});

test("every way to MCP needs sign-in, and pages and the health check need none", async () => {
  const statusOf = async (path, method = "GET") => (await fetch(new URL(path, perron.url), { method })).status;
  const asked = [["/mcp"], ["/mcp", "DELETE"], ["/", "POST"], ["/healthz"], ["/booking/PN-0000000000000000"]];
  expect(await Promise.all(asked.map((request) => statusOf(...request)))).toEqual([401, 401, 401, 200, 200]);
  expect((await post(`${perron.url}?access_token=${KEYS[0]}`, LIST)).status).toBe(401);
});

test("a wrong credential is refused with the reason, and none is logged", async () => {
  const wrong = [await issuer.token("https://other.example/mcp"), await tokenOf("ada", { exp: 1 }), KEYS[0].slice(1)];
  const responses = await Promise.all(wrong.map((token) => post(perron.url, LIST, bearer(token))));
  expect(responses.map(({ status, headers }) => `${status} ${headers.get("www-authenticate")}`)).toEqual([
    expect.stringMatching(/^401 Bearer error="invalid_token".*aud claim/),
    expect.stringMatching(/^401 Bearer error="invalid_token".*expired/),
    expect.stringMatching(/^401 Bearer error="invalid_token".*no key or token/),
  ]);
  await perron.printed(/sign-in failed/, "stderr");
  for (const token of wrong) expect(perron.output.stderr).not.toContain(token);
});

test.each([
  ["travel", toolCall("get_offers", TRIP), "travel booking"],
  ["travel", [LIST, toolCall("get_booking", {}, 2)], "travel booking"],
  ["booking", toolCall("find_places", { query: "Bern" }), "booking travel"],
  ["openid", rpc("resources/read", { uri: "perron://departures/Bern" }), "travel"],
])("the scope %s is not enough for %j", async (scope, message, needed) => {
  const headers = bearer(await tokenOf("ada", { scope }));
  const response = await post(perron.url, message, headers);
  expect(response.status).toBe(403);
  expect(extractWWWAuthenticateParams(response)).toMatchObject({ error: "insufficient_scope", scope: needed });
  expect((await post(perron.url, LIST, headers)).status).toBe(200);
});

test("a person's context follows them to a new token, and reaches nobody else", async () => {
  const saved = await (await clientWith(tokenOf("ada"))).ask("set_context", { home: "Bern" });
  expect(saved.remembered).toBe(true);
  const again = await clientWith(tokenOf("ada", { scope: "travel" }));
  expect((await again.ask("get_departures", { stop: "home" })).stop.name).toBe("Bern");
  const other = await clientWith(tokenOf("bob"));
  await expect(other.ask("get_departures", { stop: "home" })).rejects.toThrow(/home/);

  const filter = { resourceSubscriptions: ["perron://departures/home"] };
  expect((await again.client.listen(filter)).honoredFilter).toEqual(filter);
  expect((await other.client.listen(filter)).honoredFilter.resourceSubscriptions ?? []).toEqual([]);
});

test("a person's call without a session cannot subscribe", async () => {
  const message = rpc("resources/subscribe", { uri: "perron://departures/Bern" });
  const [{ error }] = await messagesOf(await post(perron.url, message, bearer(await tokenOf("ada"))));
  expect(error.message).toContain("without a session");
});

test.each(KEYS)("the API key %s may use every tool, but is no user", async (key) => {
  const { ask } = await clientWith(key);
  expect((await ask("set_context", { home: "Bern" })).remembered).toBe(false);
  expect((await ask("get_offers", TRIP)).offers).not.toHaveLength(0);
});

test("a booking and an idempotency key belong to their subject", async () => {
  const [ada, bob, keyed] = await Promise.all([tokenOf("ada"), tokenOf("bob"), KEYS[0]].map((who) => clientWith(who)));
  const offerOf = async ({ ask }) => (await ask("get_offers", TRIP)).offers[0].id;
  const start = ({ ask }, offer_id) => ask("start_checkout", { offer_id, idempotency_key: "same" });
  const offer = await offerOf(ada);
  const { reference } = await start(ada, offer);

  expect((await start(ada, offer)).reference).toBe(reference);
  await expect(start(ada, await offerOf(ada))).rejects.toThrow(/INVALID_INPUT/);
  expect((await start(bob, await offerOf(bob))).reference).not.toBe(reference);
  for (const { ask } of [bob, keyed]) {
    await expect(ask("get_booking", { reference })).rejects.toThrow(/BOOKING_NOT_FOUND/);
    await expect(ask("start_checkout", { offer_id: offer })).rejects.toThrow(/OFFER_NOT_FOUND/);
  }
  expect((await ada.ask("get_booking", { reference })).status).toBe("awaiting_payment");
});

test("behind a public URL tokens are for that, and an issuer that is down gives 503 until it is back", async () => {
  const env = { ...issuer.settings, PERRON_PUBLIC_URL: "https://rail.example" };
  const { url, stop } = await servePerron({ args: ["--host", "0.0.0.0"], env });
  onTestFinished(() => stop());
  const list = async (audience) => post2026(url, LIST, bearer(await issuer.token(audience)));

  issuer.fail("broken");
  const refused = await list("https://rail.example/mcp");
  issuer.heal();
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([503, "10"]);
  expect(refused.headers.has("www-authenticate")).toBe(false);
  expect((await list("https://rail.example/mcp")).status).toBe(200);
  expect((await list(url)).headers.get("www-authenticate")).toContain(
    'resource_metadata="https://rail.example/.well-known/oauth-protected-resource/mcp"',
  );
});

test.each([
  ["a person", () => tokenOf("ada")],
  ["a key", () => KEYS[0]],
])("the session of %s answers nobody else", async (_who, credential) => {
  const session = (await post(perron.url, INITIALIZE, bearer(await credential()))).headers.get("mcp-session-id");
  const listAs = async (token) => (await post(perron.url, LIST, { ...bearer(token), "mcp-session-id": session })).ok;
  const others = [await listAs(await tokenOf("bob")), await listAs(KEYS[1])];
  expect([...others, await listAs(await credential())]).toEqual([false, false, true]);
});

test("a stream ends when its token expires, and the session goes on with a new one", async () => {
  const lasting = bearer(await tokenOf("eve"));
  const session = { "mcp-session-id": (await post(perron.url, INITIALIZE, lasting)).headers.get("mcp-session-id") };
  const open = (token) => fetch(perron.url, { headers: { accept: "text/event-stream", ...session, ...token } });
  const listen = rpc("subscriptions/listen", {
    notifications: { resourceSubscriptions: ["perron://departures/Bern"] },
  });

  const brief = bearer(await tokenOf("eve", { exp: Math.ceil(Date.now() / 1000) + 1 }));
  const streams = await Promise.all([open(brief), post2026(perron.url, listen, brief)]);
  expect(streams.map(({ status }) => status)).toEqual([200, 200]);
  await Promise.all(streams.map((stream) => stream.text()));

  const again = await open(lasting);
  expect(again.status).toBe(200);
  await again.body.cancel();
});
