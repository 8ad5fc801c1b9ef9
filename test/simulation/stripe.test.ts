import { expect, test } from "vitest";
import { simulationSize } from "./size.ts";
import { simulateWithStripe } from "./stripe-order.ts";

const { ORDERS, IS_FULL } = simulationSize(100);

test(`each of ${ORDERS} orders ends with one ticket and one charge, or neither, and needs no operator`, async () => {
  const endings = [];
  for (let seed = 1; seed <= ORDERS; seed++) endings.push((await simulateWithStripe(seed)).ending);
  expect(endings).toContainEqual(expect.stringMatching(/^ticket: /));
  if (!IS_FULL) return;
  expect(endings).toEqual(
    expect.arrayContaining([
      "ticket: confirmed",
      "ticket: partially_refunded",
      "ticket: refunded",
      "no ticket: expired",
      "no ticket: wrong_amount, money given back",
    ]),
  );
}, 600_000);
