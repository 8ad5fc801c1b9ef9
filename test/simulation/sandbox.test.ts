import { expect, test } from "vitest";
import { marketFor } from "./sandbox-market.ts";
import { simulateOrder } from "./simulate.ts";
import { simulationSize } from "./size.ts";
import { timeline } from "./timeline.ts";

const { ORDERS, IS_FULL } = simulationSize(2000);
const START = Date.parse("2027-02-01T08:00:00+01:00");

test(`each of ${ORDERS} orders ends with one ticket and one charge, or neither, or flagged for a reason`, async () => {
  const [endings, seen] = [new Map(), new Map()];
  for (let seed = 1; seed <= ORDERS; seed++) {
    const time = timeline(START);
    const ending = await simulateOrder({ seed, time, seen, ...(await marketFor(seed, time.clock)) });
    endings.set(ending, (endings.get(ending) ?? 0) + 1);
  }
  expect([...endings.keys()]).toContainEqual(expect.stringMatching(/^ticket: /));
  if (!IS_FULL) return;
  // The run must have met what it is there for.
  for (const request of ["confirm", "capture", "refund"]) {
    for (const trouble of [
      "lostRequest",
      "lostReply",
      "lateRequest",
      "pausedBefore",
      "pausedAfter",
      "crashedBefore",
      "crashedAfter",
    ]) {
      expect(seen.get(`${request} ${trouble}`), `${request} ${trouble}`).toBeGreaterThan(5);
    }
  }
  expect([...endings.keys()]).toEqual(
    expect.arrayContaining([
      "ticket: confirmed",
      "ticket: partially_refunded",
      "ticket: refunded",
      "no ticket: sold_out",
      "no ticket: not_sold, money given back",
      "no ticket: expired, money given back",
      "no ticket: wrong_amount, money given back",
      "flagged: sale_unknown",
      "flagged: capture_refused",
      "flagged: repayment_refused",
    ]),
  );
}, 600_000);
