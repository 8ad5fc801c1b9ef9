import { createTransport } from "nodemailer";
import { connectionOf } from "../../adapters/mail/smtp.ts";
import { databasesOf, orderFiles, ordersLeftBehind } from "../selling/databases.ts";
import type { Settings } from "../settings.ts";
import { type Check, finding } from "./check.ts";

const SMTP_FAULTS: Record<string, string> = {
  EAUTH: "refused the user name or password",
  ETLS: "offers no working TLS",
};

export const sellingChecks = (settings: Settings): Check[] =>
  settings.booking.gateway ? [ordersCheck(settings), leftBehindCheck(settings), mailCheck(settings)] : [];

function ordersCheck(settings: Settings): Check {
  const subject = "orders";
  const databases = databasesOf(settings);
  return {
    subject,
    async run() {
      if (!(await databases.exist()))
        return [finding("ok", subject, `${databases.name} will be made when first needed.`)];
      const orders = await databases.orders();
      const { flagged } = await orders.census(0).finally(orders.close);
      const opens = finding("ok", subject, `${databases.name} opens with its key.`);
      if (flagged === 0) return [opens];
      const count = flagged === 1 ? "1 order needs" : `${flagged} orders need`;
      return [opens, finding("failed", subject, `${count} a person. See "perron orders list".`)];
    },
  };
}

function leftBehindCheck(settings: Settings): Check {
  const subject = "orders";
  const warning = ordersLeftBehind(settings);
  return { subject, run: async () => (warning ? [finding("failed", subject, warning)] : []) };
}

/** Connects and signs in, and sends nothing. */
function mailCheck(settings: Settings): Check {
  const subject = "mail";
  const { smtpUrl } = settings.booking;
  return {
    subject,
    // The connection's own limits come first, and they close its socket.
    timeLimit: 45_000,
    async run() {
      if (!smtpUrl) return [finding("ok", subject, `Not sent, but written to ${orderFiles(settings).outbox}.`)];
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
