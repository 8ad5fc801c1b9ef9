import { createHash } from "node:crypto";
import { ConsecutiveBreaker, circuitBreaker, handleAll } from "cockatiel";
import { Redis as Client } from "ioredis";
import { type Clock, SECOND } from "../../model/time.ts";
import { StoreAway, unlessAway } from "../../ports/cache.ts";
import type { Log } from "../../ports/log.ts";
import type { RateLimiter } from "../../ports/rate-limiter.ts";
import { memoryRateLimiter } from "./memory-rate-limiter.ts";

const ANSWER_WITHIN = SECOND;
const CONNECT_WITHIN = 2 * SECOND;
const RECONNECT_AFTER = SECOND / 4;
const FAILURES_TO_OPEN = 5;
const OPEN_FOR = SECOND;
const TICK = 100;

export interface Redis {
  /** Starts every key. */
  prefix: string;
  /** Commands sent in one turn of the event loop share a round trip. Any failure is a `StoreAway`. */
  ask<T>(command: (client: Client) => Promise<T>): Promise<T>;
  isUp(): Promise<boolean>;
  close(): void;
}

/** One connection that mends itself, and keeps the process alive only while an answer is awaited. */
export function openRedis({ url, prefix, log }: { url: string; prefix: string; log: Log }): Redis {
  const client = new Client(url, {
    lazyConnect: true,
    enableAutoPipelining: true,
    // Nothing is sent later than it was asked for: by then another instance may have written something newer.
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    // The library's own timer would keep a finished command from exiting.
    retryStrategy: null,
    // After a failover, the address leads to the new primary.
    reconnectOnError: ({ message }) => message.startsWith("READONLY"),
    connectTimeout: CONNECT_WITHIN,
    disconnectTimeout: 0,
    maintNotifications: "disabled",
  });
  const breaker = circuitBreaker(handleAll, {
    halfOpenAfter: OPEN_FOR,
    breaker: new ConsecutiveBreaker(FAILURES_TO_OPEN),
  });
  let isConnected = false;
  let isClosed = false;
  let isAway = false;
  let lastFault: unknown;

  /** A connection that hangs is given up, so that only the calls already on it wait. */
  const orHangUp = <T>(work: Promise<T>, limitMs: number) => within(work, limitMs, () => client.disconnect());

  async function connect(): Promise<void> {
    if (isClosed) return;
    try {
      await orHangUp(client.connect(), CONNECT_WITHIN);
      // The library only reports a database that is not there, and goes on in another.
      if (client.options.db) await orHangUp(client.select(client.options.db), ANSWER_WITHIN);
      isConnected = true;
      lastFault = undefined;
    } catch (error) {
      noteFault(error);
      if (client.status !== "end") client.disconnect();
    }
  }

  function noteFault(error: unknown): void {
    lastFault ??= error;
  }

  client.on("error", noteFault);
  client.on("connect", () => client.stream.unref());
  client.on("end", () => {
    isConnected = false;
    setTimeout(connect, RECONNECT_AFTER).unref();
  });
  breaker.onBreak(() => {
    if (!isAway && !isClosed) log.error({ reason: reasonFor(lastFault) }, "Redis is out of reach");
    isAway = true;
  });
  breaker.onReset(() => {
    log.info({}, "Redis is back");
    isAway = false;
  });
  const firstTry = connect();

  async function ask<T>(command: (client: Client) => Promise<T>): Promise<T> {
    await firstTry;
    try {
      return await breaker.execute(async () => {
        if (!isConnected) throw lastFault ?? new Error("CLOSED");
        return orHangUp(command(client), ANSWER_WITHIN).catch((error) => {
          lastFault = error;
          throw error;
        });
      });
    } catch {
      throw new StoreAway(reasonFor(lastFault));
    }
  }

  return {
    prefix,
    ask,
    isUp: async () => (await ask((redis) => redis.ping()).catch(unlessAway)) !== undefined,
    close() {
      isClosed = true;
      client.disconnect();
    },
  };
}

/** A code such as ECONNREFUSED or WRONGPASS. The rest of an error may quote a command, and so a traveller's places. */
function reasonFor(fault: unknown): string {
  const { code, message = "" } = (fault ?? {}) as { code?: string; message?: string };
  return code ?? /^[A-Z]{3,}\b/.exec(message)?.[0] ?? "CLOSED";
}

/** Counts ticks rather than time, so that a stall of this process is not blamed on Redis. */
function within<T>(work: Promise<T>, limitMs: number, giveUp: () => void): Promise<T> {
  return new Promise((resolve, reject) => {
    let ticksLeft = limitMs / TICK;
    const timer = setInterval(() => {
      if (--ticksLeft > 0) return;
      clearInterval(timer);
      reject(new Error("TIMEOUT"));
      giveUp();
    }, TICK);
    work.then(resolve, reject).finally(() => clearInterval(timer));
  });
}

const TAKE = `local used = redis.call('INCR', KEYS[1])
  if used == 1 then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
  if used <= tonumber(ARGV[1]) then return 0 end
  return math.max(1, redis.call('PTTL', KEYS[1]))`;

/** Each instance also counts by itself all along, so that losing Redis gives nobody a fresh allowance there. */
export function redisRateLimiter({ ask, prefix }: Redis, clock: Clock): RateLimiter {
  const own = memoryRateLimiter(clock);
  return {
    async take(key, limit) {
      // A key may be a caller's address.
      const counter = `${prefix}tally:1:${createHash("sha256").update(key).digest("base64url")}`;
      const [ownWait, sharedWait] = await Promise.all([
        own.take(key, limit),
        ask((redis) => redis.eval(TAKE, 1, counter, limit.uses, limit.windowMs) as Promise<number>).catch(unlessAway),
      ]);
      return sharedWait ?? ownWait;
    },
  };
}
