import { expect, test } from "vitest";
import { simulateWithStripe } from "./stripe-order.ts";

const SEEDS_TO_TRY = 100;

/** How the first order ends that gets a reply of this kind. */
async function endingAfter(isMet, options) {
  for (let seed = 1; seed <= SEEDS_TO_TRY; seed++) {
    const { ending, exchanges } = await simulateWithStripe(seed, options);
    if (exchanges.some(({ reply }) => isMet(reply))) return ending;
  }
  return "never met";
}

test.each([
  ["capture", "capture_unknown"],
  ["void", "payment_unknown"],
  ["refund", "repayment_unknown"],
])("a 500 that is replayed for every %s goes to the operator", { timeout: 600_000 }, async (step, trouble) => {
  const options = { prepare: (fake) => fake.breakNext(step), excuses: [trouble] };
  expect(await endingAfter(({ status }) => status === 500, options)).toBe(`flagged: ${trouble}`);
});

test("a refund that fails goes to the operator", { timeout: 600_000 }, async () => {
  const options = { prepare: (fake) => fake.startRefundsAs("failed"), excuses: ["repayment_refused"] };
  expect(await endingAfter(({ body }) => body.object === "refund", options)).toBe("flagged: repayment_refused");
});
