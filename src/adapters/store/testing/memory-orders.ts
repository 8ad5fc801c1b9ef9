import type { Order } from "../../../model/order.ts";
import type { Filing, Orders } from "../../../ports/booking/orders.ts";
import type { Ledger } from "../../../ports/booking/sandbox.ts";

/** Holds JSON text, as a database does, so that nothing is shared with the caller. */
export function memoryOrders(): Orders {
  const rows = new Map<string, Filing & { text: string; version: number; created: number }>();
  const claims = new Map<string, string>();
  const write = (order: Order, version: number, filing: Filing) =>
    rows.set(order.reference, { ...filing, text: JSON.stringify(order), version, created: order.created });

  return {
    async insert(order, filing, bids = []) {
      if (rows.has(order.reference)) throw new Error("There is an order with this reference already.");
      if (bids.some(({ claim, replacing }) => claims.has(claim) && claims.get(claim) !== replacing)) return false;
      for (const { claim } of bids) claims.set(claim, order.reference);
      write(order, 1, filing);
      return true;
    },
    async get(reference) {
      const row = rows.get(reference);
      return row && { order: JSON.parse(row.text), version: row.version };
    },
    async replace(order, version, filing) {
      if (rows.get(order.reference)?.version !== version) return false;
      write(order, version + 1, filing);
      return true;
    },
    async waking(now, limit) {
      const due: [reference: string, wake: number][] = [];
      for (const [reference, { wake }] of rows) if (wake !== undefined && wake <= now) due.push([reference, wake]);
      return due
        .sort((a, b) => a[1] - b[1])
        .slice(0, limit)
        .map(([reference]) => reference);
    },
    async *list({ flaggedOnly }) {
      const chosen = [...rows.values()].filter(({ flagged }) => flagged || !flaggedOnly);
      for (const { text } of chosen.sort((a, b) => b.created - a.created)) yield JSON.parse(text);
    },
    holder: async (claim) => claims.get(claim),
    async claim(claim, reference, replacing) {
      const holder = claims.get(claim);
      if (holder !== undefined && holder !== replacing) return holder;
      claims.set(claim, reference);
      return reference;
    },
  };
}

export function memoryLedger(): Ledger {
  const texts = new Map<string, string>();
  const read = (key: string) => (texts.has(key) ? JSON.parse(texts.get(key)) : undefined);
  return {
    read: async (key) => read(key),
    async update(key, change) {
      const entry = change(read(key));
      if (entry === undefined) texts.delete(key);
      else texts.set(key, JSON.stringify(entry));
      return entry;
    },
    entries: async (prefix) =>
      [...texts.keys()]
        .filter((key) => key.startsWith(prefix))
        .sort()
        .map(read),
  };
}
