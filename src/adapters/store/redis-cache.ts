import type { Clock } from "../../model/time.ts";
import { type Cache, type Store, unlessAway } from "../../ports/cache.ts";
import { memoryCache } from "./memory-cache.ts";
import type { Redis } from "./redis.ts";

// Scripts, so that no record is ever without a lifetime.
const READ = "redis.call('PEXPIRE', KEYS[1], ARGV[1]) return redis.call('HGETALL', KEYS[1])";
const AMEND = `for i = 2, #ARGV, 2 do redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1]) end
  redis.call('PEXPIRE', KEYS[1], ARGV[1])`;

/** Each instance also keeps the values that it wrote, and goes on with those while Redis is away. */
export function redisCache(redis: Redis, clock: Clock): Cache {
  const { own } = memoryCache(clock);
  const shared = redisStore(redis);
  return {
    own,
    shared,
    get: async <T>(key: string) => (await shared.get<T>(key).catch(unlessAway)) ?? own.get<T>(key),
    async set(key, value, lifetimeMs) {
      await Promise.all([own.set(key, value, lifetimeMs), shared.set(key, value, lifetimeMs).catch(unlessAway)]);
    },
  };
}

function redisStore({ ask, prefix }: Redis): Store {
  const valueKey = (key: string) => `${prefix}value:${key}`;
  const recordKey = (key: string) => `${prefix}record:${key}`;
  return {
    async get(key) {
      const json = await ask((redis) => redis.get(valueKey(key)));
      return json === null ? undefined : JSON.parse(json);
    },
    async set(key, value, lifetimeMs) {
      const json = JSON.stringify(value);
      await ask<unknown>((redis) =>
        lifetimeMs > 0 ? redis.set(valueKey(key), json, "PX", Math.ceil(lifetimeMs)) : redis.del(valueKey(key)),
      );
    },
    async record<T>(key: string, lifetimeMs: number) {
      const flat = (await ask((redis) => redis.eval(READ, 1, recordKey(key), lifetimeMs))) as string[];
      const fields = flat.flatMap((json, index) => (index % 2 ? [[flat[index - 1], JSON.parse(json)]] : []));
      return Object.fromEntries(fields) as Partial<T>;
    },
    async amendRecord(key, fields, lifetimeMs) {
      const flat = Object.entries(fields).flatMap(([name, value]) =>
        value === undefined ? [] : [name, JSON.stringify(value)],
      );
      await ask((redis) => redis.eval(AMEND, 1, recordKey(key), lifetimeMs, ...flat));
    },
    async dropRecord(key) {
      await ask((redis) => redis.del(recordKey(key)));
    },
  };
}
