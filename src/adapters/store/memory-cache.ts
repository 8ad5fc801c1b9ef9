import { currentCaller } from "../../lib/trace.ts";
import { type Clock, type Instant, MINUTE } from "../../model/time.ts";
import type { Cache, Store } from "../../ports/cache.ts";
import { fairRoom } from "./fair-room.ts";

/** In characters. Records have room of their own, so that nobody's searches push out their own session. */
const ROOM = { values: 64 * 1024 * 1024, records: 32 * 1024 * 1024 };
/** Roughly what an entry costs besides its text, so that a flood of tiny ones is bounded too. */
const ENTRY_OVERHEAD = 200;

/** Holds JSON, so no caller can change what another will read. */
export function memoryCache(clock: Clock, room = ROOM): Cache {
  const values = expiring(room.values, clock);
  const records = expiring(room.records, clock);

  function renewed(key: string, lifetimeMs: number) {
    const record = records.get(key);
    if (!record) return {};
    record.expires = clock() + lifetimeMs;
    return JSON.parse(record.json);
  }

  const store: Store = {
    async get(key) {
      const entry = values.get(key);
      return entry && JSON.parse(entry.json);
    },
    set: async (key, value, lifetimeMs, owner = currentCaller() ?? "") => values.set(key, value, lifetimeMs, owner),
    dropValuesOf: async (owner) => values.removeAllOf(owner),
    record: async (key, lifetimeMs) => renewed(key, lifetimeMs),
    async amendRecord(key, fields, lifetimeMs) {
      const amended = { ...renewed(key, lifetimeMs), ...JSON.parse(JSON.stringify(fields)) };
      records.set(key, amended, lifetimeMs, records.ownerOf(key) ?? currentCaller() ?? "");
    },
    dropRecord: async (key) => records.remove(key),
  };
  return { get: store.get, set: store.set, shared: store, own: store };
}

function expiring(room: number, clock: Clock) {
  const entries = fairRoom<{ json: string; expires: Instant }>(room);
  let swept = -Infinity;
  return {
    ...entries,
    get(key: string) {
      const entry = entries.get(key);
      if (entry && clock() < entry.expires) return entry;
      entries.remove(key);
      return undefined;
    },
    set(key: string, value: unknown, lifetimeMs: number, owner: string): void {
      const [json, now] = [JSON.stringify(value), clock()];
      const kept = entries.get(key);
      if (kept?.json === json && entries.ownerOf(key) === owner) {
        kept.expires = now + lifetimeMs;
        return;
      }
      const size = json.length + key.length + ENTRY_OVERHEAD;
      // What has expired goes before anything that is still of use.
      if (entries.isFullWith(size) && now - swept >= MINUTE) {
        swept = now;
        entries.removeWhere(({ expires }) => expires <= now);
      }
      entries.set(key, { json, expires: now + lifetimeMs }, size, owner);
    },
  };
}
