import { auditPayments } from "../../src/adapters/payments/sandbox/testing/audit.ts";
import { openPostgresLedger } from "../../src/adapters/store/postgres.ts";
import { folderWithLine, sellingAt } from "./market.ts";
import { servePerron } from "./perron.ts";
import { DATA_KEY, type Postgres, query } from "./postgres.ts";
import { startProxy } from "./proxy.ts";
import { startRedis } from "./redis.ts";
import { startSmtp } from "./smtp.ts";

/** Two servers behind a proxy, each with a data folder of its own, that sell through the sandbox. */
export async function startCluster(postgres: Postgres, settings: Record<string, string>) {
  const [redis, proxy, smtp, database] = await Promise.all([
    startRedis(),
    startProxy(),
    startSmtp(),
    postgres.newDatabase(),
  ]);
  const shared = {
    PERRON_DATABASE_URL: database,
    PERRON_DATA_KEY: DATA_KEY,
    PERRON_REDIS_URL: redis.url,
    PERRON_PUBLIC_URL: proxy.origin,
    PERRON_SMTP_URL: smtp.url,
    ...settings,
  };
  const began = performance.now();
  const instances: Awaited<ReturnType<typeof servePerron>>[] = [];

  /** Puts a new server in that place, with a clock `behindMs` behind the cluster's. */
  async function start(index: number, env = {}, behindMs = 0) {
    const dataDir = await folderWithLine();
    const minutes = (performance.now() - began - behindMs) / 60_000;
    instances[index] = await servePerron({ dataDir, env: { ...sellingAt(minutes), ...shared, ...env } });
    proxy.ports[index] = Number(new URL(instances[index].url).port);
    return instances[index];
  }

  async function close() {
    proxy.close();
    await Promise.all(instances.map((instance) => instance.stop("SIGKILL")));
    await Promise.all([redis.close(), smtp.close()]);
  }

  /** What the seller's and the gateway's own books say of each order, and of all. */
  async function books(orders: { reference: string }[]) {
    const ledger = await openPostgresLedger({ url: database, schema: "perron_test_sandbox" });
    try {
      const bookings = await ledger.entries("sandbox-booking:");
      return {
        sales: bookings.flatMap(({ sales }) => sales).length,
        payments: await Promise.all(orders.map(({ reference }) => auditPayments(ledger, reference))),
      };
    } finally {
      await ledger.close();
    }
  }

  const countOrders = async () => (await query(database, "select 1 from perron_test.orders")).length;

  await Promise.all([start(0), start(1)]).catch(async (error) => {
    await close();
    throw error;
  });
  return { url: `${proxy.origin}/mcp`, redis, proxy, smtp, instances, start, books, countOrders, close };
}
