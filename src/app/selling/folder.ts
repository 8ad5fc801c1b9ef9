import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Settings } from "../settings.ts";
import { sellsLive } from "./rules.ts";

/** Each kind has a folder, or a schema, so that no worker ever meets an order of another. */
export const kindOfOrders = (settings: Settings) => (settings.demo ? "demo" : sellsLive(settings) ? "live" : "test");

export function orderFiles(settings: Settings) {
  const folder = join(settings.dataDir, "orders", kindOfOrders(settings));
  return {
    folder,
    database: join(folder, "orders.sqlite"),
    /** The database, while its orders are being moved to PostgreSQL. */
    moving: join(folder, "orders.sqlite.moving"),
    ledger: join(folder, "sandbox.sqlite"),
    outbox: join(folder, "outbox"),
  };
}

/** A warning, if the data folder holds orders that these settings do not reach. */
export function ordersLeftBehind(settings: Settings): string | undefined {
  const { database, moving } = orderFiles(settings);
  const path = [moving, ...(settings.databaseUrl ? [database] : [])].find(existsSync);
  return path && `Nobody sees to the orders in ${path}. Run "perron orders move" with PERRON_DATABASE_URL set.`;
}
