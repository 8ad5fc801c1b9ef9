import { isIPv4 } from "node:net";
import { unescape as percentDecoded } from "node:querystring";
import { setTimeout as sleep } from "node:timers/promises";
import { createTransport } from "nodemailer";
import { MINUTE, SECOND } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { Email, Mailer } from "../../ports/booking/mailer.ts";
import { messageOf, senderOf } from "./message.ts";

const REASONS: Record<string, string> = {
  EAUTH: "it refused the user name or password",
  ETLS: "it offers no working TLS",
  ETIMEDOUT: "it did not answer in time",
  EENVELOPE: "it refused the sender or the recipient",
  EMESSAGE: "it refused the message",
};

/** How long whoever asks waits for the server. */
const PATIENCE = 20 * SECOND;
/** RFC 5321, 4.5.3.2.6: a server that is slow to answer a message's end most likely has the message. */
const LONGEST_SILENCE = 10 * MINUTE;

export function smtpMailer({
  url,
  from,
  patience = PATIENCE,
}: {
  url: string;
  from: string;
  patience?: number;
}): Mailer {
  const sender = senderOf(from);
  const transport = createTransport({ ...connectionOf(url), socketTimeout: LONGEST_SILENCE });

  async function deliver(email: Email): Promise<undefined> {
    const message = messageOf(email, sender);
    try {
      await transport.sendMail(message);
    } catch (error) {
      // Neither its words nor itself as a cause: a server's reply repeats the address.
      const { code = "", responseCode } = error as { code?: string; responseCode?: number };
      const reason = `${REASONS[code] ?? "no sound connection could be made"}${responseCode ? ` (${responseCode})` : ""}`;
      throw new WordedError(
        "SERVICE_UNAVAILABLE",
        `The mail server did not take a mail: ${reason}. Check PERRON_SMTP_URL and the server's log.`,
      );
    }
  }

  return {
    send(email) {
      const outcome = deliver(email);
      return Promise.race([outcome, sleep(patience, { outcome }, { ref: false })]);
    },
  };
}

/** The URL is taken apart here, since nodemailer would let its query switch TLS off or log the mail. */
export function connectionOf(text: string) {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url?.hostname || !/^smtps?:$/.test(url.protocol) || url.search || url.hash || url.pathname.length > 1) {
    throw new WordedError(
      "INVALID_INPUT",
      "PERRON_SMTP_URL is not a mail server's address. Write it like smtp://user:password@host:587 or smtps://…, with any / ? # in the password percent-encoded.",
    );
  }
  const host = url.hostname.replace(/^\[|\]$/g, "").toLowerCase();
  const secure = url.protocol === "smtps:";
  const isLoopback = host === "localhost" || host === "::1" || (isIPv4(host) && host.startsWith("127."));
  return {
    host,
    port: Number(url.port || (secure ? 465 : 587)),
    secure,
    requireTLS: !secure && !isLoopback,
    // A relay on this machine seldom has a certificate for its name, and nobody can listen in.
    ignoreTLS: !secure && isLoopback,
    // Unlike decodeURIComponent, it takes a password that was pasted with a bare `%` in it.
    auth: url.username ? { user: percentDecoded(url.username), pass: percentDecoded(url.password) } : undefined,
    dnsTimeout: 5 * SECOND,
    connectionTimeout: 5 * SECOND,
    greetingTimeout: 30 * SECOND,
    socketTimeout: PATIENCE,
  };
}
