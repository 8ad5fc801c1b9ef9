/** Counts uses against a limit. */
export interface RateLimiter {
  /** Counts one use under `key`. Gives 0 if it is within the limit, or else the milliseconds until one would be. */
  take(key: string, limit: { uses: number; windowMs: number }): Promise<number>;
}
