import { randomUUID } from "node:crypto";
import { HOUR } from "../../src/model/time.ts";
import { startFake } from "./server.ts";
import { problem, shop } from "./swiss-mobility-shop.ts";

const CLIENT = { client_id: "perron-test", client_secret: "s3cret~+&=", scope: "api://b2p/.default" };
const CONTRACT = "ACP1024";

/** Long numbers are bigints inside, and bare digits on the wire. */
const parse = (text) =>
  JSON.parse(text.replace(/(?<=[[,:])\s*(\d{16,})/g, '"int64 $1"'), (_key, value) =>
    typeof value === "string" && value.startsWith("int64 ") ? BigInt(value.slice(6)) : value,
  );
const stringify = (body) =>
  JSON.stringify(body, (_key, value) => (typeof value === "bigint" ? `int64 ${value}` : value)).replace(
    /"int64 (\d+)"/g,
    "$1",
  );

/**
 * SBB's B2P API and its token service. `books()` counts sales and refunds, `tickets()` gives the records themselves,
 * `style` is described at `shop`, and `exchanges` pairs each request to the API with its reply.
 */
export async function fakeSwissMobility({ clock }) {
  const style = {};
  const { routes, books, tickets } = shop(clock, style);
  const tokens = new Map();
  const exchanges = [];

  function grant({ method, headers, text }) {
    const form = new URLSearchParams(text);
    const isForm = method === "POST" && headers["content-type"]?.startsWith("application/x-www-form-urlencoded");
    const wanted = Object.entries({ grant_type: "client_credentials", ...CLIENT });
    if (!isForm || wanted.some(([name, value]) => form.get(name) !== value)) {
      return { status: 401, body: { error: "invalid_client" } };
    }
    const token = randomUUID();
    tokens.set(`Bearer ${token}`, clock() + HOUR);
    return { body: { token_type: "Bearer", expires_in: 3599, access_token: token } };
  }

  function answer({ method, path, query, headers, text }) {
    if (!(tokens.get(headers.authorization) > clock())) return problem(401, "Unauthorized.");
    if (headers["x-contract-id"] !== CONTRACT) return problem(403, "Unknown contract.");
    const conversation = headers["x-conversation-id"];
    if (!conversation || !/^(de|fr|it|en)$/.test(headers["accept-language"])) return problem(400, "Bad headers.");
    if (text && headers["content-type"] !== "application/json") return problem(415, "Unsupported media type.");
    const route = routes[`${method} ${path.replace(/\/\d+/g, "/#")}`];
    if (!route) return { status: 404, body: "Not Found" };
    try {
      const ids = path.match(/(?<=\/)\d+/g)?.map(BigInt);
      return route({ query, headers, conversation, ids, body: text && parse(text) });
    } catch {
      return problem(400, "Bad request.");
    }
  }

  const fake = await startFake((request) => {
    if (request.path === "/oauth2/v2.0/token") return grant(request);
    let reply = answer(request);
    if (reply.body?.constructor === Object || Array.isArray(reply.body)) {
      reply = { ...reply, headers: { "content-type": "application/json" }, body: stringify(reply.body) };
    }
    exchanges.push({ request, reply });
    return reply;
  });

  const settings = {
    PERRON_SWISS_MOBILITY_URL: fake.url,
    PERRON_SWISS_MOBILITY_TOKEN_URL: `${fake.url}/oauth2/v2.0/token`,
    PERRON_SWISS_MOBILITY_CLIENT_ID: CLIENT.client_id,
    PERRON_SWISS_MOBILITY_CLIENT_SECRET: CLIENT.client_secret,
    PERRON_SWISS_MOBILITY_SCOPE: CLIENT.scope,
    PERRON_SWISS_MOBILITY_CONTRACT_ID: CONTRACT,
    PERRON_SWISS_MOBILITY_TEST: "true",
  };
  return { ...fake, settings, style, books, tickets, exchanges };
}
