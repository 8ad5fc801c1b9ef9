import { randomUUID } from "node:crypto";

/** Each has a key of its own. Send the same one again to repeat a request. */
export const newRequest = (fields = {}) => ({
  key: randomUUID(),
  signal: AbortSignal.timeout(20_000),
  language: "en",
  ...fields,
});

export const abortedRequest = (fields = {}) => newRequest({ signal: AbortSignal.abort(), ...fields });

/** Tokens are stored as JSON between any two steps. */
export const stored = (value) => (value === undefined ? undefined : JSON.parse(JSON.stringify(value)));

/** What a call gave, or the error that it threw. */
export const attempt = (call) =>
  call.then(
    (result) => ({ result }),
    (error) => ({ error }),
  );
