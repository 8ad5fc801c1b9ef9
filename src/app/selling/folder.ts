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
    /** The database, from the start of a move to PostgreSQL. `moving` is a mark that lasts until its end. */
    moved: join(folder, "orders.sqlite.moved"),
    moving: join(folder, "orders.sqlite.moving"),
    ledger: join(folder, "sandbox.sqlite"),
    outbox: join(folder, "outbox"),
  };
}

/** A warning, if the data folder holds orders that these settings do not reach. */
export function ordersLeftBehind(settings: Settings): string | undefined {
  const { folder, database, moving } = orderFiles(settings);
  if (!existsSync(moving) && !(settings.databaseUrl && existsSync(database))) return undefined;
  return `Nobody sees to the orders in ${folder}. Run "perron orders move" with PERRON_DATABASE_URL set.`;
}
