import { describe, expect, test, vi } from "vitest";
import { newBuyer } from "./support/buyer.ts";
import { booksOf, folderWithLine, openShop, sellingAt, startCheckout } from "./support/market.ts";
import { startSmtp } from "./support/smtp.ts";

/** Minutes on the clock of the next process. */
const PAST_THE_LEASE = 2;
const PAST_THE_CHECKOUT = 45;

const around = (...steps) => steps.flatMap((step) => [`${step}:before`, `${step}:after`]);
const minor = ({ amount }) => Number(amount.replace(".", ""));
const eventually = (check) => vi.waitFor(check, { timeout: 40_000, interval: 150 });

/**
 * One order in a data folder of its own, whose first process hangs at `moment`: a sandbox step, or `mail:before` or
 * `mail:after`. `faults` are further ones, which outlast the crash.
 */
async function stage({ onTestFinished }, moment = "", faults = "") {
  const [dataDir, smtp] = await Promise.all([folderWithLine(), startSmtp()]);
  onTestFinished(smtp.close);
  async function start(minutes, hang = "") {
    const env = { ...sellingAt(minutes), PERRON_SMTP_URL: smtp.url, PERRON_SANDBOX_FAIL: `${hang},${faults}` };
    const shop = await openShop(dataDir, env);
    onTestFinished(() => shop.stop("SIGKILL"));
    return shop;
  }
  const [step, side] = moment.split(":");
  const first = await start(0, moment && step !== "mail" ? `${moment}:hang` : "");
  const { reference, total, checkout_url: link } = await startCheckout(first);
  const books = () => booksOf(dataDir, reference);

  async function reaches(shop, status, mails) {
    await eventually(async () => {
      // The mail first: it must come without anyone asking after the order.
      expect(new Set(smtp.mails.map(({ messageId }) => messageId)).size).toBe(mails);
      expect((await shop.ask("get_booking", { reference })).status).toBe(status);
    });
  }

  return {
    first,
    start,
    link,
    smtp,
    buyer: newBuyer(),

    /** Kills the first process once `action` has brought it to the moment. */
    async killDuring(action) {
      const hangs = step === "mail" ? smtp.stallAt(side) : first.printed(new RegExp(`hangs at ${moment}`), "stderr");
      const acting = action();
      await Promise.race([hangs, acting.then(() => hangs)]);
      await first.stop("SIGKILL");
      await acting.catch(() => "The buyer's connection was cut.");
    },

    async expectSold(shop) {
      await reaches(shop, "confirmed", 1);
      expect(smtp.mails.at(-1).attachments.map(({ filename }) => filename)).toContain("ticket-T1.pdf");
      const sold = { sales: 1, takenBack: [], captures: 1, captured: minor(total), held: 0, refunds: 0 };
      expect(await books()).toMatchObject(sold);
    },

    async expectRefunded(shop) {
      await reaches(shop, "refunded", 2);
      const { takenBack, ...rest } = await books();
      expect(takenBack).toEqual([expect.any(Number)]);
      expect(rest).toMatchObject({ sales: 1, captures: 1, captured: minor(total), refunds: 1, refunded: takenBack[0] });
    },

    async expectNeither(shop, status, mails) {
      await reaches(shop, status, mails);
      expect(await books()).toMatchObject({ sales: 0, captures: 0, held: 0, refunds: 0 });
    },
  };
}

describe.concurrent("killed while buying", () => {
  test.for(around("hold", "begin"))("at %s, the buyer comes back and pays once", async (moment, context) => {
    const { buyer, link, killDuring, start, expectSold } = await stage(context, moment);
    await killDuring(() => buyer.checkOut(link));
    const second = await start(PAST_THE_LEASE);
    await buyer.buy(second.at(link));
    await expectSold(second);
  });

  test("at begin:after, an order whose buyer stays away expires", async (context) => {
    const { buyer, link, killDuring, start, expectNeither } = await stage(context, "begin:after");
    await killDuring(() => buyer.checkOut(link));
    await expectNeither(await start(PAST_THE_CHECKOUT), "expired", 0);
  });

  test.for(around("read"))("at %s, a payment that nobody has seen is found", async (moment, context) => {
    const { buyer, link, first, killDuring, start, expectSold } = await stage(context, moment);
    await buyer.submit(await buyer.checkOut(link), { choice: "approve" });
    await killDuring(async () => {});
    expect(first.output.stderr).not.toContain("confirming");
    await expectSold(await start(PAST_THE_LEASE));
  });

  test.for(around("confirm", "capture", "tickets", "mail"))("at %s, the sale is finished", async (moment, context) => {
    const { buyer, link, killDuring, start, expectSold } = await stage(context, moment);
    await killDuring(() => buyer.buy(link));
    await expectSold(await start(PAST_THE_LEASE));
  });

  test("at confirm:before, the money goes back if the hold has lapsed since", async (context) => {
    const { buyer, link, killDuring, start, expectNeither } = await stage(context, "confirm:before");
    await killDuring(() => buyer.buy(link));
    await expectNeither(await start(PAST_THE_CHECKOUT), "failed", 1);
  });
});

describe.concurrent("killed while undoing a sale that the seller refused", () => {
  test.for(around("release", "void"))("at %s, nothing stays held or charged", async (moment, context) => {
    const { buyer, link, killDuring, start, expectNeither } = await stage(context, moment, "confirm:refuse");
    await killDuring(() => buyer.buy(link));
    await expectNeither(await start(PAST_THE_LEASE), "failed", 1);
  });
});

describe.concurrent("killed while refunding", () => {
  test.for(around("quote_refund"))("at %s, the ticket stands", async (moment, context) => {
    const { buyer, link, smtp, killDuring, start, expectSold } = await stage(context, moment);
    const { url } = await buyer.buy(link);
    await smtp.received();
    await killDuring(() => buyer.refund(url));
    await expectSold(await start(PAST_THE_LEASE));
  });

  test.for(around("refund_tickets", "refund_payment", "mail"))(
    "at %s, it is refunded once",
    async (moment, context) => {
      const { buyer, link, smtp, killDuring, start, expectRefunded } = await stage(context, moment);
      const { url } = await buyer.buy(link);
      await smtp.received();
      await killDuring(() => buyer.refund(url));
      await expectRefunded(await start(PAST_THE_LEASE));
    },
  );
});

describe.concurrent("killed again while recovering", () => {
  test.for([
    ["confirm:after", "find_sale:after", "expectSold"],
    ["refund_tickets:after", "find_refund:after", "expectRefunded"],
  ])("at %s and then %s", async ([moment, again, ending], context) => {
    const { buyer, link, killDuring, start, ...endings } = await stage(context, moment);
    await killDuring(async () => buyer.refund((await buyer.buy(link)).url));
    const second = await start(PAST_THE_LEASE, `${again}:hang`);
    await second.printed(new RegExp(`hangs at ${again}`), "stderr");
    await second.stop("SIGKILL");
    await endings[ending](await start(2 * PAST_THE_LEASE));
  });
});

describe.concurrent("two processes on one data folder", () => {
  test("sell once and refund once, though each click reaches both", async (context) => {
    const { buyer, link, first, start, expectSold, expectRefunded } = await stage(context);
    const second = await start(0);
    const onBoth = async (page, more) => {
      const copies = [first, second].map((shop) => buyer.submit({ ...page, url: shop.at(page.url) }, more));
      return (await Promise.all(copies))[0];
    };
    await onBoth(await buyer.open(link));
    const booking = await buyer.settled(await onBoth(await buyer.checkOut(link), { choice: "approve" }));
    await expectSold(second);
    await onBoth(await buyer.submit(booking));
    await expectRefunded(second);
  });

  test("the one that is left finishes the other's order", async (context) => {
    const { buyer, link, first, start, expectSold } = await stage(context, "confirm:after");
    await buyer.submit(await buyer.checkOut(link), { choice: "approve" });
    await first.printed(/hangs at/, "stderr");
    // Its clock is past the lease, so it takes over while the first still lives.
    const second = await start(PAST_THE_LEASE);
    await expectSold(second);
    await first.stop("SIGKILL");
    await expectSold(second);
  });
});
