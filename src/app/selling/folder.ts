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
    ledger: join(folder, "sandbox.sqlite"),
    outbox: join(folder, "outbox"),
  };
}
