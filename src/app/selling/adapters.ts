import type { Connect } from "../../adapters/http/http.ts";
import { linksOf } from "../../booking/checkout/links.ts";
import type { OrderPorts } from "../../booking/orders/ports.ts";
import { bookingStatus } from "../../booking/orders/status.ts";
import { once } from "../../lib/once.ts";
import { type Clock, DAY } from "../../model/time.ts";
import type { Mailer } from "../../ports/booking/mailer.ts";
import { faultsFrom, type Ledger } from "../../ports/booking/sandbox.ts";
import type { Log } from "../../ports/log.ts";
import type { Metrics } from "../metrics.ts";
import type { Settings } from "../settings.ts";
import { databasesOf, orderFiles } from "./databases.ts";

/** For mail that goes into a folder, or to a test's mail server. */
const DEFAULT_SENDER = "Perron <perron@localhost>";

export interface AdapterParts {
  settings: Settings;
  clock: Clock;
  log: Log;
  connect(): Promise<Connect>;
  metrics(): Promise<Metrics>;
  /** Where the pages are. Fails if nobody is known to serve them. */
  baseUrl(): Promise<string>;
}

/** The adapters for selling. Each loads on first use, and only `orders` and `ports` open the database. */
export function bookingAdapters({ settings, clock, log, connect, metrics, baseUrl }: AdapterParts) {
  const { booking } = settings;
  const files = orderFiles(settings);
  const databases = databasesOf(settings);
  const operator = { ...booking.operator, name: booking.operator.name ?? "Perron" };
  const opened: { close(): Promise<void> }[] = [];

  function closedLater<T extends (typeof opened)[number]>(database: T): T {
    opened.push(database);
    return database;
  }

  const orders = once(async () => {
    const store = await databases.orders();
    await store.fileStatuses(bookingStatus).catch(async (error) => {
      await store.close();
      throw error;
    });
    return closedLater(store);
  });
  const ledger = onFirstUse(async () => closedLater(await databases.ledger()));
  const faults = faultsFrom(booking.sandboxFail);
  const parts = async () => ({ connect: await connect(), clock, ledger, faults });
  const sellers = once(async () => {
    const [{ counted }, ready] = await Promise.all([metrics(), parts()]);
    return Promise.all(booking.sellers.map(async (seller) => counted(await seller.open(ready))));
  });
  const gateway = once(async () => {
    if (!booking.gateway) throw new Error("The settings let a seller be used without a gateway.");
    return booking.gateway.open(await parts());
  });

  const rates = once(async () => {
    if (!booking.ratesUrl) return undefined;
    return (await import("../../adapters/payments/ecb/rates.ts")).ecbRates({
      connect: await connect(),
      url: booking.ratesUrl,
    });
  });

  async function mailer(): Promise<Mailer> {
    const from = booking.mailFrom ?? DEFAULT_SENDER;
    const outbox = (await import("../../adapters/store/mail-folder.ts")).mailFolder(files.outbox);
    const folder = (await import("../../adapters/mail/folder.ts")).folderMailer({ folder: outbox, from });
    if (!booking.smtpUrl) return folder;
    // Erasure must still find what was written before there was a mail server.
    return { ...folder, ...(await import("../../adapters/mail/smtp.ts")).smtpMailer({ url: booking.smtpUrl, from }) };
  }

  const ports = once(async () => {
    const ready: OrderPorts = {
      orders: await orders(),
      sellers: await sellers(),
      gateway: await gateway(),
      mailer: await mailer(),
      async emailFor(order, mail) {
        const { emailFor } = await import("../../email/compose.ts");
        return emailFor(order, mail, { baseUrl: await baseUrl(), operator });
      },
      returnUrl: async (order) => linksOf(await baseUrl(), order).afterPayment,
      retentionMs: booking.retentionDays * DAY,
      dailyCaps: booking.dailyCaps,
      clock,
      log,
    };
    await (await import("./outbox.ts")).encryptOldMail(files.outbox, ready);
    return ready;
  });

  const close = () => Promise.all(opened.splice(0).map((database) => database.close()));
  return { operator, orders, sellers, gateway, rates, ports, close };
}

/** Asking for prices then leaves no file behind. */
function onFirstUse(open: () => Promise<Ledger>): Ledger {
  const ledger = once(open);
  return {
    read: async (key) => (await ledger()).read(key),
    update: async (key, change) => (await ledger()).update(key, change),
    entries: async (prefix) => (await ledger()).entries(prefix),
  };
}
