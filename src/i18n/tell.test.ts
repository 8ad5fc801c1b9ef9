import { expect, test } from "vitest";
import { wordingOf } from "./catalogue.ts";
import { dialogText } from "./dialog.ts";
import { tell, tellFailure } from "./tell.ts";

const de = wordingOf("de");
const time = "2027-03-10T00:30:00+01:00";

test("a time is told by its stop's own clock, and a search with what narrowed it", () => {
  const notice = { code: "no_journey", isLater: true, time, filters: { maxTransfers: 5 } };
  expect(tell(notice, de)).toBe("Keine Verbindung mit Abfahrt in den 24 Stunden ab Mi., 10. März, 00:30.");
  expect(tell({ ...notice, filters: { maxTransfers: 1, wheelchair: true, passes: ["ga"] } }, de)).toMatch(
    /Die Suche war eingeschränkt: höchstens 1 Umstieg, Rollstuhl und GA\.$/,
  );
});

test("what is only for the model is not told, but its cause is", () => {
  expect(tell({ code: "shortened", rows: 2 }, de)).toBeUndefined();
  expect(tell({ code: "in_leg", leg: 2, cause: { code: "all_on_foot" } }, de)).toContain("Fußweg");
  expect(tell({ code: "in_hours", from: time, notice: { code: "nothing_to_sell" } }, de)).toBeUndefined();
});

test("a failure without words of its own is told by its kind, with advice to retry only if that can help", () => {
  const notices = [{ code: "worded", fact: "VVO refuses this server." }];
  const told = (retryable) => tellFailure({ code: "SERVICE_UNAVAILABLE", retryable, notices }, de);
  expect(told(false)).toBe("Der Dienst ist gerade nicht verfügbar.");
  expect(told(true)).toBe("Der Dienst ist gerade nicht verfügbar. Versuchen Sie es gleich noch einmal.");
  const demo = [{ code: "stop_missing" }, { code: "demo_data" }];
  expect(tellFailure({ code: "INVALID_INPUT", retryable: false, notices: demo }, de)).toMatch(
    /nicht verstanden.*Demodaten/,
  );
});

test("a buyer is asked to cancel in their language, with every sum", () => {
  const eur = (minor) => ({ minor, currency: "EUR" });
  const dialog = {
    code: "cancel_tickets",
    reference: "PN-1",
    quoteId: "q_1",
    ways: [{ from: "Wien", to: "Linz", leaves: Date.parse(time), zone: "Europe/Vienna" }],
    ticketIds: ["T1", "T2"],
    ticketCount: 3,
    total: eur(8400),
    amount: eur(6000),
    penalty: eur(2000),
    serviceFee: eur(400),
  };
  const { label, message } = dialogText(dialog, "de-AT");
  expect(label).toBe("Diese Fahrkarten stornieren");
  expect(message).toMatch(/^T1 und T2 \(2 von 3\).*10\. März 2027 um 00:30\?.*84,00.*60,00.*20,00.*4,00.*q_1\.$/);
});
