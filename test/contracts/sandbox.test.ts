import { sandboxGateway } from "../../src/adapters/payments/sandbox/gateway.ts";
import { auditPayments } from "../../src/adapters/payments/sandbox/testing/audit.ts";
import { sandboxBuyer } from "../../src/adapters/payments/sandbox/testing/buyer.ts";
import { sandboxSeller } from "../../src/adapters/sellers/sandbox/seller.ts";
import { auditSales } from "../../src/adapters/sellers/sandbox/testing/audit.ts";
import {
  ADULT,
  BERN,
  bound,
  DEPARTURE,
  detailsOf,
  ZURICH,
} from "../../src/adapters/sellers/sandbox/testing/journeys.ts";
import { memoryLedger } from "../../src/adapters/store/testing/memory-orders.ts";
import { DAY } from "../../src/model/time.ts";
import { gatewayContract } from "./gateway.ts";
import { sellerContract } from "./seller.ts";

function sandbox(refundStep) {
  let now = DEPARTURE - 7 * DAY;
  let losing = "";
  return {
    ledger: memoryLedger(),
    clock: () => now,
    async faults(step, moment) {
      if (step !== losing || moment !== "after") return;
      losing = "";
      throw new Error("The reply was lost.");
    },
    loseReply(step) {
      losing = step === "refund" ? refundStep : step;
    },
    lapse(hold) {
      now = hold.expires;
    },
  };
}

for (const deduplicates of [true, false]) {
  for (const canBeAsked of [true, false]) {
    sellerContract(`the sandbox (deduplicates: ${deduplicates}, can be asked: ${canBeAsked})`, () => {
      const parts = sandbox("refund_tickets");
      const party = [ADULT, { age: 9, cards: [] }];
      return {
        ...parts,
        seller: sandboxSeller({ ...parts, deduplicates, canBeAsked, makePdf: async () => Buffer.from("%PDF-") }),
        query: { bounds: [bound(ZURICH, BERN), bound(BERN, ZURICH, { time: DEPARTURE + DAY })], party },
        details: () => detailsOf(party),
        books: (offer) => auditSales(parts.ledger, offer),
      };
    });
  }

  for (const chargesAtOnce of [false, true]) {
    gatewayContract(`the sandbox (deduplicates: ${deduplicates}, charges at once: ${chargesAtOnce})`, () => {
      const parts = sandbox("refund_payment");
      return {
        ...parts,
        ...sandboxBuyer(parts),
        gateway: sandboxGateway({ ...parts, deduplicates, chargesAtOnce }),
        chargesAtOnce,
        books: (reference) => auditPayments(parts.ledger, reference),
      };
    });
  }
}
