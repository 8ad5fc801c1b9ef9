import { expect, test } from "vitest";
import { capturedState, uncapturedState } from "./state.ts";

const intent = { id: "pi_1", currency: "EUR", amount_capturable: 0, amount_received: 900 };

test.each([
  ["open", "requires_action", "open"],
  ["expired", "processing", "open"],
  ["expired", "requires_payment_method", "closed"],
  ["open", "canceled", "open"],
  ["complete", "canceled", "closed"],
  ["complete", undefined, "unclear"],
  ["paused", undefined, "unclear"],
  ["complete", "under_review", "unclear"],
])("a session that is %s with a payment that is %s is %s", (page, status, expected) => {
  const session = { status: page, payment_intent: status ? { ...intent, status } : null };
  expect(uncapturedState(session)).toEqual({ status: expected });
});

test("a charge is unclear with a refund in an unknown state, or more refunds than were listed", () => {
  const data = [{ amount: 100, status: "reversed" }];
  expect(capturedState(intent, { data, has_more: false })).toEqual({ status: "unclear" });
  expect(capturedState(intent, { data: [], has_more: true })).toEqual({ status: "unclear" });
});
