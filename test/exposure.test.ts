import { expect, onTestFinished, test } from "vitest";
import { connect } from "./support/client.ts";
import { keyFor } from "./support/keys.ts";
import { runPerron, servePerron } from "./support/perron.ts";
import { bearer, post, rpc } from "./support/rpc.ts";
import { scratchFolder } from "./support/scratch.ts";

const [OLD, NEW, OTHER, METRICS] = ["old", "new", "other", "metrics"].map(keyFor);
const PUBLIC = { PERRON_PUBLIC_URL: "https://rail.example" };

async function serve(env, dataDir?) {
  const perron = await servePerron({ args: ["--demo"], env, dataDir });
  onTestFinished(() => perron.stop());
  return perron;
}

test.each([
  [PUBLIC, /With PERRON_PUBLIC_URL.*PERRON_AUTH=none/],
  [{ PERRON_ALLOWED_HOSTS: "rail.example" }, /With PERRON_ALLOWED_HOSTS.*PERRON_AUTH=none/],
  [{ ...PUBLIC, PERRON_API_KEY: OLD }, /PERRON_API_KEY is no setting.*PERRON_API_KEYS/],
])("a server on loopback does not start with %j", async (env, reason) => {
  const { code, stdout, stderr } = await runPerron(["serve", "--demo", "--port", "0"], { env });
  expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(reason) });
  expect(stderr).not.toContain(OLD);
});

test.each([
  ["API keys", { PERRON_API_KEYS: OLD }, 403],
  ["a public URL", { ...PUBLIC, PERRON_AUTH: "none" }, 403],
  ["a metrics key", { PERRON_METRICS_KEY: METRICS }, 200],
])("with %s, loopback opens no metrics, as it may be a proxy that adds no header", async (_, env, withKey) => {
  const url = new URL("/metrics", (await serve(env)).url);
  const statusOf = async (headers) => (await fetch(url, { headers })).status;
  expect(await Promise.all([{}, bearer(OLD), bearer(METRICS)].map(statusOf))).toEqual([403, 403, withKey]);
});

test("a new key takes over the bookings of a leaked one by its id, and the leaked one stops working", async () => {
  const dataDir = scratchFolder();
  async function ask({ url }, token, tool, question) {
    const client = await connect({ url, token });
    return client.ask(tool, question).finally(client.close);
  }
  const env = { PERRON_API_KEYS: `${OTHER},${OLD}` };
  const before = await serve(env, dataDir);
  const { offers } = await ask(before, OLD, "get_offers", { from: "Zürich", to: "Bern", time: "tomorrow 10:00" });
  const { reference } = await ask(before, OLD, "start_checkout", { offer_id: offers[0].id });
  await before.stop();

  const { stdout } = await runPerron(["doctor", "--demo"], { env, dataDir });
  expect(stdout).not.toContain(OLD);
  const [, id] = /API key 2 has the id\s+(\S+)/.exec(stdout);
  const after = await serve({ PERRON_API_KEYS: `${OTHER},${id}:${NEW}` }, dataDir);
  expect((await ask(after, NEW, "get_booking", { reference })).status).toBe("awaiting_payment");
  await expect(ask(after, OTHER, "get_booking", { reference })).rejects.toThrow("BOOKING_NOT_FOUND");
  const statusOf = async (token) => (await post(after.url, rpc("tools/list"), bearer(token))).status;
  expect(await Promise.all([OLD, id].map(statusOf))).toEqual([401, 401]);
});
