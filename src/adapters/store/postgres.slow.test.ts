import { once } from "node:events";
import { connect, createServer } from "node:net";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { lacksPooler, pooled } from "../../../test/support/pooler.ts";
import { DATA_KEY, describeWithPostgres, PASSWORD, query } from "../../../test/support/postgres.ts";
import { existsInPostgres, openPostgres, openPostgresLedger, openPostgresOrders } from "./postgres.ts";
import { closedAfterTest } from "./testing/folder.ts";
import { sampleOrder, UNFILED } from "./testing/sample-order.ts";

const open = async (url, schema = "perron_test") =>
  closedAfterTest(await openPostgresOrders({ url, schema }, DATA_KEY));
const OUTAGE = { code: "SERVICE_UNAVAILABLE", retryable: true, message: expect.stringMatching(/does not answer/) };

/** A way to the database that swallows its replies while `isSilent`. */
async function lineTo(url) {
  const line = { isSilent: false, url: new URL(url) };
  const server = createServer((near) => {
    const far = connect(Number(new URL(url).port), "127.0.0.1");
    near.pipe(far).on("data", (bytes) => line.isSilent || near.write(bytes));
    for (const socket of [near, far]) socket.on("error", () => {});
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  line.url.port = server.address().port;
  return line;
}

describeWithPostgres("orders in PostgreSQL", (postgres) => {
  const order = sampleOrder();

  test("schemas keep their orders and counts apart, and looking for one creates nothing", async () => {
    const url = await postgres.newDatabase();
    await (await open(url)).insert(order, UNFILED);
    const exists = (schema) => existsInPostgres({ url, schema });
    expect([await exists("perron_live"), await exists("perron_live"), await exists("perron_test")]).toEqual([
      false,
      false,
      true,
    ]);
    const live = await open(url, "perron_live");
    expect([await live.get(order.reference), (await live.census(0)).byStatus]).toEqual([undefined, {}]);
  });

  test("a crash of the server is an outage, after which all is there", async () => {
    const orders = await open(await postgres.newDatabase());
    await orders.insert(order, UNFILED);
    await postgres.stop({ crash: true });
    await expect(orders.get(order.reference)).rejects.toMatchObject(OUTAGE);
    await postgres.start();
    expect(await orders.get(order.reference)).toEqual({ order, version: 1 });
  });

  test("a write whose reply is lost fails, and is neither sent again nor taken for refused", async () => {
    const line = await lineTo(await postgres.newDatabase());
    const orders = await open(line.url.href);
    await orders.insert(order, UNFILED);
    line.isSilent = true;
    // The second needs a new connection.
    const calls = [orders.replace(order, 1, UNFILED), orders.get(order.reference)];
    await Promise.all(calls.map((call) => expect(call).rejects.toMatchObject(OUTAGE)));
    line.isSilent = false;
    expect((await orders.get(order.reference)).version).toBe(2);
  });

  test.skipIf(lacksPooler).each([{ forgets: true }, { forgets: false }])(
    "a pooler in transaction mode (%j) mixes up no schema, loses no limit and is left no setting or lock",
    async (style) => {
      const direct = await postgres.newDatabase();
      const url = await pooled(direct, style);
      const [first, second, live] = await Promise.all([open(url), open(url), open(url, "perron_live")]);
      await first.insert(order, UNFILED);
      await expect(first.insert(order, UNFILED)).rejects.toThrow(/duplicate key/);
      const writes = await Promise.all([first, second, live].map((orders) => orders.replace(order, 1, UNFILED)));
      expect(writes.filter(Boolean)).toHaveLength(1);
      expect([(await second.get(order.reference)).version, await live.get(order.reference)]).toEqual([2, undefined]);

      const ledger = closedAfterTest(await openPostgresLedger({ url, schema: "books" }));
      await expect(ledger.update("count", () => JSON.parse("{"))).rejects.toThrow(SyntaxError);
      await Promise.all(Array.from({ length: 12 }, () => ledger.update("count", (count = 0) => count + 1)));
      expect(await ledger.read("count")).toBe(12);

      const db = await openPostgres({ url, schema: "other" }, {});
      const { rows } = await sql`show statement_timeout`.execute(db).finally(() => db.destroy());
      expect(rows).toEqual([{ statement_timeout: "5s" }]);
      expect(await query(url, "show statement_timeout")).toEqual([{ statement_timeout: "0" }]);
      expect(await query(direct, "select 1 from pg_locks where locktype = 'advisory'")).toEqual([]);
    },
  );

  test("a refusal names its cause, and never the password", async () => {
    const url = await postgres.newDatabase();
    await query(url, `create role guest login password '${PASSWORD}'`);
    for (const [wrong, cause] of [
      [url.replace(PASSWORD, `${PASSWORD}2`), /refuses the user or password/],
      [`${url}_none`, /does not exist/],
      [url.replace("perron:", "guest:"), /denies its user the right/],
      [`${url}?sslmode=verify-full`, /over TLS/],
    ]) {
      const error = await open(wrong).catch((thrown) => thrown);
      expect(error).toMatchObject({ message: expect.stringMatching(cause), retryable: false });
      expect(error.stack).not.toContain(PASSWORD);
    }
  });
});
