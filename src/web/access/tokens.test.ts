import { decodeJwt, SignJWT, UnsecuredJWT } from "jose";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { fakeIssuer } from "../../../test/fakes/issuer.ts";
import { MINUTE, SECOND } from "../../model/time.ts";
import { credentialChecker } from "./sign-in.ts";

const MCP_URL = "https://rail.example/mcp";

afterEach(() => vi.useRealTimers());
const grant = (ms) => vi.setSystemTime(Date.now() + ms);

async function start(options = {}, settings = {}) {
  const issuer = await fakeIssuer(options);
  onTestFinished(issuer.close);
  const check = credentialChecker({ issuer: issuer.issuer, ...settings }, () => MCP_URL);
  return { issuer, check, judge: async (claims = {}) => check(await issuer.token(MCP_URL, claims)) };
}

test.each([
  {},
  { path: "/tenant" },
  { discovery: "openid" },
  { discovery: "openid", path: "/" },
  { discovery: "openid", path: "/realms/rail" },
])("finds the keys of an issuer with %j, and keeps them", async (options) => {
  const { issuer, judge } = await start(options);
  expect((await judge()).is).toBe("good");
  issuer.fail("reset");
  expect((await judge()).is).toBe("good");
});

test.each([
  [{ aud: "https://rail.example" }, "aud"],
  [{ aud: undefined }, "aud"],
  [{ iss: "https://other.example" }, "iss"],
  [{ exp: undefined }, "exp"],
  [{ nbf: 4_000_000_000 }, "nbf"],
  [{ sub: undefined }, "sub"],
  [{ sub: "" }, "sub"],
])("refuses the claims %j", async (claims, name) => {
  const { judge } = await start();
  expect(await judge(claims)).toEqual({ is: "bad", why: expect.stringContaining(`${name} claim`) });
});

test("refuses a token that is unsigned, signed with a shared secret, altered or another issuer's", async () => {
  const [{ issuer, check }, other] = [await start(), await start()];
  const genuine = await issuer.token(MCP_URL);
  const claims = decodeJwt(genuine);
  const secret = Buffer.alloc(32, 1);
  issuer.keys.unshift({ kty: "oct", k: secret.toString("base64url"), kid: "shared" });
  const altered = Buffer.from(JSON.stringify({ ...claims, sub: "bob" })).toString("base64url");
  const tokens = [
    new UnsecuredJWT(claims).encode(),
    await new SignJWT(claims).setProtectedHeader({ alg: "HS256", kid: "shared" }).sign(secret),
    genuine.replace(/\..*\./, `.${altered}.`),
    await other.issuer.token(MCP_URL, claims),
    "a.b.c",
  ];
  for (const token of tokens) expect((await check(token)).is).toBe("bad");
});

test.each([
  [{ scope: "openid booking" }, ["booking"]],
  [{ scope: undefined, scp: ["travel", "booking"] }, ["travel", "booking"]],
  [{ scope: "time-travel" }, []],
  [{ scope: undefined }, []],
])("reads %j as the scopes %j", async (claims, scopes) => {
  const { judge } = await start();
  expect((await judge(claims)).authInfo.scopes).toEqual(scopes);
});

test("an audience that is set takes the place of the URL", async () => {
  const { judge } = await start({}, { audience: "api://perron" });
  expect([(await judge({ aud: ["other", "api://perron"] })).is, (await judge()).is]).toEqual(["good", "bad"]);
});

test("one name at two issuers is two people", async () => {
  const [first, second] = [await (await start()).judge(), await (await start()).judge()];
  expect(first.authInfo.extra.subject).not.toBe(second.authInfo.extra.subject);
});

test.each(["RS256", "EdDSA"])("takes a new %s key, and within ten minutes drops a withdrawn one", async (alg) => {
  const { issuer, check, judge } = await start();
  const old = await issuer.token(MCP_URL);
  expect((await check(old)).is).toBe("good");
  await issuer.rotate(alg);
  grant(2 * SECOND);
  expect([(await judge()).is, (await check(old)).is]).toEqual(["good", "good"]);
  issuer.keys.shift();
  grant(10 * MINUTE);
  expect((await check(old)).is).toBe("bad");
});

test.each(["reset", "errorPage", "oddShape"])("passes no judgement while the key set fails: %s", async (fault) => {
  const { issuer, judge } = await start();
  issuer.fail(fault, ({ path }) => path === "/keys");
  expect((await judge()).is).toBe("unknown");
  issuer.heal();
  expect((await judge()).is).toBe("good");
});

test("does not trust metadata that names another issuer", async () => {
  const { issuer, judge } = await start();
  issuer.metadata.issuer = "https://other.example";
  expect(await judge({ iss: "https://other.example" })).toEqual({
    is: "unknown",
    why: "its metadata names another issuer",
  });
});
