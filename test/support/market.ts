import { join } from "node:path";
import { auditPayments } from "../../src/adapters/payments/sandbox/testing/audit.ts";
import { openLedger } from "../../src/adapters/store/sqlite.ts";
import { connect } from "./client.ts";
import { servePerron } from "./perron.ts";
import { addFeed, gtfs } from "./timetable.ts";

const OPENS = Date.parse("2027-03-01T09:00Z");
const LINE = {
  stops: { A: ["Altstadt", 51.05, 13.74], B: ["Bergheim", 51.34, 12.38] },
  trips: [["RE 1", 106, "A 08:00, B 09:30"]],
};
const SANDBOX = { PERRON_SELLERS: "sandbox", PERRON_PAYMENTS: "sandbox" };

/** A new data folder with one railway line. */
export const folderWithLine = (): Promise<string> => addFeed("line", gtfs(LINE));

/** The settings that sell on that line through the sandbox, with the clock `minutes` on. */
export const sellingAt = (minutes = 0) => ({
  ...SANDBOX,
  PERRON_NOW: new Date(OPENS + minutes * 60_000).toISOString(),
});

/** `perron serve` with a client. `stop` takes a signal. */
export async function openShop(dataDir: string, env: Record<string, string>) {
  const server = await servePerron({ dataDir, env });
  const { ask, close } = await connect({ url: server.url });
  return {
    ...server,
    ask,
    /** The same page on this server. */
    at: (link: string) => new URL(new URL(link).pathname + new URL(link).search, server.url).href,
    async stop(signal?: NodeJS.Signals) {
      const ended = await server.stop(signal);
      await close();
      return ended;
    },
  };
}

export async function startCheckout({ ask }) {
  const { offers } = await ask("get_offers", {
    from: "Altstadt",
    to: "Bergheim",
    time: "2027-03-10T07:00",
    refundable: true,
  });
  return ask("start_checkout", { offer_id: offers[0].id });
}

/** What the seller's and the gateway's own books say, in a folder with one order. */
export async function booksOf(dataDir: string, reference: string) {
  const ledger = await openLedger(join(dataDir, "orders/test/sandbox.sqlite"));
  try {
    const bookings = await ledger.entries("sandbox-booking:");
    return {
      sales: bookings.flatMap(({ sales }) => sales).length,
      takenBack: bookings.flatMap(({ refunds }) => refunds).map(({ minor }) => minor),
      ...(await auditPayments(ledger, reference)),
    };
  } finally {
    await ledger.close();
  }
}
