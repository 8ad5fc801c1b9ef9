import { createTransport } from "nodemailer";
import { connectionOf } from "../../adapters/mail/smtp.ts";
import { keyFileIn } from "../../adapters/store/data-key.ts";
import { mailFolder } from "../../adapters/store/mail-folder.ts";
import type { OrderStore } from "../../adapters/store/sql-orders.ts";
import { HOUR } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import { type Databases, databasesOf, orderFiles } from "../selling/databases.ts";
import type { Settings } from "../settings.ts";
import { type Check, type Finding, finding } from "./check.ts";

const ORDERS = "orders";

const SMTP_FAULTS: Record<string, string> = {
  EAUTH: "refused the user name or password",
  ETLS: "offers no working TLS",
};

export const sellingChecks = (settings: Settings): Check[] =>
  settings.booking.gateway ? [ordersCheck(settings), mailCheck(settings)] : [];

function ordersCheck(settings: Settings): Check {
  const databases = databasesOf(settings);
  return {
    subject: ORDERS,
    // It reads every order.
    timeLimit: HOUR,
    async run() {
      if (!(await databases.exist())) {
        await databases.requireReadyToBegin();
        return [finding("ok", ORDERS, `${databases.name} will be made when first needed.`)];
      }
      const orders = await databases.orders();
      try {
        const opens = finding("ok", ORDERS, `${databases.name} opens with its key.`);
        return [opens, ...(await faultsOf(orders)), ...(await cautionsOn(orders, databases, settings))];
      } finally {
        await orders.close();
      }
    },
  };
}

async function faultsOf(orders: OrderStore): Promise<Finding[]> {
  const faults: string[] = [];
  const note = (error: unknown) => (error instanceof WordedError ? faults.push(error.message) : Promise.reject(error));
  async function readAll(): Promise<void> {
    for await (const _order of orders.list({ flaggedOnly: false }));
  }
  await orders.requireWritable().catch(note);
  await readAll().catch(note);
  const { flagged } = await orders.census(0);
  const count = flagged === 1 ? "1 order needs" : `${flagged} orders need`;
  if (flagged > 0) faults.push(`${count} a person. See "perron orders list".`);
  return faults.map((fault) => finding("failed", ORDERS, fault));
}

async function cautionsOn(orders: OrderStore, databases: Databases, settings: Settings): Promise<Finding[]> {
  const { demo, databaseUrl, dataDir, booking } = settings;
  const { folder, outbox } = orderFiles(settings);
  const isRecorded = (await databases.known()).identityOf(databaseUrl ? "postgres" : "sqlite") !== undefined;
  const texts = [
    !demo &&
      booking.dataKey &&
      booking.dataKey !== orders.dataKey &&
      `Their key is the one in ${keyFileIn(folder)}, so keep that file. To change to PERRON_DATA_KEY, set PERRON_NEW_DATA_KEY to the same and run "perron orders rotate-key".`,
    !isRecorded &&
      (await orders.identity()) &&
      `No record of this store can be written to ${dataDir}, so a start on an emptied one would pass for a new shop. Make the folder writable.`,
    (await mailFolder(outbox).plainFiles()).length > 0 &&
      `${outbox} holds mail of release 0.1.0 that is not encrypted. The next server encrypts what belongs to these orders. Delete any .eml file that is left.`,
  ];
  return texts.flatMap((text) => (text ? finding("warning", ORDERS, text) : []));
}

/** Connects and signs in, and sends nothing. */
function mailCheck(settings: Settings): Check {
  const subject = "mail";
  const { smtpUrl } = settings.booking;
  return {
    subject,
    // The connection's own limits come first, and they close its socket.
    timeLimit: 65_000,
    async run() {
      if (!smtpUrl) {
        const text = `Not sent, but written to ${orderFiles(settings).outbox}. Read it with: perron orders mail REFERENCE`;
        return [finding("ok", subject, text)];
      }
      const connection = connectionOf(smtpUrl);
      const server = `${connection.host}:${connection.port}`;
      try {
        await createTransport(connection).verify();
        return [finding("ok", subject, `${server} answered${connection.auth ? " and accepts the password" : ""}.`)];
      } catch (error) {
        const fault = SMTP_FAULTS[(error as { code?: string }).code ?? ""] ?? "cannot be reached";
        return [finding("failed", subject, `${server} ${fault}. Check PERRON_SMTP_URL.`)];
      }
    },
  };
}
