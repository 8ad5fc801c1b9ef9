import { createHmac } from "node:crypto";
import { once } from "../../lib/once.ts";
import { currentCaller } from "../../lib/trace.ts";
import type { Clock } from "../../model/time.ts";
import { type Cache, type Store, unlessAway } from "../../ports/cache.ts";
import { memoryCache } from "./memory-cache.ts";
import type { Redis } from "./redis.ts";
import { AMEND_RECORD, DROP, DROP_SOME_OF_OWNER, READ_RECORD, SET_VALUE } from "./redis-room.ts";
import { open, seal } from "./vault.ts";

/** Of Redis's `maxmemory`. What is left keeps Redis from ever having to make room in its own way. */
const PARTS = { values: 0.35, records: 0.1, replies: 0.1 };
const WHERE_UNLIMITED = 512 * 1024 * 1024;
/** Part of every key. Format 1 had none, and was plain JSON. */
const FORMAT = 2;

type Pool = keyof typeof PARTS;

export interface RedisCacheOptions {
  /** `PERRON_DATA_KEY`. Without it, an entry is as secret as its name, which is mostly a random id. */
  dataKey?: string;
  /** Where the values go. */
  pool?: Exclude<Pool, "records">;
}

/** Each instance also keeps the values that it wrote, and goes on with those while Redis is away. */
export function redisCache(redis: Redis, clock: Clock, options: RedisCacheOptions = {}): Cache {
  const { own } = memoryCache(clock);
  const shared = redisStore(redis, options);
  return {
    own,
    shared,
    get: async <T>(key: string) => (await shared.get<T>(key).catch(unlessAway)) ?? own.get<T>(key),
    async set(...entry) {
      await Promise.all([own.set(...entry), shared.set(...entry).catch(unlessAway)]);
    },
  };
}

function redisStore(redis: Redis, { dataKey = "", pool: valuePool = "values" }: RedisCacheOptions): Store {
  const { ask, prefix } = redis;
  const poolKey = (pool: Pool) => `${prefix}${FORMAT}:${pool}`;
  const hashOf = (text: string) => createHmac("sha512", dataKey).update(text).digest();
  const nameOf = (text: string) => hashOf(text).toString("base64url", 0, 18);

  /** One half of a keyed hash of the name finds the entry, and the other, which Redis never sees, encrypts it. */
  function entry(pool: Pool, name: string) {
    const hash = hashOf(`${pool} ${name}`);
    const [key, secret] = [`${poolKey(pool)}:${hash.toString("base64url", 0, 18)}`, hash.subarray(32)];
    return {
      key,
      seal: (value: unknown) => seal(secret, 0, Buffer.from(JSON.stringify(value)), key),
      open(sealed: Buffer | null) {
        const json = sealed && open(secret, sealed, key);
        return json ? JSON.parse(json.toString()) : undefined;
      },
    };
  }

  const size = once(async () => {
    const info = await ask((client) => client.info("memory").catch(() => ""));
    return Number(/^maxmemory:(\d+)/m.exec(info)?.[1]) || WHERE_UNLIMITED;
  });

  async function run(script: string, pool: Pool, key: string, terms: Terms = {}, ...more: (string | Buffer)[]) {
    const { owner = currentCaller() ?? "", lifetimeMs = 0 } = terms;
    const room = Math.floor((await size()) * PARTS[pool]);
    const given = [poolKey(pool), room, nameOf(`owner ${owner}`), Math.ceil(lifetimeMs), ...more];
    return ask((client) => (client as unknown as Buffered).evalBuffer(script, 1, key, ...given));
  }

  async function set(name: string, value: unknown, lifetimeMs: number, owner?: string): Promise<void> {
    const { key, seal } = entry(valuePool, name);
    await run(SET_VALUE, valuePool, key, { owner, lifetimeMs }, seal(value));
  }

  async function amend(name: string, fields: object, lifetimeMs: number, how: "HSET" | "HSETNX"): Promise<void> {
    const { key, seal } = entry("records", name);
    const flat = Object.entries(fields).flatMap((field) =>
      field[1] === undefined ? [] : [nameOf(`field ${field[0]} ${name}`), seal(field)],
    );
    await run(AMEND_RECORD, "records", key, { lifetimeMs }, how, ...flat);
  }

  const ready = once(async () => {
    if (valuePool === "replies") return;
    await takeOverPlain(redis, set, (name, fields, lifetimeMs) => amend(name, fields, lifetimeMs, "HSETNX"));
  });
  const whenReady =
    <Args extends unknown[], T>(work: (...args: Args) => Promise<T>) =>
    (...args: Args) =>
      ready().then(() => work(...args));

  return {
    get: whenReady(async (name) => {
      const { key, open } = entry(valuePool, name);
      return open(await ask((client) => client.getBuffer(key)));
    }),
    set: whenReady(set),
    async dropValuesOf(owner) {
      while (await run(DROP_SOME_OF_OWNER, valuePool, poolKey(valuePool), { owner }));
    },
    async record<T>(name: string, lifetimeMs: number) {
      await ready();
      const { key, open } = entry("records", name);
      const fields = (await run(READ_RECORD, "records", key, { lifetimeMs })) as Buffer[];
      return Object.fromEntries(fields.map(open).filter(Boolean)) as Partial<T>;
    },
    amendRecord: whenReady((name, fields, lifetimeMs) => amend(name, fields, lifetimeMs, "HSET")),
    dropRecord: whenReady(async (name) => void (await run(DROP, "records", entry("records", name).key))),
  };
}

interface Terms {
  owner?: string;
  lifetimeMs?: number;
}

/** The library has this form of every command, but does not declare it for this one. */
interface Buffered {
  evalBuffer(script: string, keys: number, ...args: (string | number | Buffer)[]): Promise<unknown>;
}

type Write<Value> = (name: string, value: Value, lifetimeMs: number) => Promise<void>;

/** Encrypts what is still there in format 1, so that an upgrade neither loses a context nor leaves it in the clear. */
async function takeOverPlain({ ask, prefix }: Redis, set: Write<unknown>, amend: Write<object>): Promise<void> {
  async function takeOver(key: string): Promise<void> {
    const [, kind, name] = /^(value|record):(.*)$/s.exec(key.slice(prefix.length)) ?? [];
    if (!name) return;
    const lifetimeMs = await ask((client) => client.pttl(key));
    if (lifetimeMs > 0 && kind === "record") {
      const fields = Object.entries(await ask((client) => client.hgetall(key)));
      await amend(name, Object.fromEntries(fields.map(([field, json]) => [field, JSON.parse(json)])), lifetimeMs);
    } else if (lifetimeMs > 0 && !name.startsWith("reply:")) {
      const json = await ask((client) => client.get(key));
      if (json !== null) await set(name, JSON.parse(json), lifetimeMs);
    }
    await ask((client) => client.del(key));
  }

  let cursor = "0";
  do {
    const [next, keys] = await ask((client) => client.scan(cursor, "MATCH", `${prefix}[rv]*`, "COUNT", 1000));
    await Promise.all(keys.map(takeOver));
    cursor = next;
  } while (cursor !== "0");
}
