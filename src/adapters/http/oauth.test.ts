import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { connector } from "./client.ts";
import { withBearer } from "./oauth.ts";
import { serve } from "./testing/loopback.ts";

async function provider(grant = (token) => ({ access_token: token, expires_in: "3600" })) {
  const state = { now: 0, forms: [], valid: undefined, done: 0 };
  const url = await serve(async (request, response) => {
    if (request.url === "/token") {
      state.valid = `t${state.forms.push(await text(request))}`;
      return response.end(JSON.stringify(grant(state.valid)));
    }
    if (request.headers.authorization !== `Bearer ${state.valid}`) return response.writeHead(401).end();
    return response.end(String(++state.done));
  });
  const clock = () => state.now;
  const cache = { get: async () => undefined };
  const connect = connector({ userAgent: "perron", cache, clock, log: { debug() {}, warn() {} } });
  const tokens = connect({ name: "Sign-in", url: `${url}/token` });
  const api = withBearer(connect({ name: "Seller", url }), {
    tokens,
    form: { client_id: "me", client_secret: "a&b" },
    clock,
  });
  const post = () =>
    api.send({ method: "POST", path: "/bookings", signal: new AbortController().signal, read: () => "ok" });
  return { state, post, many: () => Promise.all(Array.from({ length: 20 }, post)) };
}

test("one token serves all calls until shortly before it expires", async () => {
  const { state, many } = await provider();
  await many();
  state.now = 3_500_000;
  await many();
  expect(state.forms).toEqual(["grant_type=client_credentials&client_id=me&client_secret=a%26b"]);
  state.now = 3_550_000;
  await many();
  expect([state.forms.length, state.done]).toEqual([2, 60]);
});

test("a token that the provider no longer takes is renewed once for all, and each call is done once", async () => {
  const { state, post, many } = await provider((token) => ({ accessToken: token }));
  await post();
  state.valid = undefined;
  await many();
  expect([state.forms.length, state.done]).toEqual([2, 21]);
});

test("a new token that is refused too is an error", async () => {
  const { state, post } = await provider(() => ({ token: "wrong" }));
  await expect(post()).rejects.toMatchObject({ status: 401, retryable: false });
  expect(state.forms).toHaveLength(2);
});
