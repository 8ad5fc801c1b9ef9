import { LRUCache } from "lru-cache";
import type { Clock, Instant } from "../../model/time.ts";
import type { Cache, Store } from "../../ports/cache.ts";

const MAX_CHARACTERS = 64 * 1024 * 1024;
/** Roughly what an entry costs besides its text, so that a flood of tiny ones is bounded too. */
const ENTRY_OVERHEAD = 200;
/** Far more than there can be sessions, which leaves the rest to the contexts of those who sign in. */
const MAX_RECORDS = 50_000;

/** Drops the least recently used entries when full. Holds JSON, so no caller can change what another will read. */
export function memoryCache(clock: Clock): Cache {
  const entries = new LRUCache<string, { json: string; expires: Instant }>({
    maxSize: MAX_CHARACTERS,
    sizeCalculation: ({ json }, key) => json.length + key.length + ENTRY_OVERHEAD,
  });
  const records = new LRUCache<string, { json: string; expires: Instant }>({
    maxSize: MAX_RECORDS,
    sizeCalculation: () => 1,
  });

  function renewed(key: string, lifetimeMs: number) {
    const record = records.get(key);
    if (!record || clock() >= record.expires) {
      records.delete(key);
      return {};
    }
    record.expires = clock() + lifetimeMs;
    return JSON.parse(record.json);
  }

  const store: Store = {
    async get(key) {
      const entry = entries.get(key);
      if (entry && clock() < entry.expires) return JSON.parse(entry.json);
      entries.delete(key);
      return undefined;
    },
    async set(key, value, lifetimeMs) {
      entries.set(key, { json: JSON.stringify(value), expires: clock() + lifetimeMs });
    },
    record: async (key, lifetimeMs) => renewed(key, lifetimeMs),
    async amendRecord(key, fields, lifetimeMs) {
      const json = JSON.stringify({ ...renewed(key, lifetimeMs), ...JSON.parse(JSON.stringify(fields)) });
      records.set(key, { json, expires: clock() + lifetimeMs });
    },
    async dropRecord(key) {
      records.delete(key);
    },
  };
  return { get: store.get, set: store.set, shared: store, own: store };
}
