import { type OrdersAdmin, ordersAdmin } from "../../booking/admin/admin.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { Settings } from "../settings.ts";
import { type AdapterParts, bookingAdapters } from "./adapters.ts";

/** For `perron orders`, which serves no pages and starts no worker. */
export async function openOrdersAdmin(parts: Omit<AdapterParts, "baseUrl">): Promise<OrdersAdmin> {
  requireSeller(parts.settings);
  const { publicUrl } = parts.settings.booking;

  /** A step or mail that needs a link then stays due, and the next server sees to it. */
  async function baseUrl(): Promise<string> {
    if (publicUrl) return publicUrl;
    throw new WordedError("SERVICE_UNAVAILABLE", "Only a server knows where the pages are. Set PERRON_PUBLIC_URL.");
  }

  return ordersAdmin(await bookingAdapters({ ...parts, baseUrl }).ports());
}

export function requireSeller({ booking }: Settings): void {
  if (booking.gateway) return;
  throw new WordedError(
    "INVALID_INPUT",
    "No seller is set, so it is not clear which orders are meant. Give the server's PERRON_SELLERS and PERRON_PAYMENTS, or --demo.",
  );
}
