import { sandboxGateway } from "../../src/adapters/payments/sandbox/gateway.ts";
import { auditPayments } from "../../src/adapters/payments/sandbox/testing/audit.ts";
import { sandboxBuyer } from "../../src/adapters/payments/sandbox/testing/buyer.ts";
import { sandboxSeller } from "../../src/adapters/sellers/sandbox/seller.ts";
import { auditSales } from "../../src/adapters/sellers/sandbox/testing/audit.ts";
import { memoryLedger } from "../../src/adapters/store/testing/memory-orders.ts";
import { chance } from "./timeline.ts";

const LEAVES = Date.parse("2027-02-10T08:00:00+01:00");

const stop = (name, lat) => ({
  id: `test:${name}`,
  name,
  kind: "stop",
  zone: "Europe/Berlin",
  position: { lat, lon: 10 },
});
const [from, to] = [stop("Aheim", 50), stop("Beberg", 52)];
const ride = {
  kind: "ride",
  ref: { source: "test", key: "1" },
  mode: "long_distance",
  line: "IC",
  from: { stop: from, departure: { planned: LEAVES } },
  to: { stop: to, arrival: { planned: LEAVES + 7_200_000 } },
  stops: [],
};
const party = [
  { age: 40, cards: [] },
  { age: 38, cards: [] },
];
const details = {
  email: "buyer@example.org",
  travellers: party.map((member) => ({ ...member, firstName: "A", lastName: "B" })),
};

/** The sandbox seller and gateway on one ledger, with a refundable offer for two on 10 February 2027. */
export async function sandboxMarket({ clock, faults, ...style }) {
  const ledger = memoryLedger();
  const seller = sandboxSeller({ ledger, clock, faults, makePdf: async () => new Uint8Array(1), ...style.seller });
  const gateway = sandboxGateway({ ledger, clock, faults, ...style.gateway });
  const query = { bounds: [{ from, to, time: LEAVES, journey: { legs: [ride] } }], party };
  const offers = await seller.offers(query, { signal: new AbortController().signal });
  const offer = offers.value.find(({ refundable }) => refundable !== "no");

  async function audit({ reference }) {
    const { sales, refunds } = await auditSales(ledger, offer);
    return { ...(await auditPayments(ledger, reference)), sales, ticketRefunds: refunds };
  }
  return { seller, gateway, offer, party, details, buyer: sandboxBuyer({ ledger, clock }), audit };
}

/** Providers in a style drawn by lot, of which some turn a step down for good. */
export async function marketFor(seed, clock) {
  const dice = chance(-seed);
  const [refusing, verdict] = dice.odds(0.2)
    ? dice.pick([
        ["hold", "sold_out"],
        ["hold", "dearer"],
        ["hold", "dearer"],
        ...["confirm", "confirm", "capture", "void", "close", "refund_payment", "refund_tickets"].map((step) => [
          step,
          "refuse",
        ]),
      ])
    : [];
  const faults = async (step, moment) => (step === refusing && moment === "before" ? verdict : undefined);
  const [sellerDeduplicates, canBeAsked, gatewayDeduplicates, chargesAtOnce] = [0, 1, 2, 3].map(() => dice.odds(0.5));
  const market = await sandboxMarket({
    clock,
    faults,
    seller: { deduplicates: sellerDeduplicates, canBeAsked },
    gateway: { deduplicates: gatewayDeduplicates, chargesAtOnce },
  });
  const excuses = [
    !sellerDeduplicates && !canBeAsked && "sale_unknown",
    ...(gatewayDeduplicates ? [] : ["capture_unknown", "repayment_unknown"]),
    ...({
      capture: ["capture_refused"],
      void: ["void_refused"],
      refund_payment: ["repayment_refused"],
    }[refusing] ?? []),
  ];
  return { excuses, market };
}
