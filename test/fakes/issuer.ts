import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { startFake } from "./server.ts";

const METADATA_PATHS = {
  oauth: (path) => `/.well-known/oauth-authorization-server${path}`,
  openid: (path) => `${path}/.well-known/openid-configuration`,
};

/**
 * An OAuth authorization server that publishes its metadata (RFC 8414, or as OpenID Connect does) and its keys.
 * `token(audience, claims)` mints an access token, good for an hour and both scopes unless `claims` say otherwise;
 * the audience is the server's MCP URL. A test may change `metadata` and `keys`.
 */
export async function fakeIssuer({ path = "", discovery = "oauth" } = {}) {
  const keys = [];
  let signer: Parameters<SignJWT["sign"]>[0];

  const fake = await startFake(async (request) => {
    if (request.path === "/token") return { body: await grant(new URLSearchParams(request.text)) };
    if (request.path === METADATA_PATHS[discovery](path.replace(/\/$/, ""))) return { body: metadata };
    return request.path === "/keys" ? { body: { keys } } : { status: 404 };
  });
  const issuer = fake.url + path;
  const metadata = {
    issuer,
    jwks_uri: `${fake.url}/keys`,
    authorization_endpoint: `${fake.url}/authorize`,
    token_endpoint: `${fake.url}/token`,
    response_types_supported: ["code"],
  };

  /** Signs with a new key from now on. The old ones stay published. */
  async function rotate(alg = "ES256") {
    const { privateKey, publicKey } = await generateKeyPair(alg);
    signer = privateKey;
    keys.push({ ...(await exportJWK(publicKey)), alg, use: "sig", kid: crypto.randomUUID() });
  }
  await rotate();

  function token(audience, claims = {}) {
    const { alg, kid } = keys.at(-1);
    const exp = Math.floor(Date.now() / 1000) + 3600;
    const payload = { iss: issuer, aud: audience, sub: "traveller-1", scope: "travel booking", exp, ...claims };
    return new SignJWT(payload).setProtectedHeader({ alg, kid, typ: "at+jwt" }).sign(signer);
  }

  /** To any client, for the resource that it names (RFC 8707). */
  async function grant(form) {
    const access_token = await token(form.get("resource"), { scope: form.get("scope") });
    return { access_token, token_type: "Bearer", expires_in: 3600 };
  }

  return { ...fake, issuer, metadata, keys, rotate, token, settings: { PERRON_OAUTH_ISSUER: issuer } };
}
