import { LEASE } from "../../src/booking/orders/advance.ts";

const NEVER = new Promise(() => {});
const SECOND = 1000;

export class Timeout extends Error {}

/**
 * Puts trouble between a worker and a port: timeouts, lost replies, requests that arrive long after they were given up
 * on, pauses past the lease, and crashes. `storm.rate` is the share of calls that meet any, and `storm.seen` counts them.
 */
export function weathered(port, { time, dice, storm }, troubles) {
  const pause = () => time.sleep(dice.between(LEASE + SECOND, 40 * LEASE));
  const timeOut = () =>
    time.sleep(dice.between(SECOND, 25 * SECOND)).then(() => Promise.reject(new Timeout("timeout")));
  const TROUBLES = {
    lostRequest: timeOut,
    lostReply: (send) => send().then(timeOut, timeOut),
    lateRequest(send) {
      time.after(dice.between(26 * SECOND, 1500 * SECOND), () => send().catch(() => {}));
      return timeOut();
    },
    pausedBefore: (send) => pause().then(send),
    pausedAfter: (send) => send().finally(pause),
    crashedBefore: () => NEVER,
    crashedAfter: (send) => send().finally(() => NEVER),
  };

  const wrap = (name, method) =>
    function call(...args) {
      // Simulated hours may pass before a request is sent, so it must not carry the real timeout that it was made with.
      const patient = args.map((arg) => (arg?.signal ? { ...arg, signal: new AbortController().signal } : arg));
      const send = () => time.real(method.apply(port, patient));
      if (!dice.odds(storm.rate * (troubles ? 0.1 : 1))) return send();
      const trouble = dice.pick(troubles ?? Object.keys(TROUBLES));
      storm.seen.set(`${name} ${trouble}`, (storm.seen.get(`${name} ${trouble}`) ?? 0) + 1);
      return TROUBLES[trouble](send);
    };
  const isCall = ([name, value]) => typeof value === "function" && !["sells", "serve", "list"].includes(name);
  return {
    ...port,
    ...Object.fromEntries(
      Object.entries(port)
        .filter(isCall)
        .map(([name, method]) => [name, wrap(name, method)]),
    ),
  };
}

/** What can happen to a worker around a write to its own database. */
export const STALLS = ["pausedBefore", "pausedAfter", "crashedBefore", "crashedAfter"];
/** And to the call itself, where that database is across a network. */
export const OUTAGES = ["lostRequest", "lostReply", "lateRequest"];
